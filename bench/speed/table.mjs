import { cpus, loadavg } from 'node:os';

const load = loadavg()[0].toFixed(1);

/** Prints rows of `{measure, own, beside, target, isMet}`. The exit code is 1 if one is missed. */
export function report(rows, browser) {
  console.log(
    `${cpus().length} × ${cpus()[0].model}, load ${load} at the start, Chromium ${browser.version()}\n`,
  );
  const lines = [
    ['Measure', 'visual-intent', 'In the same run', 'Target', 'Met'],
    ...rows.map((row) => [row.measure, row.own, row.beside, row.target, row.isMet ? 'yes' : 'NO']),
  ];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  for (const line of lines) {
    console.log(`| ${line.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`);
  }
  process.exitCode = rows.every(({ isMet }) => isMet) ? 0 : 1;
}

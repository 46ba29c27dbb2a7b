// The product's speed and size targets in one table, each beside a peer or a baseline from the same
// run. Takes the names of measures as its arguments, and exits with 1 if a target is missed.
import { cpus, loadavg } from 'node:os';
import { chromium } from '@playwright/test';
import { measureBriefing } from './speed/briefing.mjs';
import { measureEvidence } from './speed/evidence.mjs';
import { measureHistory } from './speed/history.mjs';
import { measureIdle } from './speed/idle.mjs';
import { measureIsolation } from './speed/isolation.mjs';
import { measureOpening } from './speed/opening.mjs';
import { findChromium } from './speed/review.mjs';
import { measureSending, measureWaking } from './speed/sending.mjs';
import { measureServers } from './speed/servers.mjs';

/** Each is given a browser, and gives rows of `{measure, own, beside, target, isMet}`. */
const MEASURES = {
  servers: measureServers,
  briefing: measureBriefing,
  sending: measureSending,
  waking: measureWaking,
  opening: measureOpening,
  evidence: measureEvidence,
  isolation: measureIsolation,
  history: measureHistory,
  idle: measureIdle,
};

function printTable(rows) {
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
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MEASURES);
const unknown = names.find((name) => !Object.hasOwn(MEASURES, name));
if (unknown) {
  console.error(`There is no measure "${unknown}". They are: ${Object.keys(MEASURES).join(' ')}`);
  process.exit(2);
}

const load = loadavg()[0].toFixed(1);
const browser = await chromium.launch({ executablePath: findChromium() });
const rows = [];
try {
  for (const name of names) {
    console.error(`Measuring ${name}`);
    rows.push(...(await MEASURES[name](browser)));
  }
} finally {
  await browser.close();
}
console.log(
  `${cpus().length} × ${cpus()[0].model}, load ${load} at the start, Chromium ${browser.version()}\n`,
);
printTable(rows);
process.exitCode = rows.every(({ isMet }) => isMet) ? 0 : 1;

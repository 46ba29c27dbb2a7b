import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from './sandbox.ts';

/** The rows of the table under a heading of design.md, each cell as its spans of code. */
export function designTable(heading) {
  const design = readFileSync(join(REPOSITORY, 'design.md'), 'utf8');
  const section = design.split(/^#+ /m).find((part) => part.startsWith(`${heading}\n`));
  const rows = section.split('\n').filter((line) => line.startsWith('| `'));
  const codeIn = (cell) => [...cell.matchAll(/`([^`]+)`/g)].map(([, code]) => code);
  return rows.map((row) => row.split('|').slice(1).map(codeIn));
}

function luminance(hex) {
  const [red, green, blue] = hex.match(/\w\w/g).map((pair) => {
    const share = Number.parseInt(pair, 16) / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** WCAG 2's ratio between two colours written as `#rrggbb`. */
export function contrast(one, other) {
  const [darker, lighter] = [one, other].map(luminance).sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';

/** The line (from 1) and column (from 0) at which `text` is first found after `after`. */
export function positionOf(path, text, after = '') {
  const source = readFileSync(path, 'utf8');
  const offset = source.indexOf(text, source.indexOf(after));
  expect(offset, `${text} in ${path}`).toBeGreaterThanOrEqual(0);
  const lines = source.slice(0, offset).split('\n');
  return { line: lines.length, column: lines.at(-1).length };
}

/** Edits a file as an agent would, replacing the first match. */
export function replaceIn(path, before, after) {
  const source = readFileSync(path, 'utf8');
  expect(source).toContain(before);
  writeFileSync(path, source.replace(before, after));
}

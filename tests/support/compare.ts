import { expect } from '@playwright/test';

/** `compare --json` on two files, which must succeed. */
export async function compareFiles(sandbox, before, after, targets = [], flags = []) {
  const options = targets.flatMap((target) => ['--target', target]);
  const run = await sandbox.run(['compare', before, after, ...options, ...flags, '--json']);
  expect(run.code, run.stderr).toBe(0);
  return JSON.parse(run.stdout);
}

/** The same for two pages' markup. */
export function compareMarkup(sandbox, before, after, targets = [], flags = []) {
  const write = (name, html) =>
    sandbox.write(`${name}/index.html`, `<!doctype html><meta charset="utf-8">${html}`);
  return compareFiles(sandbox, write('before', before), write('after', after), targets, flags);
}

/** Correct, wrong and abstained, as a table's cell. */
export function scoreOf(verdicts) {
  const count = (verdict) => verdicts.filter((one) => one === verdict).length;
  return ['correct', 'wrong', 'abstained'].map(count).join(' / ');
}

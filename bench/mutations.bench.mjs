// Scores `visual-intent compare` on seeded edits of the project's own pages. Takes the number of
// seeds as its argument.

import { chromium } from '@playwright/test';
import { importSupport } from './support.mjs';

const { FIXTURES, MUTATIONS, Sandbox, describeMiss, findChromium, isMiss, runMutation, scoreOf } =
  await importSupport('sandbox', 'compare', 'chromium', 'mutation-matrix');

const seeds = Number(process.argv[2] ?? 5);
if (!Number.isInteger(seeds) || seeds < 1) {
  console.error('Usage: scripts/bench mutations [SEEDS]');
  process.exit(2);
}

function printRow(name, ...cells) {
  console.log(
    name.padEnd(26) +
      cells
        .map((cell) => cell.padEnd(30))
        .join('')
        .trimEnd(),
  );
}

function printScores(name, results) {
  const changes = results.flatMap((one) => one.change ?? []);
  const right = changes.filter((change) => change === 'correct').length;
  printRow(name, scoreOf(results.map((one) => one.verdict)), `${right} of ${changes.length}`);
}

const sandbox = new Sandbox();
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const all = [];
  printRow('Edit', 'Correct / wrong / abstained', 'Right about `changed`');
  for (const mutation of MUTATIONS) {
    const results = [];
    for (const fixture of FIXTURES) {
      for (let seed = 1; seed <= seeds; seed += 1) {
        results.push(...(await runMutation(sandbox, page, { fixture, mutation, seed })));
      }
    }
    printScores(mutation, results);
    all.push(...results);
  }
  printScores('All', all);
  for (const miss of all.filter(isMiss)) {
    console.log(describeMiss(miss));
  }
} finally {
  await browser.close();
  await sandbox.dispose();
}

// Scores `visual-intent compare` on folders of labelled page edits. Each folder holds pairs:
// NAME/before/index.html, NAME/after/index.html and NAME/truth.json, whose `targets` have a
// selector `before` and one `after`, which is null for an element that was removed.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { importSupport } from './support.mjs';

const { Sandbox, compareFiles, findChromium, scoreOf } = await importSupport(
  'sandbox',
  'compare',
  'chromium',
);

const folders = process.argv.slice(2).map((folder) => resolve(folder));
if (folders.length === 0) {
  console.log('Skipped: it needs labelled edits. Usage: scripts/bench page-edits FOLDER...');
  process.exit(0);
}

/** Runs in the later page. An answer is a selector, null for "deleted", or absent. */
function judge({ targets, answers, ids }) {
  const only = (selector) => {
    const found = document.querySelectorAll(selector);
    return found.length === 1 ? found[0] : undefined;
  };
  return targets.map((target, at) => {
    const truth = target.after && only(target.after);
    const verdictOn = (element) => (element === truth ? 'correct' : 'wrong');
    const { resolution, selector } = answers[at];
    const answer = selector && (only(selector) ?? 'a selector that is not unique');
    const guess = (ids[at] && document.getElementById(ids[at])) || only(target.before);
    return {
      ours: resolution === 'ambiguous' ? 'abstained' : verdictOn(answer),
      // Finding nothing is the baseline's only way to say that an element was removed.
      baseline: guess || truth === null ? verdictOn(guess ?? null) : 'abstained',
    };
  });
}

async function scorePair(sandbox, page, pair) {
  const { targets } = JSON.parse(readFileSync(join(pair, 'truth.json'), 'utf8'));
  const [before, after] = ['before', 'after'].map((side) => join(pair, side, 'index.html'));
  const selectors = targets.map((target) => target.before);
  const answers = await compareFiles(sandbox, before, after, selectors).then(
    (compared) => compared.targets,
    (failure) => {
      console.log(`${basename(pair)} gave no answer: ${failure.message.split('\n')[0]}`);
      return targets.map(() => ({ resolution: 'ambiguous', selector: null }));
    },
  );
  await page.goto(pathToFileURL(before).href);
  const ids = await page.evaluate(
    (all) => all.map((one) => document.querySelector(one).id),
    selectors,
  );
  await page.goto(pathToFileURL(after).href);
  const verdicts = await page.evaluate(judge, { targets, answers, ids });
  return verdicts.map((verdict, at) => ({
    ...verdict,
    pair: basename(pair),
    target: targets[at],
    answer: answers[at],
  }));
}

function report(folder, results) {
  console.log(`\n${basename(folder)}: ${results.length} targets, correct / wrong / abstained`);
  console.log(`  Id, else the same selector  ${scoreOf(results.map((one) => one.baseline))}`);
  console.log(`  visual-intent compare       ${scoreOf(results.map((one) => one.ours))}`);
  for (const { ours, pair, target, answer } of results.filter((one) => one.ours !== 'correct')) {
    console.log(`  ${ours} in ${pair}: ${target.before}`);
    console.log(`    expected ${target.after ?? 'deleted'}`);
    console.log(`    got      ${answer.resolution} ${answer.selector ?? ''}`);
  }
}

const sandbox = new Sandbox();
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.route(/^(?!file:)/, (route) => route.abort());
  for (const folder of folders) {
    const pairs = readdirSync(folder)
      .map((name) => join(folder, name))
      .filter((pair) => existsSync(join(pair, 'truth.json')));
    if (pairs.length === 0) {
      throw new Error(`No folder in ${folder} has a truth.json.`);
    }
    const results = [];
    for (const pair of pairs) {
      results.push(...(await scorePair(sandbox, page, pair)));
    }
    report(folder, results);
  }
} finally {
  await browser.close();
  await sandbox.dispose();
}

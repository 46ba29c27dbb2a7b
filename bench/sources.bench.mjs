// Usage: scripts/bench sources [REAL_APP_FOLDER] [--only PATTERN] [--no-evidence] [--verbose]
// Points at labelled targets on every stack, and counts how often the briefing has the line to edit.
// REAL_APP_FOLDER is satnaing/shadcn-admin with its packages installed, and is only read.
// --no-evidence is faster, and leaves out the lines that need Chromium: styles and pictures.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { score } from './sources/score.mjs';
import { briefingsOf } from './sources/stack.mjs';
import { findChromium } from './verdicts/harness.mjs';

const TARGETS = new URL('./sources/targets/', import.meta.url);
const REAL_APP = 'real-app';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    'no-evidence': { type: 'boolean' },
    verbose: { type: 'boolean' },
  },
});
const names = readdirSync(TARGETS)
  .map((file) => basename(file, '.json'))
  .filter((name) => new RegExp(values.only ?? '').test(name))
  .filter((name) => name !== REAL_APP || positionals.length > 0);

async function measure(browser, name) {
  const labels = JSON.parse(readFileSync(new URL(`${name}.json`, TARGETS), 'utf8'));
  const folder = name === REAL_APP ? resolve(positionals[0]) : undefined;
  const withoutEvidence = values['no-evidence'];
  const briefings = await briefingsOf(browser, { name, folder, labels, withoutEvidence });
  if (briefings.length !== labels.targets.length) {
    throw new Error(`${labels.targets.length} notes gave ${briefings.length} briefings`);
  }
  const scores = labels.targets.map((target, index) => {
    const one = score(briefings[index], target);
    if (values.verbose || one.wrongExact) {
      const { edit, editTag, tag } = target;
      console.log(`${name} ${JSON.stringify({ edit, editTag, tag, ...one })}\n${briefings[index]}`);
    }
    return one;
  });
  const count = (key) => scores.filter((one) => one[key]).length;
  return {
    targets: scores.length,
    'line given': count('given'),
    'given first': count('first'),
    'own tag right': count('own'),
    exact: count('exact'),
    'wrong exact': count('wrongExact'),
    'most bytes': Math.max(...scores.map(({ bytes }) => bytes)),
  };
}

// Nothing that an app's page asks for may leave the machine.
const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE *localhost'];
const browser = await chromium.launch({ executablePath: findChromium(), args });
const rows = {};
for (const name of names) {
  try {
    rows[name] = await measure(browser, name);
  } catch (error) {
    console.error(`${name} failed: ${error.message}`);
    process.exitCode = 1;
  }
}
await browser.close();
console.table(rows);

// Usage: scripts/bench verdicts [REAL_APP_FOLDER] [--only PATTERN] [--verbose] [--seed N]
// Edits running apps under a real tab, and scores what the agent is told of each note's target.
// REAL_APP_FOLDER is satnaing/shadcn-admin with its packages installed, and is only read.
// PATTERN is a regular expression for the rounds to play, which are named like `vue/tabs`.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs, stripVTControlCharacters } from 'node:util';
import { chromium } from '@playwright/test';
import { clock } from './support.mjs';
import { generatedRound } from './verdicts/generated.mjs';
import { findChromium } from './verdicts/harness.mjs';
import { printReport, printVerdict } from './verdicts/report.mjs';
import { scoreRequest } from './verdicts/request-round.mjs';
import { playRound } from './verdicts/round.mjs';
import { react } from './verdicts/rounds/react.mjs';
import { requestRounds } from './verdicts/rounds/requests.mjs';
import { shadcnAdmin } from './verdicts/rounds/shadcn-admin.mjs';
import { svelte } from './verdicts/rounds/svelte.mjs';
import { vue } from './verdicts/rounds/vue.mjs';
import { score } from './verdicts/score.mjs';
import { ServedApp } from './verdicts/served-app.mjs';

const USAGE =
  'Usage: scripts/bench verdicts [REAL_APP_FOLDER] [--only PATTERN] [--verbose] [--seed N]';

function readArguments() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { only: { type: 'string' }, verbose: { type: 'boolean' }, seed: { type: 'string' } },
  });
  const { only = '', verbose, seed = '1' } = values;
  const [folder, extra] = positionals;
  if (extra) {
    throw new Error(`Only one folder is taken, and ${extra} is a second.`);
  }
  if (folder && !existsSync(join(folder, 'node_modules/vite'))) {
    throw new Error(`${folder} has no node_modules/vite. Run npm install there.`);
  }
  if (!/^\d+$/.test(seed)) {
    throw new Error(`The seed must be a whole number, not ${seed}.`);
  }
  return { folder: folder && resolve(folder), only: new RegExp(only), verbose, seed: Number(seed) };
}

let options;
try {
  options = readArguments();
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exit(2);
}

const results = { verdicts: [], waits: [], unscored: [], hasFailed: false };
const secondsSince = (time) => ((clock() - time) / 1000).toFixed(0);

function recordFailure(what, error) {
  results.hasFailed = true;
  const message = stripVTControlCharacters(error.message).replace(/\s+/g, ' ').slice(0, 700);
  results.unscored.push(`${what} failed: ${message}`);
  console.error(results.unscored.at(-1));
}

function record(app, round, passes) {
  for (const [index, { cases, waitedMs }] of passes.entries()) {
    const place = `${app.name}/${round.name}${passes.length > 1 ? `, pass ${index + 1}` : ''}`;
    if (waitedMs !== undefined) {
      results.waits.push(waitedMs);
    }
    for (const one of cases) {
      if (one.truth === 'unknown') {
        results.unscored.push(`${place}: ${one.target} was pushed by a part of a pixel`);
        continue;
      }
      const verdict = {
        ...one,
        app: app.name,
        place,
        outcome: (round.notes ? scoreRequest : score)(one),
      };
      results.verdicts.push(verdict);
      if (options.verbose || verdict.outcome !== 'right') {
        printVerdict(verdict);
      }
    }
  }
}

async function measure(browser, app) {
  const rounds = [
    ...app.rounds,
    requestRounds[app.name],
    generatedRound(options.seed, app.generated),
  ].filter(({ name }) => options.only.test(`${app.name}/${name}`));
  if (rounds.length === 0) {
    return;
  }
  const served = new ServedApp();
  try {
    await served.start(app);
    await served.warmUp(browser, new Set(rounds.map(({ route }) => route)));
    for (const round of rounds) {
      const [name, startedAt] = [`${app.name}/${round.name}`, clock()];
      try {
        record(app, round, await playRound(browser, served, round));
      } catch (error) {
        recordFailure(name, error);
      }
      console.error(`${name} took ${secondsSince(startedAt)} s`);
    }
  } catch (error) {
    recordFailure(`Serving ${app.name}`, error);
  } finally {
    await served.dispose();
  }
}

const startedAt = clock();
const realApps = options.folder ? [{ ...shadcnAdmin, folder: options.folder }] : [];
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  for (const app of [react, vue, svelte, ...realApps]) {
    await measure(browser, app);
  }
} finally {
  await browser.close();
}
printReport(results);
process.exitCode = results.hasFailed ? 1 : 0;
console.log(`The seed was ${options.seed}, and the run took ${secondsSince(startedAt)} s.`);

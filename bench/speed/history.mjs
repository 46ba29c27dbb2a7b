// Loading the rail and checking in with a long history, beside a short one. Both have ten open
// Annotations. The rest are copies of one that went the whole way, each with all its rows.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { clock, median } from '../support.mjs';
import {
  annotate,
  approveAll,
  milliseconds,
  TARGETS,
  watchFor,
  withContext,
  withReview,
} from './review.mjs';

const FEW = 100;
const MANY = 100_000;
const LOADS = 11;
const CHECK_INS = 41;
const PAUSE_MS = 200;
const COPYING = readFileSync(new URL('history.sql', import.meta.url), 'utf8');

function copyFirstAnnotation(sandbox, copies) {
  const store = join(sandbox.dataDir, 'store.sqlite');
  const input = `.parameter set @copies ${copies}\n${COPYING}`;
  return Number(execFileSync('sqlite3', ['-bail', store], { input }));
}

async function sendAndAcknowledge(review, selectors) {
  await annotate(review, selectors);
  await review.surface.send();
  const [{ envelopeId }] = (await review.agent.json('check_in')).deliveries;
  await review.agent.call('acknowledge_intent', { envelopeId, message: 'Done.' });
}

async function grow(review, total) {
  const { agent, path, person, sandbox, surface } = review;
  await sendAndAcknowledge(review, ['#delivery h2']);
  await approveAll(person);
  await sendAndAcknowledge(review, TARGETS);
  await surface.page.close();
  await sandbox.run(['stop']);
  const stored = copyFirstAnnotation(sandbox, total - TARGETS.length - 1);
  await agent.open(path);
  const { closedCount } = (await person.view()).session;
  if (stored !== total || closedCount !== total - TARGETS.length) {
    throw new Error(`${stored} Annotations are stored, of which ${closedCount} are closed.`);
  }
}

function timeRail(browser, { reviewUrl }) {
  return withContext(browser, async (context) => {
    const page = await context.newPage();
    await page.addInitScript(watchFor, { selector: '.row', count: TARGETS.length });
    await sleep(PAUSE_MS);
    const start = clock();
    await page.goto(reviewUrl);
    return (await page.evaluate(() => window.shownAt)) - start;
  });
}

async function timeCheckIn({ agent }) {
  await sleep(PAUSE_MS / 4);
  const start = performance.now();
  await agent.text('check_in');
  return performance.now() - start;
}

/** The two take turns, so that a busy moment falls on both alike. */
async function compare(measure, reviews, rounds, time) {
  const times = reviews.map(() => []);
  for (let round = 0; round < rounds; round += 1) {
    for (const [at, review] of reviews.entries()) {
      times[at].push(await time(review));
    }
  }
  const [few, many] = times.map(median);
  return {
    measure: `${measure} with 100,000 Annotations`,
    own: milliseconds(many),
    beside: `With 100: ${milliseconds(few)}`,
    target: 'Twice that',
    isMet: many <= 2 * few,
  };
}

export function measureHistory(browser) {
  return withReview(browser, (short) =>
    withReview(browser, async (long) => {
      await grow(short, FEW);
      await grow(long, MANY);
      const reviews = [short, long];
      return [
        await compare('Rail load', reviews, LOADS, (review) => timeRail(browser, review)),
        await compare('`check_in`', reviews, CHECK_INS, timeCheckIn),
      ];
    }),
  );
}

// From saving an edit until the Annotation's row shows what changed, with a new after picture.
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { clock, median } from '../support.mjs';
import { withBareBrowser } from './bare-browser.mjs';
import { annotate, milliseconds, withReview } from './review.mjs';

const ROUNDS = 11;
const PAUSE_MS = 1500;
const MOST_TIMES_BARE = 3;
const HEADING = 'Plants that forgive you';

/** Runs in the shell. Sets `window.shownAt` to a promise of the frame that has a new picture. */
function watchForAfterPicture() {
  const current = () => document.querySelector('.row img[alt^="After"]');
  const earlier = current()?.src;
  window.shownAt = new Promise((resolve) => {
    const observer = new MutationObserver(async () => {
      const picture = current();
      if (picture && picture.src !== earlier) {
        observer.disconnect();
        await picture.decode();
        requestAnimationFrame(() => resolve(performance.timeOrigin + performance.now()));
      }
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
  });
}

/** Sends a note on the heading, and gives a way to time one more edit to it. */
async function prepare(review) {
  const { agent, path, surface } = review;
  const original = readFileSync(path, 'utf8');
  await annotate(review, ['h1']);
  await surface.send();
  await agent.call('check_in');
  return async (round) => {
    await sleep(PAUSE_MS);
    await surface.page.evaluate(watchForAfterPicture);
    const savedAt = clock();
    writeFileSync(path, original.replace(HEADING, `${HEADING} ${round + 2} times`));
    const time = (await surface.page.evaluate(() => window.shownAt)) - savedAt;
    await surface.rows.getByText(/^Text .*changed/).waitFor();
    return time;
  };
}

/** Runs in a bare tab. */
function untilLoaded() {
  return document.readyState === 'complete' || new Promise((end) => addEventListener('load', end));
}

/** A running browser opens a tab, loads the file and takes a JPEG of it. */
async function timeBareLoad(withTab, path) {
  await sleep(PAUSE_MS);
  const startedAt = clock();
  return withTab(async (page) => {
    await page.goto(pathToFileURL(path).href);
    await page.evaluate(untilLoaded);
    await page.screenshot();
    return clock() - startedAt;
  });
}

export function measureEvidence(browser) {
  return withBareBrowser((withTab) =>
    withReview(browser, async (review) => {
      const timeEdit = await prepare(review);
      const [edits, loads] = [[], []];
      for (let round = 0; round < ROUNDS; round += 1) {
        edits.push(await timeEdit(round));
        loads.push(await timeBareLoad(withTab, review.path));
      }
      const ratio = median(edits) / median(loads);
      return [
        {
          measure: 'Save to evidence on the row, saved page',
          own: `${milliseconds(median(edits))}; the slowest ${milliseconds(Math.max(...edits))}`,
          beside: `A bare load and screenshot ${milliseconds(median(loads))}, so ${ratio.toFixed(1)} times`,
          target: `${MOST_TIMES_BARE} times`,
          isMet: ratio <= MOST_TIMES_BARE,
        },
      ];
    }),
  );
}

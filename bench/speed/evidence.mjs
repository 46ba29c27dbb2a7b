// From saving an edit until the Annotation's row shows what changed, with a new after picture.
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { clock, median } from '../support.mjs';
import { annotate, milliseconds, withReview } from './review.mjs';

const ROUNDS = 11;
const PAUSE_MS = 1500;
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

/** The reviews take turns. Gives each one's times. */
async function timeEdits(reviews) {
  const timers = [];
  for (const review of reviews) {
    timers.push(await prepare(review));
  }
  const times = reviews.map(() => []);
  for (let round = 0; round < ROUNDS; round += 1) {
    for (const [index, timeEdit] of timers.entries()) {
      times[index].push(await timeEdit(round));
    }
  }
  return times;
}

export async function measureEvidence(browser) {
  const other = process.env.BASELINE_EXECUTABLE;
  const [times, baseline] = await withReview(browser, (own) =>
    other ? withReview(browser, (review) => timeEdits([own, review]), other) : timeEdits([own]),
  );
  const ratio = baseline ? median(times) / median(baseline) : 0;
  return [
    {
      measure: 'File saved to evidence on the row, warm',
      own: `${milliseconds(median(times))}; the slowest ${milliseconds(Math.max(...times))}`,
      beside: baseline
        ? `The baseline ${milliseconds(median(baseline))}, so ${ratio.toFixed(2)} times`
        : '',
      target: baseline ? '1 s, and 1.25 times' : '1 s',
      isMet: median(times) <= 1000 && ratio <= 1.25,
    },
  ];
}

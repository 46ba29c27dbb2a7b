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

export function measureEvidence(browser) {
  return withReview(browser, async (review) => {
    const { agent, path, surface } = review;
    const original = readFileSync(path, 'utf8');
    await annotate(review, ['h1']);
    await surface.send();
    await agent.call('check_in');
    const times = [];
    for (let round = 0; round < ROUNDS; round += 1) {
      await sleep(PAUSE_MS);
      await surface.page.evaluate(watchForAfterPicture);
      const savedAt = clock();
      writeFileSync(path, original.replace(HEADING, `${HEADING} ${round + 2} times`));
      times.push((await surface.page.evaluate(() => window.shownAt)) - savedAt);
      await surface.rows.getByText(/^Text .*changed/).waitFor();
    }
    const slowest = Math.max(...times);
    return [
      {
        measure: 'File saved to evidence on the row, warm',
        own: `${milliseconds(median(times))}; the slowest ${milliseconds(slowest)}`,
        beside: '',
        target: '1 s',
        isMet: median(times) <= 1000,
      },
    ];
  });
}

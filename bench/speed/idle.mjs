// The processor time of a service with nothing to do, but a tab, a held call and an open Annotation.
import { setTimeout as sleep } from 'node:timers/promises';
import { useOf } from './processes.mjs';
import { annotate, withReview } from './review.mjs';

const SETTLE_MS = 5000;
const WATCH_MS = 30_000;

export function measureIdle(browser) {
  return withReview(browser, async (review) => {
    const { agent, sandbox, surface } = review;
    await annotate(review, ['h1']);
    await surface.send();
    await agent.call('check_in');
    const { pid } = (await sandbox.status()).service;
    const held = agent.call('check_in', { waitMs: SETTLE_MS + WATCH_MS + 1000 });
    await sleep(SETTLE_MS);
    const before = useOf('time', pid);
    await sleep(WATCH_MS);
    const after = useOf('time', pid);
    await held;
    const share = (part) => (100 * (after[part] - before[part])) / WATCH_MS;
    return [
      {
        measure: 'An idle service with a tab open',
        own: `${share('own').toFixed(2)}% of a core`,
        beside: `With its warm Chromium ${share('whole').toFixed(2)}%`,
        target: '1%',
        isMet: share('own') < 1,
      },
    ];
  });
}

// The processor time of a service with nothing to do, but a tab, a held call and an open Annotation.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { annotate, withReview } from './review.mjs';

const SETTLE_MS = 5000;
const WATCH_MS = 30_000;
const MS_A_TICK = 10;

/** Every process, from Linux's /proc. */
function processes() {
  return readdirSync('/proc').flatMap((name) => {
    try {
      const stat = readFileSync(`/proc/${Number(name)}/stat`, 'utf8');
      const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
      const time = (Number(fields[11]) + Number(fields[12])) * MS_A_TICK;
      return [{ pid: Number(name), parent: Number(fields[1]), time }];
    } catch {
      return [];
    }
  });
}

/** Its own processor time, and that with all that it has started. */
function timesOf(pid, all = processes()) {
  const own = all.find((each) => each.pid === pid).time;
  const children = all.filter(({ parent }) => parent === pid);
  const whole = children.reduce((sum, child) => sum + timesOf(child.pid, all).whole, own);
  return { own, whole };
}

export function measureIdle(browser) {
  return withReview(browser, async (review) => {
    const { agent, sandbox, surface } = review;
    await annotate(review, ['h1']);
    await surface.send();
    await agent.call('check_in');
    const { pid } = (await sandbox.status()).service;
    const held = agent.call('check_in', { waitMs: SETTLE_MS + WATCH_MS + 1000 });
    await sleep(SETTLE_MS);
    const before = timesOf(pid);
    await sleep(WATCH_MS);
    const after = timesOf(pid);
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

// From the press on Send until a held Check-In has given the agent its briefing and pictures.
import { setTimeout as sleep } from 'node:timers/promises';
import { clock, median, percentile } from '../support.mjs';
import { annotate, approveAll, milliseconds, NOTE, TARGETS, withReview } from './review.mjs';

const ROUNDS = 20;
/** About what it takes a person to reach the button. */
const PAUSE_MS = 1000;

/** Runs in the shell. */
function notePresses() {
  const note = ({ timeStamp }) => {
    window.pressedAt = performance.timeOrigin + timeStamp;
  };
  addEventListener('click', note, true);
}

function requireWhole({ content }) {
  const notes = content[0].text.split(NOTE).length - 1;
  if (notes !== TARGETS.length || !content.some(({ type }) => type === 'image')) {
    throw new Error(`Notes or pictures are missing:\n${content[0].text}`);
  }
}

async function timeOneSend(review) {
  const { agent, person, surface } = review;
  await annotate(review, TARGETS);
  const held = agent.call('check_in', { waitMs: 30_000 }).then((result) => [result, clock()]);
  const box = await surface.sendButton.boundingBox();
  await surface.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await sleep(PAUSE_MS);
  await surface.page.mouse.down();
  await surface.page.mouse.up();
  const [result, returnedAt] = await held;
  requireWhole(result);
  const time = returnedAt - (await surface.page.evaluate(() => window.pressedAt));
  await approveAll(person);
  return time;
}

async function timeEmptyCall(agent) {
  const start = performance.now();
  await agent.call('check_in');
  return performance.now() - start;
}

export function measureSending(browser) {
  return withReview(browser, async (review) => {
    await review.surface.page.evaluate(notePresses);
    const sends = [];
    const empty = [];
    for (let round = 0; round < ROUNDS; round += 1) {
      sends.push(await timeOneSend(review));
      await sleep(PAUSE_MS);
      empty.push(await timeEmptyCall(review.agent));
    }
    const slow = percentile(sends, 0.95);
    return [
      {
        measure: 'Send to held call returned, 10 Annotations',
        own: `p95 ${milliseconds(slow)}; median ${milliseconds(median(sends))}`,
        beside: `A \`check_in\` with no news ${milliseconds(median(empty))}`,
        target: 'p95 50 ms',
        isMet: slow <= 50,
      },
    ];
  });
}

/** From the command until a harness's waiter has exited, which is what starts a turn. */
export function measureWaking(browser) {
  return withReview(browser, async ({ agent, person, sandbox }) => {
    const timeUntil = async (waiting) => {
      await sleep(PAUSE_MS / 3);
      const annotationIds = [await person.write(NOTE)];
      const start = performance.now();
      await Promise.all([waiting, person.command({ type: 'send', annotationIds })]);
      const time = performance.now() - start;
      await agent.call('check_in');
      await approveAll(person);
      return time;
    };
    const [wakes, holds] = [[], []];
    for (let round = 0; round < ROUNDS; round += 1) {
      wakes.push(await timeUntil(sandbox.run(['wait', '--for', 'plugin'])));
      holds.push(await timeUntil(agent.call('check_in', { waitMs: 30_000, maxImages: 0 })));
    }
    const slowest = Math.max(...wakes);
    return [
      {
        measure: 'Send to a waiter’s exit',
        own: `${milliseconds(median(wakes))}; the slowest ${milliseconds(slowest)}`,
        beside: `A held call, with its evidence ${milliseconds(median(holds))}`,
        target: '2 s',
        isMet: slowest <= 2000,
      },
    ];
  });
}

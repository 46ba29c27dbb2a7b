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

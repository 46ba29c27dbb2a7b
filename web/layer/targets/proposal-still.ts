/** After a proposal, sends the target's still and, in an app, any stamps that came late. */

import { selfAndAncestors } from '../../probe/dom/tree.ts';
import { within } from '../../probe/dom/waiting.ts';
import type { LiveTarget } from '../../probe/target/live-target.ts';
import { enclosedStampFor, stampedElementsOf } from '../../probe/target/proposals.ts';
import { stampFor } from '../../probe/target/stamps.ts';
import { stampsOf, withStamps } from '../../protocol/late-stamps.ts';
import type { ProposedTarget } from '../../protocol/tab.ts';
import type { Frames } from '../base/frames.ts';
import type { Tell } from '../base/shell-port.ts';
import { asBlob, beginStill, prepareEveryStamp } from '../base/stills.ts';

/** How long a still waits for its target's stamps, and then for the other elements' stamps. */
const TARGET_MS = 2000;
const REST_MS = 300;

function untilPageHide(): Promise<unknown> {
  const signal = AbortSignal.timeout(TARGET_MS);
  return new Promise((resolve) => addEventListener('pagehide', resolve, { signal }));
}

/** Fetches what the stamps need, such as source maps, and tells the shell if they then differ. */
async function restamp(frames: Frames, tell: Tell, target: ProposedTarget, live: LiveTarget) {
  const elements = stampedElementsOf(live);
  await frames.prepare([...new Set([...elements, ...selfAndAncestors(live.element)])]);
  const proposed = stampsOf(target);
  // A removed element keeps its proposed stamp, since its framework has forgotten it.
  const stamps = elements.map((element, index) =>
    element.isConnected
      ? (index === 0 ? stampFor : enclosedStampFor)(element, frames.stamps)
      : proposed[index],
  );
  if (JSON.stringify(stamps) !== JSON.stringify(proposed)) {
    tell({ type: 'stamps', targetId: target.targetId, stamps });
  }
  return withStamps(target, stamps);
}

/** Sends a proposal's still and late stamps. The page is copied synchronously, before any `await`. */
export async function followProposal(
  frames: Frames,
  tell: Tell,
  proposed: ProposedTarget,
  live: LiveTarget,
): Promise<void> {
  const finishStill = beginStill(frames, 'now');
  let target = proposed;
  if (frames.needsPreparing) {
    const rest = prepareEveryStamp(frames);
    const stamped = restamp(frames, tell, proposed, live).then((late) => {
      target = late;
      return within(REST_MS, rest);
    });
    await within(TARGET_MS, Promise.race([stamped, untilPageHide()]));
  }
  const still = finishStill(target);
  tell({ type: 'still', targetId: target.targetId, still: still ? asBlob(still) : undefined });
}

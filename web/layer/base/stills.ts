import { attempt } from '../../probe/dom/attempt.ts';
import { allElements, isElement, rootOf } from '../../probe/dom/tree.ts';
import { within } from '../../probe/dom/waiting.ts';
import { watchServerData } from '../../probe/past/server-data.ts';
import { watchResources } from '../../probe/still/resources.ts';
import { copyPage, type Moment } from '../../probe/still/still.ts';
import { noteSecret, noteTyping } from '../../probe/target/secrets.ts';
import { isUnplaced } from '../../protocol/late-stamps.ts';
import type { ProposedTarget } from '../../protocol/tab.ts';
import type { Frames } from './frames.ts';
import { withoutPreview } from './preview.ts';

const STAMPS_MS = 3000;

/** Starts to note what a still will need to know of the page's past. */
export function prepareForStills(frames: Frames): void {
  watchResources();
  watchServerData();
  // Passwords are noted before a Show button can change their type, even while they are empty.
  frames.listen(['pointerdown', 'keydown'], (event) => {
    const [target] = event.composedPath();
    if (isElement(target)) {
      rootOf(target).querySelectorAll('input[type="password" i]').forEach(noteSecret);
    }
  });
  frames.listen('input', noteTyping);
}

function sourcesOf(target: ProposedTarget): string[] {
  const documents = [target, ...(target.encloses ?? [])].flatMap(({ stamp }) =>
    stamp && !isUnplaced(stamp) ? stamp.document : [],
  );
  const used = target.stamp?.uses?.map(({ document }) => document) ?? [];
  return [...new Set([...documents, ...used])];
}

/**
 * Copies the page now, and returns a function that finishes the still. That gives nothing if the
 * page cannot be copied, so that a failure costs the person only a picture.
 */
export function beginStill(frames: Frames, moment: Moment) {
  const copy = attempt(() => withoutPreview(() => copyPage(moment)));
  return (of?: ProposedTarget) => attempt(() => copy?.(frames.stamps, of && sourcesOf(of)));
}

/** Waits until every element's stamp is ready, for at most STAMPS_MS. */
export async function prepareEveryStamp(frames: Frames): Promise<void> {
  if (frames.needsPreparing) {
    await within(STAMPS_MS, frames.prepare(allElements()));
  }
}

/** A blob crosses to the shell, and on to the service, without being copied on either's thread. */
export function asBlob(still: string): Blob {
  return new Blob([still], { type: 'application/json' });
}

import { watchResources } from '../probe/resources.ts';
import { type Moment, takeStill } from '../probe/still.ts';
import { noteTyping } from '../probe/still-state.ts';
import { isElement } from '../probe/tree.ts';
import type { ProposedTarget } from '../protocol/api.ts';
import { MAX_STILL_BYTES } from '../protocol/evidence.ts';
import type { Frames } from './frames.ts';

/** Starts to note what a still will need to know of the page's past. */
export function prepareForStills(frames: Frames): void {
  watchResources();
  frames.listen('input', (event) => {
    const [field] = event.composedPath();
    if (isElement(field)) {
      noteTyping(field);
    }
  });
}

function sourcesOf(target: ProposedTarget): string[] {
  const documents = [target, ...(target.encloses ?? [])].flatMap(
    (one) => one.stamp?.document ?? [],
  );
  return [...new Set(documents)];
}

/** Nothing if the page cannot be copied, which must cost the person only a picture. */
export function tryStill(frames: Frames, moment: Moment, of?: ProposedTarget): string | undefined {
  try {
    const still = takeStill(frames.stamps, moment, of && sourcesOf(of));
    return still.length <= MAX_STILL_BYTES ? still : undefined;
  } catch {
    return undefined;
  }
}

/** A blob crosses to the shell, and on to the service, without being copied on either's thread. */
export function asBlob(still: string): Blob {
  return new Blob([still], { type: 'application/json' });
}

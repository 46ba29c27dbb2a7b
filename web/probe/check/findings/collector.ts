/** Collects the faults, doubts, pictures and answers of one task. */

import type { View } from '../../../protocol/check.ts';
import { type Box, MAX_PICTURE_EDGE } from '../../../protocol/tab.ts';
import { viewportBox } from '../../dom/geometry.ts';
import { stampInLoadedPage } from '../../load/loaded-page.ts';
import { stampFor } from '../../target/stamps.ts';
import type { Fault, Judgement } from '../base/fault.ts';
import { beginPicture, inViewport, type Picture, untilPictured } from '../base/host.ts';
import { hasPlace, intersects, isOfWholePage, regionOf } from '../base/regions.ts';
import type { Seen, ShotRole, Task } from '../base/task.ts';
import { firstWordsOf, outermostOf, validSelectorOf } from '../base/wording.ts';
import { presencesIn } from '../claims/presence.ts';
import { mayComeFromBlocking } from './blocking.ts';
import { identityOf } from './identity.ts';

export class Collector {
  readonly seen: Seen = { sightings: [], shots: [], doubts: [], answers: [], blockedOrigins: [] };
  readonly #task: Task;
  readonly #indexes = new Map<Fault, number>();

  #early: Picture | undefined;

  constructor(task: Task) {
    this.#task = task;
  }

  get takesPictures(): boolean {
    return this.#task.maxImages > 0;
  }

  note(judgement: Judgement, view: View, widths?: [number, number]): void {
    const { faults, doubts, isInconclusive } = judgement;
    this.seen.isInconclusive ||= isInconclusive || faults.some(mayComeFromBlocking);
    this.seen.doubts.push(...doubts);
    for (const fault of faults) {
      this.#indexes.set(fault, this.seen.sightings.length);
      this.seen.sightings.push({
        check: fault.check,
        severity: mayComeFromBlocking(fault) ? 'warning' : fault.severity,
        message: fault.message,
        selector: validSelectorOf(fault.element),
        otherSelector: fault.other && validSelectorOf(fault.other),
        words: firstWordsOf(fault.element),
        identity: this.#task.identifies ? identityOf(outermostOf(fault.element)) : undefined,
        cause: fault.cause,
        stamp: isOfWholePage(fault) ? undefined : stampFor(fault.element, stampInLoadedPage),
        resource: fault.resource,
        repeats: fault.repeats ?? 0,
        view,
        widths,
      });
    }
  }

  /** Looks in one view for what the claims are about. */
  async seek(root: Element, view: View): Promise<void> {
    if (this.#task.sought.length > 0) {
      this.seen.answers.push({ view, presences: await presencesIn(root, this.#task.sought) });
    }
  }

  /** Begins the picture for the next `shoot`, of the whole viewport, while the page is measured. */
  async shootAhead(): Promise<void> {
    if (this.takesPictures) {
      this.#early = await beginPicture(viewportBox(), scaleOf(viewportBox()));
    }
  }

  /**
   * Takes a picture of a box in the viewport, unless none is wanted. It marks and returns the
   * `faults` that have been noted and lie in the box.
   */
  async shoot(
    label: string,
    role: ShotRole,
    faults: Fault[],
    box: Box = viewportBox(),
  ): Promise<Fault[]> {
    if (!this.takesPictures) {
      return [];
    }
    const clip = inViewport(box);
    const scale = scaleOf(clip);
    const picture = this.#early ?? (await beginPicture(clip, scale));
    this.#early = undefined;
    const shown = faults.filter((fault) => hasPlace(fault) && intersects(regionOf(fault), clip));
    const marks = shown.flatMap((fault) => {
      const sighting = this.#indexes.get(fault);
      return sighting === undefined ? [] : { sighting, box: placeIn(clip, regionOf(fault), scale) };
    });
    await untilPictured();
    this.seen.shots.push({
      picture: picture.number ?? -1,
      label,
      role,
      marks,
    });
    return shown;
  }
}

function scaleOf({ width, height }: Box): number {
  return Math.min(1, MAX_PICTURE_EDGE / Math.max(width, height));
}

function placeIn(clip: Box, { x, y, width, height }: Box, scale: number): Box {
  return {
    x: (x - clip.x) * scale,
    y: (y - clip.y) * scale,
    width: width * scale,
    height: height * scale,
  };
}

import { contains } from '../../probe/dom/geometry.ts';
import { selfAndAncestors } from '../../probe/dom/tree.ts';
import { within } from '../../probe/dom/waiting.ts';
import { areSame, type LiveTarget, visibleBoxesOf } from '../../probe/target/live-target.ts';
import { proposalFor } from '../../probe/target/proposals.ts';
import type { Mark, Point, Proposal } from '../../protocol/port.ts';
import type { Frames } from '../base/frames.ts';
import { currentRoute } from '../base/place.ts';
import { withoutPreview } from '../base/preview.ts';
import type { Tell } from '../base/shell-port.ts';
import { prepareEveryStamp } from '../base/stills.ts';
import { HeldHover } from './held-hover.ts';
import type { LiveTargets } from './live-targets.ts';
import { followProposal } from './proposal-still.ts';

/** A browser lets a click open another program for only about five seconds. */
const STAMP_MS = 2000;

/** Proposes targets to the shell, which decides what is selected and says so in the marks. */
export class Selection {
  readonly #frames: Frames;
  readonly #targets: LiveTargets;
  readonly #tell: Tell;
  readonly #hover: HeldHover;
  #targetIds: string[] = [];
  #anticipated: Element | undefined;

  constructor(frames: Frames, targets: LiveTargets, tell: Tell) {
    this.#frames = frames;
    this.#targets = targets;
    this.#tell = tell;
    this.#hover = new HeldHover(frames);
  }

  /** The elements that are held as hovered for the selected targets. */
  get heldHovered(): Element[] {
    return this.#hover.elements;
  }

  putAtRest(elements: Element[]): void {
    this.#hover.putAtRest(elements);
  }

  follow(selected: Mark | undefined): void {
    this.#targetIds = selected?.targets.map(({ targetId }) => targetId) ?? [];
    this.#hover.keepOnly(this.#targetIds);
  }

  /** Fetches ahead what a proposal of this element will need. */
  anticipate(element: Element | undefined): void {
    if (element && element !== this.#anticipated && this.#frames.needsPreparing) {
      void this.#frames.prepare([element]);
    }
    this.#anticipated = element;
  }

  /** Fetches ahead the stamps of every element, for any proposal and its still. */
  anticipateAny(): void {
    void prepareEveryStamp(this.#frames);
  }

  /** The selected target of this kind at a point. */
  at(point: Point, kind: LiveTarget['kind']): LiveTarget | undefined {
    const selected = this.#targetIds.flatMap((targetId) => this.#targets.get({ targetId }) ?? []);
    return selected.findLast(
      (live) => live.kind === kind && visibleBoxesOf(live).some((box) => contains(box, point)),
    );
  }

  /** Asks the shell to open an element's source in the editor. */
  async askForSource(element: Element): Promise<void> {
    await within(STAMP_MS, this.#frames.prepare(selfAndAncestors(element)));
    const target = withoutPreview(() =>
      proposalFor({ kind: 'element', element }, this.#frames.stamps),
    );
    this.#tell({ type: 'open-source', target });
  }

  /** Proposes a target. Call it at the moment of pointing, while the page is unchanged. */
  propose(live: LiveTarget, gathers: boolean, by: Proposal['by']): void {
    withoutPreview(() => this.#propose(live, gathers, by));
  }

  #propose(live: LiveTarget, gathers: boolean, by: Proposal['by']): void {
    const target = proposalFor(live, this.#frames.stamps);
    const sameAs = this.#targetIds.find((targetId) => {
      const selected = this.#targets.get({ targetId });
      return selected && areSame(selected, live);
    });
    this.#targets.remember(target.targetId, live);
    const viewport = { width: innerWidth, height: innerHeight };
    this.#tell({ type: 'propose', target, sameAs, gathers, by, route: currentRoute(), viewport });
    if (!sameAs) {
      // The still is taken after the proposal is sent, but in this task, so the page cannot move.
      void followProposal(this.#frames, this.#tell, target, live);
      this.#targetIds.push(target.targetId);
      this.#hover.hold(target.targetId, live.element);
    }
  }
}

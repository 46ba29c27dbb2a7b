import { isPlainValue, overridesFor } from '../../probe/adjusting/adjustments.ts';
import { atOnce, Variable } from '../../probe/adjusting/overrides.ts';
import { siblingsOf } from '../../probe/adjusting/parts.ts';
import { boxOf, scrollAround } from '../../probe/dom/geometry.ts';
import { positionOf } from '../../probe/dom/position.ts';
import { rootOf } from '../../probe/dom/tree.ts';
import { type AdjustingRequest, MAX_SIBLINGS } from '../../protocol/adjusting.ts';
import type { Adjustment } from '../../protocol/tab.ts';
import type { Frames } from '../base/frames.ts';
import { hasLostWords, setPreview, withoutPreview } from '../base/preview.ts';
import type { Tell } from '../base/shell-port.ts';
import { FOLLOW_MS, type Marks } from '../drawing/marks.ts';
import type { LiveTargets } from '../targets/live-targets.ts';
import type { Selection } from '../targets/selection.ts';
import { inspect } from './inspection.ts';

interface Parts {
  frames: Frames;
  marks: Marks;
  selection: Selection;
  targets: LiveTargets;
  tell: Tell;
}

type Placed = [targetId: string, element: Element][];

/** Shows the person's adjustments, and tells the card about the targets that it has controls for. */
export class Adjusting {
  readonly #parts: Parts;
  #adjustments: Adjustment[] = [];
  #inspectedIds: string[] = [];
  /** The elements that were last adjusted and inspected. A hot update may replace or move them. */
  #adjusted: { placed: Placed; shape: string; variables: (Variable | undefined)[] } | undefined;
  #inspected: Placed = [];
  #layout = '';
  #frame = 0;
  #timer: number | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.frames.listen(['scroll', 'resize'], () => this.#reportLayout());
  }

  hear(message: AdjustingRequest): void {
    if (message.type === 'scroll-inspected') {
      scrollAround(this.#inspected[0]?.[1], message);
    } else if (message.type === 'adjust') {
      this.#adjustments = message.adjustments;
    } else {
      this.#inspectedIds = message.targetIds;
      this.noteEdit();
    }
    this.#follow();
    this.#parts.marks.redraw();
    clearInterval(this.#timer);
    if (this.#adjustments.length + this.#inspectedIds.length > 0) {
      this.#timer = setInterval(() => this.#follow(), FOLLOW_MS);
    }
  }

  noteEdit(): void {
    this.#inspected = [];
    this.#layout = '';
  }

  #place(targetIds: string[]): Placed {
    return [...new Set(targetIds)].flatMap((targetId): Placed => {
      const live = this.#parts.targets.get({ targetId });
      return live?.kind === 'element' ? [[targetId, live.element]] : [];
    });
  }

  #follow(): void {
    this.#adjust();
    this.#inspect();
    this.#reportLayout();
  }

  #adjust(): void {
    const adjustments = this.#adjustments;
    const placed = this.#place(adjustments.map(({ targetId }) => targetId));
    // It has all that the overrides depend on, but for the values of their variables.
    const shape = JSON.stringify([
      placed.map(([, element]) => positionOf(element)),
      adjustments.map((one) =>
        isPlainValue(one) ? [one.targetId, one.property, one.isForAll] : one,
      ),
    ]);
    const last = this.#adjusted;
    if (last?.shape === shape && areSame(last.placed, placed) && !hasLostWords()) {
      atOnce(
        placed.map(([, element]) => rootOf(element)),
        () => {
          for (const [at, { wanted }] of adjustments.entries()) {
            last.variables[at]?.set(wanted);
          }
        },
      );
      return;
    }
    const variables = adjustments.map((one, at) =>
      isPlainValue(one) ? new Variable(at, one.wanted) : undefined,
    );
    this.#adjusted = { placed, shape, variables };
    const elements = new Map(placed);
    setPreview('adjustments', {
      elements: [...elements.values()],
      overrides: () =>
        adjustments.flatMap((one, at) => {
          const element = elements.get(one.targetId);
          return element?.isConnected ? overridesFor(element, one, variables[at]) : [];
        }),
    });
  }

  #inspect(): void {
    const placed = this.#place(this.#inspectedIds);
    const first = placed[0]?.[1];
    if (first && !areSame(placed, this.#inspected)) {
      this.#inspected = placed;
      // The values are those at rest, which is how the service measures them.
      this.#parts.selection.putAtRest(placed.map(([, element]) => element));
      this.#parts.tell({ type: 'inspection', ...withoutPreview(() => inspect(placed, first)) });
    }
  }

  #reportLayout(): void {
    if (this.#inspectedIds.length === 0) {
      return;
    }
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      const placed = this.#place(this.#inspectedIds);
      const first = placed[0]?.[1];
      const isFew = (first?.parentNode?.childElementCount ?? 0) <= MAX_SIBLINGS;
      const layout = {
        boxes: placed.map(([targetId, element]) => ({ ...boxOf(element), targetId })),
        siblings: first && isFew ? siblingsOf(first).map(boxOf) : [],
      };
      if (this.#layout !== JSON.stringify(layout)) {
        this.#layout = JSON.stringify(layout);
        this.#parts.tell({ type: 'layout', ...layout });
      }
    });
  }
}

function areSame(one: Placed, other: Placed): boolean {
  return one.length === other.length && one.every(([, element], at) => element === other[at]?.[1]);
}

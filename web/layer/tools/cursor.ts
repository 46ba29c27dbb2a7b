import { distanceBetween, visibleBoxOf } from '../../probe/geometry.ts';
import { nounOf, wordsOf } from '../../probe/naming.ts';
import { holds, isCrossOriginFrame } from '../../probe/tree.ts';
import type { Move, Point } from '../../protocol/port.ts';
import type { Shape } from '../drawing.ts';
import { elementAt } from '../hit-test.ts';
import { startingPlace, walk } from './walk.ts';

/** From the top of the label to the top of the outline. */
const LABEL_RISE = 27;
const LABEL_GAP = 7;
/** A hand resting on the mouse moves it this much, which must not undo a walk. */
const TREMOR = 4;

export function labelOf(element: Element): string {
  const remark = isCrossOriginFrame(element) ? 'another origin, taken whole' : '';
  return [nounOf(element), wordsOf(element), remark].filter(Boolean).join(' · ');
}

/** What a click or Enter would take: the element under the pointer, or the one walked to. */
export class Cursor {
  #pointer: Point | undefined;
  #walked: { element: Element; deepest: Element; pointer: Point | undefined } | undefined;
  #labelled: { element: Element; text: string } | undefined;

  get pointer(): Point | undefined {
    return this.#pointer;
  }

  get walkedTo(): Element | undefined {
    return this.#walked?.element.isConnected ? this.#walked.element : undefined;
  }

  get element(): Element | undefined {
    return this.walkedTo ?? (this.#pointer && elementAt(this.#pointer));
  }

  /** With no point, the pointer has left the page. */
  moveTo(point: Point | undefined): void {
    const rested = this.#walked?.pointer;
    if (point && (!rested || distanceBetween(point, rested) > TREMOR)) {
      this.#walked = undefined;
    }
    this.#pointer = point;
  }

  /** The first key with nothing under the cursor only finds a place to start. */
  walk(move: Move): { element: Element; moved: boolean } {
    const from = this.element;
    const deepest = this.#walked?.deepest ?? from;
    const next = from && deepest ? walk(from, move, this.#pointer, deepest) : startingPlace();
    const element = next ?? from ?? startingPlace();
    const retraceable = deepest && holds(element, deepest) ? deepest : element;
    this.#walked = { element, deepest: retraceable, pointer: this.#pointer };
    if (!visibleBoxOf(element)) {
      element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    }
    return { element, moved: next !== undefined };
  }

  reset(): void {
    this.#walked = undefined;
    this.#labelled = undefined;
  }

  /** The outline and label for an element. */
  shapesFor(element: Element | undefined): Shape[] {
    const box = element && visibleBoxOf(element);
    if (!box) {
      return [];
    }
    if (this.#labelled?.element !== element) {
      this.#labelled = { element, text: labelOf(element) };
    }
    const below = Math.min(box.y + box.height + LABEL_GAP, innerHeight - LABEL_RISE);
    const at = { x: Math.max(0, box.x - 4), y: box.y >= LABEL_RISE ? box.y - LABEL_RISE : below };
    return [
      { kind: 'hover', box },
      { kind: 'label', at, text: this.#labelled.text },
    ];
  }
}

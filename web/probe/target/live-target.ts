/** A target as it is on the page just now: real nodes, which never leave the frame. */
import type { Point } from '../../protocol/port.ts';
import type { Box } from '../../protocol/tab.ts';
import { boxOf, clipped, distanceBetween, union, visibleBoxOf } from '../dom/geometry.ts';
import { isRendered } from '../dom/text.ts';
import { type Area, boxOfArea } from './area.ts';
import { boxesOfWords } from './words.ts';

/** Two clicks on a canvas that are this few pixels apart mean the same thing. */
const SAME_POINT = 8;

/** `element` is the target itself, or the one that holds the words or surrounds the Area. */
export type LiveTarget =
  /** `point` is where a canvas was clicked, from its top left. */
  | { kind: 'element'; element: Element; point?: Point }
  | { kind: 'text-range'; element: Element; range: Range }
  | ({ kind: 'region' } & Area);

export function isOnPage(target: LiveTarget): boolean {
  const { isConnected, ownerDocument } = target.element;
  if (!isConnected || !ownerDocument.defaultView) {
    return false;
  }
  if (target.kind === 'region') {
    return target.enclosed.length === 0 || target.enclosed.some((inner) => inner.isConnected);
  }
  return target.kind === 'element' || !target.range.collapsed;
}

export function wholeBoxOf(target: LiveTarget): Box {
  if (target.kind === 'region') {
    return boxOfArea(target);
  }
  const words = target.kind === 'text-range' ? union(boxesOfWords(target.range)) : undefined;
  return words ?? boxOf(target.element);
}

/** The boxes of the target's parts that are in view. */
export function visibleBoxesOf(target: LiveTarget): Box[] {
  if (target.kind === 'element') {
    const box = visibleBoxOf(target.element);
    return box ? [box] : [];
  }
  const isHidden =
    target.kind === 'region' && target.enclosed[0] && !target.enclosed.some(isRendered);
  if (isHidden || !isRendered(target.element)) {
    return [];
  }
  const boxes = target.kind === 'region' ? [boxOfArea(target)] : boxesOfWords(target.range);
  return boxes.flatMap((box) => clipped(box, target.element) ?? []);
}

export function areSame(one: LiveTarget, other: LiveTarget): boolean {
  if (one.element !== other.element) {
    return false;
  }
  if (one.kind === 'text-range' && other.kind === 'text-range') {
    const ends = [Range.START_TO_START, Range.END_TO_END];
    return ends.every((end) => one.range.compareBoundaryPoints(end, other.range) === 0);
  }
  if (one.kind === 'region' && other.kind === 'region') {
    return JSON.stringify(boxOfArea(one)) === JSON.stringify(boxOfArea(other));
  }
  if (one.kind === 'element' && other.kind === 'element' && one.point && other.point) {
    return distanceBetween(one.point, other.point) < SAME_POINT;
  }
  return one.kind === other.kind;
}

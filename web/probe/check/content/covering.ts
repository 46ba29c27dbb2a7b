/** Whether something is drawn over a place, by the browser's own order of painting. */
import type { Point } from '../../../protocol/port.ts';
import { holds, rootOf } from '../../tree.ts';
import { backgroundOf } from './coats.ts';
import { isMedia } from './patches.ts';

/** Less than this is a tint, through which text is still read. */
const LEAST_ALPHA = 0.3;

function hides(element: Element): boolean {
  const style = getComputedStyle(element);
  const alphas = backgroundOf(element, style).flatMap((coat) => coat.map((colour) => colour[3]));
  const alpha = isMedia(element) ? 1 : Math.max(0, ...alphas);
  return alpha * Number(style.opacity) >= LEAST_ALPHA;
}

/** Undefined if it cannot be told, as for what takes no presses. */
export function isCoveredAt(element: Element, { x, y }: Point): boolean | undefined {
  const stack = rootOf(element).elementsFromPoint(x, y);
  const depth = stack.indexOf(element);
  return depth < 0
    ? undefined
    : stack.slice(0, depth).some((above) => !holds(element, above) && hides(above));
}

import { isRendered } from '../probe/text.ts';
import type { Box, Point } from '../protocol/port.ts';

export function boxOf(element: Element): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

export function contains(box: Box, { x, y }: Point): boolean {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

function intersection(one: Box, other: Box): Box | undefined {
  const x = Math.max(one.x, other.x);
  const y = Math.max(one.y, other.y);
  const width = Math.min(one.x + one.width, other.x + other.width) - x;
  const height = Math.min(one.y + one.height, other.y + other.height) - y;
  return width >= 0 && height >= 0 ? { x, y, width, height } : undefined;
}

/** The ancestor whose overflow applies to the element next. */
function containerOf(element: Element): Element | null {
  const { position } = getComputedStyle(element);
  if (position === 'fixed' || element.matches(':modal, :popover-open')) {
    return null;
  }
  const escapes = position === 'absolute' && element instanceof HTMLElement;
  return escapes ? element.offsetParent : element.parentElement;
}

/** The part of the element that the viewport and its scrolling ancestors leave in view. */
export function visibleBoxOf(element: Element): Box | undefined {
  let box = intersection(boxOf(element), { x: 0, y: 0, width: innerWidth, height: innerHeight });
  if (!box || !isRendered(element)) {
    return undefined;
  }
  let above = containerOf(element);
  // The overflow of these two is the viewport's.
  while (box && above && !above.matches('html, body')) {
    const { overflow, display } = getComputedStyle(above);
    if (overflow !== 'visible' && display !== 'contents' && display !== 'inline') {
      box = intersection(box, boxOf(above));
    }
    above = containerOf(above);
  }
  return box;
}

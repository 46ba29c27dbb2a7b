/** Boxes and points are in the page's own viewport, whichever frame their element is in. */
import type { Point } from '../../protocol/port.ts';
import type { Box } from '../../protocol/tab.ts';
import { isRendered } from './text.ts';
import { FRAMES, frameOf, parentOf, selfAndAncestors } from './tree.ts';

interface Placement extends Point {
  scale: number;
}

/** Where a frame's viewport lies in the page's viewport. */
function placementOf(shown: Document): Placement {
  const frame = frameOf(shown) as HTMLElement | undefined;
  if (!frame) {
    return { x: 0, y: 0, scale: 1 };
  }
  const box = boxOf(frame);
  const scale = box.width / frame.offsetWidth || 1;
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    x: box.x + (frame.clientLeft + Number.parseFloat(paddingLeft)) * scale,
    y: box.y + (frame.clientTop + Number.parseFloat(paddingTop)) * scale,
    scale,
  };
}

export function fromDocument(shown: Document, box: Box): Box {
  const { x, y, scale } = placementOf(shown);
  const size = { width: box.width * scale, height: box.height * scale };
  return { x: x + box.x * scale, y: y + box.y * scale, ...size };
}

export function intoDocument(shown: Document, point: Point): Point {
  const { x, y, scale } = placementOf(shown);
  return { x: (point.x - x) / scale, y: (point.y - y) / scale };
}

export function viewportBox(): Box {
  return { x: 0, y: 0, width: innerWidth, height: innerHeight };
}

export function boxOf(element: Element): Box {
  return fromDocument(element.ownerDocument, element.getBoundingClientRect());
}

/** A box for each run of text. The range must not start at a document. */
export function boxesOfRange(range: Range): Box[] {
  const shown = range.startContainer.ownerDocument ?? document;
  const runs = [...range.getClientRects()].filter(({ width }) => width > 0);
  return runs.map((run) => fromDocument(shown, run));
}

export function rangeAround(node: Node): Range {
  const range = (node.ownerDocument ?? document).createRange();
  range.selectNodeContents(node);
  return range;
}

export function contains(box: Box, { x, y }: Point): boolean {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

/** Whether `inner` is within `outer`, give or take a pixel, since layout is fractional. */
export function surrounds(outer: Box, inner: Box): boolean {
  const fitsAcross = inner.x >= outer.x - 1 && inner.x + inner.width <= outer.x + outer.width + 1;
  const fitsDown = inner.y >= outer.y - 1 && inner.y + inner.height <= outer.y + outer.height + 1;
  return fitsAcross && fitsDown;
}

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function distanceBetween(one: Point, other: Point): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

export function grown({ x, y, width, height }: Box, by: number): Box {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function union(boxes: Box[]): Box | undefined {
  if (boxes.length === 0) {
    return undefined;
  }
  return boxes.reduce((one, other) => {
    const x = Math.min(one.x, other.x);
    const y = Math.min(one.y, other.y);
    const width = Math.max(one.x + one.width, other.x + other.width) - x;
    const height = Math.max(one.y + one.height, other.y + other.height) - y;
    return { x, y, width, height };
  });
}

/** The shared part of two boxes. A line of no thickness counts; boxes that merely touch do not. */
export function intersection(box: Box, clip: Box): Box | undefined {
  const x = Math.max(box.x, clip.x);
  const y = Math.max(box.y, clip.y);
  const width = Math.min(box.x + box.width, clip.x + clip.width) - x;
  const height = Math.min(box.y + box.height, clip.y + clip.height) - y;
  const remains = (now: number, before: number) => now > 0 || (now === 0 && before === 0);
  return remains(width, box.width) && remains(height, box.height)
    ? { x, y, width, height }
    : undefined;
}

/** The ancestor whose overflow applies to the element next. */
function containerOf(element: Element): Element | undefined {
  const { position } = getComputedStyle(element);
  if (position === 'fixed' || element.matches(':modal, :popover-open')) {
    return frameOf(element.ownerDocument);
  }
  const positioner = position === 'absolute' ? (element as HTMLElement).offsetParent : null;
  return positioner ?? parentOf(element);
}

function clips(element: Element): boolean {
  if (element.matches(FRAMES)) {
    return true;
  }
  const { overflow, display } = getComputedStyle(element);
  const hasBox = display !== 'contents' && display !== 'inline';
  // The overflow of `html` and `body` applies to the viewport.
  return overflow !== 'visible' && hasBox && !element.matches('html, body');
}

/** The part of a box that the viewport, this container and those around it leave in view. */
export function clipped(whole: Box, container: Element | undefined): Box | undefined {
  let box = intersection(whole, viewportBox());
  for (let above = container; box && above; above = containerOf(above)) {
    box = clips(above) ? intersection(box, boxOf(above)) : box;
  }
  return box;
}

/** The part of the element that the viewport and its scrolling ancestors leave in view. */
export function visibleBoxOf(element: Element): Box | undefined {
  const box = clipped(boxOf(element), undefined);
  return box && isRendered(element) ? clipped(box, containerOf(element)) : undefined;
}

/** Notes how far these elements are scrolled. Returns a function that scrolls them back there. */
export function rememberScroll(elements: Element[]): () => void {
  const places = elements.map((at) => ({ at, left: at.scrollLeft, top: at.scrollTop }));
  return () => {
    for (const { at, left, top } of places) {
      at.scrollTo({ left, top, behavior: 'instant' });
    }
  };
}

/** The top edge of an element's scrolled content, which a mark on its blank part moves with. */
export function contentBoxOf(element: Element): Box {
  const box = boxOf(element);
  const { scrollLeft = 0, scrollTop = 0 } = element.matches('html, body') ? {} : element;
  return { x: box.x - scrollLeft, y: box.y - scrollTop, width: box.width, height: 0 };
}

/** Scrolls the innermost of the element and its ancestors that can move that way. */
export function scrollAround(element: Element | undefined, { x, y }: Point): void {
  for (const one of element ? selfAndAncestors(element) : []) {
    const { scrollLeft, scrollTop, ownerDocument } = one;
    if (
      one === ownerDocument.scrollingElement ||
      /auto|scroll/.test(getComputedStyle(one).overflow)
    ) {
      one.scrollBy({ left: x, top: y, behavior: 'instant' });
    }
    if (one.scrollLeft !== scrollLeft || one.scrollTop !== scrollTop) {
      return;
    }
  }
}

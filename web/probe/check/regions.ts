/** Where faults show. */
import type { Box } from '../../protocol/port.ts';
import { boxOf } from '../geometry.ts';
import { parentOf } from '../tree.ts';
import type { Fault } from './fault.ts';

export function wholeViewport(): Box {
  return { x: 0, y: 0, width: innerWidth, height: innerHeight };
}

export function regionOf(fault: Fault): Box {
  return fault.region?.() ?? boxOf(fault.element);
}

export function isOfWholePage({ element }: Fault): boolean {
  return element === document.documentElement;
}

/** A script's error has no place to mark, and neither has a stylesheet. */
export function hasPlace(fault: Fault): boolean {
  return (
    Boolean(fault.region) || (!isOfWholePage(fault) && fault.element.getClientRects().length > 0)
  );
}

export function intersects(one: Box, other: Box): boolean {
  const meetsAcross = one.x <= other.x + other.width && other.x <= one.x + one.width;
  return meetsAcross && one.y < other.y + other.height && other.y < one.y + one.height;
}

export function scrollPageTo(top: number): void {
  scrollTo({ top, behavior: 'instant' });
}

function scrollsDown(element: Element): boolean {
  const isScroller = () => /auto|scroll/.test(getComputedStyle(element).overflowY);
  const isPage = element === document.documentElement || element === document.scrollingElement;
  return !isPage && element.scrollHeight > element.clientHeight + 1 && isScroller();
}

/** The boxes that scroll down, from the element outwards, without the page itself. */
function panesFrom(element: Element | null | undefined): Element[] {
  const panes: Element[] = [];
  for (let at = element; at; at = parentOf(at)) {
    // The body's overflow is the page's, unless the root has one of its own.
    const isLent =
      at === document.body && getComputedStyle(document.documentElement).overflow === 'visible';
    if (!isLent && scrollsDown(at)) {
      panes.push(at);
    }
  }
  return panes;
}

function panesAround({ element, other }: Fault): Element[] {
  // A fixed bar stays where it is, and the place is that of what it covers.
  const isFixed = getComputedStyle(element).position === 'fixed';
  return panesFrom(isFixed ? other : parentOf(element));
}

/** The pane that scrolls in the page's stead, as an app shell's does. */
export function mainPane(): Element | undefined {
  const isLarge = (pane: Element) =>
    pane.clientWidth * pane.clientHeight > (innerWidth * innerHeight) / 3;
  return panesFrom(document.elementFromPoint(innerWidth / 2, innerHeight / 2)).findLast(isLarge);
}

export function isScrolledAway(fault: Fault): boolean {
  const hides = (pane: Element) => {
    const [{ y, height }, port] = [regionOf(fault), boxOf(pane)];
    return y > port.y + port.height || y + height < port.y;
  };
  return hasPlace(fault) && panesAround(fault).some(hides);
}

/** Scrolls panes and the page down or up, and can put the panes back. */
export class Scrolling {
  readonly #tops = new Map<Element, number>();

  /** The outermost pane that is not where it was. */
  get movedPane(): Element | undefined {
    return [...this.#tops].findLast(([pane, top]) => pane.scrollTop !== top)?.[0];
  }

  scrollPane(pane: Element, top: number): void {
    this.#tops.set(pane, this.#tops.get(pane) ?? pane.scrollTop);
    pane.scrollTo({ top, behavior: 'instant' });
  }

  /** Until the fault's region is whole in the viewport, away from bars fixed at its edges. */
  bringIntoView(fault: Fault): void {
    this.putBack();
    const distanceIn = (port: Box) => {
      const { y, height } = regionOf(fault);
      const isOut = y < port.y || y + height > port.y + port.height;
      return isOut ? y - port.y - Math.max(port.height / 6, (port.height - height) / 2) : 0;
    };
    for (const pane of panesAround(fault)) {
      this.scrollPane(pane, pane.scrollTop + distanceIn(boxOf(pane)));
    }
    scrollPageTo(distanceIn(wholeViewport()));
  }

  putBack(): void {
    for (const [pane, top] of this.#tops) {
      pane.scrollTo({ top, behavior: 'instant' });
    }
    this.#tops.clear();
    scrollPageTo(0);
  }
}

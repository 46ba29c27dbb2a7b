import { isRendered, leadingText } from '../probe/text.ts';
import type { Point } from '../protocol/port.ts';
import { boxOf, contains } from './geometry.ts';

const CONTROLS = 'button, a[href], summary, [role="button"], [role="link"], [role="tab"]';
const SHOWS_SOMETHING = 'button, input, select, textarea, img, video, iframe, embed, object';
const ENOUGH_TO_COMPARE = 200;

/** The innermost thing at the point that the browser passed over for `pointer-events: none`. */
function passedOver(parent: Element, point: Point): Element | undefined {
  for (let child = parent.lastElementChild; child; child = child.previousElementSibling) {
    if (!contains(boxOf(child), point)) {
      continue;
    }
    const { pointerEvents, opacity } = getComputedStyle(child);
    if (pointerEvents !== 'none' || opacity === '0' || !isRendered(child)) {
      continue;
    }
    const inner = passedOver(child, point);
    if (inner || child.matches(SHOWS_SOMETHING) || leadingText(child, 1)) {
      return inner ?? child;
    }
  }
  return undefined;
}

/** A control's icon, or the span around its label, stands for the control. */
function wholeControl(element: Element): Element {
  const control = element.closest(CONTROLS);
  if (!control || element.matches(SHOWS_SOMETHING)) {
    return element;
  }
  const text = leadingText(element, ENOUGH_TO_COMPARE);
  return !text || text === leadingText(control, ENOUGH_TO_COMPARE) ? control : element;
}

/** What a click at this point would take. */
export function elementAt(point: Point): Element | undefined {
  const hit = document.elementFromPoint(point.x, point.y);
  if (!hit || hit === document.documentElement) {
    return hit ? (document.body ?? hit) : undefined;
  }
  return wholeControl(passedOver(hit, point) ?? hit);
}

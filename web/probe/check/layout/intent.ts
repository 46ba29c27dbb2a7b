/** Signs that an author meant something to be hidden, to stick out or to lie on something else. */
import { leadingText } from '../../text.ts';
import { common, heightOf, SIDES, type Side, widthOf } from './edges.ts';
import { isTransformed, type Part, partsUpTo } from './scene.ts';

const MOVING_NAMES = /carousel|slide|swiper|slick|marquee|ticker|flickity|splide|glide|embla|reel/i;
const OPENER_NAMES = /toggl|expand|burger|more|menu[-_]?(btn|button|icon|trigger|link)/i;
const OPENERS = '[aria-expanded], [aria-controls], summary, label[for]';
const POPUP_NAMES = /modal|dialog|pop(up|over)|tooltip|dropdown-menu|toast|lightbox|drawer|cookie/i;
const POPUPS = `dialog, [popover], [aria-modal], [role=dialog], [role=alertdialog], [role=menu],
  [role=listbox], [role=tooltip]`;
const MAX_SEARCHED = 200;

export function namesOf({ element }: Part): string {
  const attributes = ['id', 'class', 'aria-roledescription'];
  return [element.localName, ...attributes.map((name) => element.getAttribute(name))].join(' ');
}

/** The tag and the first class, without counters. What is alike has the same. */
export function likenessOf({ element }: Part): string {
  return `${element.localName}.${element.classList[0]?.replace(/\d+/g, '') ?? ''}`;
}

function lengthOf(part: Part | undefined, property: string): number {
  return Number.parseFloat(part?.style.getPropertyValue(property) ?? '') || 0;
}

/** A grid's row has negative margins that its columns give back. That moves nothing. */
function isPulled(part: Part, side: Side): boolean {
  const margin = lengthOf(part, `margin-${side}`);
  if (margin > -2) {
    return false;
  }
  const column = part.children[0];
  const spacing = lengthOf(column, `margin-${side}`) + lengthOf(column, `padding-${side}`);
  return margin + spacing + lengthOf(part, `padding-${side}`) < -1;
}

export function isOutOfFlow({ position }: Part): boolean {
  return position === 'absolute' || position === 'fixed';
}

/** Whether it was put where it is, rather than left where the flow took it. */
export function isPlaced(part: Part, sides = SIDES): boolean {
  const isShifted = (side: Side) => Math.abs(lengthOf(part, side)) > 2;
  return (
    isOutOfFlow(part) ||
    isTransformed(part) ||
    (part.position === 'relative' && sides.some(isShifted)) ||
    sides.some((side) => isPulled(part, side))
  );
}

/** What is hidden from screen readers is an ornament, unless there is something in it to use. */
export function isDecoration({ element }: Part): boolean {
  const hidden = element.closest('[aria-hidden=true], [inert]');
  return hidden !== null && (hidden.matches('[inert]') || !hidden.querySelector('a[href], button'));
}

export function isPopup(part: Part): boolean {
  return part.element.matches(POPUPS) || (isOutOfFlow(part) && POPUP_NAMES.test(namesOf(part)));
}

function isRowOfLikes(parts: Part[]): boolean {
  const [first, second] = parts;
  return first !== undefined && first.element.localName === second?.element.localName;
}

function canMove(part: Part): boolean {
  const { animationName, transform, transitionProperty, willChange } = part.style;
  const isDriven = animationName !== 'none' || transform !== 'none';
  return isDriven || /transform|translate|left/.test(transitionProperty + willChange);
}

/** Whether `part`, which sticks out of `frame`, is a track or a slide of something that moves. */
export function isCarousel(part: Part, frame: Part | undefined): boolean {
  const parent = part.parent ?? part;
  const isEndless = ({ style }: Part) => style.animationIterationCount.includes('infinite');
  if ([part, parent, ...part.children.slice(0, 1)].some(isEndless)) {
    return true;
  }
  return [part, parent].some((track) => {
    const named = [part, parent, frame, frame?.parent].filter((one) => one && one.depth > 1);
    if (!isRowOfLikes(track.children)) {
      return track === part && MOVING_NAMES.test(namesOf(track)) && track.children.length > 1;
    }
    const window = widthOf((frame ?? parent).edges);
    const [first, second] = track.children as [Part, Part];
    const isPaged =
      Math.abs(widthOf(first.edges) - window) <= 2 && second.edges.left !== first.edges.left;
    const isNamed = named.some((one) => one && MOVING_NAMES.test(namesOf(one)));
    return isPaged || isNamed || (track !== frame && canMove(track));
  });
}

function isOpener(part: Part): boolean {
  const { element, edges, clip, style } = part;
  const isShown = clip.opening && common(edges, clip.opening) && style.visibility === 'visible';
  if (!isShown || heightOf(edges) > 100) {
    return false;
  }
  const saysMore = () => /\b(more|all|expand|menu)\b/i.test(leadingText(element, 24));
  const isNamed = element.matches(OPENERS) || OPENER_NAMES.test(namesOf(part));
  return isNamed || (element.matches('a, button') && saysMore());
}

/** Whether something in sight, in the box or beside it, offers to show what the box hides. */
export function hasOpener(frame: Part): boolean {
  const siblings = frame.parent?.children ?? [frame];
  const at = siblings.indexOf(frame);
  const queue = siblings.slice(Math.max(0, at - 2), at + 2).filter((near) => {
    return near === frame || heightOf(near.edges) <= 100;
  });
  for (const part of queue) {
    if (part !== frame && isOpener(part)) {
      return true;
    }
    queue.push(...part.children.slice(0, Math.max(0, MAX_SEARCHED - queue.length)));
  }
  return false;
}

/** An ellipsis, a line clamp or a fade tells the reader that there is more. */
export function announcesCut(part: Part, frame: Part | undefined, isAcross: boolean): boolean {
  return partsUpTo(part, frame?.parent).some(({ style, inside, clip, display }) => {
    if (inside === clip) {
      return style.maskImage !== 'none';
    }
    // An ellipsis is drawn only at the end of a block's own lines.
    const hasEllipsis = style.textOverflow !== 'clip' && !/flex|grid/.test(display);
    const isMarked = isAcross ? hasEllipsis : style.webkitLineClamp !== 'none';
    return isMarked || style.maskImage !== 'none';
  });
}

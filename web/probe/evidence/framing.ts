/** Sets the page up for a picture of a target that is in view. */
import type { Point } from '../../protocol/port.ts';
import type { Box } from '../../protocol/tab.ts';
import {
  boxOf,
  centreOf,
  grown,
  intersection,
  intoDocument,
  surrounds,
  viewportBox,
} from '../dom/geometry.ts';
import { allElements, holds, rootOf } from '../dom/tree.ts';
import { pin } from '../still/motion.ts';
import type { LiveTarget } from '../target/live-target.ts';
import { extentOf, innermostOf, shownPartOf } from '../target/showing.ts';
import { isPointOnImage } from '../target/spots.ts';
import { boxesOfWords } from '../target/words.ts';
import { coverWith, openSheet } from './sheet.ts';

const MIN_WIDTH = 320;
const ASPECT = 2;
const SURROUNDINGS = 24;
/** A taller target is cut, since a picture scaled to fit it would show nothing. */
const MAX_HEIGHT = 16_000;
/** The surface's accent colour. Outlines also get a white edge, to show on any page. */
const ACCENT = '#2456e0';
const MIN_LINE = 2;
const LINE_SHARE = 1 / 250;
const GAP = 2;
const POINT_RADIUS = 3;

export interface Framing {
  /** The picture's box, from the top left of the page. */
  clip: Box;
  /** The target, from the top left of the clip. */
  subject: Box;
  beyondViewport: boolean;
}

/** `covered` is outlined too, and keeps what floats over the target. */
export type Marking = 'outlined' | 'plain' | 'covered';

function pageBox(): Box {
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  return {
    x: -scrollX,
    y: -scrollY,
    width: Math.max(scrollWidth, innerWidth),
    height: Math.max(scrollHeight, innerHeight),
  };
}

/** The box to picture: the whole target if only the viewport cuts it, else its visible part. */
export function subjectOf(target: LiveTarget): Box {
  const whole = extentOf(target);
  const shown = shownPartOf(target) ?? whole;
  const inViewport = intersection(whole, viewportBox());
  const subject = inViewport && surrounds(shown, inViewport) ? whole : shown;
  const onPage = intersection(subject, pageBox()) ?? subject;
  return { ...onPage, height: Math.min(onPage.height, MAX_HEIGHT) };
}

function frameAround(subject: Box, bounds: Box): Box {
  const least = grown(subject, SURROUNDINGS);
  const width = Math.min(bounds.width, Math.max(MIN_WIDTH, least.width, least.height * ASPECT));
  const height = Math.min(bounds.height, Math.max(least.height, width / ASPECT));
  const centre = centreOf(subject);
  const clamp = (start: number, from: number, room: number) =>
    Math.max(from, Math.min(start, from + room));
  return {
    x: clamp(centre.x - width / 2, bounds.x, bounds.width - width),
    y: clamp(centre.y - height / 2, bounds.y, bounds.height - height),
    width,
    height,
  };
}

function covers(element: Element, subject: Box): boolean {
  const overlap = intersection(boxOf(element), subject);
  const inView = overlap && intersection(overlap, viewportBox());
  if (!inView) {
    return element.matches(':modal');
  }
  const { x, y } = intoDocument(element.ownerDocument, centreOf(inView));
  const topmost = rootOf(element).elementFromPoint(x, y);
  return topmost !== null && holds(element, topmost);
}

/** Hides the sticky headers, banners and dialogs that lie over the target. */
function uncover(target: LiveTarget, subject: Box): Animation[] {
  const parts = target.kind === 'region' ? target.enclosed : [target.element];
  const isPart = (element: Element) =>
    holds(element, innermostOf(target)) ||
    parts.some((part) => holds(part, element) || holds(element, part));
  return allElements()
    .filter((element) => ['fixed', 'sticky'].includes(getComputedStyle(element).position))
    .filter((element) => !isPart(element) && covers(element, subject))
    .flatMap((element) => [
      pin(element, { opacity: '0' }),
      ...(element.matches(':modal') ? [pin(element, { opacity: '0' }, '::backdrop')] : []),
    ]);
}

/** One box for each line of words. */
function linesOf(runs: Box[]): Box[] {
  const lines: Box[] = [];
  for (const run of runs) {
    const last = lines.at(-1);
    const { y } = centreOf(run);
    if (last && y > last.y && y < last.y + last.height) {
      const right = Math.max(last.x + last.width, run.x + run.width);
      last.x = Math.min(last.x, run.x);
      last.width = right - last.x;
    } else {
      lines.push({ ...run });
    }
  }
  return lines;
}

/** The point that was clicked on a canvas or an image, as a small box. */
function pointOf(target: LiveTarget): Box[] {
  const around = ({ x, y }: Point) => [grown({ x, y, width: 0, height: 0 }, POINT_RADIUS)];
  if (target.kind === 'element' && target.point) {
    const { x, y } = boxOf(target.element);
    return around({ x: x + target.point.x, y: y + target.point.y });
  }
  return target.kind === 'region' && isPointOnImage(target)
    ? around(centreOf(extentOf(target)))
    : [];
}

function drawOutlines(boxes: Box[], frame: Box): Element {
  const { host, sheet } = openSheet('position: absolute; left: 0; top: 0');
  // The picture of a large target is scaled down, and its line with it.
  const line = Math.max(MIN_LINE, Math.round(Math.max(frame.width, frame.height) * LINE_SHARE));
  const origin = sheet.getBoundingClientRect();
  const zoom = Number(getComputedStyle(document.documentElement).zoom) || 1;
  for (const box of boxes) {
    const { x, y, width, height } = intersection(grown(box, GAP + line), frame) ?? box;
    const outline = sheet.appendChild(document.createElement('div'));
    outline.style.cssText = `position: absolute; box-sizing: border-box; zoom: ${1 / zoom};
      left: ${x - origin.x}px; top: ${y - origin.y}px; width: ${width}px; height: ${height}px;
      border: ${line}px solid ${ACCENT}; border-radius: 4px; box-shadow: 0 0 0 1px white`;
  }
  return host;
}

function framingOf(subject: Box, frame: Box, beyondViewport: boolean): Framing {
  const clip = {
    x: Math.round(frame.x + scrollX),
    y: Math.round(frame.y + scrollY),
    width: Math.round(frame.width),
    height: Math.round(frame.height),
  };
  const inClip = { ...subject, x: subject.x - frame.x, y: subject.y - frame.y };
  return { clip, subject: inClip, beyondViewport };
}

/** Frames a target. The frame depends on its box alone, so before and after are framed alike. */
export function frameTarget(target: LiveTarget, marking: Marking): [Framing, undo: () => void] {
  const subject = subjectOf(target);
  const beyondViewport = !surrounds(viewportBox(), subject);
  const page = pageBox();
  const isWide = subject.width > innerWidth;
  const bounds = beyondViewport
    ? { ...page, ...(!isWide && { x: 0, width: innerWidth }) }
    : viewportBox();
  const frame = frameAround(subject, bounds);
  const pins = marking === 'covered' ? [] : uncover(target, subject);
  const boxes = target.kind === 'text-range' ? linesOf(boxesOfWords(target.range)) : [subject];
  const outlines =
    marking === 'plain' ? undefined : drawOutlines([...boxes, ...pointOf(target)], frame);
  const undo = () => {
    outlines?.remove();
    for (const animation of pins) {
      animation.cancel();
    }
  };
  return [framingOf(subject, frame, beyondViewport), undo];
}

/** Frames a target among the real pixels of the tab's viewport. */
export async function framePixels(
  pixels: string,
  subject: Box,
): Promise<[Framing, undo: () => void]> {
  const frame = frameAround(subject, viewportBox());
  const added = [await coverWith(pixels), drawOutlines([subject], frame)];
  const undo = () => {
    for (const element of added) {
      element.remove();
    }
  };
  return [framingOf(subject, frame, false), undo];
}

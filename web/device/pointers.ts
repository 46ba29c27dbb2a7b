/** A pen or a mouse draws, a finger scrolls, and a palm does nothing. */
import { signal } from '@preact/signals';
import { MAX_DEVICE_POINTS } from '../protocol/device.ts';
import { newId } from '../protocol/ids.ts';
import type { Point } from '../protocol/port.ts';
import { isLive, type Line, setLine } from './lines.ts';
import { post } from './link.ts';
import { isFingerDown, picture, shift } from './picture.ts';

/** A wider contact is a palm. */
const MAX_FINGER_PIXELS = 60;
/** A touch this soon after the pen was near is the hand that holds it. */
const PEN_NEAR_MS = 500;
/** The pressure of a mouse or a finger. */
const EVEN_PRESSURE = 0.5;
const MIN_SCROLL_PIXELS = 8;

/** For a device without a pen. */
export const doesFingerDraw = signal(false);
export const hasSeenPen = signal(false);

let drawing: { pointerId: number; line: Line } | undefined;
let scrolling: { pointerId: number; from: PointerEvent; shift: Point } | undefined;
let penAt = -Infinity;

function rounded(share: number): number {
  return Math.round(Math.min(1, Math.max(0, share)) * 10_000) / 10_000;
}

function pointOf({ clientX, clientY, pressure }: PointerEvent, box: DOMRect, isPen = false) {
  const shares = [(clientX - box.x) / box.width, (clientY - box.y) / box.height];
  return [...shares, isPen ? pressure : EVEN_PRESSURE].map(rounded);
}

export function isPalm(event: PointerEvent): boolean {
  const isPenNear =
    event.timeStamp - penAt < PEN_NEAR_MS || (hasSeenPen.value && drawing !== undefined);
  const isWide = Math.max(event.width, event.height) > MAX_FINGER_PIXELS;
  return event.pointerType === 'touch' && (isPenNear || isWide);
}

function dropScroll(): void {
  shift.value = scrolling?.shift ?? shift.value;
  scrolling = undefined;
  isFingerDown.value = false;
}

function finishLine(): void {
  if (drawing) {
    setLine({ ...drawing.line, isUnfinished: undefined });
    drawing = undefined;
  }
}

function extendLine(event: PointerEvent, box: DOMRect): void {
  if (drawing?.pointerId !== event.pointerId) {
    return;
  }
  const coalesced = event.getCoalescedEvents?.() ?? [];
  const moves = coalesced.length > 0 ? coalesced : [event];
  const { line } = drawing;
  let points = [
    ...line.points,
    ...moves.flatMap((one) => pointOf(one, box, event.pointerType === 'pen')),
  ];
  if (points.length > 3 * MAX_DEVICE_POINTS) {
    // A very long line keeps its whole way, with every other point.
    points = points.filter((_, index) => index % 6 < 3);
  }
  drawing.line = { ...line, points };
  setLine(drawing.line);
}

function notePen(event: PointerEvent): void {
  if (event.pointerType === 'pen') {
    penAt = event.timeStamp;
    hasSeenPen.value = true;
  }
}

/** `sheet` is the picture's element. */
export function onDown(event: PointerEvent, sheet: Element): void {
  notePen(event);
  const { pointerId, pointerType, button } = event;
  if (!picture.value || button !== 0 || isPalm(event)) {
    return;
  }
  const isFinger = pointerType === 'touch';
  if (isFinger && (drawing || scrolling)) {
    return;
  }
  if (isFinger && (hasSeenPen.value || !doesFingerDraw.value)) {
    scrolling = { pointerId, from: event, shift: shift.value };
    isFingerDown.value = true;
  } else {
    finishLine();
    const box = sheet.getBoundingClientRect();
    // What seemed to be a finger was the hand coming down before its pen.
    box.x -= shift.value.x - (scrolling?.shift ?? shift.value).x;
    box.y -= shift.value.y - (scrolling?.shift ?? shift.value).y;
    const line = { id: newId('ink'), pictureId: picture.value.id, points: [], isUnfinished: true };
    drawing = { pointerId, line };
    extendLine(event, box);
    dropScroll();
  }
  (event.currentTarget as Element).setPointerCapture(pointerId);
}

export function onMove(event: PointerEvent, sheet: Element): void {
  notePen(event);
  extendLine(event, sheet.getBoundingClientRect());
  if (scrolling?.pointerId !== event.pointerId) {
    return;
  }
  if (isPalm(event)) {
    dropScroll();
  } else {
    const { from, shift: first } = scrolling;
    shift.value = {
      x: first.x + event.clientX - from.clientX,
      y: first.y + event.clientY - from.clientY,
    };
  }
}

/** A line is kept even if the browser cancels its pointer. */
export function onEnd(event: PointerEvent, sheet: Element): void {
  notePen(event);
  if (drawing?.pointerId === event.pointerId) {
    finishLine();
  }
  if (scrolling?.pointerId !== event.pointerId) {
    return;
  }
  const { from } = scrolling;
  const distance = Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY);
  if (event.type === 'pointercancel' || distance < MIN_SCROLL_PIXELS || !isLive.value) {
    dropScroll();
    return;
  }
  const box = sheet.getBoundingClientRect();
  box.x -= shift.value.x;
  box.y -= shift.value.y;
  scrolling = undefined;
  isFingerDown.value = false;
  void post({
    kind: 'scroll',
    id: newId('act'),
    points: [from, event].flatMap((one) => pointOf(one, box)),
  });
}

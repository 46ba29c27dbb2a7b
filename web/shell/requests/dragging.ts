import type { Point } from '../../protocol/port.ts';

/** A press that moves less than this is a click. */
const DRAG_PIXELS = 3;

export interface Drag {
  /** How far the pointer is from where it was pressed. */
  move(by: Point): void;
  /** A drag is not kept if Escape or the browser ended it, or if it was only a click. */
  end(isKept: boolean): void;
}

/** Follows a press on an element until it is released, wherever the pointer goes. */
export function follow(press: PointerEvent, drag: Drag): void {
  const element = press.currentTarget;
  if (press.button !== 0 || !(element instanceof HTMLElement)) {
    return;
  }
  press.preventDefault();
  element.setPointerCapture(press.pointerId);
  document.body.classList.add('dragging');
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let hasMoved = false;
  const end = (isKept: boolean) => {
    listening.abort();
    document.body.classList.remove('dragging');
    drag.end(isKept && hasMoved);
  };
  const move = ({ clientX, clientY }: PointerEvent) => {
    const by = { x: clientX - press.clientX, y: clientY - press.clientY };
    hasMoved ||= Math.hypot(by.x, by.y) >= DRAG_PIXELS;
    if (hasMoved) {
      drag.move(by);
    }
  };
  const cancelOnEscape = (event: KeyboardEvent) => {
    if (event.key === 'Escape') {
      event.stopPropagation();
      end(false);
    }
  };
  addEventListener('pointermove', move, options);
  addEventListener('pointerup', () => end(true), options);
  addEventListener('pointercancel', () => end(false), options);
  addEventListener('keydown', cancelOnEscape, options);
}

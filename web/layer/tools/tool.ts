import type { LiveTarget } from '../../probe/target/live-target.ts';
import type { Point } from '../../protocol/port.ts';
import type { Shape } from '../drawing/drawing.ts';

/** One way of taking targets. It only says what a gesture means; the toolbox acts on that. */
export interface Tool {
  /** Whether a click takes the element under the pointer. */
  readonly takesElements: boolean;
  /** The target that stands for an element that was clicked at a point, or walked to by keyboard. */
  targetFor(element: Element, at?: Point): LiveTarget;
  /** Begins a drag at this point. Gives nothing if a drag means nothing there. */
  drag(from: Point): Drag | undefined;
}

export interface Drag {
  /** The pointer moved. Returns what to draw. */
  move(to: Point): Shape[];
  /** What the drag has taken so far, if anything. */
  result(): LiveTarget | undefined;
}

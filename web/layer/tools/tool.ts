import type { Point } from '../../protocol/port.ts';
import type { Drawing } from '../drawing.ts';

/** One way of taking targets. It hears the primary button only, and only while it is armed. */
export interface Tool {
  readonly cursor: string;
  /** The pointer moved, or the page moved under it. */
  move?(point: Point): void;
  press?(point: Point): void;
  release?(point: Point): void;
  /** The pointer left the page, or the tool was disarmed: drop whatever is in hand. */
  rest(): void;
}

export interface ToolContext {
  drawing: Drawing;
  propose(elements: Element[]): void;
}

/** The pencil, between the layer and the shell. */
import type { Ink, StrokeReading } from './tab.ts';

/** Of one line, once simplified. */
export const MAX_INK_POINTS = 600;
/** A shaft and two barbs. */
export const MAX_INK_LINES = 3;
/** How perfect-freehand draws a line. */
export const PEN = {
  size: 3.2,
  thinning: 0.6,
  streamline: 0.3,
  simulatePressure: false,
  last: true,
};

export interface ShownInk {
  id: string;
  ink: Ink;
}

export interface DrawnStroke extends ShownInk {
  reading: StrokeReading;
  /** The strokes that have become part of this one. */
  replaces: string[];
  /** The others that were wholly in view. */
  beside: string[];
}

/** The strokes to show, in place of those before. */
export type PencilRequest = { type: 'ink'; strokes: ShownInk[] };

export type PencilMessage =
  /** In an app it comes again, with the same id, if its stamps were not ready. */
  | ({ type: 'stroke' } & DrawnStroke)
  /** `scrolled`: for the first time since a stroke. `away`: disarmed, with no more to tell. */
  | { type: 'pencil'; state: 'down' | 'scrolled' | 'away' };

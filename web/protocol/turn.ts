/**
 * A turn: what the person said, drew and shot for one Annotation. The shell keeps the log, and
 * compiles the rest from it. src/annotation/turn.hpp is the other side.
 */

import type { Box, MarkedTarget } from './port.ts';
import type { Description, Enclosed } from './subject.ts';

export const MAX_STROKES = 50;
/** In all, frames and pictures of ink included. */
export const MAX_SHOTS = 40;
/** Of one recording. They fit on one sheet. */
export const MAX_FRAMES = 12;
export const MAX_STEPS = 200;
export const MAX_LOG_BYTES = 512 * 2 ** 10;

export type Shape = 'loop' | 'arrow' | 'cross-out' | 'stroke';

/** What a stroke means, as far as its shape tells. */
export interface StrokeReading {
  shape: Shape;
  /** What a loop encloses, what is crossed out, or what any other stroke passes over. */
  touches: Enclosed[];
  /** An arrow's ends, where there is something at them. */
  from?: Enclosed;
  to?: Enclosed;
}

export interface Stroke extends StrokeReading {
  /** From 1. */
  number: number;
}

/** `viewport` and `element` are taken by hand, a `frame` by a recording, and `ink` for strokes. */
export type ShotKind = 'viewport' | 'element' | 'frame' | 'ink';

export interface Shot {
  kind: ShotKind;
  /** From 1: among the frames of its recording, the pictures of ink, or else the other shots. */
  number: number;
  /** From 1. */
  recording?: number;
  /** A stored image. */
  sha256: string;
  route: string;
  /** The element that was shot. */
  of?: Description;
  /** For a frame, since its recording began. */
  elapsedMs?: number;
}

/** Something that the person did to the artifact while it was recorded. */
export interface Action {
  kind: 'click' | 'type' | 'choose' | 'key' | 'scroll' | 'route';
  on?: Description;
  /** What was typed or chosen, the key, or the route. Absent for a secret. */
  text?: string;
}

export interface Step extends Action {
  recording: number;
  /** The number of the frame before it, or 0. */
  afterFrame: number;
}

export interface Speech {
  /** The names of those that wrote any of the note. */
  engines: string[];
  /** The words in the note that an engine was not sure of. */
  unsure: string[];
}

export interface HeardWord {
  text: string;
  /** From the start of its segment's audio. */
  startMs?: number;
  /** From 0 to 1. */
  confidence?: number;
}

export type SpeechEvent =
  /** `replaces` is the segment that this says again. */
  | { type: 'talk-start'; id: string; engine: string; replaces?: string }
  | { type: 'talk-end'; id: string }
  /** What has been heard so far: the first `kept` characters of the partial before, then `text`. */
  | { type: 'partial'; id: string; kept?: number; text: string }
  /** `engine` is the one that wrote it, which after a retry may be another. */
  | { type: 'transcript'; id: string; text: string; words?: HeardWord[]; engine?: string }
  /** Typing: the new text of some places in the note, by the keys of shell/turn/pieces.ts. */
  | { type: 'edit'; typed: Record<string, string> };

/** An element that a stroke keeps to. */
export interface Tie extends Pick<MarkedTarget, 'targetId' | 'path' | 'selectors' | 'description'> {
  /** Where it was in the viewport. */
  box: Box;
  /** The stroke lies on it without meaning it, and so scrolls with its content. */
  isBackground: boolean;
}

/** Where a stroke lies. Only the layer reads it. */
export interface Ink {
  revision: string;
  /** One or two. */
  ties: Tie[];
  /** For each time that the pencil was put down: x and y in the viewport, and pressure in percent. */
  lines: number[][];
  /** How many pixels it reached out of the scroller that it is in. */
  overhang: number;
  /** Whether it turns and stretches when its ties move apart. */
  stretches: boolean;
}

export type Happening =
  | SpeechEvent
  | { type: 'target'; targetId: string }
  | { type: 'stroke'; id: string; reading: StrokeReading; ink: Ink }
  /** Stamped at the gesture. It counts once its `picture` has come. */
  | { type: 'shot'; id: string; kind: ShotKind; recording?: string; strokes?: string[] }
  | { type: 'picture'; id: string; sha256: string; route: string; of?: Description }
  | { type: 'record-start' | 'record-end'; id: string }
  | { type: 'step'; recording: string; action: Action }
  /** Takes back the segment, stroke or shot with that id. */
  | { type: 'retract'; id: string };

/** `at` is in milliseconds since the epoch. */
export type TurnEvent = Happening & { at: number };

export interface Turn {
  /** Append-only. The service keeps it for the trace, and reads none of it. */
  log: TurnEvent[];
  strokes: Stroke[];
  shots: Shot[];
  steps: Step[];
  speech?: Speech;
}

/**
 * What the shell and the layer say to each other.
 *
 *   layer ── HELLO, by postMessage to the shell's origin ──▶ shell
 *   layer ◀── CONNECT, with a MessagePort ────────────────── shell
 *
 * Everything else goes over that port. The page can read and forge all of it, so no note travels to
 * the layer, and nothing from the layer writes, sends or decides.
 */
import type { Description, ProposedTarget, Viewport } from './api.ts';
import type { OriginAndUse } from './origins.ts';

export const HELLO = 'visual-intent:hello';
export const CONNECT = 'visual-intent:connect';

export type ToolName = 'point';

/** The only keys that leave the frame. */
export const FORWARDED_KEYS = ['p', 'v', 'escape', '?'] as const;
export type ForwardedKey = (typeof FORWARDED_KEYS)[number];

export interface Point {
  x: number;
  y: number;
}

/** In CSS pixels of the frame's viewport. */
export interface Box extends Point {
  width: number;
  height: number;
}

export interface Place {
  route: string;
  scroll: Point;
}

/** Enough to find a target again. */
export interface MarkedTarget {
  targetId: string;
  selectors: string[];
  description: Description;
}

export interface Mark {
  /** Absent until the service has numbered the Annotation. */
  number?: number;
  /** The revision that the targets were taken from. */
  revision: string;
  targets: MarkedTarget[];
  /** The card is open on it: its targets are outlined, and their box is reported as `anchor`. */
  selected: boolean;
}

export type ToLayer =
  | { type: 'arm'; tool: ToolName | null }
  /** Whether a text field of the shell has focus. */
  | { type: 'typing'; typing: boolean }
  | { type: 'marks'; marks: Mark[] }
  /** Scrolls the selected mark into view. */
  | { type: 'reveal' }
  | { type: 'restore-scroll'; scroll: Point }
  /** Answered with `pong`. */
  | { type: 'ping' };

export type FromLayer =
  | { type: 'ready'; revision: string; content: string; route: string }
  | { type: 'pong' }
  /** The content policy kept the page from a remote origin. */
  | ({ type: 'blocked' } & OriginAndUse)
  | ({ type: 'place' } & Place)
  | { type: 'propose'; targets: ProposedTarget[]; route: string; viewport: Viewport }
  /** Where the selected mark is; null when its targets are not on the page. */
  | { type: 'anchor'; box: Box | null }
  | { type: 'key'; key: ForwardedKey }
  /** A link or script would have left the artifact, and was stopped. */
  | { type: 'departure'; url: string };

/**
 * What the shell and the layer say to each other.
 *
 *   layer ── HELLO, by postMessage to the shell's origin ──▶ shell
 *   layer ◀── CONNECT, with a MessagePort ────────────────── shell
 *
 * Everything else goes over that port. The page can read and forge all of it, so no note travels to
 * the layer, and nothing from the layer writes, sends or decides.
 */

import type { AdjustingMessage, AdjustingRequest } from './adjusting.ts';
import type { DeviceMessage, DeviceRequest } from './device.ts';
import type { TextEvidence } from './envelope.ts';
import type { TargetStamps } from './late-stamps.ts';
import type { OriginAndUse } from './origins.ts';
import type { PageToolMessage, PageToolRequest } from './page-tools.ts';
import type { PencilMessage, PencilRequest } from './pencil.ts';
import type { Permission } from './permissions.ts';
import type { ShotMessage, ShotRequest } from './shots.ts';
import type { SiteMessage, SiteRequest } from './site.ts';
import type { Box, Description, PathStep, ProposedTarget, Viewport } from './tab.ts';

export const HELLO = 'visual-intent:hello';
export const CONNECT = 'visual-intent:connect';

/** The most characters of a run of words that are quoted. Its offsets still cover all of it. */
export const MAX_PASSAGE = 4000;
/** Joins the selectors that lead to an enclosed element in another root than its Area's. */
export const PIERCE = ' >>> ';

export type ToolName = 'point' | 'box';

/** `next` and `previous` go through the stack under the pointer, or with none through siblings. */
export type Move = 'parent' | 'child' | 'next' | 'previous' | 'next-sibling' | 'previous-sibling';
export type Step = Move | 'take' | 'gather';

/** The only keys that leave the frame. `send-key` is Ctrl/Cmd+Enter, which sends nothing from there. */
export const FORWARDED_KEYS = ['p', 'b', 'v', 'escape', '?', 'send-key'] as const;
export type ForwardedKey = (typeof FORWARDED_KEYS)[number];

export interface Point {
  x: number;
  y: number;
}

/** In CSS pixels of the frame's viewport. */
export interface Place {
  route: string;
  scroll: Point;
}

/** One of the frame's history entries. Its key lasts when its route is replaced. */
export interface Entry {
  key: string;
  route: string;
}

/** Enough to find a target again. */
export interface MarkedTarget {
  targetId: string;
  kind: ProposedTarget['kind'];
  path?: PathStep[];
  selectors: string[];
  description: Description;
  words?: TextEvidence;
  area?: { onPage: Box; viewportWidth?: number; encloses: { selector: string; words: string }[] };
  /**
   * The rest describes it as the service found it in the files on the stage, which overrules what
   * the layer had recognised. This differs for each such finding.
   */
  foundAs?: string;
}

/** Something on the page as it is now. */
export type Spotlit = { target: MarkedTarget } | { selector: string };

/** The CSS of an option that the agent offers, and the marked targets that it is for. */
export interface OptionPreview {
  targetIds: string[];
  css: string;
}

export const PREVIEW_OUTCOMES = ['shown', 'not-found', 'ended'] as const;
export type PreviewOutcome = (typeof PREVIEW_OUTCOMES)[number];

export interface Mark {
  annotationId: string;
  /** Absent until the service has numbered the Annotation. */
  number?: number;
  /** The revision that the targets were taken from. */
  revision: string;
  targets: MarkedTarget[];
  /** Its targets are in hand: they are outlined, and their boxes are reported as `anchor`. */
  selected: boolean;
}

export interface Proposal {
  target: ProposedTarget;
  /** The selected target that this is the same thing as. */
  sameAs?: string;
  /** Shift was held. */
  gathers: boolean;
  /** `request`: it answers `request-target`. `turn`: it answers `request-subject`. */
  by: 'pointer' | 'key' | 'request' | 'turn';
  route: string;
  viewport: Viewport;
}

/** An element that a check has named. */
export interface TargetRequest {
  selector: string;
  /** What tells it from its look-alikes. Without one, the selector is believed. */
  identity?: string;
  /** Whether the page may have been edited since the check. */
  isEdited: boolean;
  /** The width that the viewport is about to have. */
  width?: number;
}

/** The name of a frame in which the shell loads a page out of sight, to have a glimpse of it. */
export const OUT_OF_SIGHT = 'visual-intent:out-of-sight';

export const MAX_HANDLED_LENGTH = 100_000;

/**
 * Why a page that has the layer cannot be reviewed. `blank`: nothing of it shows. `refuses-frame`:
 * the same, after it tried to leave its frame. `layer-fails`: the layer's own code throws there.
 */
export const PAGE_TROUBLES = ['blank', 'refuses-frame', 'layer-fails'] as const;
export type PageTrouble = (typeof PAGE_TROUBLES)[number];

export interface GlimpseWish {
  /** A target on the page has been edited around, so a glimpse follows each change to one. */
  isWatched: boolean;
  /** While this is set, each new state of the page is sent. It names what is awaited. */
  awaited?: string;
}

export type ToLayer =
  /** A tool is answered with `armed`. */
  | { type: 'arm'; tool: ToolName | 'pencil' | null }
  /** Whether a card is on the stage, and whether a text field of the shell then has focus. */
  | { type: 'card'; isOpen: boolean; isTypedIn: boolean }
  | { type: 'marks'; marks: Mark[] }
  | { type: 'step'; step: Step }
  | { type: 'highlight'; annotationId?: string }
  /** Scrolls an Annotation's mark into view. `isArriving`: an app has yet to draw its route. */
  | { type: 'reveal'; annotationId: string; isArriving?: boolean }
  /** Takes an app to a route. Answered with `entry`. */
  | { type: 'go'; route: string }
  /** Scrolls to something and outlines it, until the next of these. */
  | { type: 'spotlight'; on?: Spotlit }
  /** Answered with `previewed`. */
  | { type: 'preview'; option?: OptionPreview }
  /** Answered with `propose` or `not-proposed`. */
  | ({ type: 'request-target' } & TargetRequest)
  | ({ type: 'glimpses' } & GlimpseWish)
  /** What the last document of this page told in `handled`. */
  | { type: 'handled'; handled: string }
  /** Answered with a `glimpse` once the page is at rest. */
  | { type: 'request-glimpse'; requestIds: string[] }
  /** An app has been edited, and takes that up without being loaded again. */
  | { type: 'revision'; revision: string }
  | { type: 'pause'; paused: boolean }
  | { type: 'restore-scroll'; scroll: Point }
  /** For the empty document of an app's archive. */
  | { type: 'draw'; still: Blob }
  | ShotRequest
  | AdjustingRequest
  | PageToolRequest
  | PencilRequest
  | DeviceRequest
  | SiteRequest
  /** Answered with `pong`. */
  | { type: 'ping' };

export type FromAppLayer =
  | ({ type: 'entry' } & Entry)
  /** In place of `ready`, on the gateway's page: the app redirected `away`, or else is down. */
  | { type: 'detour'; away?: string }
  /** From that page, once the dev server is back. */
  | { type: 'server-answers' }
  | { type: 'wants'; permission: Permission }
  /** Whether the app's requests to another origin fail in a way that CORS could explain. */
  | { type: 'calls'; origin: string; areFailing: boolean };

export type FromLayer =
  | FromAppLayer
  | ShotMessage
  | AdjustingMessage
  | PageToolMessage
  | PencilMessage
  | DeviceMessage
  | SiteMessage
  /** `isErrorText`: the document is the gateway's, around the text of an error. */
  | { type: 'ready'; revision: string; content: string; route: string; isErrorText?: boolean }
  | { type: 'pong'; trouble?: PageTrouble }
  /** The page is about to load another document of its origin, which may have no layer. */
  | { type: 'leaving'; route: string }
  /** The page tried to send the top window somewhere, and the layer could not learn where. */
  | { type: 'top-refused' }
  /** The content policy kept the page from a remote origin. */
  | ({ type: 'blocked' } & OriginAndUse)
  | ({ type: 'place' } & Place)
  /** The page can now lose focus without hearing of it. */
  | { type: 'armed' }
  | ({ type: 'propose' } & Proposal)
  /** The person clicked an element to see its source. */
  | { type: 'open-source'; target: ProposedTarget }
  /** Corrects a proposal in an app. It comes before the still, unless a source map is very slow. */
  | { type: 'stamps'; targetId: string; stamps: TargetStamps }
  /** Follows each proposal that is not `sameAs` another. It is empty if none could be taken. */
  | { type: 'still'; targetId: string; still?: Blob }
  /** What the person has done to the page's elements. The shell only keeps it for the next load. */
  | { type: 'handled'; handled: string }
  /** It has no still if the page could not be copied. */
  | { type: 'glimpse'; route: string; still?: Blob; requestIds: string[] }
  /** Whether an app's page is listening for hot updates. */
  | { type: 'hot'; isHot: boolean }
  /** What a walking key has reached, or stayed on. */
  | { type: 'cursor'; label: string; moved: boolean }
  | { type: 'hover-mark'; annotationId?: string }
  | { type: 'choose-mark'; annotationId: string }
  /** The mark that was to be revealed has nothing in view to stand at. */
  | { type: 'not-shown'; annotationId: string }
  /** What was to be spotlit is not on screen. */
  | { type: 'not-spotlit' }
  | { type: 'previewed'; outcome: PreviewOutcome }
  | { type: 'not-proposed' }
  /** Where the selected targets are, for those that are on the page. */
  | { type: 'anchor'; boxes: Box[] }
  | { type: 'key'; key: ForwardedKey }
  /** The frame has the focus while a card is open, and none of the page's fields does. */
  | { type: 'keyboard-unused' }
  /** Files are being dragged over the page, or were dropped where it has no use for them. */
  | { type: 'files'; areDropped: boolean }
  /** Space was let go in the frame. It can only end dictation. */
  | { type: 'space-up' }
  /** A link or script would have left the artifact, and was stopped. */
  | { type: 'departure'; url: string };

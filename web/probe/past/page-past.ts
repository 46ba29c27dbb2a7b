/**
 * What has happened to a page since it loaded. The layer notes it and stills record it, so that the
 * service can tell an edit's work from the person's, and from what the page does by itself.
 */
import { type Breakage, breakages } from './breakages.ts';
import { type Conditions, conditions } from './conditions.ts';
import { type ServerData, serverData } from './server-data.ts';

/** The elements that show a state of the page, whether or not an act was seen to bring them. */
export const STATES = [
  'dialog',
  '[popover]',
  ...['dialog', 'alertdialog', 'menu', 'listbox', 'tabpanel', 'tooltip'].map(
    (role) => `[role="${role}"]`,
  ),
].join();

/** An element that a script has changed twice within this time is being animated. */
export const ANIMATION_MS = 150;

/** Numbers in place of an act's, for hovering, scrolling, and a change by the page's own script. */
export const HOVER = 1;
export const SCROLL = 2;
export const PAGE = 3;

/** Milliseconds since the epoch. It is bound early, since the page may replace `Date`. */
export const now = Date.now.bind(Date);

/** What a still records of an element's past. An act is known by a number made from its words. */
export interface Past {
  /** The act that brought the element into the page. */
  brought?: number;
  /** A hash of the acts, in order, that changed the element's text, children or value. */
  content?: number;
  /** The attributes that the person's acts have changed, with the values that they had. */
  former?: Record<string, string | null>;
  /** A hash of the acts, in order, that changed those attributes. */
  look?: number;
  /** How often the element changed by itself, when it last did, and the text that it had before. */
  ticks?: { count: number; at: number; was: string };
  /** A script keeps changing how the element looks. */
  isMoving?: boolean;
}

export const pagePast = {
  pasts: new WeakMap<Element, Past>(),
  /** When each element's attributes last changed by themselves, and whether just after another. */
  changes: new WeakMap<Element, { at: number; isAnimated: boolean }>(),
  /** The ids of the targets that an act removed, or whose element it gave to another row. */
  dismissed: new Set<string>(),
  /** The ids of the targets that were as pointed at when the app updated, with no act since. */
  kept: new Set<string>(),
  /** The page listens for hot updates, and an edit brought none. */
  isStale: false,
  /** When the person last typed into the page or submitted one of its forms. */
  alteredAt: 0,
  /** When the page loaded, or last heard of an edit. */
  updatedAt: now(),
  /** What a saved page was kept from loading: the uses of each origin. */
  blocked: new Map<string, string[]>(),
};

export function isState(element: Element): boolean {
  return element.matches(STATES);
}

export function pastOf(element: Element): Past | undefined {
  const past = pagePast.pasts.get(element);
  const change = pagePast.changes.get(element);
  const isMoving = change?.isAnimated && now() - change.at < ANIMATION_MS;
  return isMoving ? { ...past, isMoving } : past;
}

/** What a still records of its moment. The C++ side is src/evidence/model/still_head.hpp. */
export interface Circumstances {
  takenAt: number;
  conditions: Conditions;
  /** The hashes of the acts that changed the attributes of the root and the body. */
  rootActs: string;
  width: number;
  /** The tab was in the background, where the browser does not animate it. */
  isInBackground: boolean;
  isStale: boolean;
  alteredAt: number;
  updatedAt: number;
  dismissed: string[];
  kept: string[];
  breakages: Breakage[];
  /** Absent in a still of store format 1. */
  serverData?: ServerData;
  blocked?: Record<string, string[]>;
}

export function circumstances(): Circumstances {
  return {
    takenAt: now(),
    conditions: conditions(),
    rootActs: [document.documentElement, document.body]
      .map((element) => pagePast.pasts.get(element)?.look ?? 0)
      .filter((look) => look > PAGE)
      .join(),
    width: innerWidth,
    isInBackground: document.hidden,
    isStale: pagePast.isStale,
    alteredAt: pagePast.alteredAt,
    updatedAt: pagePast.updatedAt,
    dismissed: [...pagePast.dismissed],
    kept: [...pagePast.kept],
    breakages: breakages(),
    serverData: serverData(),
    blocked: Object.fromEntries(pagePast.blocked),
  };
}

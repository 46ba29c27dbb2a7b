/** What only the extension and a site's layer say to each other. */
import type { Box } from './tab.ts';

/** A page with more to mask than this gets no real pixels. */
export const MAX_MASKS = 200;

export type SiteRequest =
  /** No gateway has served the document, so this says which revision it stands for. */
  | { type: 'loaded'; revision: string }
  /** Takes the marks and previews off the page for a capture, or puts them back. Answered with `bare`. */
  | { type: 'bare'; id: string; isOn: boolean; takenAt: number };

export interface BarePage {
  /** What may show a secret, in the viewport. */
  masks: Box[];
  viewportWidth: number;
  /** The page has scrolled, been acted on or been hidden since the still was `takenAt`. */
  hasMovedOn: boolean;
}

export type SiteMessage = { type: 'bare'; id: string; page: BarePage };

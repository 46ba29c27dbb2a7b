/**
 * What the parts of the extension say to each other, as JSON.
 *
 *   layer ⇄ MessagePort ⇄ bridge ⇄ the extension's port ⇄ side panel, which runs the shell
 *
 * The bridge is in the tab, but in a world of its own that the page's scripts cannot reach.
 */
import type { ToLayer } from '../../protocol/port.ts';

export const START_PAGE = 'assets/extension-start.html';
export const REVIEW_PAGE = 'assets/extension-review.html';

/** The person has pressed the toolbar's button. */
export const INVOKED = 'invoked';
/** From the bridge, as its document starts to load. */
export const LOADED = 'loaded';

export type Announcement = { type: typeof INVOKED; tabId: number } | { type: typeof LOADED };

export interface TabFile {
  path: string;
  /** Absent if the tab may not read the file. */
  dataUrl?: string;
}

export type PressedKey = Pick<
  KeyboardEvent,
  'type' | 'key' | 'code' | 'repeat' | 'shiftKey' | 'ctrlKey' | 'metaKey' | 'altKey'
> & { isTyping: boolean };

export type FromBridge =
  /** The first message. `revision` is what an earlier `claim` gave this document. */
  | { type: 'joined'; url: string; arrival?: NavigationTimingType; revision?: string }
  /** The page can forge `message`. Its still, if it has one, has been moved to `still`. */
  | { type: 'layer'; message: unknown; still?: string }
  /** Comes before the first still that needs it. */
  | ({ type: 'file' } & TabFile)
  | { type: 'key'; key: PressedKey }
  | { type: 'paste'; text: string };

export type ToBridge = { type: 'claim'; revision: string } | { type: 'layer'; message: ToLayer };

/** The part of a layer's message that holds its still, if it has one. */
export function holderOfStill(message: unknown): { still?: unknown } {
  const { stageCopy } = Object(message);
  return Object(stageCopy ?? message);
}

/** A still: what still.ts writes and still-drawing.ts reads. No URL in it names the tab's origin. */
import type { Stamp } from '../protocol/subject.ts';
import type { Circumstances, Past } from './handling.ts';

export const HTML = 'http://www.w3.org/1999/xhtml';

export interface Still extends Circumstances {
  resources: string[];
  /** The documents that its target's stamps name, which the service keeps as they are now. */
  sources?: string[];
  /** A StillPage as JSON, so that the service need not parse it, however large or deep it is. */
  page: string;
}

export interface StillPage extends StillDocument {
  /** The names of the documents that stamps refer to. */
  documents: string[];
  /** What an app's stamps refer to besides. */
  makers?: StillMaker[];
}

export interface StillRoot {
  children: StillNode[];
  adopted?: { text: string; media: string }[];
}

export interface StillDocument extends StillRoot {
  /** Its own path, and what its relative URLs start from. */
  path: string;
  base: string;
  quirks: boolean;
}

export type StillNode = string | StillElement;

export type StillStamp = [
  document: number,
  line: number,
  column: number,
  tag: string,
  relation: Stamp['relation'],
  maker?: number,
  key?: string,
];

/** What the elements of one component share. */
export type StillMaker = Pick<Stamp, 'adapter' | 'component' | 'chain'>;

/** What scripts have done to a sheet since its text was parsed. */
export interface SheetEdits {
  added: [index: number, rule: string][];
  removed: string[];
}

/** The values that an animation was giving an element. */
export interface Pose {
  values: Record<string, string>;
  pseudoElement?: string;
  /** It had not come to its end. */
  midway: boolean;
}

export interface StillElement extends Past {
  tag: string;
  /** Absent for HTML. */
  namespace?: string;
  attributes?: [name: string, value: string, namespace?: string][];
  children?: StillNode[];
  stamp?: StillStamp;
  shadow?: StillRoot;
  frame?: StillDocument;
  scroll?: [left: number, top: number];
  value?: string;
  /** Also an option's selectedness. */
  checked?: boolean;
  indeterminate?: boolean;
  /** It is a custom element that has been defined. */
  defined?: boolean;
  open?: 'modal' | 'popover';
  focus?: 'plain' | 'visible';
  /** A data URL of what a canvas, or an image that only the tab can load, shows. */
  pixels?: string;
  /** Where a video or an SVG drawing's own animation had got to, in seconds. */
  time?: number;
  poses?: Pose[];
  disabledSheet?: boolean;
  edits?: SheetEdits;
}

export function withoutOrigin(text: string): string {
  return text.replaceAll(`${location.origin}/`, '/');
}

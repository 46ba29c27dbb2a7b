/** The format that still.ts writes and drawing.ts reads. No URL in it names the tab's origin. */
import type { Box, Stamp, Use } from '../../protocol/tab.ts';
import type { Circumstances, Past } from '../past/page-past.ts';

export const HTML = 'http://www.w3.org/1999/xhtml';

export interface Still extends Circumstances {
  resources: string[];
  /** The documents that the target's stamps name, which the service keeps as they are now. */
  sources?: string[];
  /** Data URLs for the blob URLs in the page. */
  blobs?: Record<string, string>;
  /** A data URL of the tab's real viewport, with secrets masked. Only the extension adds it. */
  pixels?: string;
  /** A StillPage as JSON, so that the service need not parse it, however large or deep it is. */
  page: string;
}

export interface StillPage extends StillDocument {
  /** The names of the documents that stamps refer to. */
  documents: string[];
  /** The adapters and components that an app's stamps refer to. */
  makers?: StillMaker[];
  /** The uses that makers refer to. */
  uses?: Use[];
  /** The page's styles have loaded images. Only then are they looked for, which takes time. */
  hasStyleImages?: boolean;
}

export interface StillRoot {
  children: StillNode[];
  adopted?: { text: string; media: string }[];
  /** `closed` and `manualSlots` are for a shadow root. */
  closed?: boolean;
  manualSlots?: boolean;
}

export interface StillDocument extends StillRoot {
  /** The document's path, and the base of its relative URLs. */
  path: string;
  base: string;
  quirks: boolean;
  /** The fonts that scripts added, and the custom properties that they registered. */
  fonts?: StillFont[];
  properties?: PropertyDefinition[];
  /** The font families that had loaded, however they were declared. */
  loadedFamilies?: string[];
  /** The files that the document's styles name, and that the tab could not load. */
  brokenPaths?: string[];
}

export interface StillFont {
  family: string;
  source: string;
  descriptors: FontFaceDescriptors;
}

/** Something that the tab showed and a drawn still does not. */
export interface Gap {
  kind: 'frame' | 'canvas' | 'image' | 'video' | 'font' | 'stylesheet' | 'shadow' | 'highlight';
  /** A file's name, another origin's host, a font family or a tag. */
  what?: string;
  /** The target's picture has the real pixels, so only the copy lacks it. */
  isPictured?: boolean;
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
export type StillMaker = Pick<Stamp, 'adapter' | 'component' | 'chain'> & { uses?: number[] };

/** What scripts have done to a sheet since its text was parsed. */
export interface SheetEdits {
  added: [index: number, rule: string][];
  removed: string[];
  /** The edits to the sheets that this one imports, by the place of each among its imports. */
  imported?: [index: number, edits: SheetEdits][];
}

/** The values that an animation was giving an element. */
export interface Pose {
  values: Record<string, string>;
  pseudoElement?: string;
  /** The animation had not come to its end. */
  midway: boolean;
}

export interface StillElement extends Past {
  tag: string;
  /** The namespace is absent for HTML. */
  namespace?: string;
  attributes?: [name: string, value: string, namespace?: string][];
  children?: StillNode[];
  stamp?: StillStamp;
  shadow?: StillRoot;
  frame?: StillDocument;
  scroll?: [left: number, top: number];
  value?: string;
  /** For an option, whether it is selected. */
  checked?: boolean;
  indeterminate?: boolean;
  /** The element is a custom element that has been defined. */
  defined?: boolean;
  open?: 'modal' | 'popover';
  focus?: 'plain' | 'visible';
  /** A data URL of what a canvas, a video, or an image that only the tab can load, shows. */
  pixels?: string;
  /** The natural size of a video or image, whose pixels may be scaled down or missing. */
  size?: [width: number, height: number];
  /** Where a video or an SVG drawing's own animation had got to, in seconds. */
  time?: number;
  poses?: Pose[];
  disabledSheet?: boolean;
  /** The element is an alternative sheet that a script has switched on. */
  enabledSheet?: boolean;
  /** The sheet's media, where a script has changed them. */
  media?: string;
  edits?: SheetEdits;
  /** A custom element's states, for `:state()`. */
  states?: string[];
  /** A script has declared the field invalid. */
  invalid?: boolean;
  /** For a slot: the nodes assigned by script, by their places among its host's copied children. */
  assigned?: number[];
  /** The element's image or sheet did not load in the tab either. */
  broken?: boolean;
  /** What the element showed could not be copied. */
  missing?: Gap['kind'];
  /** The height of an element that seems empty, but may have a shadow root out of reach. */
  height?: number;
  /** Where the element was in the viewport, if the copy may be laid out otherwise. */
  box?: Box;
}

export function withoutOrigin(text: string): string {
  return text.replaceAll(`${location.origin}/`, '/');
}

/** What was pointed at, as the layer proposes it to the shell, and the shell to the service. */
import type { RenderedGrounding, SourceProvenance, Target } from './envelope.ts';

export const MAX_TARGETS = 100;
export const MAX_ENCLOSED = 50;
export const MAX_CLASSES = 32;

/** What was pointed at, in words that tell look-alikes apart. Every string is page content. */
export interface Description {
  /** What kind of thing it is: `button`, `heading`, `image`, or its tag. */
  noun: string;
  /** Its accessible name or the start of its text. May be empty. */
  words: string;
  /** The heading or label of the nearest card, row or section. */
  within?: string;
  /** Its place, from 1, among the things on the page with the same noun and words. */
  lookAlike?: { position: number; count: number };
  /** The key of the list item that it is or lies in, such as `data-key="sku-2"` gives. */
  key?: string;
  /** It is a frame of another origin, so it was taken whole. */
  crossOrigin?: boolean;
}

/** The most components that a stamp's chain names. */
export const MAX_CHAIN = 12;

/** Where the layer says an element comes from. The service checks it against the source. */
export interface Stamp {
  /**
   * In a saved page, the `data-document` attribute of the layer's script tag. In an app, the source
   * file as its framework names it: an absolute path, or one from some folder of the project.
   */
  document: string;
  line: number;
  column: number;
  /** The name of the start tag at that position: in lower case, or a component's as written. */
  tag: string;
  /**
   * `own`: the parser made the element from that tag. `copy`: a script made it from that tag, as
   * from a template. `ancestor`: a script made it, somewhere inside that tag's element. `usage`: a
   * library's component made it, and the project uses that component at that tag. `file`: only the
   * file is known, so the position means nothing.
   */
  relation: 'own' | 'copy' | 'ancestor' | 'usage' | 'file';
  /** The rest is for apps. This names what read the framework, such as `react` or `svelte`. */
  adapter?: string;
  /** The project's component in whose source the tag stands. */
  component?: string;
  /** The project's components above that one, the nearest first. */
  chain?: string[];
  /** The key that the framework has for the nearest list item around the element. */
  key?: string;
  /** With these the service finds a tag in a file, or tells it from a like one. */
  traits?: Traits;
}

/** What an element shows of the tag that made it. */
export interface Traits {
  id?: string;
  classes: string[];
  /** The start of its own text, without that of the elements in it. */
  text: string;
}

/** One step inwards: the selector finds a shadow host or a frame in the root before it. */
export interface PathStep {
  into: 'shadow' | 'frame';
  selector: string;
}

/** One of the outermost elements that lie wholly in an Area. */
export interface Enclosed {
  /** In the Area's root. Into another root, it is a path from the page joined with ` >>> `. */
  selector: string;
  description: Description;
  stamp?: Stamp;
  /** From the service, and only where it is exact. */
  source?: SourceProvenance;
}

/**
 * For a `text-range`, `textEvidence` has the words, their context and their offsets in the text of
 * the element that holds them all; the selectors and the stamp are that element's. For a `region`,
 * `boundingBox` is the Area, and they are those of the smallest element around it.
 */
export interface ProposedTarget {
  targetId: string;
  kind: Target['kind'];
  description: Description;
  /** Its selectors apply in the root that `path` leads to. Its box is in the top viewport. */
  renderedGrounding: RenderedGrounding;
  path?: PathStep[];
  stamp?: Stamp;
  /** For a region: the first MAX_ENCLOSED, and how many there are in all. */
  encloses?: Enclosed[];
  enclosedCount?: number;
}

export interface Viewport {
  width: number;
  height: number;
}

/** What an Annotation is about, as it was at the moment of pointing. */
export interface Subject {
  targets: ProposedTarget[];
  /** Path, query and fragment on the artifact's origin. */
  route: string;
  viewport: Viewport;
  /** The revision that was on the stage: the `data-revision` of the layer's script tag. */
  revision: string;
}

/**
 * What the service has found out about targets, and the routes that feed it.
 *
 *   POST /api/sessions/SESSION/stills?target=ID&revision=R&route=ROUTE   a still, taken at pointing
 *   GET  /api/sessions/SESSION/still?target=ID                           that target's still
 *   POST /api/sessions/SESSION/stills?revision=R&route=ROUTE[&update=1]  a glimpse
 *   GET  /api/sessions/SESSION/picture?hash=H                            a JPEG
 *
 * Near its start, a picture has the JPEG comment `framing W H X Y WIDTH HEIGHT;`: its own size and
 * the target's box in it, in whole CSS pixels of the page.
 *
 * A still is JSON of at most MAX_STILL_BYTES, of which the service reads only `dark`, whether the
 * browser preferred a dark scheme, and `resources`, the paths that the page had loaded from its own
 * origin. Post a target's still before any command that names the target. A glimpse is a still of
 * the stage now, for targets that await a state which only the tab has.
 */
import type { TargetView } from './api.ts';
import type { ProposedTarget } from './subject.ts';

export const MAX_STILL_BYTES = 64 * 2 ** 20;
/** In pixels, as in src/annotation/picture_limit.hpp. */
export const MAX_PICTURE_EDGE = 1568;

export type Resolution = 'matched' | 'recovered' | 'ambiguous' | 'deleted';

/** Every string may hold page content. */
export interface Change {
  property: string;
  before: string;
  after: string;
  /** The element inside the target that it is on. */
  on?: string;
}

export interface Candidate {
  label: string;
  target: ProposedTarget;
  picture?: string;
}

/** What became of a target in one state of the files. */
export interface Finding {
  /** It holds only while this is among the session's `currentArchives`. */
  archive: string;
  /** False if no file has changed since the pointing. */
  edited: boolean;
  /** Absent when it has not been looked for, and then `reason` says why. */
  resolution?: Resolution;
  reason?: string;
  /** It is in a state that only the tab can reach, so a glimpse may settle it. */
  awaitsState: boolean;
  /** It comes from a glimpse, so one that follows a hot update may overrule it. */
  isFromTab?: boolean;
  /** The person picked it, or pointed again. */
  chosen: boolean;
  /** The target as it is now, with its source line, if matched or recovered. */
  now?: TargetView;
  candidates: Candidate[];
  /** Absent unless it is matched, recovered or deleted. */
  changed?: boolean;
  changes: Change[];
  /** Such as `Text and size changed`. */
  summary?: string;
  /** Pictures are hashes, for the `picture` route. They are re-rendered, never the person's screen. */
  after?: string;
  /** What goes wrong as the page loads and was not known to before, in sentences. */
  breakages?: string[];
}

export interface TargetEvidence {
  targetId: string;
  before?: string;
  /** Why there is no picture. With neither, it is still being made. */
  noPicture?: string;
  /** The archive of the files that it was pointed at in. */
  archive?: string;
  finding?: Finding;
}

export interface PageChange {
  kind: 'added' | 'removed' | 'moved' | 'changed';
  selector: string;
  label: string;
  changes: Change[];
  summary: string;
}

/** What changed on a page that no Annotation is about, since the latest that was sent and is open. */
export interface ChangedElsewhere {
  route: string;
  /** The first 50. */
  changes: PageChange[];
  count: number;
}

export interface SessionEvidence {
  /** Those that match the files now. Empty from an edit until it has been looked at. */
  currentArchives: string[];
  /** An archive is served at this with `ARCHIVE` replaced by its id. */
  archiveOrigin: string;
  changedElsewhere: ChangedElsewhere[];
}

/** Says where an Annotation's target is now: one of its candidates, or something just pointed at. */
export interface ChooseTarget {
  type: 'choose-target';
  annotationId: string;
  targetId: string;
  target: ProposedTarget;
  /** The revision on the stage. The choice is refused if the artifact has moved on. */
  revision: string;
}

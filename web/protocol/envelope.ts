// Generated from schema/envelope-v0.2.schema.json. To update it: node scripts/generate-types.mjs

/**
 * How well a source position is known: read from the source (exact), worked out from other evidence (inferred), or not at all (unavailable).
 */
export type Confidence = 'exact' | 'inferred' | 'unavailable';
/**
 * An RFC 3339 date and time, with its offset.
 */
export type Time = string;

/**
 * What one Send stores and delivers: Annotations on one artifact. It never changes.
 */
export interface Envelope {
  schemaVersion: '0.2';
  envelopeId: string;
  artifact: Artifact;
  /**
   * @minItems 1
   */
  annotations: Annotation[];
  delivery: Delivery;
  createdAt: Time;
  updatedAt?: Time;
  confidence?: EnvelopeConfidence;
  /**
   * Open to any program, under a key of its own. visual-intent uses visualIntent.
   */
  extensions?: {
    [k: string]: unknown;
  };
}
/**
 * What was reviewed.
 */
export interface Artifact {
  /**
   * Stays the same as the artifact is edited.
   */
  id: string;
  /**
   * react-vite-app stands for any dev server.
   */
  kind: 'saved-html' | 'react-vite-app';
  /**
   * The BLAKE3 hash of the artifact, in lower-case hex.
   */
  revision: string;
  /**
   * A name to show to the person.
   */
  displayName?: string;
  /**
   * Where the artifact was opened from.
   */
  sourceUri?: string;
}
/**
 * A note and what it is about.
 */
export interface Annotation {
  annotationId: string;
  /**
   * The person's words.
   */
  note: string;
  /**
   * @minItems 1
   */
  targets: Target[];
  relationships?: Relationship[];
  references?: Reference[];
  attachments?: Attachment[];
  /**
   * Whether the artifact had changed since the person pointed (advanced) or not (current).
   */
  revisionRelation?: 'current' | 'advanced';
}
/**
 * What was pointed at. An exact provenanceConfidence requires sourceProvenance.
 */
export interface Target {
  targetId: string;
  kind: 'element' | 'text-range' | 'region';
  renderedGrounding: RenderedGrounding;
  provenanceConfidence: Confidence;
  sourceProvenance?: SourceProvenance;
  /**
   * The target in a few words.
   */
  label?: string;
  regionEvidence?: RegionEvidence;
}
/**
 * The target as the browser showed it. Its text comes from the page, not from the person.
 */
export interface RenderedGrounding {
  boundingBox: BoundingBox;
  /**
   * CSS selectors that found the target.
   */
  selectors?: string[];
  textEvidence?: TextEvidence;
  /**
   * The ARIA role.
   */
  semanticRole?: string;
  accessibleName?: string;
  structuralContext?: StructuralContext;
  geometry?: Geometry;
  /**
   * An identity that the running page gave to the target.
   */
  stableRuntimeId?: string;
}
/**
 * In the viewport's CSS pixels.
 */
export interface BoundingBox {
  x: number;
  y: number;
  width: number;
  height: number;
  viewportWidth?: number;
  viewportHeight?: number;
  devicePixelRatio?: number;
  scrollX?: number;
  scrollY?: number;
}
/**
 * The target's text, and the text on each side of it.
 */
export interface TextEvidence {
  exactText?: string;
  prefix?: string;
  suffix?: string;
  startOffset?: number;
  endOffset?: number;
}
/**
 * The target's place in the document.
 */
export interface StructuralContext {
  ancestorChain?: string[];
  siblingIndex?: number;
  siblingCount?: number;
}
/**
 * The target's centre.
 */
export interface Geometry {
  centerX?: number;
  centerY?: number;
}
/**
 * Where the target is written in the source.
 */
export interface SourceProvenance {
  /**
   * Relative to the project.
   */
  file: string;
  /**
   * From 1.
   */
  line: number;
  /**
   * From 0, in UTF-16 units.
   */
  column: number;
  /**
   * What found the position.
   */
  adapter: string;
  /**
   * The component that rendered the target.
   */
  component?: string;
  /**
   * The target's extent in the source, in the adapter's own form. Any JSON value.
   */
  sourceSpan?: unknown;
}
/**
 * The revision and scroll position at which a region was drawn.
 */
export interface RegionEvidence {
  revision: string;
  scrollX: number;
  scrollY: number;
}
/**
 * How some targets should stand to each other.
 */
export interface Relationship {
  relationshipId: string;
  type: 'ordering' | 'alignment' | 'spacing' | 'containment' | 'equivalence' | 'comparative-size';
  operator:
    | 'before'
    | 'after'
    | 'align-left'
    | 'align-center'
    | 'align-right'
    | 'align-top'
    | 'align-middle'
    | 'equal-gap'
    | 'member-of'
    | 'shared-property'
    | 'same-width'
    | 'same-height';
  /**
   * @minItems 1
   */
  targetIds: string[];
  /**
   * What is shared, for shared-property.
   */
  property?: string;
}
/**
 * Something else that the note refers to.
 */
export interface Reference {
  referenceId: string;
  kind: 'image' | 'url' | 'text' | 'envelope';
  uri?: string;
  note?: string;
}
/**
 * A file that goes with a note. Its bytes are not in the envelope.
 */
export interface Attachment {
  attachmentId: string;
  mediaType: string;
  byteLength: number;
  /**
   * The SHA-256 hash of the bytes.
   */
  sha256: string;
  name?: string;
}
/**
 * How the envelope is meant to reach an agent.
 */
export interface Delivery {
  /**
   * review-interruption is reserved, and never emitted.
   */
  intent: 'draft' | 'steering' | 'next-pass' | 'review-interruption';
  /**
   * Is the same for every attempt at one Send.
   */
  idempotencyKey: string;
  requestedAt?: Time;
}
/**
 * The writer's confidence in the envelope as a whole.
 */
export interface EnvelopeConfidence {
  level: Confidence;
  /**
   * Remarks on the level. Any JSON value.
   */
  notes?: unknown;
  /**
   * What the writer declined to guess.
   */
  abstentions?: string[];
}

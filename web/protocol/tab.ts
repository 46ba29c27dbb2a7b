// Generated from schema/tab.schema.json. To update it: node scripts/generate-types.mjs

import type {
  Confidence,
  Envelope,
  RenderedGrounding,
  SourceProvenance,
  Target,
} from './envelope.ts';

export const MAX_NOTE_CHARACTERS = 20000;
export const MAX_ANNOTATIONS_IN_ENVELOPE = 500;
/** The most adjustments in an Annotation, and the most relations. */
export const MAX_REQUESTS = 50;
export const MAX_SUPPLIED_FILES = 2000;
export const MAX_PAGE_TOOLS = 50;
/** The most bytes of a call's arguments or result, and the most characters of a tool's schema. */
export const MAX_PAGE_TOOL_TEXT = 16000;
export const MAX_TARGETS = 100;
export const MAX_ATTACHMENTS = 20;
export const MAX_ENCLOSED = 50;
/** The most classes that a stamp's traits name. */
export const MAX_CLASSES = 32;
/** The most uses that a stamp names. */
export const MAX_USES = 6;
/** The most elements in the lineage of a stamp's traits. */
export const MAX_LINEAGE = 12;
/** The most attributes of a stamp's traits, or of one of its uses. */
export const MAX_ATTRIBUTES = 12;
export const MAX_NEIGHBOUR_CLASSES = 8;
/** The most components that a stamp's chain names. */
export const MAX_CHAIN = 12;
export const MAX_STROKES = 50;
/** Frames and pictures of ink count as shots. */
export const MAX_SHOTS = 40;
/** A recording's frames fit on one sheet. */
export const MAX_FRAMES = 12;
export const MAX_STEPS = 200;
export const MAX_LOG_BYTES = 524288;
export const MAX_INK_CHARACTERS = 2097152;
export const MAX_IMAGE_BYTES = 5242880;
export const MAX_STILL_BYTES = 67108864;
/** In pixels. Models scale any larger picture down. */
export const MAX_PICTURE_EDGE = 1568;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Viewport {
  width: number;
  height: number;
}

/** A place among the things on a page that have the same noun and words. */
export interface LookAlike {
  /** From 1. */
  position: number;
  count: number;
}

/** A point or a box in a picture, in the picture's own pixels. A point has no size. */
export interface Spot {
  x: number;
  y: number;
  width: number;
  height: number;
  pictureWidth: number;
  pictureHeight: number;
}

/** What was pointed at, in words that tell look-alikes apart. Every string is page content. */
export interface Description {
  /** The kind of thing: `button`, `heading`, `image`, or its tag. */
  noun: string;
  /** The accessible name, or the start of the text. May be empty. */
  words: string;
  /** The heading or label of the nearest card, row or section. */
  within?: string;
  lookAlike?: LookAlike;
  /** The key of the list item around the element, such as `data-key="sku-2"` gives. */
  key?: string;
  /** The element is a frame of another origin, and so was taken whole. */
  crossOrigin?: boolean;
  /** Where in a canvas, an image or a drawing it is. */
  spot?: Spot;
}

/** An attribute of an element, or a prop of a component. The value may be only its start. */
export interface Attribute {
  name: string;
  value: string;
}

/** An element at or near the one that a stamp is for. */
export interface Neighbour {
  tag: string;
  id?: string;
  classes: string[];
  /** The start of all the text in it. */
  text: string;
  /** Its place among its parent's elements, from 0. */
  index: number;
  /** How many elements its parent has. */
  count: number;
}

/** What an element shows of the tag that made it. */
export interface Traits {
  id?: string;
  classes: string[];
  /** The start of the element's own text, without that of the elements in it. */
  text: string;
  /** The first run of text in the element, or else its placeholder or label. */
  words: string;
  attributes: Attribute[];
  /** The element itself, and then its ancestors. */
  lineage: Neighbour[];
  before?: Neighbour;
  after?: Neighbour;
  /** The first elements in it. */
  inner: Neighbour[];
  /** The runs of text before and after its words. */
  nearWords: string[];
}

/**
 * How an element relates to the tag that its stamp names. `own`: the parser made it from that
 * tag. `copy`: a script made it from that tag, as from a template. `ancestor`: a script made
 * it, somewhere inside that tag's element. `usage`: a library's component made it, and the
 * project uses that component at that tag. `file`: only the file is known, so the position
 * means nothing. `parsed`: the parser made it from an app's document. The stamp's `document`
 * is then a hash of that document's tags, a space and its path, and its `line` is the tag's
 * number among them. `none`: nothing is known but the traits.
 */
export type StampRelation = 'own' | 'copy' | 'ancestor' | 'usage' | 'file' | 'parsed' | 'none';

/** Where the page says that a component is used. The line is 0 if only the file is known. */
export interface Use {
  document: string;
  line: number;
  column: number;
  /** The component's name. */
  tag: string;
  /** Where the line is not known: the literal props of the component, if they can be told. */
  props?: Attribute[];
  /** Where the line is not known: the place in the lineage of the component's outermost element. */
  up?: number;
}

/**
 * Where the page says that an element comes from. The service checks that against the source.
 * Only an app, or an element with no position, gives the optional fields.
 */
export interface Stamp {
  /**
   * In a saved page, the `data-document` of the layer's script tag. In an app, the source file
   * as its framework names it.
   */
  document: string;
  line: number;
  column: number;
  /** The name of the start tag at that position: in lower case, or a component's as written. */
  tag: string;
  relation: StampRelation;
  /** What read the framework, such as `react` or `svelte`. */
  adapter?: string;
  /** The project's component in whose source the tag stands. */
  component?: string;
  /** The project's components above `component`, the nearest first. */
  chain?: string[];
  /** The framework's key for the nearest list item around the element. */
  key?: string;
  /**
   * The use of the component in whose source the tag stands, then the use of the component
   * around that, and so on. A `usage` stamp with no line starts with its own tag.
   */
  uses?: Use[];
  traits?: Traits;
}

/**
 * Why a location in an app is not exact. `changed`: the file may have changed since the
 * pointing. `searched`: the line is that of the tag most like the element. `file-only`: the
 * line means nothing. `searched-around`: the line is that of the tag most like one of the
 * element's ancestors.
 */
export type Doubt = 'changed' | 'searched' | 'file-only' | 'searched-around';

/** A place in one of the project's files. */
export interface SourcePlace {
  /** Relative to the project. */
  file: string;
  /** From 1. */
  line: number;
  /** From 0. */
  column: number;
}

/** A place where one of a target's components is used. */
export interface UsedAt {
  /** Relative to the project. */
  file: string;
  /** From 1. */
  line: number;
  /** From 0. */
  column: number;
  /** The component, as it is written there. */
  component: string;
  confidence: Confidence;
  /** How many tags of that name the project has. */
  useCount?: number;
  /** This place, and not the target's own tag, is the one that is particular to the target. */
  isParticular?: boolean;
}

/** A line that has some of a target's classes. */
export interface WrittenClasses {
  /** Relative to the project. */
  file: string;
  line: number;
  names: string[];
}

/** What the service established about an app's target, beside its Source Provenance. */
export interface SourceContext {
  /** The name of the kept copy of the file that the stamp was checked against. */
  document?: string;
  doubt?: Doubt;
  /** The library's component that draws the target. The location is where the project uses it. */
  drawnBy?: string;
  /** From the stamp, and so page content. */
  chain?: string[];
  /** From the stamp, and so page content. */
  key?: string;
  /** The nearest first. */
  usedAt?: UsedAt[];
  /** The first of the other tags that fit as well as the location's. */
  ties?: SourcePlace[];
  /** How many such tags there are. */
  tieCount?: number;
  /**
   * Where the target's words are written, if not at the start of one of its tags. It is
   * inferred, and two places are a tie.
   */
  wordsAt?: SourcePlace[];
  /**
   * The one place of its words, and none of its tags, is particular to the target, as an entry
   * is to the row that a loop makes of it.
   */
  areWordsParticular?: boolean;
  classes?: WrittenClasses[];
}

export type Inside = 'shadow' | 'frame';

/** One step inwards: the selector finds a shadow host or a frame in the root before it. */
export interface PathStep {
  into: Inside;
  selector: string;
}

/** One of the outermost elements that lie wholly in an Area. */
export interface Enclosed {
  /** In the Area's root. Into another root, it is a path from the page joined with ` >>> `. */
  selector: string;
  description: Description;
  stamp?: Stamp;
  /** The service adds it, and only where it is exact. */
  source?: SourceProvenance;
}

/**
 * A target as the layer proposes it. For a `text-range`, the selectors and the stamp are
 * those of the element that holds all the words. For a `region`, they are those of the
 * smallest element around the Area.
 */
export interface ProposedTarget {
  targetId: string;
  kind: Target['kind'];
  description: Description;
  /** The selectors apply in the root that `path` leads to. The box is in the top viewport. */
  renderedGrounding: RenderedGrounding;
  stamp?: Stamp;
  path?: PathStep[];
  /** For an Area: the first of its elements. */
  encloses?: Enclosed[];
  enclosedCount?: number;
}

/** A target with its checked source. */
export interface TargetView extends ProposedTarget {
  provenanceConfidence: Confidence;
  sourceProvenance?: SourceProvenance;
  sourceContext?: SourceContext;
}

/** A value that the person wants a target to have. */
export interface Adjustment {
  targetId: string;
  /** A CSS property, or `text`, `presence` or `place`. */
  property: string;
  /** As the tab had it. It is page content. */
  before: string;
  /**
   * Lengths are in px and colours in hex. A presence is `hidden`, and a place is such as `2 of
   * 5`.
   */
  wanted: string;
  /** It is for every element with the target's tag and classes. */
  isForAll?: boolean;
  /** A variable of the page's that has the wanted value. */
  variable?: string;
}

export type Operator =
  | 'before'
  | 'after'
  | 'align-left'
  | 'align-center'
  | 'align-right'
  | 'align-top'
  | 'align-middle'
  | 'align-bottom'
  | 'equal-gap'
  | 'member-of'
  | 'shared-property'
  | 'same-width'
  | 'same-height';

/** How some targets should stand to the last of them, the reference. */
export interface Relation {
  operator: Operator;
  targetIds: string[];
  /** For `shared-property`. */
  property?: string;
}

export type RequestKind = 'edit' | 'relation';

export type RequestStatus = 'met' | 'unmet' | 'unknown';

/** An adjustment or a relation, as measured. The tools' JSON has the same fields. */
export interface JudgedRequest {
  kind: RequestKind;
  text: string;
  status: RequestStatus;
  wanted: string;
  /** Empty if it could not be measured. */
  actual: string;
  /** By how much it is unmet, or why that is unknown. */
  reason?: string;
}

/** What an Annotation is about, as it was at the moment of pointing. */
export interface Subject {
  targets: ProposedTarget[];
  adjustments?: Adjustment[];
  relations?: Relation[];
  /** Path, query and fragment on the artifact's origin. */
  route: string;
  viewport: Viewport;
  /** The revision that was on the stage. */
  revision: string;
}

export interface SubjectView extends Subject {
  targets: TargetView[];
}

/** An image that has been posted, as a command names it. */
export interface AttachedImage {
  sha256: string;
  name?: string;
}

/** An image that the person attached or shot. */
export interface StoredImage extends AttachedImage {
  mediaType: string;
  byteLength: number;
  /** The hash of the JPEG that an agent gets of the image. */
  picture?: string;
}

export type Shape = 'loop' | 'arrow' | 'cross-out' | 'stroke';

/** What a stroke means, as far as its shape tells. */
export interface StrokeReading {
  shape: Shape;
  /** What a loop encloses, what is crossed out, or what any other stroke passes over. */
  touches: Enclosed[];
  /** What is at an arrow's start, if anything. */
  from?: Enclosed;
  /** What is at an arrow's head, if anything. */
  to?: Enclosed;
  /** On a picture: an arrow's start and head, or the box around any other stroke. */
  spots?: Spot[];
}

export interface Stroke extends StrokeReading {
  /** From 1. */
  number: number;
}

/**
 * `viewport` and `element` are taken by hand, a `frame` by a recording, and `ink` for
 * strokes.
 */
export type ShotKind = 'viewport' | 'element' | 'frame' | 'ink';

export interface Shot extends AttachedImage {
  kind: ShotKind;
  /** From 1: among the frames of its recording, the pictures of ink, or else the other shots. */
  number: number;
  /** From 1. */
  recording?: number;
  route: string;
  /** The element that was shot. */
  of?: Description;
  /** For a frame, the time since its recording began. */
  elapsedMs?: number;
}

export type StepKind = 'click' | 'type' | 'choose' | 'key' | 'scroll' | 'route';

/** Something that the person did to the artifact while it was recorded. */
export interface RecordedAction {
  kind: StepKind;
  on?: Description;
  /** What was typed or chosen, the key, or the route. Absent for a secret. */
  text?: string;
}

export interface Step extends RecordedAction {
  recording: number;
  /** The number of the frame before the step, or 0. */
  afterFrame: number;
}

export interface Speech {
  /** The names of the engines that wrote any of the note. */
  engines: string[];
  /** The words in the note that an engine was not sure of. */
  unsure: string[];
}

/** The labelled sheet of a recording's frames. */
export interface RecordingSheet {
  recording: number;
  /** The hash of the JPEG. */
  picture: string;
}

export interface HeardWord {
  text: string;
  /** From the start of the segment's audio. */
  startMs?: number;
  /** From 0 to 1. */
  confidence?: number;
}

/** An element that a stroke keeps to. */
export interface Tie {
  targetId: string;
  path?: PathStep[];
  selectors: string[];
  description: Description;
  /** Where the element was in the viewport. */
  box: Box;
  /** The stroke lies on the element without meaning it, and so scrolls with its content. */
  isBackground: boolean;
}

/** Where a stroke lies. Only the layer reads it. */
export interface Ink {
  revision: string;
  /** One or two. */
  ties: Tie[];
  /**
   * For each time that the pencil was put down: x and y in the viewport, and pressure in
   * percent.
   */
  lines: number[][];
  /** How many pixels the stroke reached out of the scroller that it is in. */
  overhang: number;
  /** The stroke turns and stretches when its ties move apart. */
  stretches: boolean;
}

export type TypedText = Record<string, string>;

export interface TalkStart {
  type: 'talk-start';
  id: string;
  engine: string;
  /** The segment that this one says again. */
  replaces?: string;
}

export interface TalkEnd {
  type: 'talk-end';
  id: string;
}

/** What has been heard so far: the first `kept` characters of the partial before, then `text`. */
export interface PartialTranscript {
  type: 'partial';
  id: string;
  kept?: number;
  text: string;
}

export interface WholeTranscript {
  type: 'transcript';
  id: string;
  text: string;
  words?: HeardWord[];
  /** The engine that wrote the text, which after a retry may be another. */
  engine?: string;
}

/** The new text of some places in the note, by their keys. */
export interface Typing {
  type: 'edit';
  typed: TypedText;
}

export type SpeechEvent = TalkStart | TalkEnd | PartialTranscript | WholeTranscript | Typing;

export interface TargetAdded {
  type: 'target';
  targetId: string;
}

export interface StrokeDrawn {
  type: 'stroke';
  id: string;
  reading: StrokeReading;
  ink: Ink;
}

/** Logged at the gesture. The shot counts once its picture has come. */
export interface ShotTaken {
  type: 'shot';
  id: string;
  kind: ShotKind;
  recording?: string;
  strokes?: string[];
}

export interface PictureStored {
  type: 'picture';
  id: string;
  sha256: string;
  route: string;
  of?: Description;
}

export interface RecordStart {
  type: 'record-start';
  id: string;
}

export interface RecordEnd {
  type: 'record-end';
  id: string;
}

export interface StepRecorded {
  type: 'step';
  recording: string;
  action: RecordedAction;
}

/** Takes back the segment, stroke or shot with that id. */
export interface Retraction {
  type: 'retract';
  id: string;
}

export type Happening =
  | SpeechEvent
  | TargetAdded
  | StrokeDrawn
  | ShotTaken
  | PictureStored
  | RecordStart
  | RecordEnd
  | StepRecorded
  | Retraction;

export type TurnEvent = Happening & {
  at: number;
};

/**
 * What the person said, drew and shot for one Annotation. The shell keeps the log, and
 * compiles the rest from it.
 */
export interface Turn {
  /** Append-only. The service keeps it for the trace, and reads none of it. */
  log: TurnEvent[];
  strokes: Stroke[];
  shots: Shot[];
  steps: Step[];
  speech?: Speech;
  /** The service adds them. */
  sheets?: RecordingSheet[];
}

export type AnnotationState =
  | 'draft'
  | 'queued'
  | 'sent'
  | 'delivered'
  | 'acknowledged'
  | 'approved'
  | 'rejected'
  | 'obsolete'
  | 'superseded';

export type Resolution = 'matched' | 'recovered' | 'ambiguous' | 'deleted';

export type ElementState = 'hover' | 'focus' | 'active';

/** One measured difference. Every string may hold page content. */
export interface Change {
  /** `text`, `size`, `order`, `tag`, `presence`, a CSS property's name, and the like. */
  property: string;
  before: string;
  after: string;
  /** The element inside the target that has the difference, such as `heading "Prices"`. */
  on?: string;
  /** The difference shows only in this state. */
  state?: ElementState;
}

export type PageChangeKind = 'added' | 'removed' | 'moved' | 'changed';

/** What happened at one place of a page. */
export interface ChangeAtPlace {
  kind: PageChangeKind;
  /** Valid CSS: in the earlier page for what was removed, and else in the later. */
  selector: string;
  label: string;
  changes: Change[];
}

/**
 * What a page wants of a remote origin. Each use is allowed on its own, but a frame never is:
 * it would be a page outside the content policy.
 */
export type AssetUse = 'style' | 'font' | 'image' | 'media' | 'script' | 'frame';

/** What the person has said of one use of a remote origin. It holds for a whole project. */
export interface OriginDecision {
  origin: string;
  use: AssetUse;
  allowed: boolean;
}

export type Author = 'agent' | 'person';

export interface QuestionOption {
  label: string;
  /** Declarations to preview on the targets. They name no resource. */
  css?: string;
}

/** One entry of an Annotation's thread. */
export interface Message {
  by: Author;
  /** The agent's name. Empty for a reply. */
  agent: string;
  text: string;
  at: number;
  /** Other Annotations of the envelope have this message too, with the same `at`. */
  isAboutEnvelope?: boolean;
  /** Present, if only empty, for a question. */
  options?: QuestionOption[];
  /** The label that a reply picks. */
  option?: string;
  /** How far a reply has got: `sent`, `delivered` or `acknowledged`. */
  state?: AnnotationState;
}

/** `delivery` is an envelope being returned, and `hold-end` a held call returning without one. */
export type ContactKind = 'open' | 'check-in' | 'delivery' | 'hold-end' | 'status' | 'acknowledge';

/**
 * A call is `asked` until one tab has `taken` it. It is `refused` if it certainly did not
 * run, and `unknown` if it may have.
 */
export type PageCallState = 'asked' | 'taken' | 'done' | 'failed' | 'refused' | 'unknown';

/** An agent's call of a page's tool, or without a `name`, its request for the list of them. */
export interface PageCall {
  id: string;
  agent: string;
  name?: string;
  /** JSON. */
  arguments: string;
  state: PageCallState;
  /** As in `PageAnswer`. */
  text: string;
  at: number;
  elapsedMs: number;
}

export interface PageTool {
  name: string;
  description: string;
  /** JSON, or empty if it is over the limit. */
  inputSchema: string;
}

export interface PageAnswer {
  id: string;
  state: PageCallState;
  /**
   * The page's result or error, a list of `PageTool` as JSON, or the shell's reason for
   * `refused` or `unknown`.
   */
  text: string;
}

/**
 * Where an engine's audio goes. The person agrees to a destination, so two engines may share
 * one.
 */
export interface Destination {
  /** Such as `https://api.elevenlabs.io`. */
  origin: string;
  /** With its port, if it has one. */
  host: string;
  /** A "local" server may be on another machine, and a vendor's address on this one. */
  isThisMachine: boolean;
  agreed: boolean;
}

export type Provider = 'local' | 'openai' | 'gemini' | 'anthropic';

/** What a model or a speech engine was used for. */
export type Purpose = 'lint' | 'oracle' | 'judge' | 'dictation';

export interface ModelView {
  provider: Provider;
  name: string;
  destination: Destination;
}

export interface ModelSetup {
  /** Reads words and pictures, through the service. */
  model?: ModelView;
  /** Hears and speaks, over a socket of the tab's. */
  voice?: ModelView;
  settingsFile: string;
  /** Why the settings are refused. */
  problem?: string;
}

export interface VoiceTicket {
  token: string;
  url: string;
}

export interface ToolSpec {
  name: string;
  description: string;
  /** A JSON schema. */
  parameters: string;
}

export interface ToolCall {
  /** Empty if the model gave none. */
  id: string;
  name: string;
  /** As the model wrote them, which should be JSON. */
  arguments: string;
}

export interface ToolResult {
  call: ToolCall;
  text: string;
}

/** One step of a conversation. Its parts go to the model in this order. */
export interface ChatMessage {
  /** The `said` of the model's last reply. */
  said: string[];
  results: ToolResult[];
  /** JPEG files, in Base64. */
  pictures: string[];
  text: string;
}

export interface Chat {
  instructions: string;
  tools: ToolSpec[];
  messages: ChatMessage[];
  /** The JSON schema that the reply must follow. */
  answerSchema?: string;
}

export type Ending = 'whole' | 'cut-short' | 'refused';

/** Tokens. `input` and `output` include the other counts. */
export interface Usage {
  input: number;
  output: number;
  cached?: number;
  audioInput?: number;
  audioOutput?: number;
  imageInput?: number;
  /** Of dictated audio. */
  seconds?: number;
}

export interface ChatReply {
  text: string;
  calls: ToolCall[];
  ending: Ending;
  /** The reply as the provider wants it back, with any signed reasoning. Each item is JSON. */
  said: string[];
  usage?: Usage;
  /** The model refused the pictures, and answered without them. */
  isBlind?: boolean;
}

/** One reply of a model, or one use of a tool by it. */
export interface ModelUse {
  purpose: Purpose;
  /** Empty for a tool. */
  model: string;
  detail: string;
  usage?: Usage;
  elapsedMs?: number;
  /** The service sets this and `dollars`. */
  at?: number;
  /** An estimate. Absent if the model has no price. */
  dollars?: number;
}

/** A project that the extension offers for a site's notes. */
export interface ProjectChoice {
  path: string;
  /** The host of an agent that is running there. Empty if it gave no name. */
  agent?: string;
}

export interface SiteRequest {
  origin: string;
  /** A folder, as the person typed it. */
  project: string;
}

export interface SiteOpened {
  sessionId: string;
  credential: string;
}

/** A stylesheet, an image or a font that a site's tab has loaded. */
export interface SuppliedFile {
  /** With its query. A file of another origin starts with `//` and its host. */
  path: string;
  mediaType: string;
  /** 0 if the tab could not read the file. */
  size: number;
}

/** An address of this machine that a device could reach. */
export interface DeviceAddress {
  address: string;
  interface: string;
}

/**
 * `offered`: the code is shown. `asking`: a device has used it, and awaits the person's
 * confirmation.
 */
export type DeviceState = 'offered' | 'asking' | 'paired';

export interface DeviceView {
  state: DeviceState;
  /** The listener's. */
  origin: string;
  /** Set until a device has used it. */
  code?: string;
  /** Shown on both screens, for the person to compare. */
  number?: string;
  /** The device's address. */
  peer?: string;
  isConnected: boolean;
}

export type DeviceActKind = 'line' | 'scroll' | 'dictate' | 'record' | 'shot' | 'pause' | 'undo';

/** All that a paired device can ask for. */
export interface DeviceAct {
  kind: DeviceActKind;
  id: string;
  /** The picture that the points are on. */
  pictureId?: string;
  /**
   * Triples of x, y and pressure, each from 0 to 1. A scroll has where it began and where it
   * ended.
   */
  points?: number[];
  /** The pen is still down. */
  isUnfinished?: boolean;
}

export interface SettledLine {
  id: string;
  /** Why the line is not in a note. */
  problem?: string;
}

/** What the desktop tells its device. */
export interface DesktopState {
  isDictating: boolean;
  isRecording: boolean;
  isPaused: boolean;
  canUndo: boolean;
  remark: string;
  /** The latest that the desktop has dealt with. */
  lines: SettledLine[];
}

/** All that a device is told. */
export interface DeviceUpdate {
  isConfirmed: boolean;
  number: string;
  isDesktopThere: boolean;
  sessionId?: string;
  pictureId?: string;
  desktop?: DesktopState;
}

export interface Contact {
  kind: ContactKind;
  /** The agent's label, or else its host's name. */
  agent: string;
  at: number;
}

export interface RefusedAsset {
  /** As the page asked for the asset. */
  reference: string;
  reason: string;
  remedy: string;
}

/** The best engine comes first. */
export type EngineId = 'elevenlabs' | 'openai' | 'openai-whisper' | 'local';

/** The field in which a model takes keywords. */
export type KeywordUse = 'none' | 'keyterms' | 'prompt' | 'keywords';

export interface Transcript {
  /** Empty if nothing was said. */
  text: string;
  /**
   * Given if the engine has times or confidence. Joined by spaces they are usually, not always,
   * `text`.
   */
  words?: HeardWord[];
}

/** What a shot shows beyond its still. */
export interface ShotView {
  /** The part of the viewport that is wanted, if not all of it. */
  box?: Box;
  /** The outlines of the strokes in view, as SVG path data in the viewport's coordinates. */
  ink: string[];
  /** Selectors of the innermost elements that are hovered, or are being held so. */
  hovered: string[];
  /** The width that the page's scrollbar takes of the viewport. */
  gutter: number;
}

export interface ProblemText {
  message: string;
}

/**
 * The body of every failure. With a 4xx status, trying again will not help; with a 5xx it
 * may.
 */
export interface Problem {
  error: ProblemText;
}

/**
 * What a client may do in a review. `draw` is adding stills, images and shots, and `decide`
 * is all that is the person's own authority.
 */
export type Scope = 'read' | 'draw' | 'write' | 'send' | 'decide';

/**
 * Stores a note, creating the Annotation if need be. One opening of the card is one edit. A
 * write lands on the Annotation that its edit last wrote to, or else on `annotationId` if
 * that is unsent and still at `baseVersion`. Failing both, another tab got there first, and
 * the text goes into a new Annotation on the same targets, so both survive.
 */
export interface Write {
  type: 'write';
  /** Made by the shell: `ann_` and 10 of `[a-z0-9]`. */
  annotationId: string;
  editId: string;
  /** A write is ignored if its edit has stored a later one. */
  sequence: number;
  /** The `version` that the card was opened on; 0 for a new Annotation. */
  baseVersion: number;
  note: string;
  /** False leaves a queued Annotation queued, unless its note is now blank. */
  queue: boolean;
  /** Required when `baseVersion` is 0. Otherwise it replaces the subject, if given. */
  subject?: Subject;
  /** Replaces the images, if given. */
  attachments?: AttachedImage[];
  /** Replaces the turn, if given. Its shots must have been stored first. */
  turn?: Turn;
}

/** Hides an unsent Annotation. */
export interface Discard {
  type: 'discard';
  annotationId: string;
}

/** Brings a discarded Annotation back. */
export interface Restore {
  type: 'restore';
  annotationId: string;
}

/** Deals the ranks that these unsent Annotations have out to them again, in this order. */
export interface Reorder {
  type: 'reorder';
  annotationIds: string[];
}

/**
 * Opens a draft with a sent Annotation's note, targets, images and turn. The sent Annotation
 * stands until that draft is sent.
 */
export interface Amend {
  type: 'amend';
  annotationId: string;
  successorId: string;
}

/**
 * Sends those of the Annotations that are still queued, in this order, as one envelope.
 * Amendments go in an envelope of their own, and supersede what they amend. Sending withdraws
 * a stop request.
 */
export interface Send {
  type: 'send';
  annotationIds: string[];
}

/** Asks the agent to stop. */
export interface Interrupt {
  type: 'interrupt';
}

export interface WithdrawInterruption {
  type: 'withdraw-interruption';
}

export interface Approve {
  type: 'approve';
  annotationId: string;
}

export interface MakeObsolete {
  type: 'obsolete';
  annotationId: string;
}

/**
 * Rejects the Annotation, and opens an empty draft on the same targets. If all were found
 * again, the draft has them as they are now.
 */
export interface AnotherPass {
  type: 'another-pass';
  annotationId: string;
  successorId: string;
}

/** Takes back a verdict. */
export interface Undo {
  type: 'undo';
  annotationId: string;
}

/** Approves those of these Annotations that are still open. */
export interface ApproveAll {
  type: 'approve-all';
  annotationIds: string[];
}

/** Opens those of these Annotations again that are still approved. */
export interface UndoApprovals {
  type: 'undo-approvals';
  annotationIds: string[];
}

/**
 * Adds the person's words to a sent Annotation's thread, even if it has been closed
 * meanwhile.
 */
export interface Reply {
  type: 'reply';
  annotationId: string;
  text: string;
  option?: string;
}

/**
 * Says where an Annotation's target is now: at one of its candidates, or at something just
 * pointed at.
 */
export interface ChooseTarget {
  type: 'choose-target';
  annotationId: string;
  targetId: string;
  target: ProposedTarget;
  /** The revision on the stage. The choice is refused if the artifact has moved on. */
  revision: string;
}

/** The person has had these side effects before them. Dismissed ones are no longer listed. */
export interface SeeSideEffects {
  type: 'see-side-effects';
  keys: string[];
  dismisses: boolean;
}

/** The person approves the way that an approved Annotation's targets look now. */
export interface AcceptRegression {
  type: 'accept-regression';
  annotationId: string;
}

/** Replaces earlier decisions on the same origins and uses. All are stored, or none. */
export interface DecideOrigins {
  type: 'decide-origins';
  decisions: OriginDecision[];
}

/** Revokes the capability. The Outcome of this command is the last that the session gives. */
export interface End {
  type: 'end';
}

export type Action =
  | Write
  | Discard
  | Restore
  | Reorder
  | Amend
  | Send
  | Interrupt
  | WithdrawInterruption
  | Approve
  | MakeObsolete
  | AnotherPass
  | Undo
  | ApproveAll
  | UndoApprovals
  | Reply
  | ChooseTarget
  | SeeSideEffects
  | AcceptRegression
  | DecideOrigins
  | End;

export type Command = Action & {
  /** A command whose key has been applied is not applied again. */
  key: string;
};

export interface Candidate {
  label: string;
  target: ProposedTarget;
  picture?: string;
}

/**
 * What became of a target in one state of the files. Each picture is a hash, for the
 * `picture` route.
 */
export interface ResolutionView {
  /** The resolution holds only while this is among the session's `currentArchives`. */
  archive: string;
  /** False if no file has changed since the pointing. */
  edited: boolean;
  /** Absent if the target has not been looked for, and then `reason` says why. */
  resolution?: Resolution;
  reason?: string;
  /** The page has crashed or does not build, and `reason` gives the error. */
  isBroken?: boolean;
  /** The target is gone, but the edit need not have removed it. */
  isAbsent?: boolean;
  /** A glimpse of the state that was pointed at may yet settle the resolution. */
  awaitsState: boolean;
  /** The person picked the target, or pointed again. */
  chosen: boolean;
  /** The target as it is now, if it is matched or recovered. */
  now?: TargetView;
  candidates: Candidate[];
  /** False only if that was proved. Absent if it could not be told, and then `reason` says why. */
  changed?: boolean;
  changes: Change[];
  /** Such as `Text and size changed`. */
  summary?: string;
  after?: string;
  /** Takes the place of the target's own picture, if the change is in a state such as hover. */
  before?: string;
  /** What the pictures lack. */
  caption?: string;
  /** What goes wrong on the page and was not known to before, in sentences. */
  breakages?: string[];
}

export interface TargetEvidence {
  targetId: string;
  before?: string;
  /** Why there is no picture. With neither this nor `before`, the picture is still being made. */
  noPicture?: string;
  /** What the picture lacks. */
  caption?: string;
  /** The archive of the files that the target was pointed at in. */
  archive?: string;
  finding?: ResolutionView;
}

/** A side effect. */
export interface PageChange extends ChangeAtPlace {
  summary: string;
  /** The change shows only at this width, and not at the one that the note was written at. */
  width?: number;
  /** Names the change in `see-side-effects`. */
  key: string;
  isSeen: boolean;
}

/** The side effects on one page. */
export interface ChangedElsewhere {
  route: string;
  /** The first 50. */
  changes: PageChange[];
  count: number;
}

/** `before` is how the target looked when it was approved. */
export interface RegressedTarget extends TargetEvidence {
  target: TargetView;
}

/** An approved Annotation whose targets no longer look as they did when it was approved. */
export interface Regression {
  annotationId: string;
  number: number;
  note: string;
  targets: RegressedTarget[];
}

export type GlimpsePlace = 'stage' | 'out-of-sight';

/** The service asks for a glimpse of a page. */
export interface GlimpseRequest {
  id: string;
  place: GlimpsePlace;
  route: string;
  width: number;
  height: number;
}

export interface JudgedAnnotation {
  annotationId: string;
  /** Its adjustments, and then its relations. */
  requests: JudgedRequest[];
}

export interface SessionEvidence {
  /** The archives that match the files now. Empty from an edit until it has been looked at. */
  currentArchives: string[];
  /** An archive is served at this origin, with `ARCHIVE` replaced by its id. */
  archiveOrigin: string;
  changedElsewhere: ChangedElsewhere[];
  regressions?: Regression[];
  requests?: GlimpseRequest[];
  judged?: JudgedAnnotation[];
  /** The pages with approved work that has not been seen since the edit, as in a closed dialog. */
  awaitedPages?: string[];
  /** Why the targets cannot be looked for, such as a full disk. */
  problem?: string;
}

export interface AnnotationView extends SubjectView {
  annotationId: string;
  /** From 1 in the session. The person and the agent both see it. */
  number: number;
  /** Orders the queue, lowest first. It starts as the number. */
  rank: number;
  state: AnnotationState;
  discarded: boolean;
  note: string;
  /** Rises with each write to the note. */
  version: number;
  /** The edit that wrote last. */
  editId: string;
  attachments: StoredImage[];
  turn?: Turn;
  envelopeId?: string;
  /** The rejected Annotation that this one is another pass at. */
  follows?: string;
  /** The sent Annotation that this one amends. */
  supersedes?: string;
  /** The Annotation that another tab changed while this text was being written for it. */
  conflictsWith?: string;
  messages: Message[];
  /** For the targets that have any. */
  evidence?: TargetEvidence[];
  updatedAt: number;
}

/** `none`: no agent has had the session yet. */
export type AgentPosition = 'none' | 'holding' | 'working' | 'away';

export interface AgentView {
  position: AgentPosition;
  /** Such as `Claude Code`. Empty when unknown. */
  name: string;
  lastCheckInAt?: number;
  /** A waiter is waiting for the agent. */
  isWakeable: boolean;
  /** When it was last woken, unless it has checked in since. */
  wokenAt?: number;
  /** What a wake says, for the person to paste. */
  wakeSentence: string;
}

/** What an app's revision follows: the files under its root, or what its server sends. */
export type Followed = 'source' | 'server';

export interface AppView {
  /** The dev server's own origin, such as `http://localhost:5173`. */
  origin: string;
  follows: Followed;
}

/**
 * All but `allowed` are blocked. `barred` cannot be allowed: a frame, a malformed origin or
 * one of the service's ports.
 */
export type OriginStanding = 'undecided' | 'allowed' | 'declined' | 'barred';

/** One use of one remote origin. */
export interface RemoteOrigin {
  origin: string;
  use: AssetUse;
  standing: OriginStanding;
  /** The page or one of its local files names the origin. */
  declared: boolean;
}

/** The standing request to stop, and when an agent's Check-In first returned it. */
export interface InterruptionView {
  requestedAt: number;
  readAt?: number;
}

export interface SessionView {
  sessionId: string;
  displayName: string;
  /** Absent for a saved page. */
  app?: AppView;
  /** The absolute path of the folder that source locations are relative to. */
  project: string;
  /** The artifact's absolute path, or an app's origin. */
  path: string;
  /** The artifact's file, relative to the project. Empty for an app. */
  sourceFile: string;
  /** The root, relative to the project. May be empty. */
  sourceRoot: string;
  revision: string;
  /**
   * Differs whenever the stage should reload. The layer's script tag has the value that it was
   * served at in `data-content`. What follows a `+` stands for the remote origins that are
   * allowed.
   */
  content: string;
  /** Why the artifact cannot be read just now, such as a deleted file or a stopped server. */
  problem?: string;
  /**
   * Where the service is. A tab at a port that the service had earlier can only deliver what it
   * holds.
   */
  shellPort: number;
  /** The shell's content policy names this origin, so if it changes the shell must load again. */
  artifactOrigin: string;
  /** Sets the gateway's cookie, then redirects to `&route=` (URL-encoded), or else to `route`. */
  entryUrl: string;
  /** The artifact's own page on its origin. */
  route: string;
  refusedAssets: RefusedAsset[];
  /** Each use that the page declares, or that has been decided on for its project. */
  remoteOrigins: RemoteOrigin[];
  agent: AgentView;
  interruption?: InterruptionView;
  closedCount: number;
  /** Those that no tab has taken. */
  pageCalls?: PageCall[];
  device?: DeviceView;
  evidence?: SessionEvidence;
}

export interface Update {
  /** The `since` for the next request. */
  change: number;
  /**
   * True if `annotations` are all the open ones and the last 50 closed, as for `since=0`.
   * Otherwise they are the ones that changed, discarded ones included.
   */
  whole: boolean;
  session: SessionView;
  annotations: AnnotationView[];
}

/** The answer to a command. */
export interface Outcome {
  /** For a write, the Annotation that took it. */
  annotationId?: string;
  update: Update;
}

export interface Briefing {
  text: string;
}

/** Asks where a target is written, without a note. */
export interface SourceRequest {
  target: ProposedTarget;
  revision: string;
}

export interface StageCheckRequest {
  route: string;
}

/** What the service needs, besides a still, to draw what the person saw. */
export interface Scene extends ShotView {
  route: string;
  /** The route gave an error, and so has no document to draw the still in. */
  isErrorText?: boolean;
  viewport: Viewport;
}

/** The first line of a posted shot. The still follows it. */
export interface PostedScene extends Scene {
  revision: string;
}

export interface TracedAnnotation extends SubjectView {
  annotationId: string;
  number: number;
  note: string;
  attachments: AttachedImage[];
  turn?: Turn;
}

/** A picture's sizes are 0 if its file has gone. */
export interface TracedPicture {
  hash: string;
  width: number;
  height: number;
  bytes: number;
}

/**
 * A tool's result that gave the envelope. A result that is just like the last is not listed
 * again.
 */
export interface TracedResult {
  /** `check-in` or `status`. */
  kind: ContactKind;
  agent: string;
  at: number;
  text: string;
  /**
   * Set if `text` and `pictures` are only this envelope's part, since the rest was of other
   * sessions.
   */
  wholeBytes?: number;
  pictures: TracedPicture[];
}

/** What became of an envelope, from the person's gestures to the agent's calls. */
export interface Trace {
  envelope: Envelope;
  annotations: TracedAnnotation[];
  results: TracedResult[];
  /** The contacts about this envelope, and those about none since it was sent. */
  contacts: Contact[];
  /** The review's latest, whatever the envelope. */
  pageCalls?: PageCall[];
  /** The review's latest, whatever the envelope. */
  modelUses?: ModelUse[];
}

/** A speech engine, without its key. */
export interface Engine {
  id: EngineId;
  /** Fit to show, and the name for `talk-start`. */
  name: string;
  /** The environment variable that configures the engine. */
  variable: string;
  /** The keywords go along with the audio. */
  takesKeywords: boolean;
  /** Present if, and only if, the engine is configured. */
  destination?: Destination;
}

export interface SpeechSetup {
  /** All engines, with the preferred or else the best first. */
  engines: Engine[];
  /** The engine that the settings prefer. If it is not configured, using another is a fallback. */
  preferred?: EngineId;
  /** The project's keywords. Until the person edits them, they are those of the settings file. */
  keywords: string[];
  /** The path of speech.json, whether it exists or not. */
  settingsFile: string;
  /** Why the settings are refused, with the remedy. No engine is configured then. */
  problem?: string;
}

export interface SpeechAgreement {
  origin: string;
  agreed: boolean;
}

export interface KeywordList {
  keywords: string[];
}

/** What a tab needs for one connection to a vendor. */
export interface SpeechTicket {
  /** Short-lived. */
  token: string;
  /** The socket's address, without a query. */
  url: string;
  model: string;
  language?: string;
  /** Only the keywords that the engine takes. */
  keywords: string[];
  keywordsAs: KeywordUse;
}

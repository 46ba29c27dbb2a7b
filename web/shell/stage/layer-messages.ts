/** Checks each message from the layer before it is used, since the page can forge any of them. */

import {
  type InspectedTarget,
  MAX_ADJUSTED_TEXT,
  MAX_PALETTE,
  MAX_SIBLINGS,
  MAX_VARIABLES,
  PROPERTIES,
} from '../../protocol/adjusting.ts';
import type { RenderedGrounding } from '../../protocol/envelope.ts';
import { ORIGIN_PATTERN, ORIGIN_USES } from '../../protocol/origins.ts';
import { MAX_INK_LINES, MAX_INK_POINTS } from '../../protocol/pencil.ts';
import { PERMISSIONS } from '../../protocol/permissions.ts';
import {
  FORWARDED_KEYS,
  type FromLayer,
  MAX_HANDLED_LENGTH,
  MAX_PASSAGE,
  PAGE_TROUBLES,
  PREVIEW_OUTCOMES,
} from '../../protocol/port.ts';
import {
  MAX_HOVERED,
  MAX_STEP_TEXT,
  PATH_DATA,
  SHOT_FAILURES,
  type StageCopy,
} from '../../protocol/shots.ts';
import { MAX_MASKS } from '../../protocol/site.ts';
import {
  type Description,
  type Ink,
  MAX_ATTRIBUTES,
  MAX_CHAIN,
  MAX_CLASSES,
  MAX_ENCLOSED,
  MAX_INK_CHARACTERS,
  MAX_LINEAGE,
  MAX_NEIGHBOUR_CLASSES,
  MAX_PAGE_TOOL_TEXT,
  MAX_PAGE_TOOLS,
  MAX_STROKES,
  MAX_TARGETS,
  MAX_USES,
  type Neighbour,
  type ProposedTarget,
  type Stamp,
  type StrokeReading,
  type Tie,
  type Traits,
  type Use,
} from '../../protocol/tab.ts';
import type { Decoder } from './decoders.ts';
import { count, flag, jsonBlob, list, number, oneOf, optional, record, text } from './decoders.ts';

const MAX_PATH_STEPS = 32;

const id = text(32, /^\w+$/);
const selector = text(16_384);
const words = text(200);
const passage = text(2000);
const route = text(16_384, /^\//);
const point = { x: number, y: number };
const box = { ...point, width: number, height: number };

const renderedGrounding: Decoder<RenderedGrounding> = record({
  boundingBox: record({
    ...box,
    viewportWidth: count,
    viewportHeight: count,
    devicePixelRatio: number,
    scrollX: number,
    scrollY: number,
  }),
  selectors: list(selector, 0, 10),
  textEvidence: optional(
    record({
      // A character takes up to two UTF-16 units, and an ellipsis may follow.
      exactText: text(2 * MAX_PASSAGE + 1),
      prefix: optional(words),
      suffix: optional(words),
      startOffset: optional(count),
      endOffset: optional(count),
    }),
  ),
  semanticRole: optional(words),
  accessibleName: optional(passage),
  structuralContext: record({
    ancestorChain: list(passage, 0, 20),
    siblingIndex: count,
    siblingCount: count,
  }),
});

const spot = record({ ...box, pictureWidth: number, pictureHeight: number });

const description: Decoder<Description> = record({
  noun: words,
  words,
  within: optional(words),
  lookAlike: optional(record({ position: count, count })),
  key: optional(words),
  crossOrigin: optional(flag),
  spot: optional(spot),
});

const attributes = list(record({ name: words, value: passage }), 0, MAX_ATTRIBUTES);

const neighbour = record<Neighbour>({
  tag: passage,
  id: optional(passage),
  classes: list(passage, 0, MAX_NEIGHBOUR_CLASSES),
  text: passage,
  index: count,
  count,
});

const traits = record<Traits>({
  id: optional(passage),
  classes: list(passage, 0, MAX_CLASSES),
  text: passage,
  words: passage,
  attributes,
  lineage: list(neighbour, 0, MAX_LINEAGE),
  before: optional(neighbour),
  after: optional(neighbour),
  inner: list(neighbour, 0, MAX_LINEAGE),
  nearWords: list(passage, 0, MAX_LINEAGE),
});

const position = { document: passage, line: count, column: count, tag: text(240) };
const use = record<Use>({ ...position, props: optional(attributes), up: optional(count) });

const stamp = optional(
  record<Stamp>({
    ...position,
    relation: oneOf('own', 'copy', 'ancestor', 'usage', 'file', 'parsed', 'none'),
    adapter: optional(words),
    component: optional(words),
    chain: optional(list(words, 0, MAX_CHAIN)),
    key: optional(words),
    uses: optional(list(use, 0, MAX_USES)),
    traits: optional(traits),
  }),
);

const path = optional(
  list(record({ into: oneOf('shadow', 'frame'), selector }), 1, MAX_PATH_STEPS),
);
const enclosed = record({ selector, description, stamp });
const revision = text(71, /^blake3:[0-9a-f]{64}$/);

const target: Decoder<ProposedTarget> = record({
  targetId: id,
  kind: oneOf('element', 'text-range', 'region'),
  description,
  renderedGrounding,
  path,
  stamp,
  encloses: optional(list(enclosed, 0, MAX_ENCLOSED)),
  enclosedCount: optional(count),
});

const stageCopy = record<StageCopy>({
  still: jsonBlob,
  route,
  isErrorText: optional(flag),
  viewport: record({ width: count, height: count }),
  gutter: count,
  hovered: list(selector, 0, MAX_HOVERED),
  box: optional(record(box)),
  ink: list(text(MAX_INK_CHARACTERS, PATH_DATA), 0, 2 * MAX_STROKES),
  of: optional(description),
});

const reading = record<StrokeReading>({
  shape: oneOf('loop', 'arrow', 'cross-out', 'stroke'),
  touches: list(enclosed, 0, MAX_ENCLOSED),
  from: optional(enclosed),
  to: optional(enclosed),
  spots: optional(list(spot, 1, 2)),
});

const tie = record<Tie>({
  targetId: id,
  path,
  selectors: list(selector, 0, 2),
  description,
  box: record(box),
  isBackground: flag,
});

const ink = record<Ink>({
  revision,
  ties: list(tie, 1, 2),
  lines: list(list(number, 3, 3 * MAX_INK_POINTS), 1, MAX_INK_LINES),
  overhang: count,
  stretches: flag,
});

const namedValue = record({ name: words, value: words });

const inspectedTarget = record<InspectedTarget>({
  targetId: id,
  values: list(namedValue, 0, PROPERTIES.length),
  text: optional(text(MAX_ADJUSTED_TEXT)),
  place: count,
  siblingCount: count,
  alikeCount: count,
});

type Bodies = { [Message in FromLayer as Message['type']]: Decoder<Omit<Message, 'type'>> };

const toolText = text(MAX_PAGE_TOOL_TEXT + 1);
const offeredTool = record({
  name: text(128),
  description: toolText,
  inputSchema: toolText,
  isConsequential: flag,
});

const BODIES: Bodies = {
  ready: record({ revision, content: words, route, isErrorText: optional(flag) }),
  pong: record({ trouble: optional(oneOf(...PAGE_TROUBLES)) }),
  leaving: record({ route }),
  'top-refused': record({}),
  entry: record({ key: words, route }),
  detour: record({ away: optional(text(65_536, /^https?:/)) }),
  'server-answers': record({}),
  wants: record({ permission: oneOf(...PERMISSIONS) }),
  calls: record({ origin: text(300, /^https?:\/\/[^/\s]+$/), areFailing: flag }),
  blocked: record({ origin: text(267, ORIGIN_PATTERN), use: oneOf(...ORIGIN_USES) }),
  place: record({ route, scroll: record(point) }),
  propose: record({
    target,
    sameAs: optional(id),
    gathers: flag,
    by: oneOf('pointer', 'key', 'request', 'turn'),
    route,
    viewport: record({ width: count, height: count }),
  }),
  'open-source': record({ target }),
  stamps: record({ targetId: id, stamps: list(stamp, 1, 1 + MAX_ENCLOSED) }),
  still: record({ targetId: id, still: optional(jsonBlob) }),
  handled: record({ handled: text(MAX_HANDLED_LENGTH) }),
  glimpse: record({ route, still: optional(jsonBlob), requestIds: list(id, 0, 100) }),
  shot: record({ id, stageCopy: optional(stageCopy), failure: optional(oneOf(...SHOT_FAILURES)) }),
  frame: record({ recording: id, stageCopy }),
  action: record({
    recording: id,
    action: record({
      kind: oneOf('click', 'type', 'choose', 'key', 'scroll', 'route'),
      on: optional(description),
      text: optional(text(2 * MAX_STEP_TEXT + 1)),
    }),
    secretName: optional(words),
  }),
  recorded: record({ recording: id }),
  stroke: record({
    id,
    reading,
    ink,
    replaces: list(id, 0, MAX_INK_LINES),
    beside: list(id, 0, 2 * MAX_STROKES),
  }),
  pencil: record({ state: oneOf('down', 'scrolled', 'away') }),
  'device-picture': record({ id, stageCopy }),
  'device-line': record({ id, isOutdated: flag }),
  bare: record({
    id,
    page: record({
      masks: list(record(box), 0, MAX_MASKS),
      viewportWidth: count,
      hasMovedOn: flag,
    }),
  }),
  hot: record({ isHot: flag }),
  armed: record({}),
  cursor: record({ label: passage, moved: flag }),
  'hover-mark': record({ annotationId: optional(id) }),
  'choose-mark': record({ annotationId: id }),
  'not-shown': record({ annotationId: id }),
  'not-spotlit': record({}),
  previewed: record({ outcome: oneOf(...PREVIEW_OUTCOMES) }),
  inspection: record({
    targets: list(inspectedTarget, 0, MAX_TARGETS),
    rootFontSize: number,
    isRightToLeft: flag,
    variables: list(namedValue, 0, MAX_VARIABLES),
    palette: list(words, 0, MAX_PALETTE),
    fonts: list(words, 0, MAX_PALETTE),
  }),
  layout: record({
    boxes: list(record({ ...box, targetId: id }), 0, MAX_TARGETS),
    siblings: list(record(box), 0, MAX_SIBLINGS),
  }),
  'page-tools': record({ id, tools: list(offeredTool, 0, MAX_PAGE_TOOLS + 1) }),
  'page-result': record({ id, hasFailed: flag, text: toolText }),
  'not-proposed': record({}),
  'space-up': record({}),
  anchor: record({ boxes: list(record(box), 0, MAX_TARGETS) }),
  key: record({ key: oneOf(...FORWARDED_KEYS) }),
  'keyboard-unused': record({}),
  files: record({ areDropped: flag }),
  departure: record({ url: text(16_384, /^(https?|mailto|tel):/) }),
};

const heading = record({ type: oneOf(...(Object.keys(BODIES) as FromLayer['type'][])) });

export function decodeLayerMessage(value: unknown): FromLayer | undefined {
  try {
    const { type } = heading(value);
    return { type, ...BODIES[type](value) } as FromLayer;
  } catch {
    return undefined;
  }
}

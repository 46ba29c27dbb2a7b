/** The page can forge anything that the layer says, so nothing is used before it passes here. */
import { MAX_TARGETS, type ProposedTarget } from '../../protocol/api.ts';
import type { RenderedGrounding } from '../../protocol/envelope.ts';
import { ORIGIN_PATTERN, ORIGIN_USES } from '../../protocol/origins.ts';
import { FORWARDED_KEYS, type FromLayer } from '../../protocol/port.ts';
import type { Decoder } from './decoders.ts';
import { count, list, nullable, number, oneOf, optional, record, text } from './decoders.ts';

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
  selectors: list(text(16_384), 0, 10),
  textEvidence: optional(record({ exactText: passage })),
  semanticRole: optional(words),
  accessibleName: optional(passage),
  structuralContext: record({
    ancestorChain: list(passage, 0, 20),
    siblingIndex: count,
    siblingCount: count,
  }),
});

const target: Decoder<ProposedTarget> = record({
  targetId: text(32, /^\w+$/),
  kind: oneOf('element'),
  description: record({
    noun: words,
    words,
    within: optional(words),
    lookAlike: optional(record({ position: count, count })),
  }),
  renderedGrounding,
  stamp: optional(
    record({
      document: passage,
      line: count,
      column: count,
      tag: words,
      relation: oneOf('own', 'copy', 'ancestor'),
    }),
  ),
});

type Bodies = { [Message in FromLayer as Message['type']]: Decoder<Omit<Message, 'type'>> };

const BODIES: Bodies = {
  ready: record({ revision: text(71, /^blake3:[0-9a-f]{64}$/), content: words, route }),
  pong: record({}),
  blocked: record({ origin: text(267, ORIGIN_PATTERN), use: oneOf(...ORIGIN_USES) }),
  place: record({ route, scroll: record(point) }),
  propose: record({
    targets: list(target, 1, MAX_TARGETS),
    route,
    viewport: record({ width: count, height: count }),
  }),
  anchor: record({ box: nullable(record(box)) }),
  key: record({ key: oneOf(...FORWARDED_KEYS) }),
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

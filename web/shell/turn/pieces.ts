/**
 * A dictated note as a row of pieces: words, markers, and room for typing after each. Every piece
 * has a key that lasts, and typing is logged by key. Offsets would not do, since the text before
 * them changes whenever a transcript comes, a target goes or a segment is retracted.
 */
import type { TurnEvent } from '../../protocol/tab.ts';
import { type Gesture, gesturesOf, type Marked } from './gestures.ts';
import { placeGestures, placeUntimed } from './placing.ts';
import type { Segment } from './segments.ts';

export interface Piece {
  key: string;
  kind: 'word' | 'unsure' | 'partial' | 'marker' | 'unfinished' | 'typed';
  /** Absent while the piece is not in the note. */
  text?: string;
  segmentId?: string;
  isJoined?: boolean;
  /** Of an `unsure` word. */
  confidence?: number;
}

/** A piece that is in the note, with the space before it. */
export interface Span extends Piece {
  text: string;
  lead: string;
}

export type Typed = Record<string, string>;

/** The key of what was typed before anything was spoken. */
export const START = 'start';
/** Follows a segment's text until its transcript comes, so partial text never passes for final. */
export const UNFINISHED = '[unfinished]';

export const roomAfter = (key: string) => `${key}+`;
export const endOf = (segmentId: string) => `${segmentId}.end`;
/** The key of the space between two pieces. A typed space holds only while they are neighbours. */
export const leadKey = (before: Piece | undefined, { key }: Piece) => `${before?.key ?? ''}|${key}`;

function markerPiece({ key, marker }: Gesture): Piece {
  return { key, kind: 'marker', text: marker };
}

/** How many word places a segment has. Words that the transcript dropped keep any typing there. */
function wordCount({ id, words }: Segment, typed: Typed): number {
  const own = Object.keys(typed).filter((key) => key.startsWith(`${id}.`));
  const counts = own.map((key) => Number.parseInt(key.slice(id.length + 1), 10) + 1 || 0);
  return Math.max(words.length, ...counts);
}

function spokenPieces(segment: Segment, gestures: Gesture[], places: number[], typed: Typed) {
  const { id, words, isFinal, stands } = segment;
  const markersAt = (index: number) =>
    gestures
      .filter((_, nth) => places[nth] === index)
      .map((gesture, nth, all) => {
        const isRepeat = gesture.marker === all[nth - 1]?.marker;
        return markerPiece(isRepeat ? { ...gesture, marker: undefined } : gesture);
      });
  const kind = isFinal ? 'word' : 'partial';
  const pieces = markersAt(-1);
  for (let index = 0, count = wordCount(segment, typed); index < count; index += 1) {
    const { text, stop, isJoined, confidence } = words[index] ?? {};
    pieces.push(
      {
        key: `${id}.${index}`,
        kind: confidence === undefined ? kind : 'unsure',
        text,
        isJoined,
        confidence,
      },
      ...markersAt(index),
      { key: `${id}.${index}.stop`, kind, text: stop || undefined, isJoined: true },
    );
  }
  pieces.push({ key: `${id}.mark`, kind: 'unfinished', text: isFinal ? undefined : UNFINISHED });
  return pieces.map((one) => ({ ...one, segmentId: id, text: stands ? one.text : undefined }));
}

function withRoom(piece: Piece): Piece[] {
  return [piece, { key: roomAfter(piece.key), kind: 'typed', segmentId: piece.segmentId }];
}

function piecesOf(log: TurnEvent[], segments: Segment[], marked: Marked, typed: Typed): Piece[] {
  const { within, after } = gesturesOf(log, segments, marked);
  /** A segment that is said again without pointing keeps the markers of the earlier try. */
  const tries = (segment: Segment, earlier: Gesture[]): Piece[] => {
    const { id } = segment;
    const own = within.get(id) ?? [];
    const carried = earlier.map((one) => ({ ...one, key: `${id}:${one.key}` }));
    const gestures = own.length > 0 ? own : carried;
    const times = own.map(({ at }) => at);
    const places =
      own.length > 0 ? placeGestures(segment, times) : placeUntimed(segment, carried.length);
    return [
      ...spokenPieces(segment, gestures, places, typed).flatMap(withRoom),
      ...segments.filter(({ replaces }) => replaces === id).flatMap((one) => tries(one, gestures)),
      { key: endOf(id), kind: 'typed' },
      ...(after.get(id) ?? []).map(markerPiece).flatMap(withRoom),
    ];
  };
  const firsts = segments.filter(({ replaces }) => !segments.some(({ id }) => id === replaces));
  return [{ key: START, kind: 'typed' }, ...firsts.flatMap((segment) => tries(segment, []))];
}

function typedIn(log: TurnEvent[]): Typed {
  const edits = log.filter((event) => event.type === 'edit');
  return Object.fromEntries(edits.flatMap(({ typed }) => Object.entries(typed)));
}

function typedOver(piece: Piece, text: string | undefined): Piece {
  const isMarkerAgain = piece.kind === 'marker' && text === piece.text;
  return text === undefined || isMarkerAgain ? piece : { ...piece, kind: 'typed', text };
}

/** The space that a piece gets after `before`, unless the person has typed or deleted one. */
function usualLead(before: string, { text = '', isJoined, kind }: Piece): string {
  const needsNone = (isJoined && kind !== 'typed') || /^($|[\s.,;:!?)])/.test(text);
  return needsNone || !/\S/.test(before.slice(-1)) ? '' : ' ';
}

export function spansOf(log: TurnEvent[], segments: Segment[], marked: Marked): Span[] {
  const typed = typedIn(log);
  const pieces = piecesOf(log, segments, marked, typed);
  // Typed text whose marker no longer has a place goes at the end, so that it is never lost.
  const keys = new Set(pieces.map(({ key }) => key));
  const unplaced = Object.keys(typed).filter((key) => !keys.has(key) && !key.includes('|'));
  const spans: Span[] = [];
  let note = '';
  for (const plain of [...pieces, ...unplaced.map((key): Piece => ({ key, kind: 'typed' }))]) {
    const piece = typedOver(plain, typed[plain.key]);
    if (piece.text !== undefined) {
      const lead = typed[leadKey(spans.at(-1), piece)] ?? usualLead(note, piece);
      spans.push({ ...piece, text: piece.text, lead });
      note += lead + piece.text;
    }
  }
  return spans;
}

export function textOf(spans: Span[]): string {
  return spans.map(({ lead, text }) => lead + text).join('');
}

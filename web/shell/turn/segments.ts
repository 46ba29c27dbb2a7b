/** The stretches of speech in a log, each with the best text that there is for it. */
import type { HeardWord, TurnEvent } from '../../protocol/tab.ts';

export interface Word {
  text: string;
  /** The punctuation that follows the word. */
  stop: string;
  /** Where the word begins in its segment's text. */
  offset: number;
  /** No space comes before the word, as in Chinese. */
  isJoined: boolean;
  startMs?: number;
  /** From 0 to 1. Given only for a doubtful word. */
  confidence?: number;
}

export interface Segment {
  id: string;
  engine: string;
  /** The engine that made the transcript. */
  writtenBy?: string;
  replaces?: string;
  startedAt: number;
  endedAt?: number;
  /** The length of the partial transcript at each moment. */
  partials: { at: number; length: number }[];
  /** The transcript, or until that has come, the last partial. */
  text: string;
  isFinal: boolean;
  words: Word[];
  /** The segment has been neither retracted nor said again. */
  stands: boolean;
}

const SURE_FROM = 0.6;
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const WORD = new RegExp(String.raw`[${UNSPACED}][、。！？]*|[^\s${UNSPACED}]+`, 'gu');
const STOP = /(?<=[^.,;:!?…、。！？])[.,;:!?…、。！？]+$/u;

/** Where each heard word is in the text. An engine may list some that the text leaves out. */
function locate(text: string, heard: HeardWord[]) {
  let from = 0;
  return heard.flatMap((word) => {
    const spelling = word.text.trim().replace(STOP, '');
    const start = spelling ? text.indexOf(spelling, from) : -1;
    if (start < 0) {
      return [];
    }
    from = start + spelling.length;
    return { ...word, start, end: from };
  });
}

function wordsOf(text: string, heard: HeardWord[]): Word[] {
  const located = locate(text, heard);
  return [...text.matchAll(WORD)].map(({ 0: whole, index: offset }) => {
    const bare = whole.replace(STOP, '');
    const parts = located.filter(({ start, end }) => start < offset + bare.length && end > offset);
    const lowest = Math.min(...parts.map(({ confidence = 1 }) => confidence));
    return {
      text: bare,
      stop: whole.slice(bare.length),
      offset,
      isJoined: /\S/.test(text[offset - 1] ?? ''),
      startMs: parts[0]?.startMs,
      confidence: lowest < SURE_FROM ? lowest : undefined,
    };
  });
}

type Start = Extract<TurnEvent, { type: 'talk-start' }>;

function segmentOf({ id, engine, replaces, at }: Start, log: TurnEvent[]): Segment {
  const empty = { partials: [], text: '', isFinal: false, words: [], stands: true };
  const segment: Segment = { id, engine, replaces, startedAt: at, ...empty };
  let heard: HeardWord[] = [];
  for (const event of log.filter((one) => 'id' in one && one.id === id)) {
    if (event.type === 'talk-end') {
      segment.endedAt = event.at;
    } else if (event.type === 'retract') {
      segment.stands = false;
    } else if (event.type === 'partial' && !segment.isFinal) {
      segment.text = segment.text.slice(0, event.kept ?? 0) + event.text;
      segment.partials.push({ at: event.at, length: segment.text.length });
    } else if (event.type === 'transcript') {
      segment.text = event.text;
      segment.isFinal = true;
      segment.writtenBy = event.engine ?? engine;
      heard = event.words ?? [];
    }
  }
  return { ...segment, words: wordsOf(segment.text, heard) };
}

/** A log's segments in the order spoken. A second try that failed leaves the first in place. */
export function segmentsOf(log: TurnEvent[]): Segment[] {
  const segments = log.filter((one) => one.type === 'talk-start').map((one) => segmentOf(one, log));
  const replaced = segments
    .filter(({ stands, isFinal, words }) => stands || (isFinal && words.length > 0))
    .map(({ replaces }) => replaces);
  return segments.map((one) => (replaced.includes(one.id) ? { ...one, stands: false } : one));
}

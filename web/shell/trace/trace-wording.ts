/** A trace's events, contacts and sizes in words. */
import type {
  Contact,
  Description,
  Enclosed,
  ModelUse,
  RecordedAction,
  StrokeReading,
  TracedAnnotation,
  TracedResult,
  TurnEvent,
} from '../../protocol/tab.ts';
import { counted } from '../review/wording.ts';

/** Rough estimates of tokens, since each model counts in its own way. */
const BYTES_A_TOKEN = 4;
const PIXELS_A_TOKEN = 750;

export const CONTACTS: Record<Contact['kind'], string> = {
  open: 'opened the review',
  'check-in': 'checked in',
  delivery: 'was given this envelope',
  'hold-end': 'stopped waiting',
  status: 'asked for its status',
  acknowledge: 'acknowledged it',
};

export function clockTime(at: number): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
}

function bytesInWords(bytes: number): string {
  return bytes < 10_000 ? `${bytes.toLocaleString('en')} bytes` : `${Math.round(bytes / 1024)} KB`;
}

export function costOf({ text, pictures }: TracedResult): string {
  const sum = (numbers: number[]) => numbers.reduce((total, one) => total + one, 0);
  const tokens = (count: number) => `about ${Math.ceil(count).toLocaleString('en')} tokens`;
  const bytes = new TextEncoder().encode(text).length;
  const ofText = `Text: ${bytesInWords(bytes)}, ${tokens(bytes / BYTES_A_TOKEN)}.`;
  if (pictures.length === 0) {
    return `${ofText} No pictures.`;
  }
  const size = bytesInWords(sum(pictures.map((one) => one.bytes)));
  const pixels = sum(pictures.map(({ width, height }) => width * height));
  return `${ofText} ${counted(pictures.length, 'picture')}: ${size}, ${tokens(pixels / PIXELS_A_TOKEN)}.`;
}

function inDollars(dollars: number): string {
  return `$${dollars.toLocaleString('en', { maximumSignificantDigits: 2 })}`;
}

/** Empty for a use of a tool. */
export function usageOf({ model, usage, elapsedMs, dollars }: ModelUse): string {
  const { input = 0, output = 0, seconds } = usage ?? {};
  const tokens = `${input.toLocaleString('en')} tokens in, ${output.toLocaleString('en')} out`;
  const parts = [
    !usage ? 'usage not known' : seconds ? `${seconds.toFixed(1)} s of audio` : tokens,
    elapsedMs && `${(elapsedMs / 1000).toFixed(1)} s`,
    dollars !== undefined && `about ${inDollars(dollars)}`,
  ];
  return model && `${model}: ${parts.filter(Boolean).join(', ')}`;
}

export function totalCostOf(uses: ModelUse[]): string {
  const priced = uses.flatMap(({ dollars }) => dollars ?? []);
  const unpriced = uses.filter(({ model, dollars }) => model && dollars === undefined).length;
  const sum = priced.reduce((total, one) => total + one, 0);
  const known = `These cost about ${inDollars(sum)}, by the prices in your settings.`;
  const unknown = `The cost of ${counted(unpriced, 'use')} is not known, for lack of a price or a count.`;
  return [priced.length > 0 && known, unpriced > 0 && unknown].filter(Boolean).join(' ');
}

export function nameOf({ noun, words }: Description): string {
  return words ? `${noun} “${words}”` : noun;
}

function strokeInWords({ shape, touches, from, to }: StrokeReading): string {
  const ends: (Enclosed | undefined)[] = shape === 'arrow' ? [from, to] : touches;
  const names = ends.map((end) => (end ? nameOf(end.description) : 'an empty place'));
  return [shape, names.join(shape === 'arrow' ? ' to ' : ', ')].filter(Boolean).join(': ');
}

function actionInWords({ kind, on, text }: RecordedAction): string {
  return [kind, text === undefined ? '' : `“${text}”`, on && nameOf(on)].filter(Boolean).join(' ');
}

function detailOf(event: TurnEvent, { targets, turn }: TracedAnnotation): string {
  switch (event.type) {
    case 'target': {
      const target = targets.find(({ targetId }) => targetId === event.targetId);
      return target ? nameOf(target.description) : 'one that was removed';
    }
    case 'talk-start':
      return event.replaces ? `${event.engine}, saying a segment again` : event.engine;
    case 'partial':
      return `“${event.kept ? '…' : ''}${event.text}”`;
    case 'transcript':
      return `“${event.text}”`;
    case 'edit': {
      const texts = Object.values(event.typed).filter((text) => text.trim());
      return texts.map((text) => `“${text}”`).join(', ') || 'a deletion or a space';
    }
    case 'stroke':
      return strokeInWords(event.reading);
    case 'shot':
      return event.kind;
    case 'picture':
      return event.route;
    case 'step':
      return actionInWords(event.action);
    case 'retract': {
      const taken = turn?.log.find((one) => 'id' in one && one.id === event.id);
      return taken?.type === 'talk-start' ? 'a segment' : `a ${taken?.type ?? 'part'}`;
    }
    default:
      return '';
  }
}

export interface EventLine {
  /** The time since the first event. Absent for a line taken from the Annotation, not the log. */
  time?: string;
  kind: string;
  detail: string;
}

export function eventLinesOf(annotation: TracedAnnotation): EventLine[] {
  const { targets, attachments, turn, note } = annotation;
  const log = [...(turn?.log ?? [])].sort((one, other) => one.at - other.at);
  const start = Math.min(...log.map(({ at }) => at));
  const logged = new Set(log.flatMap((event) => (event.type === 'target' ? event.targetId : [])));
  const unlogged = targets.filter(({ targetId }) => !logged.has(targetId));
  return [
    ...unlogged.map(({ description }) => ({ kind: 'target', detail: nameOf(description) })),
    ...log.map((event) => ({
      time: `${((event.at - start) / 1000).toFixed(1)} s`,
      kind: event.type,
      detail: detailOf(event, annotation),
    })),
    ...attachments.map(({ name }) => ({ kind: 'image', detail: name ?? 'unnamed' })),
    ...(turn?.speech ? [] : [{ kind: 'note', detail: `“${note}”` }]),
  ];
}

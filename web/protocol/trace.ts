/** GET /api/sessions/SESSION/trace?envelope=ID. src/http/trace_json.cpp is the other side. */
import type { AttachedImage, TargetView } from './api.ts';
import type { Envelope } from './envelope.ts';
import type { Subject } from './subject.ts';
import type { Turn } from './turn.ts';

export interface TracedAnnotation extends Subject {
  annotationId: string;
  number: number;
  note: string;
  targets: TargetView[];
  attachments: AttachedImage[];
  turn?: Turn;
}

/** Its sizes are 0 if its file has gone. */
export interface TracedPicture {
  hash: string;
  width: number;
  height: number;
  bytes: number;
}

/** A tool's result that gave the envelope. One that is just like the last is not listed again. */
export interface TracedResult {
  kind: 'check-in' | 'status';
  agent: string;
  at: number;
  text: string;
  /** Set if `text` and `pictures` are only this envelope's part, since the rest was of other sessions. */
  wholeBytes?: number;
  pictures: TracedPicture[];
}

export interface Contact {
  kind: 'open' | 'check-in' | 'delivery' | 'hold-end' | 'status' | 'acknowledge';
  agent: string;
  at: number;
}

export interface Trace {
  envelope: Envelope;
  annotations: TracedAnnotation[];
  results: TracedResult[];
  /** Those about this envelope, and those about none since it was sent. */
  contacts: Contact[];
}

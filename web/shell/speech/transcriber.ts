import type { Engine, SpeechTicket, Transcript } from '../../protocol/tab.ts';
import { request } from '../core/client.ts';
import type { Audio } from './audio.ts';

export interface Job {
  engine: Engine;
  /** The audio may still be growing. */
  audio: Audio;
  onPartial(text: string): void;
  /** Aborted once the job is over, however it ended. */
  signal: AbortSignal;
}

/** The function that each engine implements. */
export type Transcriber = (job: Job) => Promise<Transcript>;

/** Names the destination that the person saw, so that the service refuses any other. */
export function destinationQuery({ id, destination }: Engine): string {
  return new URLSearchParams({ engine: id, origin: destination?.origin ?? '' }).toString();
}

export async function fetchTicket({ engine, signal }: Job): Promise<SpeechTicket> {
  return (await request(`/speech-ticket?${destinationQuery(engine)}`, '{}', signal)).json();
}

/** Joins texts on one line, with single spaces. */
export function joinTexts(texts: string[]): string {
  return texts.join(' ').replace(/\s+/g, ' ').trim();
}

/** One stretch of speech, from the microphone to its transcript. */
import { MAX_SEGMENT_MS } from '../../protocol/limits.ts';
import type { Engine, EngineId, Transcript } from '../../protocol/tab.ts';
import { postModelUse, Refusal } from '../core/client.ts';
import { Audio, SAMPLE_RATE, samplesIn } from './audio.ts';
import { transcribeWithElevenLabs } from './elevenlabs.ts';
import { SpeechFailure } from './failure.ts';
import { forgetAudio, keepAudio, keptAudio } from './kept-audio.ts';
import { transcribeLocally } from './local.ts';
import { record } from './microphone.ts';
import { transcribeWithOpenAi } from './openai.ts';
import type { Transcriber } from './transcriber.ts';

const TRANSCRIBERS: Record<EngineId, Transcriber> = {
  elevenlabs: transcribeWithElevenLabs,
  openai: transcribeWithOpenAi,
  'openai-whisper': transcribeWithOpenAi,
  local: transcribeLocally,
};

/** A shorter segment is taken for a slip. It is sent nowhere, and its transcript is empty. */
const MIN_SEGMENT_MS = 200;
/** How often the audio so far is stored, in case of a reload in mid-speech. */
const KEEP_EVERY_MS = 200;

export interface Hearing {
  /** Sound has begun to arrive. Word times count from `at`, in milliseconds since the epoch. */
  onListening?(at: number): void;
  /** The sound's level from 0 to 1, some 25 times a second. */
  onLevel?(level: number): void;
  /** All the text that has been heard so far. A local server never calls this. */
  onPartial?(text: string): void;
  /** The engine has failed while the person speaks. Recording goes on, for a retry. */
  onTrouble?(failure: SpeechFailure): void;
  /** The microphone is released: after `stop`, at MAX_SEGMENT_MS, or because it was unplugged. */
  onEnded?(audio: Int16Array): void;
}

export interface Segment {
  /** Settles after the microphone is released. Rejects only with a SpeechFailure. */
  transcript: Promise<Transcript>;
  /** The person has finished speaking. */
  stop(): void;
  /** Drops the audio. `transcript` rejects as `cancelled`. */
  cancel(): void;
}

function requireAgreement(engine: Engine): void {
  if (!engine.destination?.agreed) {
    throw new SpeechFailure('not-agreed', `You have not agreed to send audio to ${engine.name}.`);
  }
}

function failureFor(error: unknown): SpeechFailure {
  if (error instanceof SpeechFailure) {
    return error;
  }
  const isRefusal = error instanceof Refusal;
  return new SpeechFailure('engine', isRefusal ? error.message : 'The service did not answer.');
}

async function transcribe(engine: Engine, audio: Audio, hearing: Hearing, cancel: AbortSignal) {
  if (!(await audio.reaches(samplesIn(MIN_SEGMENT_MS)))) {
    return { text: '' };
  }
  const over = new AbortController();
  const signal = AbortSignal.any([cancel, over.signal]);
  const onPartial = (text: string) => hearing.onPartial?.(text);
  try {
    signal.throwIfAborted();
    const transcript = await TRANSCRIBERS[engine.id]({ engine, audio, onPartial, signal });
    const usage = { input: 0, output: 0, seconds: audio.samples.length / SAMPLE_RATE };
    postModelUse({ purpose: 'dictation', model: engine.name, detail: '', usage });
    return transcript;
  } catch (error) {
    const failure = failureFor(error);
    if (!audio.hasEnded && !cancel.aborted) {
      hearing.onTrouble?.(failure);
    }
    throw failure;
  } finally {
    over.abort();
  }
}

async function recordInto(audio: Audio, id: string, hearing: Hearing, stop: AbortSignal) {
  const full = new AbortController();
  let kept = 0;
  const onSound = (samples: Int16Array, level: number) => {
    if (audio.samples.length === 0 && samples.length > 0) {
      hearing.onListening?.(Date.now() - Math.round(samples.length / samplesIn(1)));
    }
    audio.add(samples);
    hearing.onLevel?.(level);
    const { length } = audio.samples;
    if (length >= samplesIn(MAX_SEGMENT_MS)) {
      full.abort();
    } else if (length >= kept + samplesIn(KEEP_EVERY_MS)) {
      kept = length;
      keepAudio(id, audio.samples);
    }
  };
  try {
    await record(onSound, AbortSignal.any([stop, full.signal]));
    keepAudio(id, audio.samples);
    hearing.onEnded?.(audio.samples);
  } finally {
    audio.end();
  }
}

type Work = (stop: AbortSignal, cancel: AbortSignal) => Promise<Transcript>;

/** Runs the work as a segment, and keeps its audio only if the work fails. */
function segmentOf(id: string, work: Work): Segment {
  const [stopping, cancelling] = [new AbortController(), new AbortController()];
  const cancel = cancelling.signal;
  const run = async () => {
    try {
      const transcript = await work(AbortSignal.any([stopping.signal, cancel]), cancel);
      cancel.throwIfAborted();
      forgetAudio(id);
      return transcript;
    } catch (error) {
      if (cancel.aborted) {
        forgetAudio(id);
        throw new SpeechFailure('cancelled', 'Dictation was cancelled.');
      }
      throw failureFor(error);
    }
  };
  return { transcript: run(), stop: () => stopping.abort(), cancel: () => cancelling.abort() };
}

/** Records and transcribes the segment `id`. The person must have agreed to the engine. */
export function listen(id: string, engine: Engine, hearing: Hearing = {}): Segment {
  return segmentOf(id, async (stop, cancel) => {
    requireAgreement(engine);
    const audio = new Audio();
    const recording = recordInto(audio, id, hearing, stop);
    const transcript = transcribe(engine, audio, hearing, cancel);
    await Promise.allSettled([recording, transcript]);
    await recording;
    return transcript;
  });
}

/** Sends a failed segment's audio again, to any engine that has been agreed to. */
export function retry(id: string, engine: Engine, hearing: Hearing = {}): Segment {
  return segmentOf(id, async (_stop, cancel) => {
    requireAgreement(engine);
    const samples = await keptAudio(id);
    if (!samples) {
      throw new SpeechFailure('no-audio', 'This browser no longer has the audio. Say it again.');
    }
    const audio = new Audio(samples);
    audio.end();
    return transcribe(engine, audio, hearing, cancel);
  });
}

/** A spoken question to the oracle. A model that hears gets the sound, and any other a transcript. */
import { signal } from '@preact/signals';
import { newId } from '../../protocol/ids.ts';
import { MAX_SEGMENT_MS } from '../../protocol/limits.ts';
import type { Destination } from '../../protocol/tab.ts';
import { whyNotRecording } from '../dictation/dictation.ts';
import { choice } from '../dictation/speech-setup.ts';
import { Audio, samplesIn } from '../speech/audio.ts';
import { forgetAudio, listen } from '../speech/engine.ts';
import { record } from '../speech/microphone.ts';

/** A shorter question is taken for a slip. */
const MIN_QUESTION_MS = 200;

/** Where the sound goes, while the microphone is open or its transcript is on its way. */
export const listening = signal<
  { destination?: Destination; isLive: boolean; hasEnded?: boolean } | undefined
>(undefined);

let stopping: AbortController | undefined;

export function stopListening(): void {
  stopping?.abort();
}

function showLive(): void {
  listening.value &&= { ...listening.value, isLive: true };
}

async function sound(stop: AbortSignal) {
  const audio = new Audio();
  const onSound = (samples: Int16Array) => {
    audio.samples.length === 0 && showLive();
    audio.add(samples);
  };
  await record(onSound, AbortSignal.any([stop, AbortSignal.timeout(MAX_SEGMENT_MS)]));
  return audio.samples.length >= samplesIn(MIN_QUESTION_MS)
    ? { text: '', audio: audio.samples }
    : undefined;
}

async function transcript(stop: AbortSignal) {
  const explain = await whyNotRecording();
  const engine = choice.value?.engine;
  if (explain || !engine || stop.aborted) {
    return explain?.();
  }
  const id = newId('talk');
  listening.value = { destination: engine.destination, isLive: false };
  const segment = listen(id, engine, {
    onListening: () => showLive(),
    onEnded: () => {
      listening.value &&= { ...listening.value, hasEnded: true };
    },
  });
  stop.addEventListener('abort', segment.stop);
  const { text } = await segment.transcript.finally(() => forgetAudio(id));
  return text.trim() ? { text } : undefined;
}

/** Listens until `stopListening`. Gives nothing if nothing was said. */
export async function hearQuestion(
  voice?: Destination,
): Promise<{ text: string; audio?: Int16Array } | undefined> {
  if (stopping) {
    return undefined;
  }
  stopping = new AbortController();
  listening.value = voice && { destination: voice, isLive: false };
  try {
    return (await (voice ? sound : transcript)(stopping.signal)) || undefined;
  } finally {
    stopping = undefined;
    listening.value = undefined;
  }
}

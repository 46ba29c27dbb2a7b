/** Plays what a model says. */
import { computed, signal } from '@preact/signals';
import { SAMPLE_RATE } from '../speech/audio.ts';

const FULL_SCALE = 2 ** 15;

let playing: { context: AudioContext; endsAt: number } | undefined;
/** The sounds and utterances that have not ended. */
const unended = signal<readonly object[]>([]);

export const isSpeaking = computed(() => unended.value.length > 0);

function untilEnded(sound: object): () => void {
  unended.value = [...unended.value, sound];
  return () => {
    unended.value = unended.value.filter((other) => other !== sound);
  };
}

/** Plays the samples after those that came before. */
export function play(samples: Int16Array): void {
  if (samples.length === 0) {
    return;
  }
  playing ??= { context: new AudioContext(), endsAt: 0 };
  const { context } = playing;
  const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
  buffer.copyToChannel(
    Float32Array.from(samples, (sample) => sample / FULL_SCALE),
    0,
  );
  const source = new AudioBufferSourceNode(context, { buffer });
  const startsAt = Math.max(playing.endsAt, context.currentTime);
  source.onended = untilEnded(source);
  source.connect(context.destination);
  source.start(startsAt);
  playing.endsAt = startsAt + buffer.duration;
}

/** Reads words aloud, but only with a voice of this machine: the others send them to a server. */
export function readAloud(text: string): void {
  const voices = speechSynthesis.getVoices().filter(({ localService }) => localService);
  const voice =
    voices.find((one) => one.default) ?? voices.find(({ lang }) => lang === navigator.language);
  if (voice && text) {
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice });
    utterance.onend = untilEnded(utterance);
    utterance.onerror = utterance.onend;
    speechSynthesis.speak(utterance);
  }
}

/** A browser lists its voices only some time after it is first asked. */
export function prepareToRead(): void {
  speechSynthesis.getVoices();
}

export function stopSpeaking(): void {
  if (unended.peek().some((sound) => sound instanceof SpeechSynthesisUtterance)) {
    speechSynthesis.cancel();
  }
  void playing?.context.close();
  playing = undefined;
  unended.value = [];
}

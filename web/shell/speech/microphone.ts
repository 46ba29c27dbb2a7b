/** The microphone, which is open for one segment at a time. */
import { panel } from '../stage/own-tab.ts';
import { SAMPLE_RATE } from './audio.ts';
import { SpeechFailure } from './failure.ts';
import type { Block } from './microphone.worklet.ts';
import { Resampler } from './resampler.ts';

/** How long to wait for the audio thread's last block. A suspended context never sends one. */
const FLUSH_MS = 500;
/** The level that the meter shows as silence, in decibels below full scale. */
const FLOOR_DB = 60;

/** The browser's filters for calls are switched off, since they harm recognition. */
const UNFILTERED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

const insecure = () =>
  new SpeechFailure(
    'insecure',
    'The browser offers a microphone only on localhost or over HTTPS. Open this review on localhost.',
  );
const noMicrophone = () =>
  new SpeechFailure('no-microphone', 'No microphone was found. Connect one, and try again.');
const denied = () =>
  new SpeechFailure(
    'denied',
    'The microphone is blocked. Allow it for this page, beside the browser’s address bar, and for the browser in the system’s privacy settings.',
  );

function failureFor(error: unknown): SpeechFailure {
  const name = error instanceof DOMException ? error.name : '';
  if (name === 'NotFoundError' || name === 'OverconstrainedError') {
    return noMicrophone();
  }
  if (name === 'NotAllowedError' && panel.askForMicrophone) {
    panel.askForMicrophone();
    return new SpeechFailure(
      'denied',
      'Allow the microphone in the tab that has opened, and try again.',
    );
  }
  if (name === 'NotAllowedError' || name === 'SecurityError') {
    return denied();
  }
  const message = 'The microphone could not be started. Another program may be using it.';
  return new SpeechFailure('microphone-busy', message);
}

/** Why recording would fail, as far as is known without opening the microphone or prompting. */
export async function microphoneTrouble(): Promise<SpeechFailure | undefined> {
  if (!navigator.mediaDevices) {
    return insecure();
  }
  const devices = await navigator.mediaDevices.enumerateDevices();
  if (!devices.some((device) => device.kind === 'audioinput')) {
    return noMicrophone();
  }
  // Older Firefox does not know this permission's name.
  const permission = await navigator.permissions.query({ name: 'microphone' }).catch(() => null);
  return permission?.state === 'denied' && !panel.askForMicrophone ? denied() : undefined;
}

function levelOf(samples: Float32Array): number {
  const power = samples.reduce((sum, sample) => sum + sample * sample, 0) / (samples.length || 1);
  return Math.max(0, Math.min(1, 1 + (10 * Math.log10(power)) / FLOOR_DB));
}

function whenAborted(signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => {
    signal.addEventListener('abort', resolve);
    if (signal.aborted) {
      resolve(undefined);
    }
  });
}

type OnSound = (samples: Int16Array, level: number) => void;

async function tap(
  context: AudioContext,
  stream: MediaStream,
  onSound: OnSound,
  stop: AbortSignal,
) {
  const node = new AudioWorkletNode(context, 'tap', {
    numberOfOutputs: 0,
    channelCount: 1,
    channelCountMode: 'explicit',
  });
  const resampler = new Resampler(context.sampleRate, SAMPLE_RATE);
  const flushed = new Promise<void>((resolve) => {
    node.port.onmessage = ({ data }: MessageEvent<Block>) => {
      onSound(resampler.add(data.samples), levelOf(data.samples));
      if (data.isLast) {
        resolve();
      }
    };
  });
  const source = context.createMediaStreamSource(stream);
  source.connect(node);
  const unplugged = new Promise((resolve) => {
    stream.getAudioTracks()[0]?.addEventListener('ended', resolve);
  });
  await Promise.race([whenAborted(stop), unplugged]);
  node.port.postMessage('stop');
  await Promise.race([flushed, whenAborted(AbortSignal.timeout(FLUSH_MS))]);
  node.port.onmessage = null;
  source.disconnect();
}

/** Records until `stop`, or until the microphone is unplugged. Resolves once it is released. */
export async function record(onSound: OnSound, stop: AbortSignal): Promise<void> {
  if (!navigator.mediaDevices) {
    throw insecure();
  }
  const context = new AudioContext();
  let stream: MediaStream | undefined;
  try {
    await context.audioWorklet.addModule('/assets/microphone.js');
    if (!stop.aborted) {
      stream = await navigator.mediaDevices.getUserMedia({ audio: UNFILTERED });
      await tap(context, stream, onSound, stop);
    }
  } catch (error) {
    throw failureFor(error);
  } finally {
    for (const track of stream?.getTracks() ?? []) {
      track.stop();
    }
    void context.close();
  }
}

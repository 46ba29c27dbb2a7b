import { useLayoutEffect } from 'preact/hooks';
import { RecordingBar } from '../components/recording-bar.tsx';
import { frameElement } from '../stage/elements.ts';
import { recording, stopRecording } from '../state/recording.ts';
import { pace, setPace } from '../state/recording-pace.ts';

/** It stands in for the card, and gives the keyboard to the page. */
export function RecordingView() {
  useLayoutEffect(() => frameElement.current?.focus(), []);
  const { frames = 0, maxFrames = 0 } = recording.value ?? {};
  return (
    <RecordingBar
      frames={frames}
      maxFrames={maxFrames}
      pace={pace.value}
      onPace={setPace}
      onStop={() => stopRecording()}
    />
  );
}

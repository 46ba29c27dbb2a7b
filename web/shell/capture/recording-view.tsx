import { useLayoutEffect } from 'preact/hooks';
import { focusStage, frameElement, frameHasFocus } from '../stage/elements.ts';
import { shown } from '../stage/frame.ts';
import { recording, stopRecording } from './recording.ts';
import { RecordingBar } from './recording-bar.tsx';
import { pace, setPace } from './recording-pace.ts';

/** Keeps the focus in the shell, for Escape over a page with no layer. Returns a way to stop. */
function keepKeyboard(): () => void {
  // The check is deferred, since the new focus is not known during `blur`.
  const takeBack = () => setTimeout(() => frameHasFocus() && focusStage());
  takeBack();
  addEventListener('blur', takeBack);
  return () => removeEventListener('blur', takeBack);
}

/** Replaces the card during a recording, and gives the focus to the page. */
export function RecordingView({ onPause }: { onPause(): void }) {
  const hasLayer = shown.value.status !== 'silent';
  useLayoutEffect(() => (hasLayer ? frameElement.current?.focus() : keepKeyboard()), [hasLayer]);
  const { frames = 0, maxFrames = 0 } = recording.value ?? {};
  return (
    <RecordingBar
      frames={frames}
      maxFrames={maxFrames}
      pace={pace.value}
      onPace={setPace}
      onPause={onPause}
      onStop={() => stopRecording()}
    />
  );
}

import { Pause, Square } from 'lucide-preact';
import { Button, IconButton } from '../widgets/button.tsx';
import { INTERVALS_MS, type Pace } from './recording-pace.ts';

interface RecordingBarProps {
  frames: number;
  maxFrames: number;
  pace: Pace;
  onPace(pace: Pace): void;
  onPause(): void;
  onStop(): void;
}

export function RecordingBar({
  frames,
  maxFrames,
  pace,
  onPace,
  onPause,
  onStop,
}: RecordingBarProps) {
  return (
    <fieldset class="recording-bar" aria-label="Recording">
      <strong>Recording</strong>
      <span class="recording-count">
        {frames} of {maxFrames} frames
      </span>
      <label>
        <input
          type="checkbox"
          checked={pace.isContinuous}
          onChange={({ currentTarget }) => onPace({ ...pace, isContinuous: currentTarget.checked })}
        />
        Continuous
      </label>
      {pace.isContinuous && (
        <select
          aria-label="Interval"
          value={pace.intervalMs}
          onChange={({ currentTarget }) => onPace({ ...pace, intervalMs: +currentTarget.value })}
        >
          {INTERVALS_MS.map((intervalMs) => (
            <option key={intervalMs} value={intervalMs}>
              every {intervalMs / 1000} s
            </option>
          ))}
        </select>
      )}
      <IconButton icon={Pause} label="Pause the note" onClick={onPause} />
      <Button icon={Square} hint="Esc" onClick={onStop}>
        Stop
      </Button>
    </fieldset>
  );
}

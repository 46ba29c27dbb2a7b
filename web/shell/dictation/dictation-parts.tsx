import { Eraser, Mic, Pause, Play, RotateCcw } from 'lucide-preact';
import { Fragment } from 'preact';
import type { Microphone } from '../review/talk.ts';
import type { Span } from '../turn/pieces.ts';
import { Button, IconButton } from '../widgets/button.tsx';
import { Warning } from '../widgets/warning.tsx';
import { whereItGoes } from './speech-wording.ts';

export function DictateButton({ isOn, onToggle }: { isOn: boolean; onToggle(): void }) {
  return (
    <span class="dictate">
      <IconButton icon={Mic} label="Dictate" pressed={isOn} onClick={onToggle} />
    </span>
  );
}

export function MicrophoneStatus(props: Microphone & { level: number; onPause?(): void }) {
  const { engine, isLive, isOffline, level, onPause } = props;
  return (
    <div class="microphone" data-live={isLive}>
      <span class="microphone-level" style={{ '--level': level }} aria-hidden="true" />
      <p role="status">
        <strong>{isLive ? 'Listening' : 'Opening the microphone'}</strong>{' '}
        {isOffline
          ? `${engine.name} has failed. Carry on: the audio is kept.`
          : `Audio goes to ${whereItGoes(engine)}.`}
      </p>
      {onPause && <IconButton icon={Pause} label="Pause the note" onClick={onPause} />}
    </div>
  );
}

export function PausedRemark({ onResume }: { onResume(): void }) {
  return (
    <div class="microphone">
      <p role="status">
        <strong>Paused</strong> The page is yours to use.
      </p>
      <Button icon={Play} onClick={onResume}>
        Resume
      </Button>
    </div>
  );
}

function SpanText({ kind, text, confidence = 0 }: Span) {
  if (kind === 'unsure') {
    const share = `${Math.round(100 * confidence)}%`;
    return (
      <mark title={`Perhaps misheard: the engine’s confidence is ${share}`} data-confidence={share}>
        {text}
        <span class="for-readers"> (perhaps misheard)</span>
      </mark>
    );
  }
  return <span class={`spoken-${kind}`}>{text}</span>;
}

export interface Retry {
  label: string;
  run(): void;
}

/** One segment with the text typed in and after it, or the text typed before the first segment. */
export interface PreviewPart {
  key: string;
  spans: Span[];
  remark?: string;
  /** Why the segment has no transcript. */
  failure?: string;
  retries?: Retry[];
  onSayAgain?(): void;
  onRetract?(): void;
}

function Part({ spans, remark, failure, retries = [], onSayAgain, onRetract }: PreviewPart) {
  return (
    <li>
      <p class="spoken" dir="auto">
        {spans.map((span) => (
          <Fragment key={span.key}>
            {span.lead}
            <SpanText {...span} />
          </Fragment>
        ))}
      </p>
      {onRetract && (
        <span class="spoken-actions">
          <IconButton icon={RotateCcw} label="Say again" onClick={onSayAgain} />
          <IconButton icon={Eraser} label="Retract" onClick={onRetract} />
        </span>
      )}
      {remark && (
        <p class="remark" role="status">
          {remark}
        </p>
      )}
      <Warning text={failure} />
      {retries.length > 0 && (
        <div class="spoken-retries">
          {retries.map(({ label, run }) => (
            <Button key={label} onClick={run}>
              {label}
            </Button>
          ))}
        </div>
      )}
    </li>
  );
}

export function NotePreview({ parts }: { parts: PreviewPart[] }) {
  return (
    <ol class="note-preview" aria-label="Preview">
      {parts.map((part) => (
        <Part {...part} key={part.key} />
      ))}
    </ol>
  );
}

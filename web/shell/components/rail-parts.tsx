import { ChevronRight, CornerDownLeft, MousePointer2 } from 'lucide-preact';
import { counted, shortRevision } from '../wording.ts';
import { Button } from './button.tsx';

const COMMAND_KEY = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

export function RailTitle(props: { name: string; path: string; revision: string }) {
  return (
    <div class="rail-title">
      <h1 title={props.path}>{props.name}</h1>
      <code title={`Revision ${props.revision}`}>{shortRevision(props.revision)}</code>
    </div>
  );
}

export function FirstStep({ isArmed }: { isArmed: boolean }) {
  return (
    <div class="first-step">
      <span class="first-step-icon">
        <MousePointer2 size={20} aria-hidden="true" />
      </span>
      <h2>Point at what should change</h2>
      {isArmed ? (
        <p>Click anything on the page, and say what you want of it.</p>
      ) : (
        <p>
          Press <kbd>P</kbd> or choose Point, then click anything on the page and write a note.
        </p>
      )}
      <p>The agent gets your words with the element and its source line.</p>
    </div>
  );
}

export function ClosedToggle(props: { count: number; expanded: boolean; onToggle(): void }) {
  return (
    <button
      type="button"
      class="closed-toggle"
      aria-expanded={props.expanded}
      onClick={props.onToggle}
    >
      <ChevronRight size={14} aria-hidden="true" />
      {props.count} closed
    </button>
  );
}

export function SendButton({ count, onSend }: { count: number; onSend(): void }) {
  const hint = (
    <>
      {COMMAND_KEY} <CornerDownLeft size={12} />
    </>
  );
  return (
    <Button kind="primary" disabled={count === 0} hint={count > 0 && hint} onClick={onSend}>
      {count === 0 ? 'Send' : `Send ${counted(count, 'Annotation')}`}
    </Button>
  );
}

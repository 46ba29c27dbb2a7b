import {
  CheckCheck,
  ChevronRight,
  Columns2,
  CornerDownLeft,
  MousePointer2,
  SquareDashed,
} from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { ToolName } from '../../protocol/port.ts';
import { COMMAND_KEY, counted } from '../review/wording.ts';
import { Button } from '../widgets/button.tsx';

interface RailTitleProps {
  name: string;
  path: string;
  /** The buttons at the end of the title. */
  children?: ComponentChildren;
}

export function RailTitle({ name, path, children }: RailTitleProps) {
  return (
    <div class="rail-title">
      <h1 title={path} dir="auto">
        {name}
      </h1>
      {children}
    </div>
  );
}

function Instruction({ armed }: { armed: ToolName | null }) {
  if (armed === 'point') {
    return <p>Click anything on the page, or drag across words, and say what you want of it.</p>;
  }
  if (armed) {
    return <p>Drag a box around part of the page, and say what you want of it.</p>;
  }
  return (
    <p>
      Press <kbd>P</kbd> or the <MousePointer2 size={14} role="img" aria-label="arrow" /> tile at
      the foot of the page, then click anything and write a note.
    </p>
  );
}

export function FirstStep({ armed }: { armed: ToolName | null }) {
  const Icon = armed && armed !== 'point' ? SquareDashed : MousePointer2;
  return (
    <div class="first-step">
      <span class="first-step-icon">
        <Icon size={20} aria-hidden="true" />
      </span>
      <h2>Point at what should change</h2>
      <Instruction armed={armed} />
      <p>The agent gets your words with the element and its source line.</p>
      <p class="first-step-keys">
        <kbd>?</kbd> lists the keys
      </p>
    </div>
  );
}

export function DraftsLeft({ count }: { count: number }) {
  return (
    <p class="remark">
      {counted(count, 'draft')} {count === 1 ? 'stays' : 'stay'} here until queued.
    </p>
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

/** `count` is of the notes that plainly changed. */
export function DecideAll(props: { count: number; onApprove(): void; onWalk(): void }) {
  return (
    <div class="decide-all">
      <Button icon={CheckCheck} onClick={props.onApprove}>
        Approve all {props.count} that changed
      </Button>
      <Button kind="quiet" icon={Columns2} onClick={props.onWalk}>
        One by one
      </Button>
    </div>
  );
}

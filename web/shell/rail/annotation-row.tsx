import {
  ArrowDown,
  ArrowUp,
  Ban,
  Check,
  type LucideIcon,
  MessageSquare,
  Pencil,
  RotateCcw,
  Route,
  Trash2,
  Undo2,
} from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Verdict } from '../review/actions.ts';
import type { Row } from '../review/projection.ts';
import type { Remark } from '../review/wording.ts';
import { FOR_REQUESTS } from '../review/wording.ts';
import {
  ComponentChain,
  OtherPlaces,
  SourceLocation,
  type SourceLocationProps,
} from '../source/source-location.tsx';
import { Button, IconButton } from '../widgets/button.tsx';
import { TargetChips, TargetWords } from '../widgets/target-words.tsx';
import { type Thumbnail, Thumbnails } from '../widgets/thumbnails.tsx';
import { type PillState, StatePill } from './state-pill.tsx';

/** A row offers only the actions that it is given. */
export interface RowActions {
  onEdit?(): void;
  onDiscard?(): void;
  /** Given only for a draft. */
  onQueue?(): void;
  onMoveUp?(): void;
  onMoveDown?(): void;
  onDecide?(verdict: Verdict): void;
  onAmend?(): void;
  onReply?(): void;
  onUndo?(): void;
}

export interface AnnotationRowProps extends RowActions {
  id?: string;
  row: Pick<Row, 'number' | 'note' | 'targets'>;
  pill: PillState;
  remarks: Remark[];
  images?: Thumbnail[];
  /** The source position of the Annotation's first target. */
  location?: SourceLocationProps;
  /** The evidence for the targets. Where there are several targets, the evidence names them. */
  evidence?: ComponentChildren;
  /** The Annotation's messages, and its reply box. */
  thread?: ComponentChildren;
  requests?: ComponentChildren;
  compact?: boolean;
  /** The card is open on this Annotation, or its row was the last to be chosen. */
  selected?: boolean;
  /** The row or its mark is hovered or focused. */
  highlighted?: boolean;
  /** Given only for an Annotation that has been sent. */
  onTrace?(): void;
  onChoose?(): void;
  onHighlight?(isOn: boolean): void;
}

const CLOSED: PillState[] = ['approved', 'rejected', 'obsolete', 'superseded'];

function UnsentActions({ onEdit, onDiscard, onQueue, onMoveUp, onMoveDown }: RowActions) {
  return (
    <div class="row-actions row-tools">
      <IconButton icon={Pencil} label="Edit" onClick={onEdit} />
      {(onMoveUp || onMoveDown) && (
        <>
          <IconButton icon={ArrowUp} label="Move up" onClick={onMoveUp} />
          <IconButton icon={ArrowDown} label="Move down" onClick={onMoveDown} />
        </>
      )}
      <IconButton icon={Trash2} label="Discard" onClick={onDiscard} />
      {onQueue && <Button onClick={onQueue}>Add to queue</Button>}
    </div>
  );
}

function Actions(actions: RowActions & { compact?: boolean }) {
  const { onEdit, onDecide, onAmend, onReply, onUndo, compact } = actions;
  if (onDecide) {
    const verdict = (icon: LucideIcon, label: string, given: Verdict) => (
      <Button icon={icon} isIconOnly={compact} onClick={() => onDecide(given)}>
        {label}
      </Button>
    );
    return (
      <div class="row-actions">
        {verdict(Check, 'Approve', 'approve')}
        {verdict(RotateCcw, 'Another pass', 'another-pass')}
        <span class="row-lesser-actions">
          <IconButton icon={MessageSquare} label="Reply" onClick={onReply} />
          <IconButton icon={Pencil} label="Amend" onClick={onAmend} />
          <IconButton icon={Ban} label="Obsolete" onClick={() => onDecide('obsolete')} />
        </span>
      </div>
    );
  }
  if (onUndo) {
    return (
      <div class="row-actions">
        <Button kind="quiet" icon={Undo2} onClick={onUndo}>
          Undo
        </Button>
      </div>
    );
  }
  return onEdit ? <UnsentActions {...actions} /> : null;
}

export function AnnotationRow(props: AnnotationRowProps) {
  const {
    id,
    row,
    pill,
    remarks,
    images = [],
    location,
    evidence,
    selected,
    highlighted,
    onChoose,
    onHighlight,
  } = props;
  const onClick = ({ target }: MouseEvent) => {
    const isOnButton = target instanceof Element && target.closest('button, a, textarea');
    if (!isOnButton && getSelection()?.isCollapsed !== false) {
      onChoose?.();
    }
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: The row's number is a button that does the same.
    <li
      id={id}
      class={`row${CLOSED.includes(pill) ? ' closed' : ''}${props.compact ? ' compact' : ''}`}
      aria-current={selected}
      data-highlighted={highlighted || undefined}
      onClick={onClick}
      onPointerEnter={() => onHighlight?.(true)}
      onPointerLeave={() => onHighlight?.(false)}
      onFocusIn={() => onHighlight?.(true)}
      onFocusOut={() => onHighlight?.(false)}
    >
      <div class="row-head">
        <button
          type="button"
          class="row-number"
          aria-label={`Show ${row.number ?? 'this'} on the page`}
          onClick={onChoose}
        >
          {row.number ?? '·'}
        </button>
        <TargetWords targets={row.targets} />
        {props.onTrace && <IconButton icon={Route} label="Trace" onClick={props.onTrace} />}
        <StatePill state={pill} />
      </div>
      {!evidence && <TargetChips targets={row.targets} />}
      {row.note.trim() && row.note !== FOR_REQUESTS && (
        <p class="note" dir="auto">
          {row.note}
        </p>
      )}
      <Thumbnails images={images} />
      {props.requests}
      {props.thread}
      {location && (
        <p class="row-source">
          <SourceLocation {...location} />
          <ComponentChain names={location.source.components} />
        </p>
      )}
      {location && <OtherPlaces {...location} />}
      {evidence}
      {remarks.map(({ tone, text }) => (
        <p key={text} class={`remark ${tone}`}>
          {text}
        </p>
      ))}
      <Actions {...props} />
    </li>
  );
}

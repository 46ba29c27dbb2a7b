import { Check, Pencil, RotateCcw, Undo2 } from 'lucide-preact';
import type { AgentMessage } from '../../protocol/api.ts';
import type { Verdict } from '../state/actions.ts';
import type { Row } from '../state/projection.ts';
import type { Remark } from '../wording.ts';
import { Button, IconButton } from './button.tsx';
import { type PillState, StatePill } from './state-pill.tsx';
import { TargetWords } from './target-words.tsx';

export interface AnnotationRowProps {
  row: Pick<Row, 'number' | 'note' | 'targets' | 'messages'>;
  pill: PillState;
  remarks: Remark[];
  /** The card is open on it. */
  selected?: boolean;
  /** A row offers only the actions that it is given. */
  onEdit?(): void;
  onDecide?(verdict: Verdict): void;
  onUndo?(): void;
}

function Message({ agent, text }: AgentMessage) {
  return (
    <figure class="message">
      <figcaption>
        <bdi>{agent || 'The agent'}</bdi> says
      </figcaption>
      <blockquote dir="auto">{text}</blockquote>
    </figure>
  );
}

export function AnnotationRow(props: AnnotationRowProps) {
  const { row, pill, remarks, selected, onEdit, onDecide, onUndo } = props;
  return (
    <li class={onUndo ? 'row closed' : 'row'} aria-current={selected}>
      <div class="row-head">
        <span class="row-number">{row.number ?? '·'}</span>
        <TargetWords targets={row.targets} />
        {onEdit && <IconButton icon={Pencil} label="Edit" onClick={onEdit} />}
        <StatePill state={pill} />
      </div>
      <p class="note" dir="auto">
        {row.note}
      </p>
      {row.messages.map((message) => (
        <Message key={`${message.at} ${message.text}`} {...message} />
      ))}
      {remarks.map(({ tone, text }) => (
        <p key={text} class={`remark ${tone}`}>
          {text}
        </p>
      ))}
      {onDecide && (
        <div class="row-actions">
          <Button icon={Check} onClick={() => onDecide('approve')}>
            Approve
          </Button>
          <Button icon={RotateCcw} onClick={() => onDecide('another-pass')}>
            Another pass
          </Button>
          <Button kind="quiet" onClick={() => onDecide('obsolete')}>
            Obsolete
          </Button>
        </div>
      )}
      {onUndo && (
        <div class="row-actions">
          <Button kind="quiet" icon={Undo2} onClick={onUndo}>
            Undo
          </Button>
        </div>
      )}
    </li>
  );
}

import { CornerDownLeft, MousePointer2, Trash2 } from 'lucide-preact';
import type { Ref } from 'preact';
import type { ProposedTarget } from '../../protocol/api.ts';
import { isComposing } from '../../protocol/keys.ts';
import type { Remark, SourceLine } from '../wording.ts';
import { Button, IconButton } from './button.tsx';
import { TargetWords } from './target-words.tsx';

export interface CardProps {
  targets: ProposedTarget[];
  source?: SourceLine;
  text: string;
  remark?: Remark;
  canQueue: boolean;
  noteRef?: Ref<HTMLTextAreaElement>;
  onInput(text: string): void;
  onQueue(): void;
  onDiscard(): void;
}

export function Card(props: CardProps) {
  const { targets, source, text, remark, canQueue, noteRef, onInput, onQueue, onDiscard } = props;
  const onKeyDown = (event: KeyboardEvent) => {
    const modified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
    if (event.key === 'Enter' && !modified && !isComposing(event)) {
      event.preventDefault();
      onQueue();
    }
  };
  return (
    <div class="card" role="dialog" aria-label="Annotation">
      <div class="card-head">
        <MousePointer2 size={14} aria-hidden="true" />
        <TargetWords targets={targets} />
        {source && <code title={source.explanation}>{source.text}</code>}
      </div>
      <textarea
        ref={noteRef}
        aria-label="Note"
        placeholder="What should change?"
        dir="auto"
        rows={3}
        value={text}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {remark && (
        <p class={`remark ${remark.tone}`} role="status">
          {remark.text}
        </p>
      )}
      <div class="card-actions">
        <IconButton icon={Trash2} label="Discard" onClick={onDiscard} />
        <Button
          kind="primary"
          hint={<CornerDownLeft size={12} />}
          disabled={!canQueue}
          onClick={onQueue}
        >
          Queue
        </Button>
      </div>
    </div>
  );
}

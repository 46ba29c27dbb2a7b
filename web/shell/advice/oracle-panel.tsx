import { AudioLines, CircleStop } from 'lucide-preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { isComposing } from '../../protocol/keys.ts';
import { Button, IconButton } from '../widgets/button.tsx';
import { closingOnEscape } from '../widgets/escape.ts';
import { Warning } from '../widgets/warning.tsx';
import type { Exchange } from './oracle.ts';

interface OraclePanelProps {
  exchanges: Exchange[];
  draft: string;
  /** What the microphone is doing, while it is in use. */
  hearing?: string;
  /** It is answering, or speaking its answer. */
  isBusy: boolean;
  mayReadFiles: boolean;
  problem?: string;
  takesFocus?: boolean;
  onDraft(text: string): void;
  onAsk(): void;
  onSpeak: (() => void) | undefined;
  onStop(): void;
  onFiles(isOn: boolean): void;
  onPutInNote(text: string): void;
  onEnd(): void;
  onPark(): void;
}

function Said({ exchange, onPutInNote }: { exchange: Exchange; onPutInNote(text: string): void }) {
  const { question, by, answer, acts, isOver, problem } = exchange;
  return (
    <li>
      <p class="oracle-question" dir="auto">
        {question || 'A spoken question'}
      </p>
      {acts.map((act, index) => (
        <p key={index} class="remark">
          {act}
        </p>
      ))}
      {answer && <p dir="auto">{answer}</p>}
      <Warning text={problem} />
      <div class="advice-row">
        <span class="remark">{isOver ? by : `${by} is answering…`}</span>
        {isOver && answer && (
          <Button kind="quiet" onClick={() => onPutInNote(answer)}>
            Put in the note
          </Button>
        )}
      </div>
    </li>
  );
}

export function OraclePanel(props: OraclePanelProps) {
  const { exchanges, hearing, isBusy } = props;
  const field = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(
    () => (props.takesFocus ? field.current?.focus({ preventScroll: true }) : undefined),
    [],
  );
  useLayoutEffect(() => {
    const last = list.current?.querySelector<HTMLElement>('li:last-child');
    list.current?.scrollTo(0, last?.offsetTop ?? 0);
  }, [exchanges]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === 'Enter' && !isComposing(event)) {
      event.preventDefault();
      // With Ctrl it would go on to send the queue.
      event.stopPropagation();
      props.onAsk();
    }
  };
  return (
    <section
      class="advice oracle"
      aria-label="Oracle"
      onKeyDown={closingOnEscape(isBusy ? props.onStop : props.onPark)}
    >
      <ol
        ref={list}
        aria-label="Conversation"
        aria-live="polite"
        aria-busy={exchanges.at(-1)?.isOver === false}
      >
        {exchanges.map((exchange, index) => (
          <Said key={index} exchange={exchange} onPutInNote={props.onPutInNote} />
        ))}
      </ol>
      <div class="advice-row">
        <input
          ref={field}
          aria-label="Ask the oracle"
          placeholder="Ask about the page"
          dir="auto"
          value={props.draft}
          onInput={({ currentTarget }) => props.onDraft(currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <span class="dictate">
          <IconButton
            icon={AudioLines}
            label="Speak"
            pressed={hearing !== undefined}
            onClick={props.onSpeak}
          />
        </span>
        <IconButton icon={CircleStop} label="Stop" onClick={isBusy ? props.onStop : undefined} />
      </div>
      <p class="remark" role="status">
        {hearing ?? 'The note is paused. Your agent gets none of this.'}
      </p>
      <Warning text={props.problem} />
      <div class="advice-row">
        <label class="remark">
          <input
            type="checkbox"
            checked={props.mayReadFiles}
            onChange={({ currentTarget }) => props.onFiles(currentTarget.checked)}
          />
          May read files
        </label>
        {exchanges.length > 0 && (
          <Button
            kind="quiet"
            onClick={() => {
              props.onEnd();
              field.current?.focus();
            }}
          >
            Forget
          </Button>
        )}
        <Button onClick={props.onPark}>Park</Button>
      </div>
    </section>
  );
}

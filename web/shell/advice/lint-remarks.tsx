import { Square, X } from 'lucide-preact';
import { Button, IconButton } from '../widgets/button.tsx';
import { Warning } from '../widgets/warning.tsx';
import type { Lint } from './linter.ts';

interface LintRemarksProps extends Lint {
  isSpeaking?: boolean;
  onDismiss(text: string): void;
  onStop(): void;
}

export function LintRemarks(props: LintRemarksProps) {
  const { remarks, reads, reader, outcome, problem, isSpeaking, onDismiss, onStop } = props;
  return (
    <section class="advice" aria-label="Lint">
      <ul class="lint-remarks" aria-label="Remarks" aria-live="polite">
        {remarks.map(({ text, by }) => (
          <li key={text}>
            <p dir="auto">
              {text} {by && <span class="remark">{by}</span>}
            </p>
            <IconButton icon={X} label="Dismiss" onClick={() => onDismiss(text)} />
          </li>
        ))}
      </ul>
      {reads.map((read, index) => (
        <p key={index} class="remark">
          {read}
        </p>
      ))}
      <div class="advice-row">
        <p class="remark" role="status">
          {reader ? `${reader} is reading the note…` : outcome}
        </p>
        {(reader || isSpeaking) && (
          <Button icon={Square} onClick={onStop}>
            Stop
          </Button>
        )}
      </div>
      <Warning text={problem} />
    </section>
  );
}

import { X } from 'lucide-preact';
import type { Notice } from '../state/notice.ts';
import { Button, IconButton } from './button.tsx';

export function Toast({ notice, onDismiss }: { notice: Notice; onDismiss?(): void }) {
  const { tone, text, detail, action } = notice;
  const act = () => {
    onDismiss?.();
    if (action && 'run' in action) {
      action.run();
    } else if (action) {
      // A link would let the browser connect on hover, before the person has chosen to.
      open(action.href, '_blank', 'noopener,noreferrer');
    }
  };
  return (
    <div class={`toast ${tone}`} role={tone === 'warning' ? 'alert' : 'status'}>
      <p>
        {text}
        {detail && <code>{detail}</code>}
      </p>
      {action && <Button onClick={act}>{action.label}</Button>}
      {onDismiss && <IconButton icon={X} label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}

import { Globe, X } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import type { OriginDecision } from '../../protocol/tab.ts';
import { Button, IconButton } from '../widgets/button.tsx';
import { type DisclosedUse, decisionsToAllow, originsOf } from './origins.ts';

/** With more origins than this, they are allowed only in the disclosure, which can list them all. */
const MOST_NAMED = 5;
/** The list must have been on show for this long, or a page could add an origin under a click. */
const READING_MS = 700;

interface OriginPromptProps {
  /** The uses that are undecided, or that redirect to another origin. */
  uses: readonly DisclosedUse[];
  onAllow(decisions: OriginDecision[]): void;
  onOpen(): void;
  onDismiss(): void;
}

/** Whether `shown` has stayed the same for long enough to be read. */
function useIsRead(shown: string): boolean {
  const [read, setRead] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setRead(shown), READING_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return read === shown;
}

/** Tells the person that the page is incomplete without its blocked origins. It takes no focus. */
export function OriginPrompt({ uses, onAllow, onOpen, onDismiss }: OriginPromptProps) {
  const decisions = decisionsToAllow(uses);
  const origins = originsOf(decisions.length > 0 ? decisions : uses);
  const more = origins.length - MOST_NAMED;
  const isRead = useIsRead(JSON.stringify(decisions));
  const hasScripts = decisions.some(({ use }) => use === 'script');
  return (
    <div class="toast origin-prompt" role="status" aria-label="Remote origins">
      <p>
        {decisions.length > 0
          ? `This page is incomplete without the ${hasScripts ? 'scripts and other ' : ''}files that it loads from`
          : 'This page is shown without what is redirected elsewhere by'}
        <code>
          {origins.slice(0, MOST_NAMED).join(', ')}
          {more > 0 && ` and ${more} more`}
        </code>
      </p>
      <div class="origin-prompt-actions">
        {decisions.length > 0 && more <= 0 && (
          <Button kind="primary" disabled={!isRead} onClick={() => onAllow(decisions)}>
            Allow these
          </Button>
        )}
        <Button icon={Globe} onClick={onOpen}>
          Choose what to allow
        </Button>
      </div>
      <IconButton icon={X} label="Not now" onClick={onDismiss} />
    </div>
  );
}

import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { OriginDecision } from '../../protocol/origins.ts';
import type { DisclosedUse } from '../state/origins.ts';
import { IconButton } from './button.tsx';
import { useModal } from './modal.ts';
import { OriginChoices } from './origin-choices.tsx';

interface DisclosureProps {
  uses: readonly DisclosedUse[];
  /** Shows it in place rather than over everything, as the gallery does. */
  inline?: boolean;
  onDecide(decisions: OriginDecision[]): void;
  onClose(): void;
  /** What leaves with the queue. */
  children?: ComponentChildren;
}

export function Disclosure({ uses, inline, onDecide, onClose, children }: DisclosureProps) {
  return (
    <dialog
      class="disclosure-dialog"
      aria-label="What leaves this machine"
      {...useModal(inline, onClose)}
    >
      <header>
        <h2>What leaves this machine</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      <section>
        <h3>Remote origins</h3>
        {uses.length === 0 ? (
          <p>This page has asked for none, and none is allowed.</p>
        ) : (
          <>
            <p>
              An origin that you allow learns your IP address and what the page asks of it. Your
              choice holds for every page in this project. Data requests stay blocked.
            </p>
            <OriginChoices uses={uses} onDecide={onDecide} />
          </>
        )}
      </section>
      {children && (
        <section>
          <h3>With the queue</h3>
          {children}
        </section>
      )}
    </dialog>
  );
}

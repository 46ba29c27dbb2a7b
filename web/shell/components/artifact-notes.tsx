import { ChevronRight, FileWarning } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { SessionView } from '../../protocol/api.ts';
import { counted } from '../wording.ts';
import { Banner } from './banner.tsx';

interface DisclosureProps {
  summary: string;
  /** Whether it starts open. */
  open?: boolean;
  children: ComponentChildren;
}

function Disclosure({ summary, open, children }: DisclosureProps) {
  return (
    <details class="disclosure" open={open}>
      <summary>
        <ChevronRight size={14} aria-hidden="true" />
        {summary}
      </summary>
      <div class="disclosure-body">{children}</div>
    </details>
  );
}

type ArtifactNotesProps = Pick<SessionView, 'problem' | 'refusedAssets' | 'blockedOrigins'>;

/** Why the stage may not look as the artifact does alone. */
export function ArtifactNotes({ problem, refusedAssets, blockedOrigins }: ArtifactNotesProps) {
  return (
    <>
      {problem && (
        <Banner tone="warning" icon={FileWarning} role="status">
          {problem}
        </Banner>
      )}
      {refusedAssets.length > 0 && (
        <Disclosure summary={`${counted(refusedAssets.length, 'file')} not served`} open>
          {refusedAssets.map(({ reference, reason, remedy }) => (
            <p key={reference}>
              <code>{reference}</code>
              <br />
              {reason} {remedy}
            </p>
          ))}
        </Disclosure>
      )}
      {blockedOrigins.length > 0 && (
        <Disclosure summary={`${counted(blockedOrigins.length, 'remote origin')} not contacted`}>
          <p>The page may look different without what it asks of these.</p>
          {blockedOrigins.map((origin) => (
            <p key={origin}>
              <code>{origin}</code>
            </p>
          ))}
        </Disclosure>
      )}
    </>
  );
}

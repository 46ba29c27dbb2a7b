import type { ComponentChildren } from 'preact';
import type { OriginDecision } from '../../protocol/tab.ts';
import { Dialog, type ModalProps } from '../widgets/dialog.tsx';
import { OriginChoices } from './origin-choices.tsx';
import type { DisclosedUse } from './origins.ts';

interface DisclosureProps extends ModalProps {
  uses: readonly DisclosedUse[];
  isApp?: boolean;
  isSite?: boolean;
  /** Where dictation's audio goes. */
  speech?: ComponentChildren;
  /** Where the linter, the oracle and the judge send what they are asked. */
  models?: ComponentChildren;
  onDecide(decisions: OriginDecision[]): void;
  /** What leaves with the queue. */
  children?: ComponentChildren;
}

function RemoteOrigins({ uses, isApp, isSite, onDecide }: DisclosureProps) {
  if (isSite) {
    return (
      <p>
        This is your own tab, and it contacts whatever it would alone. To copy the page, it asks
        again for the styles, images, fonts and scripts that it has loaded, and for their source
        maps. The service never contacts the site.
      </p>
    );
  }
  if (isApp) {
    return (
      <p>
        This is a running app. Its own remote requests are not blocked, in this tab or in the
        headless browser that looks at it after an edit. It contacts whatever it would alone.
      </p>
    );
  }
  if (uses.length === 0) {
    return <p>This page has asked for none, and none is allowed.</p>;
  }
  return (
    <>
      <p>
        An origin that you allow learns your IP address and what the page asks of it. Your choice
        holds for every page in this project. Data requests stay blocked.
      </p>
      <OriginChoices uses={uses} onDecide={onDecide} />
    </>
  );
}

export function Disclosure(props: DisclosureProps) {
  const { inline, onClose, speech, models, children } = props;
  return (
    <Dialog label="What leaves this machine" inline={inline} onClose={onClose}>
      <section>
        <h3>Remote origins</h3>
        <RemoteOrigins {...props} />
      </section>
      {speech && (
        <section>
          <h3>Dictation</h3>
          {speech}
        </section>
      )}
      {models && (
        <section>
          <h3>Models</h3>
          {models}
        </section>
      )}
      {children && (
        <section>
          <h3>With the queue</h3>
          {children}
        </section>
      )}
    </Dialog>
  );
}

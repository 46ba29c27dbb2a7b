import type { ComponentChildren } from 'preact';
import { Disclosure } from '../components/disclosure.tsx';
import { OriginPrompt } from '../components/origin-prompt.tsx';
import { session } from '../service/stored.ts';
import {
  closeDisclosure,
  decideOrigins,
  disclosedUses,
  dismissPrompt,
  isDisclosureOpen,
  openDisclosure,
  promptedUses,
} from '../state/disclosure.ts';
import { SpeechSettingsView } from './speech-disclosure.tsx';

/** `children` is what leaves with the queue. */
export function DisclosureView({ children }: { children?: ComponentChildren }) {
  if (!isDisclosureOpen.value) {
    return null;
  }
  return (
    <Disclosure
      isApp={session.value?.app !== undefined}
      uses={disclosedUses.value}
      speech={<SpeechSettingsView />}
      onDecide={decideOrigins}
      onClose={closeDisclosure}
    >
      {children}
    </Disclosure>
  );
}

export function OriginPromptView() {
  if (promptedUses.value.length === 0) {
    return null;
  }
  return (
    <OriginPrompt uses={promptedUses.value} onOpen={openDisclosure} onDismiss={dismissPrompt} />
  );
}

import type { ComponentChildren } from 'preact';
import { isInPanel } from '../core/client.ts';
import { session } from '../core/stored.ts';
import { SpeechSettingsView } from '../dictation/speech-disclosure-view.tsx';
import { ModelSettingsView } from '../models/model-disclosure-view.tsx';
import {
  closeDisclosure,
  decideOrigins,
  disclosedUses,
  dismissPrompt,
  isDisclosureOpen,
  openDisclosure,
  promptedUses,
} from './disclosure.ts';
import { Disclosure } from './disclosure-dialog.tsx';
import { OriginPrompt } from './origin-prompt.tsx';

/** `children` is what leaves with the queue. */
export function DisclosureView({ children }: { children?: ComponentChildren }) {
  if (!isDisclosureOpen.value) {
    return null;
  }
  return (
    <Disclosure
      isApp={session.value?.app !== undefined}
      isSite={isInPanel}
      uses={disclosedUses.value}
      speech={<SpeechSettingsView />}
      models={<ModelSettingsView />}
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
    <OriginPrompt
      uses={promptedUses.value}
      onAllow={decideOrigins}
      onOpen={openDisclosure}
      onDismiss={dismissPrompt}
    />
  );
}

import { useEffect } from 'preact/hooks';
import { notify } from '../core/notice.ts';
import type { Engine } from '../speech/engine.ts';
import { stopTalking } from './dictation.ts';
import { SpeechConsent, SpeechSettings } from './speech-disclosure.tsx';
import * as speech from './speech-setup.ts';

function close(): void {
  speech.askingAbout.value = undefined;
}

async function agree(engine: Engine): Promise<void> {
  if (await speech.decideOn(engine, true)) {
    close();
    notify({ tone: 'neutral', text: 'Agreed. Begin again, and speak.', isBrief: true });
  }
}

export function SpeechConsentView() {
  const engine = speech.askingAbout.value;
  return engine ? (
    <SpeechConsent
      engine={engine}
      insteadOf={speech.choice.value?.insteadOf}
      problem={speech.setupProblem.value}
      onAgree={() => agree(engine)}
      onClose={close}
    />
  ) : null;
}

export function SpeechSettingsView() {
  useEffect(() => void speech.refreshSetup(), []);
  if (!speech.setup.value) {
    return <p>{speech.setupProblem.value ?? 'Asking the service.'}</p>;
  }
  return (
    <SpeechSettings
      setup={speech.setup.value}
      choice={speech.choice.value}
      problem={speech.setupProblem.value}
      onPick={({ id }) => speech.pickEngine(id)}
      onDecide={(engine, agreed) => {
        stopTalking();
        void speech.decideOn(engine, agreed);
      }}
      onKeywords={speech.setKeywords}
    />
  );
}

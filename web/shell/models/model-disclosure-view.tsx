import { useEffect } from 'preact/hooks';
import { refreshSetup, setup as speechSetup } from '../dictation/speech-setup.ts';
import { ModelConsent, ModelSettings } from './model-disclosure.tsx';
import {
  decideOnModel,
  modelSetup,
  modelSetupProblem,
  question,
  refreshModels,
} from './model-setup.ts';

export function ModelConsentView() {
  const asked = question.value;
  return asked ? (
    <ModelConsent
      model={asked.model}
      problem={modelSetupProblem.value}
      onAgree={async () => (await decideOnModel(asked.model, true)) && asked.answer(true)}
      onClose={() => asked.answer(false)}
    />
  ) : null;
}

export function ModelSettingsView() {
  // One agreement serves an origin's dictation and its models, so each section follows the other.
  const agreements = speechSetup.value?.engines
    .map(({ destination }) => destination?.agreed)
    .join();
  useEffect(() => void refreshModels(), [agreements]);
  if (!modelSetup.value) {
    return <p>{modelSetupProblem.value ?? 'Asking the service.'}</p>;
  }
  return (
    <ModelSettings
      setup={modelSetup.value}
      problem={modelSetupProblem.value}
      onDecide={(model, agreed) => decideOnModel(model, agreed).then(refreshSetup)}
    />
  );
}

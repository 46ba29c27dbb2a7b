import type { ModelSetup, ModelView } from '../../protocol/tab.ts';
import { whereItGoes } from '../dictation/speech-wording.ts';
import { Button } from '../widgets/button.tsx';
import { Dialog, type ModalProps } from '../widgets/dialog.tsx';
import { Warning } from '../widgets/warning.tsx';
import { howToGetModel } from './model-setup.ts';

function WhatIsSent() {
  return (
    <p>
      Lint and the oracle send the note as your agent would get it, with its pictures and source
      lines, and any project file that the model asks to read: never a hidden or ignored one. A
      model that hears gets your voice too. A check that you or an agent runs with the judge sends
      its brief and pictures of the page.
    </p>
  );
}

interface ConsentProps extends ModalProps {
  model: ModelView;
  problem?: string;
  onAgree(): void;
}

export function ModelConsent({ model, problem, inline, onAgree, onClose }: ConsentProps) {
  return (
    <Dialog
      label="What leaves this machine"
      heading="Before a model is asked"
      hasCloseButton={false}
      inline={inline}
      onClose={onClose}
    >
      <section>
        <p class="speech-destination" tabIndex={-1} autofocus={!inline}>
          This asks <strong>{model.name}</strong> at {whereItGoes(model)}.
        </p>
        <WhatIsSent />
        <p>
          Nothing has been sent. You can withdraw at any time, with “Open the disclosure” in the
          More menu.
        </p>
        <Warning text={problem} />
        <div class="origin-actions">
          <Button onClick={onClose}>Not now</Button>
          <Button kind="primary" onClick={onAgree}>
            Agree
          </Button>
        </div>
      </section>
    </Dialog>
  );
}

interface SettingsProps {
  setup: ModelSetup;
  problem?: string;
  onDecide(model: ModelView, agreed: boolean): void;
}

export function ModelSettings({ setup, problem, onDecide }: SettingsProps) {
  const models = [setup.model, setup.voice].filter((model) => model !== undefined);
  if (models.length === 0) {
    return <p>{howToGetModel(setup)}</p>;
  }
  return (
    <>
      <WhatIsSent />
      <div class="origins">
        {models.map((model, index) => (
          <fieldset key={index} class="origin speech-engine" aria-label={model.name}>
            <strong>{model.name}</strong>
            <p class="remark">
              {model.destination.agreed ? 'It is asked at' : 'If you agree, it is asked at'}{' '}
              {whereItGoes(model)}.
            </p>
            <Button onClick={() => onDecide(model, !model.destination.agreed)}>
              {model.destination.agreed ? 'Withdraw' : 'Agree'}
            </Button>
          </fieldset>
        ))}
      </div>
      <Warning text={problem ?? setup.problem} />
    </>
  );
}

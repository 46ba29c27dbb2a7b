import { useState } from 'preact/hooks';
import type { Engine, SpeechSetup } from '../../protocol/tab.ts';
import type { Choice } from '../speech/engine.ts';
import { Button } from '../widgets/button.tsx';
import { Dialog, type ModalProps } from '../widgets/dialog.tsx';
import { Warning } from '../widgets/warning.tsx';
import { fallbackRemark, howToGetEngine, whereItGoes } from './speech-wording.ts';

interface ConsentProps extends ModalProps {
  engine: Engine;
  insteadOf?: Engine;
  problem?: string;
  onAgree(): void;
}

export function SpeechConsent(props: ConsentProps) {
  const { engine, insteadOf, problem, inline, onAgree, onClose } = props;

  return (
    <Dialog
      label="What leaves this machine"
      heading="Before you dictate"
      hasCloseButton={false}
      inline={inline}
      onClose={onClose}
    >
      <section>
        {/* The focus starts here, so that a Space which is still held presses no button. */}
        <p class="speech-destination" tabIndex={-1} autofocus={!inline}>
          Your voice goes to <strong>{engine.name}</strong> at {whereItGoes(engine)}.
          {engine.takesKeywords && ' So do this project’s keywords.'}
        </p>
        {insteadOf && <p>{fallbackRemark(engine, insteadOf)}</p>}
        <p>
          Nothing has been recorded. The microphone is open only while you hold Space, or Dictate or
          the oracle’s Speak is on. You can withdraw at any time, with “Open the disclosure” in the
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
  setup: SpeechSetup;
  choice?: Choice;
  problem?: string;
  onPick(engine: Engine): void;
  onDecide(engine: Engine, agreed: boolean): void;
  onKeywords(keywords: string[]): void;
}

function Keywords({ setup: { keywords }, onKeywords }: SettingsProps) {
  const [draft, setDraft] = useState(keywords.join(', '));
  const listed = [...new Set(draft.split(',').map((word) => word.trim()))].filter(Boolean);
  const isSaved = listed.join() === keywords.join();
  return (
    <div class="origin-redirect">
      <label>
        Keywords, separated by commas. They go along to the engines that take them.
        <input value={draft} onInput={(event) => setDraft(event.currentTarget.value)} />
      </label>
      <Button onClick={() => onKeywords(listed)}>{isSaved ? 'Saved' : 'Save keywords'}</Button>
    </div>
  );
}

function EngineRow({ engine, choice, onPick, onDecide }: SettingsProps & { engine: Engine }) {
  const agreed = engine.destination?.agreed;
  return (
    <fieldset class="origin speech-engine" aria-label={engine.name}>
      <label>
        <input
          type="radio"
          name="speech-engine"
          checked={engine.id === choice?.engine.id}
          onChange={() => onPick(engine)}
        />
        {engine.name}
      </label>
      <p class="remark">
        {agreed ? 'Audio goes to' : 'If you agree, audio goes to'} {whereItGoes(engine)}.
        {!engine.takesKeywords && ' It takes no keywords.'}
      </p>
      <Button onClick={() => onDecide(engine, !agreed)}>{agreed ? 'Withdraw' : 'Agree'}</Button>
    </fieldset>
  );
}

export function SpeechSettings(props: SettingsProps) {
  const { setup, choice, problem } = props;
  if (!choice) {
    return <p>No audio is recorded. {howToGetEngine(setup)}</p>;
  }
  return (
    <>
      {choice.insteadOf && <p>{fallbackRemark(choice.engine, choice.insteadOf)}</p>}
      <div class="origins">
        {setup.engines
          .filter(({ destination }) => destination)
          .map((engine) => (
            <EngineRow key={engine.id} {...props} engine={engine} />
          ))}
      </div>
      <Keywords key={setup.keywords.join()} {...props} />
      <Warning text={problem} />
    </>
  );
}

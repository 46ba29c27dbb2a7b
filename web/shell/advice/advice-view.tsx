import { computed, signal } from '@preact/signals';
import { MessageCircleQuestion, SpellCheck } from 'lucide-preact';
import { whereItGoes } from '../dictation/speech-wording.ts';
import { wordsForFailure } from '../models/model-setup.ts';
import { isSpeaking } from '../models/speaker.ts';
import { edit, text as note } from '../review/edit.ts';
import { microphone } from '../review/talk.ts';
import { IconButton } from '../widgets/button.tsx';
import { LintRemarks } from './lint-remarks.tsx';
import { closeLint, dismissRemark, lint, lintNote, outdateLint, stopLinting } from './linter.ts';
import * as oracle from './oracle.ts';
import { OraclePanel } from './oracle-panel.tsx';
import { hearQuestion, listening, stopListening } from './spoken-question.ts';
import { mayOracleReadFiles } from './tools.ts';

const draft = signal('');

async function askTyped(): Promise<void> {
  const text = draft.value.trim();
  if (text) {
    draft.value = '';
    const isPut = await oracle.askOracle({ text });
    draft.value ||= isPut ? '' : text;
  }
}

async function askSpoken(): Promise<void> {
  oracle.interrupt();
  const chosen = await oracle.oracleModel(true);
  try {
    const heard =
      chosen && (await hearQuestion(chosen.isVoice ? chosen.model.destination : undefined));
    // The oracle may have been parked meanwhile. The words then wait in its field.
    if (
      heard &&
      !(oracle.isOracleOpen.value && (await oracle.askOracle({ ...heard, isSpoken: true })))
    ) {
      draft.value = `${draft.value} ${heard.text}`.trim();
    }
  } catch (error) {
    oracle.oracleProblem.value = wordsForFailure(error);
  }
}

function hearingInWords(): string | undefined {
  const now = listening.value;
  if (now?.hasEnded) {
    return 'Transcribing…';
  }
  return (
    now &&
    `${now.isLive ? 'Listening. Press Speak again to ask.' : 'One moment.'} Audio goes to ${whereItGoes(now)}.`
  );
}

export function AdviceButtons() {
  return (
    <>
      <IconButton
        icon={SpellCheck}
        label="Lint"
        onClick={oracle.isOracleOpen.value ? undefined : lintNote}
      />
      <IconButton
        icon={MessageCircleQuestion}
        label="Oracle"
        pressed={oracle.isOracleOpen.value}
        onClick={() => {
          stopLinting();
          oracle.toggleOracle();
        }}
      />
    </>
  );
}

/** `onDone` gives the focus back to the note, since the pressed button may be gone. */
export function AdviceInCard({ onDone }: { onDone(): void }) {
  const andFocus =
    <Given extends unknown[]>(act: (...given: Given) => void) =>
    (...given: Given) => {
      act(...given);
      onDone();
    };
  if (!oracle.isOracleOpen.value) {
    return lint.value ? (
      <LintRemarks
        {...lint.value}
        isSpeaking={isSpeaking.value}
        onDismiss={andFocus(dismissRemark)}
        onStop={andFocus(stopLinting)}
      />
    ) : null;
  }
  return (
    <OraclePanel
      exchanges={oracle.exchanges.value}
      draft={draft.value}
      hearing={hearingInWords()}
      isBusy={oracle.isAnswering.value || isSpeaking.value}
      mayReadFiles={mayOracleReadFiles.value}
      problem={oracle.oracleProblem.value}
      takesFocus
      onDraft={(text) => {
        draft.value = text;
      }}
      onAsk={askTyped}
      onSpeak={listening.value?.hasEnded ? undefined : listening.value ? stopListening : askSpoken}
      onStop={oracle.interrupt}
      onFiles={(isOn) => {
        mayOracleReadFiles.value = isOn;
      }}
      onPutInNote={oracle.putInNote}
      onEnd={oracle.endConversation}
      onPark={andFocus(oracle.toggleOracle)}
    />
  );
}

/** Remarks end with their card, and the linter falls silent when the person speaks. */
export function followCardWithAdvice(): void {
  oracle.followOracle();
  note.subscribe(outdateLint);
  computed(() => edit.value?.editId).subscribe(closeLint);
  computed(() => microphone.value !== undefined).subscribe((isOpen) => isOpen && stopLinting());
}

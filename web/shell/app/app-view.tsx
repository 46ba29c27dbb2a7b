import { useLayoutEffect } from 'preact/hooks';
import { EnlargedView } from '../capture/enlarged-view.tsx';
import { entries } from '../core/outbox.ts';
import { connection, session, storeTrouble } from '../core/stored.ts';
import { isPairingOpen } from '../device/device.ts';
import { PairingView } from '../device/pairing-view.tsx';
import { SpeechConsentView } from '../dictation/speech-disclosure-view.tsx';
import { DisclosureView } from '../disclosure/disclosure-view.tsx';
import { ComparisonView } from '../evidence/evidence-view.tsx';
import { KeyListDialog } from '../keys/key-list.tsx';
import { ModelConsentView } from '../models/model-disclosure-view.tsx';
import { LeavingWithQueue } from '../rail/attention-view.tsx';
import { EndQuestion } from '../rail/end-question.tsx';
import { endSession } from '../rail/menu-actions.ts';
import { isRailShown } from '../rail/rail-delay.ts';
import { Rail } from '../rail/rail-view.tsx';
import { isEndAsked, isKeyListOpen } from '../review/panels.ts';
import {
  chooseEditor,
  dropEditorQuestion,
  editor,
  editorQuestion,
} from '../source/chosen-editor.ts';
import { EditorChoice } from '../source/source-location.tsx';
import { TraceView } from '../trace/trace-view.tsx';
import { Denied, Ended, Unreachable } from './full-page.tsx';
import { Stage } from './stage-view.tsx';

function closeKeyList(): void {
  isKeyListOpen.value = false;
}

function dropEndQuestion(): void {
  isEndAsked.value = false;
}

function unstoredNotes(): string[] {
  const notes = entries.value.map(({ command }) =>
    command.type === 'write' ? command.note : command.type === 'reply' ? command.text : '',
  );
  return notes.filter(Boolean);
}

/** Removes the preload frame of src/http/page_routes.cpp. Any sooner, its process would end too. */
function usePreloadFrameUntil(hasAnswer: boolean): void {
  useLayoutEffect(() => {
    if (hasAnswer) {
      document.getElementById('preload-frame')?.remove();
    }
  }, [hasAnswer]);
}

export function App() {
  usePreloadFrameUntil(connection.value.status !== 'connecting');
  if (connection.value.status === 'ended') {
    return <Ended path={session.value?.path} unstored={unstoredNotes()} />;
  }
  if (connection.value.status === 'denied') {
    return <Denied reason={connection.value.reason} unstored={unstoredNotes()} />;
  }
  if (!session.value) {
    const hasFailed = connection.value.status === 'away' || storeTrouble.value;
    return hasFailed ? <Unreachable trouble={storeTrouble.value} /> : null;
  }
  return (
    <div class="surface">
      <Stage />
      {isRailShown.value ? <Rail view={session.value} /> : <div class="rail" />}
      {isKeyListOpen.value && <KeyListDialog onClose={closeKeyList} />}
      {editorQuestion.value && (
        <EditorChoice chosen={editor.value} onChoose={chooseEditor} onClose={dropEditorQuestion} />
      )}
      {isEndAsked.value && <EndQuestion onEnd={endSession} onClose={dropEndQuestion} />}
      {isPairingOpen.value && <PairingView />}
      <ComparisonView />
      <SpeechConsentView />
      <ModelConsentView />
      <TraceView />
      <EnlargedView />
      <DisclosureView>
        <LeavingWithQueue />
      </DisclosureView>
    </div>
  );
}

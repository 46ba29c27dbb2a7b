import { useLayoutEffect, useRef } from 'preact/hooks';
import { AdviceButtons, AdviceInCard } from '../advice/advice-view.tsx';
import { attachFiles, refusals, removeImage } from '../capture/attach.ts';
import { isDropAwaited } from '../capture/dropping.ts';
import { imageThumbnails } from '../capture/image-thumbnails.ts';
import { pencilProblem } from '../capture/pencil.ts';
import { DrawView, StrokesView } from '../capture/pencil-view.tsx';
import { recordingRemark, startRecording } from '../capture/recording.ts';
import { ShotControls } from '../capture/shot-controls.tsx';
import { shotThumbnails } from '../capture/shot-thumbnails.ts';
import { removeShot, shoot, shotProblem } from '../capture/shots.ts';
import { isInPanel } from '../core/client.ts';
import { stored } from '../core/stored.ts';
import { DictateView, SpeechInCard } from '../dictation/dictation-view.tsx';
import { CardRequests } from '../requests/requests-view.tsx';
import * as card from '../review/edit.ts';
import { submitCard } from '../review/sending.ts';
import { isTalking } from '../review/talk.ts';
import { annotationName, type Remark } from '../review/wording.ts';
import { locationOf } from '../source/target-location.ts';
import { isBehind } from '../stage/frame.ts';
import { opensWithoutFocus } from '../stage/turn-card.ts';
import { Card } from './card.tsx';
import { useKeptCaret } from './kept-caret.ts';

function remarksOn(edit: card.Edit): Remark[] {
  const { editId } = edit;
  const { follows, supersedes } = card.cardRow.value ?? {};
  const named = (id: string) => annotationName(stored.value.get(id)?.number);
  const refused = refusals.value?.editId === editId ? refusals.value.texts : [];
  const unshot = shotProblem.value?.editId === editId && shotProblem.value.text;
  const undrawn = pencilProblem.value?.editId === editId && pencilProblem.value.text;
  const warnings = [card.cardProblem.value, undrawn, unshot, ...new Set(refused)];
  const notes = [
    recordingRemark.value?.editId === editId && recordingRemark.value.text,
    supersedes && `Amends ${named(supersedes)}. It goes at once, without the queue.`,
    follows && !supersedes && `Another pass at ${named(follows)}.`,
    isBehind.value && !isInPanel && 'The artifact has changed. It reloads when this card closes.',
  ];
  return [
    ...warnings.flatMap((text): Remark[] => (text ? [{ tone: 'warning', text }] : [])),
    ...notes.flatMap((text): Remark[] => (text ? [{ tone: 'neutral', text }] : [])),
  ];
}

/** The card's contents. Each edit gets a new instance. */
export function OpenCard({ edit }: { edit: card.Edit }) {
  const note = useRef<HTMLTextAreaElement>(null);
  const focusNote = () => note.current?.focus({ preventScroll: true });

  useKeptCaret(note, card.text.value);
  useLayoutEffect(() => {
    if (!opensWithoutFocus(edit) && !isTalking.value) {
      focusNote();
    }
    note.current?.setSelectionRange(note.current.value.length, note.current.value.length);
  }, []);

  const targets = card.cardRow.value?.targets ?? edit.subject.targets;
  const shots = shotThumbnails(card.log.value);
  return (
    <Card
      targets={targets}
      location={locationOf({ ...edit.subject, targets, evidence: card.cardRow.value?.evidence })}
      text={card.text.value}
      images={[...imageThumbnails(card.images.value, card.cardRow.value?.annotationId), ...shots]}
      remarks={remarksOn(edit)}
      isAmendment={card.cardRow.value?.supersedes !== undefined}
      canSubmit={card.canQueue.value}
      isDropTarget={isDropAwaited.value}
      noteRef={note}
      speech={<SpeechInCard edit={edit} onRetracted={focusNote} />}
      dictate={<DictateView onStopped={focusNote} />}
      draw={<DrawView edit={edit} onDone={focusNote} />}
      strokes={<StrokesView onEmptied={focusNote} />}
      requests={
        <CardRequests targets={targets}>
          <AdviceButtons />
        </CardRequests>
      }
      advice={<AdviceInCard onDone={focusNote} />}
      onInput={card.setText}
      onFiles={(files) => {
        attachFiles(files);
        focusNote();
      }}
      onRemoveImage={(id) => {
        if (shots.some((shot) => shot.id === id)) {
          removeShot(edit, id);
        } else {
          removeImage(id);
        }
        focusNote();
      }}
      shotControls={
        <ShotControls
          onShoot={(kind) => {
            void shoot(kind);
            focusNote();
          }}
          onRecord={startRecording}
        />
      }
      onSubmit={submitCard}
      onDiscard={card.discardCard}
    />
  );
}

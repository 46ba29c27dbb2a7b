import { useComputed } from '@preact/signals';
import { Eye, EyeOff } from 'lucide-preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { haveSameJson, stableComputed } from '../core/stable-signal.ts';
import { listed } from '../review/listing.ts';
import type { Row } from '../review/projection.ts';
import { openQuestion, repeatedMessages } from '../review/thread.ts';
import { previewed, previewOutcome } from './preview.ts';
import { boxToFocus, draftOn, pickOption, sendDraft, setDraft } from './replying.ts';
import { ReplyBox, Thread } from './thread.tsx';

const repeated = stableComputed(
  () => Object.fromEntries([...repeatedMessages(listed.value)].filter(([, times]) => times[0])),
  haveSameJson,
);

function RowReply({ annotationId }: { annotationId: string }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const text = useComputed(() => draftOn(annotationId)).value;
  const takesFocus = useComputed(() => boxToFocus.value === annotationId).value;
  useLayoutEffect(() => {
    if (takesFocus) {
      box.current?.focus();
      boxToFocus.value = undefined;
    }
  }, [takesFocus]);
  const leave = () => {
    box.current?.closest('li')?.querySelector('button')?.focus();
    setDraft(annotationId, text?.trim() ? text : undefined);
  };
  return text === undefined ? null : (
    <ReplyBox
      text={text}
      boxRef={box}
      onInput={(written) => setDraft(annotationId, written)}
      onSend={() => sendDraft(annotationId)}
      onLeave={leave}
    />
  );
}

export function RowThread({ row }: { row: Row }) {
  const { annotationId } = row;
  const shownElsewhere = repeated.value[annotationId] ?? [];
  const messages = row.messages.filter(
    ({ at, isAboutEnvelope }) => !(isAboutEnvelope && shownElsewhere.includes(at)),
  );
  return (
    <>
      {messages.length > 0 && (
        <Thread
          messages={messages}
          question={openQuestion(row)}
          onPick={({ label }) => pickOption(annotationId, label)}
          onConsider={(option) => {
            if (option || previewed.peek()?.row.annotationId === annotationId) {
              previewed.value = option && { row, option };
            }
          }}
        />
      )}
      <RowReply annotationId={annotationId} />
    </>
  );
}

export function PreviewLabel() {
  const label = previewed.value?.option.label;
  if (label === undefined || previewOutcome.value === 'ended') {
    return null;
  }
  return previewOutcome.value === 'shown' ? (
    <p class="stage-label" role="status">
      <Eye size={14} aria-hidden="true" />
      <span>
        A preview of <bdi>“{label}”</bdi>. No file has been edited for it.
      </span>
    </p>
  ) : (
    <p class="stage-label warning" role="status">
      <EyeOff size={14} aria-hidden="true" />
      <span>No preview: the note’s element is not on screen. Click its number to go there.</span>
    </p>
  );
}

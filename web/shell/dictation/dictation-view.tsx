import { useEffect, useState } from 'preact/hooks';
import { compiled, type Edit } from '../review/edit.ts';
import { level, microphone } from '../review/talk.ts';
import { agreedEngines, hasAudio } from '../speech/engine.ts';
import type { Span } from '../turn/pieces.ts';
import type { Segment } from '../turn/segments.ts';
import { Warning } from '../widgets/warning.tsx';
import { sayAgain, toggleTalking } from './dictation.ts';
import {
  DictateButton,
  MicrophoneStatus,
  NotePreview,
  PausedRemark,
  type PreviewPart,
  type Retry,
} from './dictation-parts.tsx';
import { coming, failures, retractSegment, retrySegment, speechProblem } from './segments.ts';
import { choice, refreshSetup, setup } from './speech-setup.ts';
import { fallbackRemark } from './speech-wording.ts';
import { isTurnPaused, pauseTurn, resumeTurn } from './turn-pause.ts';

export function DictateView({ onStopped }: { onStopped(): void }) {
  const toggle = () => toggleTalking() || onStopped();
  return <DictateButton isOn={microphone.value !== undefined} onToggle={toggle} />;
}

export function MicrophoneView({ onPause }: { onPause?(): void }) {
  return microphone.value ? (
    <MicrophoneStatus {...microphone.value} level={level.value} onPause={onPause} />
  ) : null;
}

/** Which of these segments still have their audio. Empty until that is known. */
function useKeptAudio(ids: string[]): Record<string, boolean> {
  const [kept, setKept] = useState({});
  useEffect(() => {
    if (ids.length > 0) {
      const entries = ids.map(async (id) => [id, await hasAudio(id)]);
      void Promise.all(entries).then((all) => setKept(Object.fromEntries(all)));
      void refreshSetup();
    }
  }, [ids.join()]);
  return kept;
}

function retriesOf(edit: Edit, { id, engine: first }: Segment): Retry[] {
  return (setup.value ? agreedEngines(setup.value) : []).map((engine) => ({
    label: engine.name === first ? 'Retry' : `Retry with ${engine.name}`,
    run: () => void retrySegment(edit, id, engine),
  }));
}

function stateOf(edit: Edit, segment: Segment, isKept?: boolean): Partial<PreviewPart> {
  const { id, isFinal, endedAt, engine, writtenBy } = segment;
  if (isFinal) {
    return writtenBy === engine ? {} : { remark: `${engine} failed, and ${writtenBy} wrote this.` };
  }
  if (coming.value.has(id)) {
    return endedAt || !microphone.value ? { remark: 'Transcribing…' } : {};
  }
  if (isKept === undefined) {
    return {};
  }
  const why = failures.value[id] ?? 'No transcript came for this.';
  return isKept
    ? { failure: `${why} The audio is kept.`, retries: retriesOf(edit, segment) }
    : { failure: `${why} This browser does not have the audio: say it again, or type it.` };
}

/** Splits the note into parts, each beginning with a segment that has not been retracted. */
function partsOf(spans: Span[], segments: Segment[]): { segment?: Segment; spans: Span[] }[] {
  const parts: ReturnType<typeof partsOf> = [];
  for (const span of spans) {
    const segment = segments.find(({ id, stands }) => stands && id === span.segmentId);
    if (parts.length === 0 || (segment && segment !== parts.at(-1)?.segment)) {
      parts.push({ segment, spans: [] });
    }
    parts.at(-1)?.spans.push(span);
  }
  return parts.filter((part) => part.spans.some(({ text }) => text.trim()));
}

function Preview({ edit, onRetracted }: { edit: Edit; onRetracted(): void }) {
  const { spans, segments } = compiled.value;
  const cutOff = segments.filter(
    ({ id, stands, isFinal }) => stands && !isFinal && !coming.value.has(id),
  );
  const kept = useKeptAudio(cutOff.map(({ id }) => id));
  const parts = partsOf(spans, segments).map(({ segment, spans: own }): PreviewPart => {
    if (!segment) {
      return { key: '', spans: own };
    }
    return {
      key: segment.id,
      spans: own,
      ...stateOf(edit, segment, kept[segment.id]),
      onSayAgain: microphone.value ? undefined : () => sayAgain(segment.id),
      onRetract: () => {
        retractSegment(edit, segment.id);
        onRetracted();
      },
    };
  });
  return parts.some(({ onRetract }) => onRetract) ? <NotePreview parts={parts} /> : null;
}

/** What the card shows of speech, above its note. */
export function SpeechInCard({ edit, onRetracted }: { edit: Edit; onRetracted(): void }) {
  const { engine, insteadOf } = choice.value ?? {};
  const isUsed = microphone.value || compiled.value.turn.speech;
  return (
    <>
      <MicrophoneView onPause={pauseTurn} />
      {isTurnPaused.value && <PausedRemark onResume={resumeTurn} />}
      <Preview edit={edit} onRetracted={onRetracted} />
      {isUsed && engine && insteadOf && <p class="remark">{fallbackRemark(engine, insteadOf)}</p>}
      {speechProblem.value?.editId === edit.editId && <Warning text={speechProblem.value.text} />}
    </>
  );
}

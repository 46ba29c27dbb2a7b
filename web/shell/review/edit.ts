/** The open card. Each opening is one `Edit`, and every change to its text goes to the outbox. */
import { batch, computed, effect, signal } from '@preact/signals';
import { newId } from '../../protocol/ids.ts';
import {
  type AttachedImage,
  MAX_NOTE_CHARACTERS,
  type Subject,
  type TurnEvent,
  type Write,
} from '../../protocol/tab.ts';
import { restampedSubject } from '../core/late-stamps.ts';
import { notify } from '../core/notice.ts';
import { type Basis, enqueue, remove } from '../core/outbox.ts';
import { isUnsent, lastWrittenBy } from '../core/rebase.ts';
import { haveSameJson } from '../core/stable-signal.ts';
import { session, stored } from '../core/stored.ts';
import { tabMemory } from '../core/tab-memory.ts';
import { compile } from '../turn/compile.ts';
import { withTyping } from '../turn/typing.ts';
import { noteToQueue } from './plain-note.ts';
import { type Row, subjectOf } from './projection.ts';
import { basesOf, hasContent, rows } from './rows.ts';
import { awaitedImages, awaitsShot, uploads } from './uploads.ts';
import { annotationName, FOR_REQUESTS } from './wording.ts';

export interface Edit {
  editId: string;
  annotationId: string;
  baseVersion: number;
  bases: Record<string, Basis>;
  subject: Subject;
  /** The targets or the requests have changed since the card opened, so the edit's writes carry them. */
  isRegathered?: boolean;
}

const memory = tabMemory<Edit>('card');
let sequence = 0;

export const edit = signal<Edit | undefined>(undefined);
export const text = signal('');
/** The images, once this edit has changed them. Until then its writes leave them out. */
const changedImages = signal<AttachedImage[] | undefined>(undefined);
/** The turn's log, once this edit has changed it. Until then its writes leave it out. */
const changedLog = signal<TurnEvent[] | undefined>(undefined);

export function rowOf({ editId, annotationId, bases }: Edit): Row | undefined {
  return (
    lastWrittenBy(editId, rows.value) ??
    lastWrittenBy(bases[annotationId]?.editId, rows.value) ??
    rows.value.find((row) => row.annotationId === annotationId && isUnsent(row))
  );
}

/** The Annotation that the card is on. There is none until the first keystroke. */
export const cardRow = computed(() => edit.value && rowOf(edit.value));

export const images = computed(() => changedImages.value ?? cardRow.value?.attachments ?? []);

export const log = computed(() => changedLog.value ?? cardRow.value?.turn?.log ?? []);

const targetIds = computed(() => edit.value?.subject.targets.map(({ targetId }) => targetId) ?? []);

/** The compiled turn, which the card previews and its writes carry. */
export const compiled = computed(() => compile(log.value, targetIds.value));

const isUploading = computed(
  () =>
    uploads.value.some(({ editId }) => editId === edit.value?.editId) ||
    awaitsShot(log.value) ||
    awaitedImages(cardRow.value?.annotationId).length > 0,
);

/** Whether the card holds an amendment that says just what the sent Annotation does. */
const amendsNothing = computed(() => {
  const row = cardRow.value;
  const amended = stored.value.get(row?.supersedes ?? '');
  const gist = ({ note, attachments, targets, turn, adjustments = [], relations = [] }: Row) =>
    JSON.stringify([
      note.trim() || FOR_REQUESTS,
      attachments.map((one) => one.sha256),
      targets.map((one) => one.targetId),
      turn?.log.length ?? 0,
      adjustments.map(({ property, wanted, isForAll }) => [property, wanted, isForAll]),
      relations.map(({ operator, property }) => [operator, property]),
    ]);
  // After an edit, even an amendment that was never written to has targets with new ids.
  return Boolean(
    row && amended && !isUploading.value && (!row.editId || gist(row) === gist(amended)),
  );
});

/** Why the note cannot be stored as it is. */
export const cardProblem = computed(() => {
  const length = Array.from(text.value).length;
  if (length <= MAX_NOTE_CHARACTERS) {
    return cardRow.value?.refused?.reason;
  }
  const [has, limit] = [length, MAX_NOTE_CHARACTERS].map((count) => count.toLocaleString('en'));
  return `This note has ${has} characters, and the limit is ${limit}. Shorten it to queue it.`;
});

const queuedNote = computed(() =>
  noteToQueue({
    ...edit.value?.subject,
    annotationId: cardRow.value?.annotationId,
    note: text.value,
    attachments: images.value,
    turn: compiled.value.turn,
  }),
);

export const canQueue = computed(
  () =>
    queuedNote.value !== '' &&
    Array.from(text.value).length <= MAX_NOTE_CHARACTERS &&
    !amendsNothing.value,
);

/** Logs what was typed, since the note of a turn with speech is compiled from its log. */
function logTyping(): void {
  const { note } = compiled.value;
  if (note !== undefined && note !== text.value) {
    changedLog.value = withTyping(log.value, targetIds.value, text.value, Date.now());
  }
}

function begin(opening: Omit<Edit, 'editId'>, note: string): void {
  batch(() => {
    closeCard();
    sequence = 0;
    text.value = note === FOR_REQUESTS ? '' : note;
    changedImages.value = undefined;
    changedLog.value = undefined;
    edit.value = { ...opening, editId: newId('edit') };
    logTyping();
  });
}

function write({ bases, subject, isRegathered, ...ids }: Edit, queue: boolean): void {
  sequence += 1;
  const action: Write = { type: 'write', ...ids, sequence, note: text.value, queue };
  const refused = cardRow.value?.refused;
  // This write replaces a refused one, so it must carry that one's images and turn.
  action.attachments = refused ? images.value : changedImages.value;
  if (changedLog.value || (refused && log.value.length > 0)) {
    action.turn = compiled.value.turn;
  }
  const needed = ids.baseVersion === 0 || isRegathered ? { subject } : {};
  enqueue({ ...action, ...needed }, bases, refused ? [refused.entry] : []);
}

function discard(row: Row): void {
  if (row.refused) {
    remove(row.refused.entry);
  }
  if (!row.refused || rows.value.some(({ annotationId }) => annotationId === row.annotationId)) {
    enqueue({ type: 'discard', annotationId: row.annotationId }, basesOf(row));
  }
}

function restore(row: Row): void {
  if (!row.refused || row.number) {
    enqueue({ type: 'restore', annotationId: row.annotationId }, basesOf(row));
  }
  if (row.refused) {
    enqueue(row.refused.entry.command, row.refused.entry.bases);
  }
}

export function openCardOn(subject: Subject): void {
  begin({ annotationId: newId('ann'), baseVersion: 0, bases: {}, subject }, '');
}

export function reopenCard(row: Row): void {
  if (cardRow.value?.annotationId !== row.annotationId) {
    const { annotationId, version: baseVersion } = row;
    begin({ annotationId, baseVersion, bases: basesOf(row), subject: subjectOf(row) }, row.note);
  }
}

/** Drops the requests on targets that the subject no longer has. */
function withOwnRequests(subject: Subject): Subject {
  const has = (id: string) => subject.targets.some(({ targetId }) => targetId === id);
  const adjustments = subject.adjustments?.filter(({ targetId }) => has(targetId));
  const relations = subject.relations?.filter(({ targetIds: ids }) => ids.every(has));
  return { ...subject, adjustments, relations };
}

export function setRequests(requests: Pick<Subject, 'adjustments' | 'relations'>): void {
  if (edit.value) {
    const subject = withOwnRequests({ ...edit.value.subject, ...requests });
    edit.value = { ...edit.value, subject, isRegathered: true };
    write(edit.value, false);
  }
}

export function setSubject(subject: Subject): void {
  if (edit.value && subject !== edit.value.subject) {
    edit.value = { ...edit.value, subject: withOwnRequests(subject), isRegathered: true };
    text.value = compiled.value.note ?? text.value;
    if (cardRow.value) {
      write(edit.value, false);
    }
  }
}

/** Gives the card's target the stamps that have just come for it. */
export function restampCard(targetId: string): void {
  if (edit.value?.subject.targets.some((target) => target.targetId === targetId)) {
    setSubject(restampedSubject(edit.value.subject));
  }
}

export function setText(note: string): void {
  if (edit.value && note !== text.value) {
    text.value = note;
    logTyping();
    write(edit.value, false);
  }
}

export function setImages(attachments: AttachedImage[]): void {
  if (edit.value) {
    changedImages.value = attachments;
    write(edit.value, false);
  }
}

export function setLog(events: TurnEvent[]): void {
  if (edit.value) {
    changedLog.value = events;
    text.value = compiled.value.note ?? text.value;
    write(edit.value, false);
  }
}

/** Another pass with nothing written leaves only a rejection, which may not have been meant. */
function offerToUndoRejection(annotationId: string): void {
  const name = annotationName(stored.value.get(annotationId)?.number);
  notify({
    tone: 'neutral',
    text: `Nothing was written for another pass, and ${name} stays rejected.`,
    action: { label: 'Undo the rejection', run: () => enqueue({ type: 'undo', annotationId }) },
    annotationId,
  });
}

/** Keeps what was written. An empty card, or an unchanged amendment, leaves nothing behind. */
export function closeCard(): void {
  const row = cardRow.value;
  if (row && !isUploading.value && (!hasContent(row) || amendsNothing.value)) {
    discard(row);
    if (row.follows && !row.supersedes) {
      offerToUndoRejection(row.follows);
    }
  }
  edit.value = undefined;
}

export function queueCard(): void {
  if (edit.value && canQueue.value) {
    setText(queuedNote.value);
    write(edit.value, true);
    edit.value = undefined;
  }
}

export function discardWithUndo(row: Row): void {
  discard(row);
  const action = { label: 'Undo', run: () => restore(row) };
  notify({ tone: 'neutral', text: 'The note was discarded.', action, isBrief: true });
}

export function discardCard(): void {
  const row = cardRow.value;
  // If another tab has changed the note since, the card closes without discarding it.
  if (
    !row ||
    row.note !== text.value ||
    amendsNothing.value ||
    !(hasContent(row) || isUploading.value)
  ) {
    closeCard();
    return;
  }
  discardWithUndo(row);
  edit.value = undefined;
}

/** Updates the card's targets, since the service gives another pass its current targets later. */
function takeStoredTargets(): void {
  const opened = edit.value;
  const row = cardRow.value;
  if (opened && row && opened.baseVersion > 0 && !opened.isRegathered) {
    const subject = subjectOf(row);
    if (!haveSameJson(subject, opened.subject)) {
      edit.value = { ...opened, subject };
    }
  }
}

/** Reopens the card that was open before a reload, once the first view is in. */
export function startCard(): void {
  const before = memory.read();
  effect(takeStoredTargets);
  const stop = session.subscribe((view) => {
    if (!view) {
      return;
    }
    stop();
    const row = before && rowOf(before);
    if (row) {
      reopenCard(row);
    } else if (before?.baseVersion === 0) {
      openCardOn(before.subject);
    }
    edit.subscribe(memory.write);
  });
}

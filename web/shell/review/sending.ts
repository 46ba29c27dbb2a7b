/** Sending, and asking to stop. Only input to the shell reaches these, never the page. */
import { batch, computed } from '@preact/signals';
import { newId } from '../../protocol/ids.ts';
import { MAX_ANNOTATIONS_IN_ENVELOPE } from '../../protocol/tab.ts';
import { type Job, runJob } from '../core/kept-jobs.ts';
import { dismissNotice, notify } from '../core/notice.ts';
import { enqueue, entries } from '../core/outbox.ts';
import { session } from '../core/stored.ts';
import { UNFINISHED } from '../turn/pieces.ts';
import { canQueue, cardProblem, cardRow, closeCard, edit, queueCard } from './edit.ts';
import { justClosed } from './listing.ts';
import { noteToQueue } from './plain-note.ts';
import type { Row } from './projection.ts';
import { rewrite } from './rewrite.ts';
import { basesOf, drafts, heldForSend, queue } from './rows.ts';
import { uploads, uploadsArrive } from './uploads.ts';
import { annotationName, counted, type StopRequest } from './wording.ts';

/** What Send would deliver now: the queue, and the note in the open card. */
export const outgoing = computed(() => {
  const open = cardRow.value;
  return open?.state === 'draft' && canQueue.value ? [...queue.value, open] : queue.value;
});

export const outgoingCount = computed(() => outgoing.value.length);

/** A Send that waits for the uploads that some edits had on their way when it was pressed. */
export interface SendJob extends Job {
  type: 'send';
  annotationIds: string[];
  editIds: string[];
}

function queuedAmong(annotationIds: string[]): Row[] {
  return queue.value.filter((row) => annotationIds.includes(row.annotationId));
}

function enqueueSend(going: Row[]): void {
  if (going.length === 0) {
    return;
  }
  const annotationIds = going.map((row) => row.annotationId);
  batch(() => {
    if (cardRow.value && going.includes(cardRow.value)) {
      closeCard();
    }
    enqueue({ type: 'send', annotationIds }, basesOf(...going.filter((row) => row.waiting)));
  });
}

/** Sends unless a segment lacks its transcript, since a sent segment can no longer be retried. */
function sendIfWhole(annotationIds: string[]): void {
  const going = queuedAmong(annotationIds);
  const cut = going.find(({ note, turn }) => turn && note.includes(UNFINISHED));
  if (!cut) {
    enqueueSend(going);
    return;
  }
  notify({
    tone: 'warning',
    text: `Nothing was sent: some speech in ${annotationName(cut.number)} has no transcript. Edit it, and press Retry or Retract.`,
    action: { label: 'Go without it', run: () => enqueueSend(queuedAmong(annotationIds)) },
    isAboutQueue: true,
  });
}

export function sendAfterUploads(job: SendJob): void {
  const { annotationIds, editIds } = job;
  const release = () => {
    heldForSend.value = heldForSend.value.filter((held) => held !== annotationIds);
  };
  heldForSend.value = [...heldForSend.value, annotationIds];
  const arrival = uploadsArrive(editIds);
  const sendOnArrival = async () => {
    const hasArrived = await arrival;
    if (hasArrived) {
      batch(() => {
        release();
        sendIfWhole(annotationIds);
      });
    }
    return hasArrived;
  };
  void runJob(job, sendOnArrival).finally(release);
}

/** Sends exactly these rows, after any uploads that are on their way. */
function send(going: Row[], stillInView: Iterable<string> = []): void {
  const annotationIds = going.map((row) => row.annotationId);
  const editIds = uploads.value.map(({ editId }) => editId);
  batch(() => {
    justClosed.value = new Set([...stillInView, ...going.flatMap((row) => row.supersedes ?? [])]);
    if (editIds.length === 0) {
      sendIfWhole(annotationIds);
    } else {
      sendAfterUploads({ type: 'send', id: newId('send'), annotationIds, editIds });
    }
  });
}

function sendableDrafts(): Row[] {
  return drafts.value.filter((row) => !row.refused);
}

function queueDraftsAndSend(): void {
  for (const row of sendableDrafts()) {
    rewrite(row, { queue: true, note: noteToQueue(row) });
  }
  queueAndSend();
}

function explainEmptyQueue(): void {
  const count = sendableDrafts().length;
  if (count === 0) {
    notify({ tone: 'neutral', text: 'Nothing was sent: the queue is empty.', isBrief: true });
    return;
  }
  notify({
    tone: 'warning',
    text: `Nothing was sent. Closing a card keeps a draft, and Send takes only what is queued.`,
    action: { label: `Queue and send ${counted(count, 'draft')}`, run: queueDraftsAndSend },
    isAboutQueue: true,
  });
}

function sendQueue(): void {
  const limit = MAX_ANNOTATIONS_IN_ENVELOPE;
  const { length } = queue.value;
  if (length === 0) {
    explainEmptyQueue();
  } else if (length <= limit) {
    dismissNotice((notice) => notice.isAboutQueue === true);
    send(queue.value);
  } else {
    notify({
      tone: 'warning',
      text: `Nothing was sent: ${length} Annotations are queued, and one Send takes at most ${limit}.`,
      action: { label: `Send the first ${limit}`, run: () => send(queue.value.slice(0, limit)) },
      isAboutQueue: true,
    });
  }
}

/** Sends the queue with the card's note in it, or nothing if that note cannot be queued. */
export function queueAndSend(): void {
  if (cardProblem.value && !canQueue.value) {
    notify({ tone: 'warning', text: `Nothing was sent. ${cardProblem.value}`, isAboutQueue: true });
    return;
  }

  queueCard();
  closeCard();
  sendQueue();
}

/** Handles Enter in the card. An amendment is sent at once, without the rest of the queue. */
export function submitCard(): void {
  const amendment = cardRow.value?.supersedes ? cardRow.value.annotationId : undefined;
  queueCard();
  if (amendment && !edit.value) {
    send(queuedAmong([amendment]), justClosed.value);
  }
}

/** The standing request to stop, with what is still in the outbox laid over it. */
export const stopRequest = computed((): StopRequest | undefined => {
  const types = entries.value.map(({ command }) => command.type);
  const latest = types.findLast((type) => type === 'interrupt' || type === 'withdraw-interruption');
  if (latest) {
    return latest === 'interrupt' ? 'unstored' : undefined;
  }
  const interruption = session.value?.interruption;
  return interruption && (interruption.readAt ? 'read' : 'requested');
});

export function toggleStopRequest(): void {
  enqueue({ type: stopRequest.value ? 'withdraw-interruption' : 'interrupt' });
}

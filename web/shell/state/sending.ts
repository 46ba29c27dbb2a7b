/** Sending, and asking to stop. Only the shell's own input reaches these. */
import { batch, computed } from '@preact/signals';
import { MAX_ANNOTATIONS_IN_ENVELOPE } from '../../protocol/api.ts';
import { enqueue, entries } from '../service/outbox.ts';
import { session } from '../service/stored.ts';
import { settled } from '../service/sync.ts';
import { UNFINISHED } from '../turn/pieces.ts';
import { annotationName, counted, type StopRequest } from '../wording.ts';
import { canQueue, cardProblem, cardRow, closeCard, edit, queueCard } from './card.ts';
import { pauseDrawing } from './drawing-pause.ts';
import { dismissNotice, notify } from './notice.ts';
import { noteToQueue } from './plain-note.ts';
import type { Row } from './projection.ts';
import { rewrite } from './rewrite.ts';
import { basesOf, drafts, justClosed, queue } from './rows.ts';
import { afterUploads } from './uploads.ts';

/** What Send would deliver now: the queue, and the note in the open card. */
export const outgoing = computed(() => {
  const open = cardRow.value;
  return open?.state === 'draft' && canQueue.value ? [...queue.value, open] : queue.value;
});

export const outgoingCount = computed(() => outgoing.value.length);

function send(going: Row[], stillInView: Iterable<string> = []): void {
  if (going.length === 0) {
    return;
  }
  const annotationIds = going.map((row) => row.annotationId);
  const amended = going.flatMap((row) => row.supersedes ?? []);
  batch(() => {
    if (cardRow.value && going.includes(cardRow.value)) {
      closeCard();
    }
    enqueue({ type: 'send', annotationIds }, basesOf(...going.filter((row) => row.waiting)));
    justClosed.value = new Set([...stillInView, ...amended]);
  });
}

function sendableDrafts(): Row[] {
  return drafts.value.filter((row) => noteToQueue(row) && !row.refused);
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

/** Once sent, a segment can no longer be retried. */
function sendQueueIfWhole(): void {
  const cut = queue.value.find(({ note, turn }) => turn && note.includes(UNFINISHED));
  if (!cut) {
    sendQueue();
    return;
  }
  notify({
    tone: 'warning',
    text: `Nothing was sent: some speech in ${annotationName(cut.number)} has no transcript. Edit it, and press Retry or Retract.`,
    action: { label: 'Go without it', run: sendQueue },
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
  // Drawing the rows as "Sending" would take as long as the delivery itself, and hold it up.
  const isAwaited = !edit.value && session.value?.agent.position === 'holding';
  const resumeDrawing = isAwaited ? pauseDrawing() : undefined;
  queueCard();
  closeCard();
  afterUploads(sendQueueIfWhole);
  void settled().then(resumeDrawing);
}

/** Enter in the card. An amendment goes at once, and the rest of the queue stays. */
export function submitCard(): void {
  const amendment = cardRow.value?.supersedes ? cardRow.value.annotationId : undefined;
  queueCard();
  if (amendment && !edit.value) {
    afterUploads(() => {
      const going = queue.value.filter((row) => row.annotationId === amendment);
      send(going, justClosed.value);
    });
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

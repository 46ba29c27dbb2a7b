/** Sending and deciding. Only the shell's own input reaches these. */
import { batch } from '@preact/signals';
import { MAX_ANNOTATIONS_IN_ENVELOPE } from '../../protocol/api.ts';
import { newId } from '../../protocol/ids.ts';
import { enqueue } from '../service/outbox.ts';
import { canQueue, cardRow, closeCard, edit, queueCard, reopenCard, text } from './card.ts';
import { notify } from './notice.ts';
import type { Row } from './projection.ts';
import { basesOf, justClosed, queue, rows } from './rows.ts';

export type Verdict = 'approve' | 'another-pass' | 'obsolete';

function sendFirst(count: number): void {
  const going = queue.value.slice(0, count);
  if (going.length === 0) {
    return;
  }
  if (cardRow.value && going.includes(cardRow.value)) {
    closeCard();
  }
  const annotationIds = going.map((row) => row.annotationId);
  enqueue({ type: 'send', annotationIds }, basesOf(...going.filter((row) => row.waiting)));
  justClosed.value = new Set();
}

export function sendQueue(): void {
  const limit = MAX_ANNOTATIONS_IN_ENVELOPE;
  const { length } = queue.value;
  if (length <= limit) {
    sendFirst(limit);
    return;
  }
  notify({
    tone: 'warning',
    text: `Nothing was sent: ${length} Annotations are queued, and one Send takes at most ${limit}.`,
    action: { label: `Send the first ${limit}`, run: () => sendFirst(limit) },
  });
}

/** Sends the queue with the card's note in it, or nothing if that note cannot be queued. */
export function queueAndSend(): void {
  if (canQueue.value || !edit.value || text.value.trim() === '') {
    queueCard();
    closeCard();
    sendQueue();
  }
}

export function decide({ annotationId }: Row, verdict: Verdict): void {
  batch(() => {
    justClosed.value = new Set([...justClosed.value, annotationId]);
    if (verdict !== 'another-pass') {
      enqueue({ type: verdict, annotationId });
      return;
    }
    const successorId = newId('ann');
    enqueue({ type: verdict, annotationId, successorId });
    const successor = rows.value.find((row) => row.annotationId === successorId);
    if (successor) {
      reopenCard(successor);
    }
  });
}

export function undoVerdict({ annotationId }: Row): void {
  if (cardRow.value?.follows === annotationId) {
    closeCard();
  }
  enqueue({ type: 'undo', annotationId });
}

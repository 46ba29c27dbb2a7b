/** The actions of a row. Only input to the shell reaches them, never a message from the page. */
import { batch } from '@preact/signals';
import { newId } from '../../protocol/ids.ts';
import { dismissNotice, notify } from '../core/notice.ts';
import { enqueue } from '../core/outbox.ts';
import { isUnsent } from '../core/rebase.ts';
import { cardRow, closeCard, discardCard, discardWithUndo, reopenCard } from './edit.ts';
import { justClosed, readyToApprove } from './listing.ts';
import type { Row } from './projection.ts';
import { basesOf, queue, rows } from './rows.ts';
import { chosen } from './shared-controls.ts';
import { setStageWidth, stageWidth, stageWidthFor } from './stage-width.ts';
import { counted } from './wording.ts';

export type Verdict = 'approve' | 'another-pass' | 'obsolete';

/** Shows the Annotation on the stage, at the width that it was written at. */
export function choose({ annotationId, viewport }: Row): void {
  const show = () => {
    chosen.value = { annotationId, from: 'row' };
  };
  const width = stageWidthFor(viewport.width);
  if (width === stageWidth.value) {
    show();
  } else {
    setStageWidth(width);
    // The page must have its new layout before it is scrolled.
    requestAnimationFrame(() => requestAnimationFrame(show));
  }
}

export function editRow(row: Row): void {
  choose(row);
  reopenCard(row);
}

export function discardRow(row: Row): void {
  if (row.annotationId === cardRow.value?.annotationId) {
    discardCard();
  } else {
    discardWithUndo(row);
  }
}

/** Swaps a queued Annotation with the one before or after it. */
export function move({ annotationId }: Row, step: -1 | 1): void {
  const at = queue.value.findIndex((row) => row.annotationId === annotationId);
  const first = Math.min(at, at + step);
  const pair = first < 0 ? [] : queue.value.slice(first, first + 2).reverse();
  if (pair.length === 2) {
    const annotationIds = pair.map((row) => row.annotationId);
    enqueue({ type: 'reorder', annotationIds }, basesOf(...pair.filter((row) => row.waiting)));
  }
}

function openSuccessor(type: 'another-pass' | 'amend', annotationId: string): void {
  const successorId = newId('ann');
  enqueue({ type, annotationId, successorId });
  const successor = rows.value.find((row) => row.annotationId === successorId);
  if (successor) {
    editRow(successor);
  }
}

export function decide({ annotationId }: Row, verdict: Verdict): void {
  batch(() => {
    if (cardRow.value?.supersedes === annotationId) {
      closeCard();
    }
    justClosed.value = new Set([...justClosed.value, annotationId]);
    if (verdict === 'another-pass') {
      openSuccessor(verdict, annotationId);
    } else {
      enqueue({ type: verdict, annotationId });
    }
  });
}

/** Opens an amendment: the unsent one that was begun earlier, or else a new one. */
export function amend({ annotationId }: Row): void {
  const begun = rows.value.find((row) => row.supersedes === annotationId && isUnsent(row));
  batch(() => (begun ? editRow(begun) : openSuccessor('amend', annotationId)));
}

export function undoVerdict({ annotationId }: Row): void {
  if (cardRow.value?.follows === annotationId) {
    closeCard();
  }
  dismissNotice((notice) => notice.annotationId === annotationId);
  enqueue({ type: 'undo', annotationId });
}

export function approveAllReady(): void {
  const annotationIds = readyToApprove.value.map(({ annotationId }) => annotationId);
  batch(() => {
    if (annotationIds.includes(cardRow.value?.supersedes ?? '')) {
      closeCard();
    }
    justClosed.value = new Set([...justClosed.value, ...annotationIds]);
    enqueue({ type: 'approve-all', annotationIds });
  });
  notify({
    tone: 'neutral',
    text: `Approved ${counted(annotationIds.length, 'note')}.`,
    action: { label: 'Undo', run: () => enqueue({ type: 'undo-approvals', annotationIds }) },
    isAboutQueue: true,
  });
}

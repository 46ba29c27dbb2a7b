/** The keys that walk through the sent rows and decide them. The page can press none of them. */
import { plainKey } from '../../protocol/keys.ts';
import { isUnsent } from '../core/rebase.ts';
import { choose, decide, undoVerdict } from '../review/actions.ts';
import { edit } from '../review/edit.ts';
import { compared, currentArchives } from '../review/evidence.ts';
import { reportsOn } from '../review/findings.ts';
import { listed, readyToApprove } from '../review/listing.ts';
import type { Row } from '../review/projection.ts';
import { followed, isClosed } from '../review/rows.ts';
import { chosen } from '../review/shared-controls.ts';
import { openReply } from '../thread/replying.ts';

/** Shows the row's pictures larger, preferring a target that has changed. */
function enlarge(row: Row): void {
  const reports = reportsOn(row, currentArchives.value);
  const report = reports.find(({ shape }) => shape === 'pictures') ?? reports[0];
  compared.value = report && { annotationId: row.annotationId, targetId: report.target.targetId };
}

function goTo(row: Row | undefined): void {
  if (!row) {
    return;
  }
  choose(row);
  if (compared.value) {
    enlarge(row);
  } else {
    document.getElementById(row.annotationId)?.querySelector('button')?.focus();
  }
}

/** Shows the first note that has changed, large. */
export function startWalk(): void {
  const first = listed.value.find((row) => readyToApprove.value.includes(row));
  if (first) {
    choose(first);
    enlarge(first);
  }
}

function actOn(row: Row, key: string, later: Row[]): boolean {
  const isOpen = !isClosed(row);
  if (key === 'c' && compared.value) {
    compared.value = undefined;
    requestAnimationFrame(() => goTo(row));
  } else if (key === 'c') {
    enlarge(row);
  } else if (key === 'a' && isOpen) {
    decide(row, 'approve');
    const next = later.find((other) => !isClosed(other));
    if (next) {
      goTo(next);
    } else {
      compared.value = undefined;
    }
  } else if ((key === 'n' || key === 'r') && isOpen) {
    compared.value = undefined;
    // A dialog that is closing would take the focus back.
    setTimeout(() => (key === 'n' ? decide(row, 'another-pass') : openReply(row.annotationId)));
  } else if (key === 'u' && !isOpen && row.state !== 'superseded') {
    if (!followed.value.has(row.annotationId)) {
      undoVerdict(row);
    }
  } else {
    return false;
  }
  return true;
}

function walk(event: KeyboardEvent): void {
  const key = plainKey(event);
  const from = event.target instanceof Element ? event.target : undefined;
  const dialog = from?.closest('dialog');
  if (!key || edit.value || (dialog && !dialog.matches('.comparison'))) {
    return;
  }
  const sent = listed.value.filter((row) => !isUnsent(row));
  // A verdict's key needs the focus on its row, so that stray typing decides nothing.
  const focusedId = compared.value?.annotationId ?? from?.closest('.row')?.id;
  const currentId = focusedId ?? chosen.value?.annotationId;
  const at = sent.findIndex(({ annotationId }) => annotationId === currentId);
  const row = sent[at];
  if (key === 'j' || key === 'k') {
    event.preventDefault();
    goTo(sent[Math.max(0, at + (key === 'j' ? 1 : -1))]);
  } else if (row && focusedId && actOn(row, key, sent.slice(at + 1))) {
    event.preventDefault();
  }
}

export function listenForWalkKeys(): void {
  // The larger pictures are in a dialog, which keeps its keys from bubbling.
  addEventListener('keydown', walk, true);
}

import { useComputed, useSignalEffect } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { imageThumbnails } from '../capture/image-thumbnails.ts';
import { shotThumbnails } from '../capture/shot-thumbnails.ts';
import { isUnsent } from '../core/rebase.ts';
import { stableComputed } from '../core/stable-signal.ts';
import { isStalled, stored } from '../core/stored.ts';
import { RowEvidence } from '../evidence/evidence-view.tsx';
import { RowRequests } from '../requests/requests-view.tsx';
import * as act from '../review/actions.ts';
import { cardRow } from '../review/edit.ts';
import { currentArchives } from '../review/evidence.ts';
import { isDisturbed, reportsOn } from '../review/findings.ts';
import { listed } from '../review/listing.ts';
import { pageOf } from '../review/page.ts';
import { noteToQueue } from '../review/plain-note.ts';
import type { Row } from '../review/projection.ts';
import { rewrite } from '../review/rewrite.ts';
import { followed, isClosed, queue } from '../review/rows.ts';
import { chosen, highlightedId } from '../review/shared-controls.ts';
import { framePixels } from '../review/stage-width.ts';
import { openQuestion } from '../review/thread.ts';
import { remarksOn, widthRemark } from '../review/wording.ts';
import { locationOf } from '../source/target-location.ts';
import { route } from '../stage/frame.ts';
import { openReply } from '../thread/replying.ts';
import { RowThread } from '../thread/thread-view.tsx';
import { openTrace } from '../trace/trace.ts';
import { AnnotationRow, type RowActions } from './annotation-row.tsx';
import { useHeldOrder } from './held-order.ts';
import { useKeptFocus } from './kept-focus.ts';
import type { PillState } from './state-pill.tsx';

/** This many rows fit in the rail at their full size. */
const MOST_FULL_ROWS = 2;

const isLong = stableComputed(() => listed.value.length > MOST_FULL_ROWS);
const pageOnStage = stableComputed(() => pageOf(route.value));
const editedId = stableComputed(() => cardRow.value?.annotationId);
const selectedId = stableComputed(() => editedId.value ?? chosen.value?.annotationId);

function pillOf(row: Row): PillState {
  if (row.waiting === 'send') {
    return isStalled.value ? 'waiting' : 'sending';
  }
  return openQuestion(row) ? 'question' : row.state;
}

function highlight(annotationId: string, isOn: boolean): void {
  if (isOn || highlightedId.value === annotationId) {
    highlightedId.value = isOn ? annotationId : undefined;
  }
}

interface ListedRowProps {
  row: Row;
  canMoveUp: boolean;
  canMoveDown: boolean;
  isFollowed: boolean;
}

function actionsOn(
  { row, canMoveUp, canMoveDown, isFollowed }: ListedRowProps,
  isEdited: boolean,
): RowActions {
  if (row.waiting === 'send' || row.waiting?.startsWith('undo') || row.state === 'superseded') {
    return {};
  }
  if (isClosed(row)) {
    return isFollowed ? {} : { onUndo: () => act.undoVerdict(row) };
  }
  if (!isUnsent(row)) {
    return {
      onDecide: (verdict) => act.decide(row, verdict),
      onAmend: () => act.amend(row),
      onReply: () => openReply(row.annotationId),
    };
  }
  const isReady = row.state === 'draft' && !row.refused && !row.supersedes;
  return {
    onEdit: () => act.editRow(row),
    onDiscard: () => act.discardRow(row),
    onQueue:
      isReady && !isEdited
        ? () => rewrite(row, { queue: true, note: noteToQueue(row) })
        : undefined,
    onMoveUp: canMoveUp ? () => act.move(row, -1) : undefined,
    onMoveDown: canMoveDown ? () => act.move(row, 1) : undefined,
  };
}

function evidenceOn(row: Row) {
  const reports = isClosed(row) || !row.evidence ? [] : reportsOn(row, currentArchives.value);
  const isShown = isUnsent(row) ? reports.some(isDisturbed) : reports.length > 0;
  return isShown && <RowEvidence row={row} reports={reports} />;
}

/** Signals skip a component whose props have not changed, so typing redraws one row only. */
function ListedRow(props: ListedRowProps) {
  const { row } = props;
  const { annotationId, viewport } = row;
  const isEdited = useComputed(() => editedId.value === annotationId);
  const isSelected = useComputed(() => selectedId.value === annotationId);
  const isHighlighted = useComputed(() => highlightedId.value === annotationId);
  const otherWidth = useComputed(() => widthRemark(viewport.width, framePixels.value));
  const remarks = remarksOn(row, {
    isOnAnotherPage: pageOnStage.value !== undefined && pageOf(row.route) !== pageOnStage.value,
    otherWidth: otherWidth.value,
    isStalled: isStalled.value,
    numberOf: (id) => stored.value.get(id)?.number,
  });
  const location = isClosed(row) ? undefined : locationOf(row);
  return (
    <AnnotationRow
      id={annotationId}
      row={row}
      pill={pillOf(row)}
      remarks={remarks}
      images={[...imageThumbnails(row.attachments, annotationId), ...shotThumbnails(row.turn?.log)]}
      location={location?.source.position && location}
      evidence={evidenceOn(row)}
      requests={(row.adjustments || row.relations) && <RowRequests row={row} />}
      thread={!isUnsent(row) && <RowThread row={row} />}
      compact={isLong.value && !isSelected.value}
      selected={isSelected.value}
      highlighted={isHighlighted.value}
      onTrace={row.envelopeId ? () => openTrace(row.envelopeId) : undefined}
      onChoose={() => act.choose(row)}
      onHighlight={(isOn) => highlight(annotationId, isOn)}
      {...actionsOn(props, isEdited.value)}
    />
  );
}

/** Scrolls to a row after one frame, since the row may only now be being drawn. */
function scrollToRow(annotationId: string | undefined): void {
  if (annotationId) {
    requestAnimationFrame(() => {
      document.getElementById(annotationId)?.scrollIntoView({ block: 'nearest' });
    });
  }
}

export function AnnotationList() {
  const list = useRef<HTMLOListElement>(null);
  useKeptFocus(list);
  const heldOrder = useHeldOrder();
  useSignalEffect(() => scrollToRow(editedId.value));
  useSignalEffect(() => scrollToRow(chosen.value?.annotationId));

  const queued = new Set(queue.value);
  return (
    <ol aria-label="Annotations" ref={list} {...heldOrder}>
      {listed.value.map((row) => (
        <ListedRow
          key={row.annotationId}
          row={row}
          isFollowed={followed.value.has(row.annotationId)}
          canMoveUp={queued.has(row) && row !== queue.value[0]}
          canMoveDown={queued.has(row) && row !== queue.value.at(-1)}
        />
      ))}
    </ol>
  );
}

import { computed } from '@preact/signals';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { AgentView, SessionView } from '../../protocol/api.ts';
import { AnnotationRow } from '../components/annotation-row.tsx';
import { ArtifactNotes } from '../components/artifact-notes.tsx';
import { AgentPosition, ServiceAway } from '../components/position.tsx';
import { ClosedToggle, FirstStep, RailTitle, SendButton } from '../components/rail-parts.tsx';
import type { PillState } from '../components/state-pill.tsx';
import { isUnsent } from '../service/aim.ts';
import { inMemoryOnly } from '../service/outbox.ts';
import { connection, session, stored, storeTrouble } from '../service/stored.ts';
import { revisionOnStage } from '../stage/frame.ts';
import { pageOf } from '../stage/marks.ts';
import { decide, sendQueue, undoVerdict } from '../state/actions.ts';
import { cardRow, reopenCard } from '../state/card.ts';
import type { Row } from '../state/projection.ts';
import { isClosed, justClosed, listed, queue, rows, showClosed } from '../state/rows.ts';
import { armedTool } from '../state/tool.ts';
import { remarksOn } from '../wording.ts';

const isAway = computed(() => connection.value.status === 'away');
const isStalled = computed(() => isAway.value || storeTrouble.value !== undefined);
const revision = computed(() => session.value?.revision ?? '');
/** The page that the revision covers, while it can be read. */
const hashedPage = computed(() => (session.value?.problem ? '' : pathOf(session.value?.route)));
const selectedId = computed(() => cardRow.value?.annotationId);

function pathOf(route: string | undefined): string | undefined {
  return pageOf(route)?.split('?')[0];
}

function pillOf(row: Row): PillState {
  if (row.waiting === 'send') {
    return isStalled.value ? 'waiting' : 'sending';
  }
  return row.state;
}

/** Signals skip a component whose props have not changed, so typing redraws one row only. */
function ListedRow({ row }: { row: Row }) {
  const remarks = remarksOn(row, {
    revision: revision.value,
    revisionOnStage: revisionOnStage.value ?? '',
    coversPage: pathOf(row.route) === hashedPage.value,
    isStalled: isStalled.value,
    numberOf: (id) => stored.value.get(id)?.number,
  });
  const canEdit = isUnsent(row) && row.waiting !== 'send';
  const canUndo = isClosed(row) && row.state !== 'superseded' && row.waiting !== 'undo';
  return (
    <AnnotationRow
      row={row}
      pill={pillOf(row)}
      remarks={remarks}
      selected={selectedId.value === row.annotationId}
      onEdit={canEdit ? () => reopenCard(row) : undefined}
      onDecide={isUnsent(row) || isClosed(row) ? undefined : (verdict) => decide(row, verdict)}
      onUndo={canUndo ? () => undoVerdict(row) : undefined}
    />
  );
}

function TickingPosition({ agent }: { agent: AgentView }) {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  return <AgentPosition agent={agent} now={Date.now()} />;
}

function toggleClosed(): void {
  showClosed.value = !showClosed.value;
  justClosed.value = new Set();
}

export function Rail({ view }: { view: SessionView }) {
  const list = useRef<HTMLOListElement>(null);
  const closedHere = rows.value.filter(isClosed).length;
  const closedCount = Math.max(view.closedCount, closedHere);

  useEffect(() => {
    list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: 'nearest' });
  }, [selectedId.value]);

  return (
    <aside class="rail" aria-label="Review">
      <header class="rail-head">
        <RailTitle
          name={view.displayName}
          path={view.path}
          revision={revisionOnStage.value ?? ''}
        />
        {isStalled.value ? (
          <ServiceAway
            trouble={isAway.value ? undefined : storeTrouble.value}
            inMemoryOnly={inMemoryOnly.value}
          />
        ) : (
          <TickingPosition agent={view.agent} />
        )}
        <ArtifactNotes {...view} />
      </header>
      <div class="rail-body">
        <ol aria-label="Annotations" ref={list}>
          {listed.value.map((row) => (
            <ListedRow key={row.annotationId} row={row} />
          ))}
        </ol>
        {closedCount > 0 && (
          <ClosedToggle count={closedCount} expanded={showClosed.value} onToggle={toggleClosed} />
        )}
        {showClosed.value && closedCount > closedHere && (
          <p class="remark rail-aside">Only the latest {closedHere} are shown.</p>
        )}
        {listed.value.length === 0 && <FirstStep isArmed={armedTool.value !== null} />}
      </div>
      <footer class="rail-foot">
        <SendButton count={queue.value.length} onSend={sendQueue} />
      </footer>
    </aside>
  );
}

import { computed } from '@preact/signals';
import type { AgentView, SessionView } from '../../protocol/tab.ts';
import { checkRun } from '../check/check.ts';
import { CheckView } from '../check/check-view.tsx';
import { approveAllReady } from '../review/actions.ts';
import { cardRow } from '../review/edit.ts';
import { justClosed, listed, readyToApprove, showClosed } from '../review/listing.ts';
import { drafts, isClosed, rows } from '../review/rows.ts';
import { outgoingCount, queueAndSend } from '../review/sending.ts';
import { armedTool } from '../review/tool.ts';
import { reachOf } from '../review/wording.ts';
import { AnnotationList } from './annotation-list-view.tsx';
import { copy } from './menu-actions.ts';
import { WakeSentence } from './position.tsx';
import { RailHead } from './rail-head-view.tsx';
import { ClosedToggle, DecideAll, DraftsLeft, FirstStep, SendButton } from './rail-parts.tsx';
import { useSinglePress } from './single-press.ts';
import { useNow } from './use-now.ts';
import { startWalk } from './walk.ts';

const closedHere = computed(() => rows.value.filter(isClosed).length);
const isEmpty = computed(() => listed.value.length === 0);
const draftsLeft = computed(() => drafts.value.filter((row) => row !== cardRow.value).length);

const readyCount = computed(() => readyToApprove.value.length);

function SentenceIfNeeded({ agent }: { agent: AgentView }) {
  const reach = reachOf(agent, useNow());
  return reach === 'unreachable' || reach === 'unanswered' ? (
    <WakeSentence
      sentence={agent.wakeSentence}
      onCopy={() => void copy('the sentence', Promise.resolve(agent.wakeSentence))}
    />
  ) : null;
}

function toggleClosed(): void {
  showClosed.value = !showClosed.value;
  justClosed.value = new Set();
}

export function Rail({ view }: { view: SessionView }) {
  const singlePress = useSinglePress();
  const closedCount = Math.max(view.closedCount, closedHere.value);
  return (
    <aside class="rail" aria-label="Review" {...singlePress}>
      <RailHead view={view} />
      {checkRun.value && <CheckView run={checkRun.value} />}
      <div class="rail-body">
        <AnnotationList />
        {closedCount > 0 && (
          <ClosedToggle count={closedCount} expanded={showClosed.value} onToggle={toggleClosed} />
        )}
        {showClosed.value && closedCount > closedHere.value && (
          <p class="remark rail-aside">Only the latest {closedHere.value} are shown.</p>
        )}
        {isEmpty.value && <FirstStep armed={armedTool.value} />}
      </div>
      <footer class="rail-foot">
        <SentenceIfNeeded agent={view.agent} />
        {readyCount.value > 1 && (
          <DecideAll count={readyCount.value} onApprove={approveAllReady} onWalk={startWalk} />
        )}
        {draftsLeft.value > 0 && <DraftsLeft count={draftsLeft.value} />}
        <SendButton count={outgoingCount.value} onSend={queueAndSend} />
      </footer>
    </aside>
  );
}

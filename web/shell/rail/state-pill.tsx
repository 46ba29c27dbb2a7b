import type { AnnotationState } from '../../protocol/tab.ts';

/** `sending` and `waiting`: Send was pressed, and the service has not stored the envelope. */
export type PillState = AnnotationState | 'sending' | 'waiting' | 'question';

const PILLS: Record<PillState, [label: string, tone: string, meaning: string]> = {
  draft: ['Draft', 'hollow', 'Kept, but not in the queue'],
  queued: ['Queued', 'neutral', 'Goes with the next Send'],
  sending: ['Sending', 'neutral', 'On its way to the service'],
  waiting: ['Waiting to send', 'warning', 'Goes as soon as the service is back'],
  sent: ['Sent', 'accent', 'Stored. No agent has read it yet'],
  delivered: ['Delivered', 'accent', 'Returned to the agent'],
  acknowledged: ['Acknowledged', 'accent', 'The agent has read it. That says nothing of the work'],
  question: ['Answer wanted', 'warning', 'The agent has asked you something'],
  approved: ['Approved', 'success', 'You approved the result'],
  rejected: ['Rejected', 'neutral', 'You asked for another pass'],
  obsolete: ['Obsolete', 'neutral', 'You said that it no longer applies'],
  superseded: ['Superseded', 'neutral', 'An amendment replaced it'],
};

export function StatePill({ state }: { state: PillState }) {
  const [label, tone, meaning] = PILLS[state];
  return (
    <span class={`pill ${tone}`} title={meaning}>
      {label}
    </span>
  );
}

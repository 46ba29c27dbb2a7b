import { Check, CircleDashed, TriangleAlert, X } from 'lucide-preact';
import type { JudgedRequest } from '../../protocol/tab.ts';
import { IconButton } from '../widgets/button.tsx';

export interface ListedRequest {
  words: string;
  /** Given once the Annotation has been sent. */
  status?: JudgedRequest['status'];
  /** How far off it is, or why that is not known. */
  detail?: string;
  onRemove?(): void;
}

const LOOKS = {
  met: ['Met', 'success', Check],
  unmet: ['Unmet', 'warning', TriangleAlert],
  unknown: ['Unknown', 'hollow', CircleDashed],
} as const;

function Status({ status }: { status: JudgedRequest['status'] }) {
  const [label, tone, Icon] = LOOKS[status];
  return (
    <span class={`tag ${tone}`}>
      <Icon size={12} aria-hidden="true" />
      {label}
    </span>
  );
}

/** It is no list to a screen reader, whose list of Annotations has one item for each. */
export function RequestList({ requests }: { requests: ListedRequest[] }) {
  return requests.length === 0 ? null : (
    <fieldset class="requests" aria-label="Requests">
      {requests.map(({ words, status, detail, onRemove }) => (
        <p key={words} class="request" title={[words, detail].filter(Boolean).join(': ')}>
          {status && <Status status={status} />}
          <span class="request-words">
            <bdi>{words}</bdi> {detail && <bdi class="remark">{detail}</bdi>}
          </span>
          {onRemove && <IconButton icon={X} label={`Take back: ${words}`} onClick={onRemove} />}
        </p>
      ))}
    </fieldset>
  );
}

import type { ProposedTarget } from '../../protocol/api.ts';
import { targetContext, targetTitle } from '../wording.ts';

export function TargetWords({ targets }: { targets: Pick<ProposedTarget, 'description'>[] }) {
  const [first, ...others] = targets;
  if (!first) {
    return null;
  }
  const title = targetTitle(first.description);
  const context =
    others.length > 0 ? `and ${others.length} more` : targetContext(first.description);
  return (
    <span class="target-words" title={`${first.description.noun}: ${title} ${context}`}>
      <bdi class="target-title">{title}</bdi>{' '}
      {context && <bdi class="target-context">{context}</bdi>}
    </span>
  );
}

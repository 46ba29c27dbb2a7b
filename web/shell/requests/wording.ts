import type { Adjustment, ProposedTarget, Relation } from '../../protocol/tab.ts';
import { targetWords } from '../review/wording.ts';
import { OPERATOR_NAMES } from './relations.ts';

export function titleOf(targetId: string | undefined, targets: ProposedTarget[]): string {
  const at = targets.findIndex((one) => one.targetId === targetId);
  const titles = targets.map((one) => targetWords(one).title);
  const title = titles[at] ?? '';
  return titles.filter((one) => one === title).length > 1 ? `${title} (${at + 1})` : title;
}

function adjustmentWords({ property, before, wanted, isForAll }: Adjustment): string {
  const scope = isForAll ? ', for all like it' : '';
  switch (property) {
    case 'text':
      return `Say “${wanted}”`;
    case 'presence':
      return `Hide it${scope}`;
    case 'place':
      return `Move to place ${wanted}`;
    default:
      return `${property} ${before} → ${wanted}${scope}`;
  }
}

export function requestWords(request: Adjustment | Relation, targets: ProposedTarget[]): string {
  if (!('operator' in request)) {
    return adjustmentWords(request);
  }
  const { operator, property, targetIds } = request;
  if (operator === 'equal-gap') {
    return `Equal gaps between the ${targetIds.length}`;
  }
  const name = property ? `Same ${property}` : OPERATOR_NAMES[operator];
  const link = operator.startsWith('align') ? ' with' : '';
  const as = operator.startsWith('s') ? ' as' : link;
  return `${name}${as} ${titleOf(targetIds.at(-1), targets)}`;
}

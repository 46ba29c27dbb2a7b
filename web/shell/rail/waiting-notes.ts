/** The notes that the service has not confirmed, for the person to hand over some other way. */
import { computed } from '@preact/signals';
import { withoutSecrets } from '../../protocol/secrets.ts';
import type { Row } from '../review/projection.ts';
import { rows } from '../review/rows.ts';
import { copy } from './menu-actions.ts';

export const waitingRows = computed(() =>
  rows.value.filter(({ waiting, note }) => waiting && note.trim() !== ''),
);

function textOf({ note, route, targets, messages }: Row): string {
  const replies = messages.filter(({ by, state }) => by === 'person' && !state);
  const lines = targets.map(({ description: { noun, words }, renderedGrounding }) => {
    const [selector = ''] = renderedGrounding.selectors ?? [];
    return `Target: ${noun} ${JSON.stringify(words)}, selector ${JSON.stringify(selector)}`;
  });
  return [
    `Note: ${note}`,
    ...replies.map(({ text }) => `Reply: ${text}`),
    ...lines,
    `Page: ${withoutSecrets(route, () => false)}`,
  ].join('\n');
}

export function copyWaitingNotes(): void {
  void copy('the waiting notes', Promise.resolve(waitingRows.value.map(textOf).join('\n\n')));
}

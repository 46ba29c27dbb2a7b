import { computed } from '@preact/signals';
import type { Subject } from '../../protocol/api.ts';
import type { Mark } from '../../protocol/port.ts';
import { cardRow, edit } from '../state/card.ts';
import { isClosed, listed } from '../state/rows.ts';
import { route } from './frame.ts';

/** A route without its fragment. */
export function pageOf(address: string | undefined): string | undefined {
  return address?.split('#')[0]?.replace(/\/index\.html?(?=$|\?)/, '/');
}

function markFor(subject: Subject, number: number | undefined, selected: boolean): Mark[] {
  if (pageOf(subject.route) !== pageOf(route.value)) {
    return [];
  }
  const targets = subject.targets.map(({ targetId, description, renderedGrounding }) => {
    return { targetId, description, selectors: renderedGrounding.selectors ?? [] };
  });
  return [{ number, revision: subject.revision, targets, selected }];
}

/** The marks for the page on the stage, as JSON so that typing a note does not change them. */
export const marksJson = computed(() => {
  const open = listed.value.filter((row) => !isClosed(row) && row !== cardRow.value);
  const marks = open.flatMap((row) => markFor(row, row.number, false));
  if (edit.value) {
    marks.push(...markFor(edit.value.subject, cardRow.value?.number, true));
  }
  return JSON.stringify(marks);
});

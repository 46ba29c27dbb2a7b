/** Takes the stage to an Annotation that was chosen in the rail, or whose card was opened there. */
import { effect, signal, untracked } from '@preact/signals';
import type { ToLayer } from '../../protocol/port.ts';
import { cardRow, closeCard } from '../state/card.ts';
import { pageOf } from '../state/page.ts';
import { rows } from '../state/rows.ts';
import { chosen } from '../state/stage-controls.ts';
import { loadStage, moveTo, route, shown } from './frame.ts';

/** Waits here while its page loads. */
const wanted = signal<{ annotationId: string } | undefined>(undefined);

export function goTo(annotationId: string): void {
  const row = rows.value.find((one) => one.annotationId === annotationId);
  if (!row) {
    return;
  }
  if (pageOf(row.route) !== pageOf(route.value) || shown.value.status === 'silent') {
    if (cardRow.value !== row) {
      closeCard();
    }
    moveTo({ route: row.route, scroll: { x: 0, y: 0 } });
    loadStage();
  }
  wanted.value = { annotationId };
}

export function followChoices(tell: (message: ToLayer) => void): void {
  chosen.subscribe((choice) => {
    if (choice?.from === 'row') {
      goTo(choice.annotationId);
    }
  });
  effect(() => {
    const annotationId = wanted.value?.annotationId;
    if (annotationId && shown.value.status === 'ready') {
      wanted.value = undefined;
      // After the scroll that an arriving page is told to take up.
      queueMicrotask(() => untracked(() => tell({ type: 'reveal', annotationId })));
    }
  });
}

import { computed } from '@preact/signals';
import type { ProposedTarget, Subject } from '../../protocol/api.ts';
import { type Mark, type MarkedTarget, PIERCE } from '../../protocol/port.ts';
import { edit } from '../state/card.ts';
import { pageOf } from '../state/page.ts';
import { isClosed, listed } from '../state/rows.ts';
import { selectedRow, selection } from '../state/selection.ts';
import { chosen } from '../state/stage-controls.ts';
import { route } from './frame.ts';

export { pageOf };

function areaOf({ renderedGrounding, encloses = [] }: ProposedTarget): MarkedTarget['area'] {
  const {
    x,
    y,
    width,
    height,
    scrollX = 0,
    scrollY = 0,
    viewportWidth,
  } = renderedGrounding.boundingBox;
  return {
    onPage: { x: x + scrollX, y: y + scrollY, width, height },
    viewportWidth,
    encloses: encloses
      .filter(({ selector }) => !selector.includes(PIERCE))
      .map(({ selector, description }) => ({ selector, words: description.words })),
  };
}

function markedTarget(target: ProposedTarget): MarkedTarget {
  const { targetId, kind, description, path, renderedGrounding } = target;
  const { selectors = [], textEvidence } = renderedGrounding;
  const words = kind === 'text-range' ? textEvidence : undefined;
  const area = kind === 'region' ? areaOf(target) : undefined;
  return { targetId, kind, description, path, selectors, words, area };
}

function markFor(
  subject: Subject,
  mark: Pick<Mark, 'annotationId' | 'number' | 'selected'>,
): Mark[] {
  if (pageOf(subject.route) !== pageOf(route.value)) {
    return [];
  }
  return [{ ...mark, revision: subject.revision, targets: subject.targets.map(markedTarget) }];
}

/** The marks for the page on the stage, as JSON so that typing a note does not change them. */
export const marksJson = computed(() => {
  const marks = listed.value.flatMap((row) => {
    const { annotationId, number } = row;
    const isWanted = !isClosed(row) || annotationId === chosen.value?.annotationId;
    const isMarked = isWanted && row !== selectedRow.value;
    return isMarked ? markFor(row, { annotationId, number, selected: false }) : [];
  });
  if (selection.value) {
    const { annotationId = edit.value?.annotationId ?? '', number } = selectedRow.value ?? {};
    marks.push(...markFor(selection.value, { annotationId, number, selected: true }));
  }
  return JSON.stringify(marks);
});

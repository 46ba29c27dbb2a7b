import { computed, signal } from '@preact/signals';
import { type Mark, type MarkedTarget, PIERCE } from '../../protocol/port.ts';
import type { Box, ProposedTarget, Subject } from '../../protocol/tab.ts';
import { edit } from '../review/edit.ts';
import { currentArchives } from '../review/evidence.ts';
import { isNowhere, reportsOn } from '../review/findings.ts';
import { listed } from '../review/listing.ts';
import { pageOf } from '../review/page.ts';
import type { Row } from '../review/projection.ts';
import { isClosed } from '../review/rows.ts';
import { selectedRow, selection } from '../review/selection.ts';
import { chosen } from '../review/shared-controls.ts';
import { isBehind, route } from './frame.ts';

/** Where the selected targets are in the frame, for those known to be on the page. */
export const anchor = signal<Box[]>([]);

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

export function markedTarget(target: ProposedTarget): MarkedTarget {
  const { targetId, kind, description, path, renderedGrounding } = target;
  const { selectors = [], textEvidence } = renderedGrounding;
  const words = kind === 'text-range' ? textEvidence : undefined;
  const area = kind === 'region' ? areaOf(target) : undefined;
  return { targetId, kind, description, path, selectors, words, area };
}

/**
 * Places each target where its evidence found it. A target with no evidence for the files on the
 * stage is left as it was pointed at, for the layer to recognise if it can be certain.
 */
export function placedTargets({ targets }: Subject, row: Row | undefined): MarkedTarget[] {
  const archives = isBehind.value ? [] : currentArchives.value;
  return reportsOn({ targets, evidence: row?.evidence }, archives).flatMap((report) => {
    const { target, finding } = report;
    if (isNowhere(report)) {
      return [];
    }
    if (!finding?.now || !(finding.edited || finding.chosen)) {
      return markedTarget(target);
    }
    const now = { ...markedTarget(finding.now), targetId: target.targetId };
    return { ...now, foundAs: JSON.stringify([finding.archive, now]) };
  });
}

function markFor(
  subject: Subject,
  row: Row | undefined,
  mark: Pick<Mark, 'annotationId' | 'number' | 'selected'>,
): Mark[] {
  if (pageOf(subject.route) !== pageOf(route.value)) {
    return [];
  }
  return [{ ...mark, revision: subject.revision, targets: placedTargets(subject, row) }];
}

/** The marks for the page on the stage, as JSON so that typing a note does not change them. */
export const marksJson = computed(() => {
  const marks = listed.value.flatMap((row) => {
    const { annotationId, number } = row;
    const isWanted = !isClosed(row) || annotationId === chosen.value?.annotationId;
    const isMarked = isWanted && row !== selectedRow.value;
    return isMarked ? markFor(row, row, { annotationId, number, selected: false }) : [];
  });
  if (selection.value) {
    const { annotationId = edit.value?.annotationId ?? '', number } = selectedRow.value ?? {};
    marks.push(
      ...markFor(selection.value, selectedRow.value, { annotationId, number, selected: true }),
    );
  }
  return JSON.stringify(marks);
});

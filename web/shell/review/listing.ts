/** Which rows the rail lists, and in what order. */
import { computed, signal } from '@preact/signals';
import { isUnsent } from '../core/rebase.ts';
import { currentArchives, judgedRequests } from './evidence.ts';
import { hasPlainChange, reportsOn } from './findings.ts';
import type { Row } from './projection.ts';
import { hasContent, isClosed, rows } from './rows.ts';
import { openQuestion } from './thread.ts';

/** What a sent Annotation waits for, the most pressing first. */
const NEEDS = ['answer', 'look', 'verdict', 'agent'] as const;
type Need = (typeof NEEDS)[number];

/** The need is not known while a target is being looked for. */
function needOf(row: Row): Need | undefined {
  if (openQuestion(row)) {
    return 'answer';
  }
  const reports = reportsOn(row, currentArchives.value);
  if (isClosed(row) || reports.some(({ finding }) => !finding)) {
    return undefined;
  }
  if (row.messages.some(({ by, state }) => by === 'person' && state !== 'acknowledged')) {
    return 'agent';
  }
  const requests = judgedRequests.value[row.annotationId];
  const hasRequests = Boolean(row.adjustments?.length || row.relations?.length);
  // A relation's reference is not meant to change.
  const isDone = hasRequests
    ? requests?.every(({ status }) => status === 'met') && reports.some(hasPlainChange)
    : reports.every(hasPlainChange);
  if (isDone) {
    return 'verdict';
  }
  const isUntouched = reports.every(({ shape }) => shape === 'unedited' || shape === 'unchanged');
  return isUntouched ? 'agent' : 'look';
}

const needs = computed(
  () => new Map(rows.value.filter((row) => !isUnsent(row)).map((row) => [row, needOf(row)])),
);

export const questionCount = computed(
  () => [...needs.value.values()].filter((need) => need === 'answer').length,
);

/** The open Annotations with a measured change and no warning, and with any requests met. */
export const readyToApprove = computed(() =>
  [...needs.value].flatMap(([row, need]) => (need === 'verdict' ? row : [])),
);

export const showClosed = signal(false);
/** The Annotations closed in this tab since the last Send. They stay listed, for Undo. */
export const justClosed = signal<ReadonlySet<string>>(new Set());
/** Set while the person is at work in the list, so that no row moves under them. */
export const isOrderHeld = signal(false);

/** A row keeps its place while its need is not known, so a verdict moves no row. */
const places = new Map<string, number>();

function placeOf({ annotationId }: Row): number {
  return places.get(annotationId) ?? NEEDS.indexOf('agent');
}

/** The rail's order: sent, by what each needs; then unsent; then closed. */
export const listed = computed(() => {
  for (const [{ annotationId }, need] of isOrderHeld.value ? [] : needs.value) {
    if (need) {
      places.set(annotationId, NEEDS.indexOf(need));
    }
  }
  const isPutAway = (row: Row) => isClosed(row) && !justClosed.value.has(row.annotationId);
  return [
    ...rows.value
      .filter((row) => !isUnsent(row) && !isPutAway(row))
      .sort((one, other) => placeOf(one) - placeOf(other)),
    ...rows.value.filter((row) => isUnsent(row) && hasContent(row)),
    ...(showClosed.value ? rows.value.filter(isPutAway) : []),
  ];
});

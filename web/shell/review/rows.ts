import { computed, signal } from '@preact/signals';
import type { AnnotationState } from '../../protocol/tab.ts';
import { type Basis, entries } from '../core/outbox.ts';
import { isUnsent } from '../core/rebase.ts';
import { stored } from '../core/stored.ts';
import { noteToQueue } from './plain-note.ts';
import { project, type Row } from './projection.ts';

const CLOSED: AnnotationState[] = ['approved', 'rejected', 'obsolete', 'superseded'];

export function isClosed({ state }: Pick<Row, 'state'>): boolean {
  return CLOSED.includes(state);
}

/** The basis of each row, for a command that names them. */
export function basesOf(...some: Row[]): Record<string, Basis> {
  const basis = ({ refused, editId, note }: Row) => refused?.covers ?? { editId, note };
  return Object.fromEntries(some.map((row) => [row.annotationId, basis(row)]));
}

/** The Annotations of each Send that waits for an upload. */
export const heldForSend = signal<readonly string[][]>([]);

const projected = computed(() => project(stored.value.values(), entries.value));

export const rows = computed(() => {
  const held = new Set(heldForSend.value.flat());
  return projected.value.map(
    (row): Row =>
      row.state === 'queued' && held.has(row.annotationId) ? { ...row, waiting: 'send' } : row,
  );
});

/** What the next Send delivers. */
export const queue = computed(() =>
  rows.value.filter((row) => row.state === 'queued' && row.waiting !== 'send'),
);

export function hasContent(row: Row): boolean {
  return noteToQueue(row) !== '';
}

export const drafts = computed(() =>
  rows.value.filter((row) => row.state === 'draft' && hasContent(row)),
);

/** The rejected Annotations whose next pass has been sent. Their rejection cannot be undone. */
export const followed = computed(() => {
  const sent = rows.value.filter((row) => !isUnsent(row) || row.waiting === 'send');
  return new Set(sent.flatMap(({ follows }) => follows ?? []));
});

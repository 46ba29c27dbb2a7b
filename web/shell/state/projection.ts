/** What the person sees: the stored Annotations with the outbox laid over them. */
import type {
  AnnotationView,
  Command,
  ProposedTarget,
  Subject,
  TargetView,
  Write,
} from '../../protocol/api.ts';
import { aim, isUnsent, lastWrittenBy } from '../service/aim.ts';
import type { Basis, Entry } from '../service/outbox.ts';

/** `provenanceConfidence` is absent until the service has checked the stamp. */
export type RowTarget = ProposedTarget & Partial<TargetView>;

export interface Row extends Omit<AnnotationView, 'number' | 'targets'> {
  /** Absent until the service has stored the Annotation. */
  number?: number;
  targets: RowTarget[];
  /** The latest command for it that the service has not confirmed. */
  waiting?: Command['type'];
  /** The write whose text is shown, if the service refused it, and the text that it covers. */
  refused?: { entry: Entry; reason: string; covers: Basis };
}

type Rows = Map<string, Row>;

const VERDICTS = { approve: 'approved', obsolete: 'obsolete', 'another-pass': 'rejected' } as const;

export function subjectOf({ targets, route, viewport, revision }: Row): Subject {
  const proposed = targets.map(({ targetId, kind, description, renderedGrounding, stamp }) => {
    return { targetId, kind, description, renderedGrounding, stamp };
  });
  return { targets: proposed, route, viewport, revision };
}

function newDraft(annotationId: string, subject: Subject, version: number): Row {
  const empty = { note: '', editId: '', messages: [], updatedAt: 0, discarded: false };
  return {
    ...subject,
    ...empty,
    annotationId,
    state: 'draft',
    version,
    rank: Infinity,
    attachments: [],
  };
}

/** Follows the rule that `Write` describes. */
function landingOf(write: Write, rows: Rows): Row | undefined {
  const named = rows.get(write.annotationId);
  const written = lastWrittenBy(write.editId, rows.values());
  if (written || (named && isUnsent(named) && named.version === write.baseVersion)) {
    return written ?? named;
  }
  if (!named) {
    return write.subject && newDraft(write.annotationId, write.subject, 0);
  }
  const standIn = write.editId.replace(/^[a-z]+/, 'ann');
  return { ...newDraft(standIn, subjectOf(named), 0), conflictsWith: named.annotationId };
}

function projectWrite(write: Write, entry: Entry, rows: Rows): void {
  const row = landingOf(write, rows);
  if (!row) {
    return;
  }
  const written = { ...row, note: write.note, editId: write.editId, discarded: false };
  if (entry.refusal === undefined) {
    const queued = write.note.trim() !== '' && (write.queue || row.state === 'queued');
    rows.set(row.annotationId, {
      ...written,
      state: queued ? 'queued' : 'draft',
      waiting: 'write',
    });
  } else {
    const covers = { editId: row.editId, note: row.note };
    const refused = { entry, reason: entry.refusal, covers };
    rows.set(row.annotationId, { ...written, state: 'draft', refused });
  }
}

function projectEntry(entry: Entry, rows: Rows): void {
  const command = aim(entry, rows);
  const change = (id: string, changes: Partial<Row> = {}) => {
    const row = rows.get(id);
    if (row) {
      rows.set(id, { ...row, ...changes, waiting: command.type });
    }
  };

  switch (command.type) {
    case 'write':
      projectWrite(command, entry, rows);
      break;
    case 'discard':
    case 'restore':
      change(command.annotationId, { discarded: command.type === 'discard' });
      break;
    case 'send':
      // Only the service can say that something is sent.
      for (const id of command.annotationIds.filter((id) => rows.get(id)?.state === 'queued')) {
        change(id);
      }
      break;
    case 'undo':
      change(command.annotationId);
      break;
    case 'approve':
    case 'obsolete':
    case 'another-pass':
      change(command.annotationId, { state: VERDICTS[command.type] });
  }

  const rejected = command.type === 'another-pass' && rows.get(command.annotationId);
  if (rejected && !rows.has(command.successorId)) {
    const successor = newDraft(command.successorId, subjectOf(rejected), 1);
    rows.set(command.successorId, { ...successor, follows: rejected.annotationId });
  }
}

/** In order of number, with those that have none yet at the end. */
export function project(stored: Iterable<AnnotationView>, entries: readonly Entry[]): Row[] {
  const numbered = [...stored].sort((one, other) => one.number - other.number);
  const rows: Rows = new Map(numbered.map((annotation) => [annotation.annotationId, annotation]));
  for (const entry of entries) {
    projectEntry(entry, rows);
  }
  return [...rows.values()].filter((row) => !row.discarded);
}

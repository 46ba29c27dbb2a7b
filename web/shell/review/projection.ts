/** What the person sees: the stored Annotations with the outbox laid over them. */
import type {
  AnnotationView,
  AttachedImage,
  ChooseTarget,
  Command,
  ProposedTarget,
  Subject,
  TargetView,
  Write,
} from '../../protocol/tab.ts';
import type { Basis, Entry } from '../core/outbox.ts';
import { isUnsent, lastWrittenBy, rebase } from '../core/rebase.ts';

/** `provenanceConfidence` is absent until the service has checked the stamp. */
export type RowTarget = ProposedTarget & Partial<TargetView>;

export interface Row extends Omit<AnnotationView, 'number' | 'targets' | 'attachments'> {
  /** Absent until the service has stored the Annotation. */
  number?: number;
  targets: RowTarget[];
  attachments: AttachedImage[];
  /** The latest command for it that the service has not confirmed. */
  waiting?: Command['type'];
  /** Set if the service refused the write whose text is shown. `covers` is the text before it. */
  refused?: { entry: Entry; reason: string; covers: Basis };
}

type Rows = Map<string, Row>;

const VERDICTS = { approve: 'approved', obsolete: 'obsolete', 'another-pass': 'rejected' } as const;

export function subjectOf(row: Row): Subject {
  const { targets, adjustments, relations, route, viewport, revision } = row;
  const proposed = targets.map(
    ({ provenanceConfidence: _, sourceProvenance: __, ...target }) => target,
  );
  return { targets: proposed, adjustments, relations, route, viewport, revision };
}

/** The service ranks a new Annotation after all others. */
function nextRank(rows: Rows): number {
  return [...rows.values()].reduce((highest, row) => Math.max(highest, row.rank), 0) + 1;
}

function newDraft(annotationId: string, subject: Subject, version: number, rows: Rows): Row {
  const empty = { note: '', editId: '', messages: [], updatedAt: 0, discarded: false };
  return {
    ...subject,
    ...empty,
    annotationId,
    state: 'draft',
    version,
    rank: nextRank(rows),
    attachments: [],
  };
}

/** The row that a write goes to, by the rule that the protocol's `Write` describes. */
function landingOf(write: Write, rows: Rows): Row | undefined {
  const named = rows.get(write.annotationId);
  const written = lastWrittenBy(write.editId, rows.values());
  if (written || (named && isUnsent(named) && named.version === write.baseVersion)) {
    return written ?? named;
  }
  if (!named) {
    return write.subject && newDraft(write.annotationId, write.subject, 0, rows);
  }
  const standIn = write.editId.replace(/^[a-z]+/, 'ann');
  return { ...newDraft(standIn, subjectOf(named), 0, rows), conflictsWith: named.annotationId };
}

function projectWrite(write: Write, entry: Entry, rows: Rows): void {
  const row = landingOf(write, rows);
  if (!row) {
    return;
  }
  const written = { ...row, note: write.note, editId: write.editId, discarded: false };
  written.attachments = write.attachments ?? row.attachments;
  written.adjustments = (write.subject ?? row).adjustments;
  written.relations = (write.subject ?? row).relations;
  written.turn = write.turn ?? row.turn;
  // A target that stays keeps the provenance that the service has checked.
  const checked = (target: RowTarget) =>
    row.targets.find((old) => old.targetId === target.targetId);
  written.targets =
    write.subject?.targets.map((target) => checked(target) ?? target) ?? row.targets;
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

function projectReorder(annotationIds: string[], rows: Rows): void {
  const moved = annotationIds.flatMap((id) => rows.get(id) ?? []).filter(isUnsent);
  const ranks = moved.map((row) => row.rank).sort((one, other) => one - other);
  moved.forEach((row, index) => {
    rows.set(row.annotationId, { ...row, rank: ranks[index] ?? row.rank });
  });
}

function projectSuccessor(command: Extract<Command, { successorId: string }>, rows: Rows): void {
  const earlier = rows.get(command.annotationId);
  if (!earlier || rows.has(command.successorId)) {
    return;
  }
  const { annotationId, note, attachments, turn } = earlier;
  const link =
    command.type === 'amend'
      ? { supersedes: annotationId, note, attachments, turn }
      : { follows: annotationId };
  const successor = newDraft(command.successorId, subjectOf(earlier), 1, rows);
  rows.set(command.successorId, { ...successor, ...link });
}

/** Marks the finding that a choice answers as outdated, until the service gives the next. */
function withOutdatedFinding(
  { annotationId, targetId }: ChooseTarget,
  rows: Rows,
): Row['evidence'] {
  return rows
    .get(annotationId)
    ?.evidence?.map((one) =>
      one.targetId === targetId && one.finding
        ? { ...one, finding: { ...one.finding, archive: '' } }
        : one,
    );
}

function projectEntry(entry: Entry, rows: Rows): void {
  const command = rebase(entry, rows);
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
      // The rows stay queued and are only marked as waiting, until the service confirms the Send.
      for (const id of command.annotationIds.filter((id) => rows.get(id)?.state === 'queued')) {
        change(id);
      }
      break;
    case 'reorder':
      projectReorder(command.annotationIds, rows);
      break;
    case 'choose-target':
      change(command.annotationId, { evidence: withOutdatedFinding(command, rows) });
      break;
    case 'undo':
      change(command.annotationId);
      break;
    case 'approve-all':
      for (const id of command.annotationIds) {
        change(id, { state: 'approved' });
      }
      break;
    case 'undo-approvals':
      for (const id of command.annotationIds) {
        change(id);
      }
      break;
    case 'reply': {
      const { annotationId, text, option } = command;
      const reply = { by: 'person', agent: '', text, option, at: entry.order } as const;
      change(annotationId, { messages: [...(rows.get(annotationId)?.messages ?? []), reply] });
      break;
    }
    case 'approve':
    case 'obsolete':
    case 'another-pass':
      change(command.annotationId, { state: VERDICTS[command.type] });
  }

  if ('successorId' in command) {
    projectSuccessor(command, rows);
  }
}

/** The rows that the person sees, in order of rank. */
export function project(stored: Iterable<AnnotationView>, entries: readonly Entry[]): Row[] {
  const numbered = [...stored].sort((one, other) => one.number - other.number);
  const rows: Rows = new Map(numbered.map((annotation) => [annotation.annotationId, annotation]));
  for (const entry of entries) {
    projectEntry(entry, rows);
  }
  return [...rows.values()]
    .filter((row) => !row.discarded)
    .sort((one, other) => one.rank - other.rank);
}

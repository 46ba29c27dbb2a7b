import { useComputed } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import type { ResolutionView } from '../../protocol/tab.ts';
import { session } from '../core/stored.ts';
import { RowRequests } from '../requests/requests-view.tsx';
import { compared, currentArchives, spotlit } from '../review/evidence.ts';
import { reportsOn, reportsOnRegression, type TargetReport } from '../review/findings.ts';
import type { Row } from '../review/projection.ts';
import { isClosed, rows } from '../review/rows.ts';
import { hasAgentAnswered } from '../review/thread.ts';
import { Comparison } from './comparison.tsx';
import { Evidence } from './evidence.tsx';
import { pictureOf } from './pictures.ts';
import { pickCandidate, pointAgain, repointing, stopRepointing } from './repointing.ts';

/** A stand-in finding while no search can run, as when a file is unreadable or the disk full. */
function pendingFinding(reason: string): ResolutionView {
  const empty = { awaitsState: false, chosen: false, candidates: [], changes: [] };
  return { archive: '', edited: false, reason, ...empty };
}

/** Whether the row is in the rail's view, or within half its height of it. */
function useIsNear(annotationId: string, matters: boolean): boolean {
  const [isNear, setIsNear] = useState(false);
  useEffect(() => {
    const row = document.getElementById(annotationId);
    if (!row || !matters) {
      return undefined;
    }
    const observer = new IntersectionObserver(
      (entries) => setIsNear(entries.at(-1)?.isIntersecting ?? false),
      { root: row.closest('.rail-body'), rootMargin: '50% 0px' },
    );
    observer.observe(row);
    return () => observer.disconnect();
  }, [annotationId, matters]);
  return isNear;
}

export function RowEvidence({ row, reports }: { row: Row; reports: TargetReport[] }) {
  const { annotationId, route } = row;
  const isNear = useIsNear(
    annotationId,
    reports.some(({ shape }) => shape !== 'unedited'),
  );
  const repointedId = useComputed(() =>
    repointing.value?.annotationId === annotationId ? repointing.value.targetId : undefined,
  ).value;
  const problem = useComputed(() => {
    const { problem: own, app, evidence } = session.value ?? {};
    return own && !app ? 'The page cannot be read.' : (own ?? evidence?.problem);
  }).value;
  return (
    <Evidence
      reports={reports.map((one) =>
        problem && !one.finding ? { ...one, finding: pendingFinding(problem) } : one,
      )}
      isAnswered={hasAgentAnswered(row)}
      repointedId={repointedId}
      pictureOf={isNear ? pictureOf : () => undefined}
      onEnlarge={({ targetId }) => {
        compared.value = { annotationId, targetId };
      }}
      onPick={({ targetId }, { target }) => pickCandidate({ annotationId, targetId }, target)}
      onConsider={(candidate) => {
        spotlit.value = candidate && { route, candidate: candidate.target };
      }}
      onPointAgain={(target) =>
        target.targetId === repointedId ? stopRepointing() : pointAgain(row, target)
      }
    />
  );
}

function closeComparison(): void {
  compared.value = undefined;
}

export function ComparisonView() {
  const which = compared.value;
  const row = which && rows.value.find(({ annotationId }) => annotationId === which.annotationId);
  const reports = [
    ...(which ? (session.value?.evidence?.regressions ?? []).flatMap(reportsOnRegression) : []),
    ...(row ? reportsOn(row, currentArchives.value) : []),
  ];
  const report = reports.find(({ target }) => target.targetId === which?.targetId);
  return report ? (
    <Comparison
      report={report}
      note={row?.envelopeId && !isClosed(row) ? row.note : undefined}
      requests={row && <RowRequests row={row} />}
      pictureOf={pictureOf}
      onClose={closeComparison}
    />
  ) : null;
}

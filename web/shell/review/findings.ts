/** Reads an Annotation's evidence, and decides which of its findings are for the current files. */
import type { Regression, ResolutionView } from '../../protocol/tab.ts';
import type { Row, RowTarget } from './projection.ts';

/** The evidence to show for one target. */
export interface TargetReport {
  target: RowTarget;
  /** Absent while the target is being looked for. */
  finding?: ResolutionView;
  /** Taken from the latest finding even if that is outdated, so that the row does not jump. */
  shape: 'unedited' | 'unchanged' | 'pictures' | 'unsettled';
  before?: string;
  noPicture?: string;
  /** Says what the pictures fail to show. */
  caption?: string;
}

function shapeOf(finding: ResolutionView | undefined): TargetReport['shape'] {
  if (!finding?.edited) {
    return 'unedited';
  }
  if (!finding.resolution || finding.resolution === 'ambiguous') {
    return 'unsettled';
  }
  return finding.changed === false && !finding.reason ? 'unchanged' : 'pictures';
}

export function reportsOn(
  { targets, evidence = [] }: Pick<Row, 'targets' | 'evidence'>,
  currentArchives: readonly string[],
): TargetReport[] {
  return targets.map((target) => {
    const own = evidence.find(({ targetId }) => targetId === target.targetId);
    const { finding: latest, noPicture } = own ?? {};
    const finding = latest && currentArchives.includes(latest.archive) ? latest : undefined;
    const before = finding?.before ?? own?.before;
    const caption = [...new Set([own?.caption ?? [], finding?.caption ?? []].flat())].join(' ');
    return { target, finding, shape: shapeOf(latest), before, noPicture, caption };
  });
}

export function reportsOnRegression({ targets }: Regression): TargetReport[] {
  const archives = targets.flatMap(({ finding }) => finding?.archive ?? []);
  return reportsOn({ targets: targets.map(({ target }) => target), evidence: targets }, archives);
}

/** Whether the target has no single place on the page: it is Ambiguous or Deleted. */
export function isNowhere({ finding }: TargetReport): boolean {
  return finding?.resolution === 'ambiguous' || finding?.resolution === 'deleted';
}

/** Whether an edit has affected the target. An unsent Annotation shows evidence only then. */
export function isDisturbed({ shape }: TargetReport): boolean {
  return shape === 'pictures' || shape === 'unsettled';
}

/** Whether the target has a measured change, and nothing that warns of it. */
export function hasPlainChange({ finding }: TargetReport): boolean {
  return (
    finding?.changed === true && finding.resolution !== 'ambiguous' && !finding.breakages?.length
  );
}

import { haveSameJson, stableComputed } from '../core/stable-signal.ts';
import { session } from '../core/stored.ts';
import { currentArchives } from '../review/evidence.ts';
import { reportsOn } from '../review/findings.ts';
import { pageOf } from '../review/page.ts';
import type { Row } from '../review/projection.ts';
import { askForEditor, editor } from './chosen-editor.ts';
import { locatedTarget } from './located-targets.ts';
import { formerSourceLine, sourceLine } from './source-line.ts';
import type { SourceLocationProps } from './source-location.tsx';

const artifact = stableComputed(() => {
  const { project = '', route, sourceFile, revision, app } = session.value ?? {};
  return { project, route, revision, pageFile: app ? undefined : sourceFile };
}, haveSameJson);

/** The first target's line in the files as they are now, or else the line that it had. */
export function locationOf(
  subject: Pick<Row, 'targets' | 'evidence' | 'route' | 'revision'>,
): SourceLocationProps | undefined {
  const [report] = reportsOn(subject, currentArchives.value);
  // A part of an image has no source but its pixels.
  const isSpot = report?.target.description.spot && report.target.stamp?.relation === 'none';
  if (!report || (isSpot && artifact.value.pageFile)) {
    return undefined;
  }
  const { project, route, revision, pageFile } = artifact.value;
  const isOwnPage = pageOf(subject.route) === pageOf(route);
  const now = report.finding?.now;
  const where = { project, pageFile: isOwnPage ? pageFile : undefined };
  const located = locatedTarget.value;
  const isAwaited =
    !report.target.provenanceConfidence && located?.targetId === report.target.targetId;
  const line = sourceLine(now ?? (isAwaited ? located : report.target), where);
  const isFormer = report.shape !== 'unedited' || subject.revision !== revision;
  const source = isFormer && !now ? formerSourceLine(line) : line;
  return { source, editor: editor.value, onNoEditor: askForEditor };
}

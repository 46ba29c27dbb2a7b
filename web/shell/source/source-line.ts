/** What the surface says of a target's place in the source. */

import { isUnplaced } from '../../protocol/late-stamps.ts';
import type { CheckFinding } from '../../protocol/stage-check.ts';
import type { SourcePlace, Stamp, UsedAt } from '../../protocol/tab.ts';
import type { RowTarget } from '../review/projection.ts';
import type { FilePosition } from './editors.ts';

export interface SourceLine {
  text: string;
  explanation: string;
  /** The position that an editor can open. */
  position?: FilePosition;
  /** In an app: the component that the target is written in, then the components above it. */
  components?: string[];
  /** Other places where an edit may belong, each with the words that introduce it. */
  others?: { label: string; line: SourceLine }[];
}

export interface Whereabouts {
  /** The absolute path of the folder that source locations are relative to. */
  project: string;
  /** The file of the saved page that the target is on, if that is known. */
  pageFile?: string;
}

const NO_SOURCE_LINE = {
  text: 'no source line',
  explanation: 'No tag in the source is known for this.',
};

const DOUBTS = {
  changed: 'the file may have changed since the pointing. It was at',
  searched: 'the tag most like it is at',
  'searched-around': 'the tag most like one around it is at',
  'file-only': 'only the file is known,',
};

function baseName(file: string): string | undefined {
  return file.split('/').at(-1);
}

function positionIn(project: string, file: string, line: number, column: number): FilePosition {
  return { project, path: `${project.replace(/\/$/, '')}/${file}`, line, column };
}

function componentsOf(component: string | undefined, chain: string[] = []): string[] {
  return component ? [component, ...chain] : chain;
}

function lineAt(
  { file, line, column }: SourcePlace,
  project: string,
  isExact: boolean,
): SourceLine {
  const [short, whole] = [`${baseName(file)}:${line}`, `${file}:${line}`];
  const position = positionIn(project, file, line, column);
  return isExact
    ? { position, text: short, explanation: whole }
    : { position, text: `near ${short}`, explanation: `Inferred: at or near ${whole}.` };
}

/** Leads with the use that is particular to the target, if one is, and names the other place. */
function withUses(own: SourceLine, usedAt: UsedAt[], project: string): SourceLine {
  const [nearest] = usedAt;
  if (!nearest) {
    return own;
  }
  const lineOf = (use: UsedAt) => lineAt(use, project, use.confidence === 'exact');
  const { component, useCount = 1 } = nearest;
  const name = useCount > 1 ? `${component}, shared by about ${useCount} uses` : component;
  const particular = usedAt.find(({ isParticular }) => isParticular);
  if (particular) {
    return { ...lineOf(particular), others: [{ label: `In ${name}`, line: own }] };
  }
  const others = useCount > 1 ? [{ label: `${name}, used at`, line: lineOf(nearest) }] : [];
  return { ...own, others };
}

function checkedLine(target: RowTarget, where: Whereabouts): SourceLine {
  const { usedAt = [], wordsAt = [], ties = [], areWordsParticular } = target.sourceContext ?? {};
  const line = withUses(ownLine(target, where), usedAt, where.project);
  const named = (label: string) => (place: SourcePlace) => ({
    label,
    line: lineAt(place, where.project, false),
  });
  const others = [...(line.others ?? []), ...ties.map(named('Or as well'))];
  const words = wordsAt.map(named(wordsAt.length > 1 ? 'Words perhaps' : 'Words'));
  return words[0] && areWordsParticular && target.kind !== 'region'
    ? { ...words[0].line, others: [{ label: 'Shown at', line }, ...others] }
    : { ...line, others: [...others, ...words] };
}

function ownLine(target: RowTarget, { project }: Whereabouts): SourceLine {
  if (!target.sourceProvenance) {
    return NO_SOURCE_LINE;
  }
  const { file, line, column, component, adapter } = target.sourceProvenance;
  const { doubt, drawnBy, chain } = target.sourceContext ?? {};
  const suffix = doubt === 'file-only' ? '' : `:${line}`;
  const [short, whole] = [baseName(file) + suffix, file + suffix];
  const known = {
    position: positionIn(project, file, line, column),
    components: componentsOf(component, chain),
  };
  if (target.provenanceConfidence === 'exact') {
    const explanation = drawnBy ? `${whole}, where the project uses ${drawnBy}` : whole;
    return { ...known, text: short, explanation };
  }
  const inside =
    adapter === 'markdown' ? 'it is in the block at' : 'a script made this, in or from';
  const why = doubt ? DOUBTS[doubt] : inside;
  const text = `${suffix ? 'near' : 'in'} ${short}`;
  return { ...known, text, explanation: `Inferred: ${why} ${whole}.` };
}

function stampedLine({ line, column, relation }: Stamp, { project, pageFile }: Whereabouts) {
  const short = pageFile ? `${baseName(pageFile)}:${line}` : `line ${line}`;
  const whole = pageFile ? `${pageFile}:${line}` : short;
  const position = pageFile ? positionIn(project, pageFile, line, column) : undefined;
  const inferred = `Inferred: a script made this, in or from ${whole}.`;
  return relation === 'own'
    ? { position, text: short, explanation: whole }
    : { position, text: `near ${short}`, explanation: inferred };
}

/** The line of an unchecked stamp. The page can forge it, so it links only into the project. */
function claimedLine(stamp: Stamp, { project }: Whereabouts): SourceLine {
  const { document, line, column, relation } = stamp;
  const file = document.startsWith(`${project}/`) ? document.slice(project.length + 1) : document;
  const isInside = !file.startsWith('/') && !file.split(/[/\\]/).includes('..');
  const suffix = line === 0 ? '' : `:${line}`;
  const word = line === 0 ? 'in ' : ['own', 'usage'].includes(relation) ? '' : 'near ';
  return {
    text: word + baseName(file) + suffix,
    explanation: `The app says ${file}${suffix}. It is checked on disk once you write.`,
    position: isInside ? positionIn(project, file, Math.max(line, 1), column) : undefined,
    components: componentsOf(stamp.component, stamp.chain),
  };
}

/** A target's source line. Until the service has checked the target, it comes from the stamp. */
export function sourceLine(target: RowTarget, where: Whereabouts): SourceLine {
  const { provenanceConfidence, stamp, encloses = [] } = target;
  // An Area's own line is that of whatever lies around it, which may be the whole page.
  const sourceProvenance = encloses.length === 1 ? encloses[0]?.source : undefined;
  if (provenanceConfidence && sourceProvenance) {
    const exact = { provenanceConfidence: 'exact', sourceContext: undefined } as const;
    return checkedLine({ ...target, ...exact, sourceProvenance }, where);
  }
  if (provenanceConfidence) {
    return checkedLine(target, where);
  }
  if (stamp?.adapter) {
    return claimedLine(stamp, where);
  }
  return stamp?.line && !isUnplaced(stamp) ? stampedLine(stamp, where) : NO_SOURCE_LINE;
}

export function sourceLineOfFinding(
  source: NonNullable<CheckFinding['source']>,
  project: string,
): SourceLine {
  return withUses(
    lineAt(source, project, source.confidence === 'exact'),
    source.usedAt ?? [],
    project,
  );
}

/** Marks a line as out of date, for a target that has not been found in the current files. */
export function formerSourceLine(line: SourceLine): SourceLine {
  const explanation = `Before the files changed: ${line.explanation}`;
  return line === NO_SOURCE_LINE
    ? line
    : { ...line, text: `was ${line.text}`, explanation, others: undefined };
}

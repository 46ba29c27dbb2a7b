/** The drawer's sections about evidence. */
import { useEffect } from 'preact/hooks';
import type { ChangedElsewhere, PageChange, ResolutionView } from '../../protocol/tab.ts';
import { enqueue } from '../core/outbox.ts';
import { session } from '../core/stored.ts';
import { choose } from '../review/actions.ts';
import { compared, currentArchives, spotlit } from '../review/evidence.ts';
import { reportsOn, reportsOnRegression } from '../review/findings.ts';
import { listed } from '../review/listing.ts';
import { pageOf } from '../review/page.ts';
import type { Row } from '../review/projection.ts';
import { isClosed } from '../review/rows.ts';
import { counted } from '../review/wording.ts';
import { goToPage } from '../stage/choosing.ts';
import { Button } from '../widgets/button.tsx';
import { AnnotationLinks, type DrawerSection } from '../widgets/drawer.tsx';
import { PageChanges } from './page-changes.tsx';
import { pictureOf } from './pictures.ts';
import { RegressionReport } from './regression.tsx';

function openRowsWith(isMeant: (finding: ResolutionView) => boolean): Row[] {
  const has = (row: Row) =>
    reportsOn(row, currentArchives.value).some(({ finding }) => finding && isMeant(finding));
  return listed.value.filter((row) => !isClosed(row) && has(row));
}

/** The distinct sentences that the open Annotations' findings give. */
function saidOnce(sentencesOf: (finding: ResolutionView) => string[]): string[] {
  const sentences = listed.value
    .filter((row) => !isClosed(row))
    .flatMap((row) => reportsOn(row, currentArchives.value))
    .flatMap(({ finding }) => (finding ? sentencesOf(finding) : []));
  return [...new Set(sentences)];
}

function paragraphsOf(sentences: string[]) {
  return sentences.map((sentence) => (
    <p key={sentence}>
      <bdi>{sentence}</bdi>
    </p>
  ));
}

function sectionOf(
  id: string,
  rows: Row[],
  title: string,
  ...text: string[]
): DrawerSection | false {
  const body = (
    <>
      {paragraphsOf(text)}
      <AnnotationLinks rows={rows} onChoose={choose} />
    </>
  );
  return rows.length > 0 && { id, title, count: rows.length, tone: 'warning', body };
}

export function ambiguous(): DrawerSection | false {
  const rows = openRowsWith(({ resolution }) => resolution === 'ambiguous');
  const title = `${counted(rows.length, 'Annotation')} with an Ambiguous target`;
  return sectionOf('ambiguous', rows, title, 'Pick a candidate in its row, or point again.');
}

export function notLookedFor(): DrawerSection | false {
  const isPutOff = ({ resolution, edited, isBroken }: ResolutionView) =>
    edited && !resolution && !isBroken;
  const rows = openRowsWith(isPutOff);
  const title = `${counted(rows.length, 'Annotation')} not looked for yet`;
  const reasons = saidOnce((finding) =>
    isPutOff(finding) && finding.reason ? [finding.reason] : [],
  );
  return sectionOf('not-looked-for', rows, title, ...reasons);
}

export function broken(): DrawerSection | false {
  const breakages = saidOnce(({ breakages = [], isBroken, reason }) =>
    isBroken && reason && breakages.length === 0 ? [reason] : breakages,
  );
  const body = paragraphsOf(breakages);
  const count = breakages.length;
  return (
    count > 0 && { id: 'broken', title: 'Broken since the edit', count, tone: 'warning', body }
  );
}

function outlinedOn(route: string): string | undefined {
  const lit = spotlit.value;
  return lit?.route === route && 'selector' in lit ? lit.selector : undefined;
}

function toggleOutline(route: string, { selector }: PageChange): void {
  if (outlinedOn(route) === selector) {
    spotlit.value = undefined;
  } else {
    goToPage(route);
    spotlit.value = { route, selector };
  }
}

function see(pages: ChangedElsewhere[], dismisses: boolean): void {
  const changes = pages.flatMap((page) => page.changes).filter((one) => dismisses || !one.isSeen);
  if (changes.length > 0) {
    enqueue({ type: 'see-side-effects', keys: changes.map(({ key }) => key), dismisses });
  }
}

function SideEffects({ pages }: { pages: ChangedElsewhere[] }) {
  const keys = pages.flatMap(({ changes }) => changes.map(({ key }) => key)).join();
  // The side effects count as seen, since this is drawn only in an open drawer.
  useEffect(() => see(pages, false), [keys]);
  return (
    <>
      {pages.map((page) => (
        <PageChanges
          key={page.route}
          page={page}
          isNamed={pages.length > 1 || pageOf(page.route) !== pageOf(session.value?.route)}
          outlined={outlinedOn(page.route)}
          onToggle={(change) => toggleOutline(page.route, change)}
        />
      ))}
      <p>Styles under hover, focus and active are compared only on the targets.</p>
      <Button onClick={() => see(pages, true)}>Dismiss these</Button>
    </>
  );
}

export function changedElsewhere(): DrawerSection | false {
  const pages = session.value?.evidence?.changedElsewhere ?? [];
  const count = pages.reduce((sum, page) => sum + page.count, 0);
  const title = `${counted(count, 'change')} outside the targets`;
  const body = <SideEffects pages={pages} />;
  return count > 0 && { id: 'changed-elsewhere', title, count, tone: 'neutral', body };
}

export function regressions(): DrawerSection | false {
  const all = session.value?.evidence?.regressions ?? [];
  const body = all.map((regression) => (
    <RegressionReport
      key={regression.annotationId}
      regression={regression}
      reports={reportsOnRegression(regression)}
      pictureOf={pictureOf}
      onEnlarge={({ targetId }) => {
        compared.value = { annotationId: regression.annotationId, targetId };
      }}
      onAccept={() => enqueue({ type: 'accept-regression', annotationId: regression.annotationId })}
    />
  ));
  const title = `${counted(all.length, 'approved Annotation')} changed since`;
  return all.length > 0 && { id: 'regressions', title, count: all.length, tone: 'warning', body };
}

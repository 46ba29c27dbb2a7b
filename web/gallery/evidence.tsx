import type { ChangedElsewhere, ProposedTarget, ResolutionView } from '../protocol/tab.ts';
import { Comparison } from '../shell/evidence/comparison.tsx';
import { Evidence, type EvidenceProps } from '../shell/evidence/evidence.tsx';
import type { Picture } from '../shell/evidence/framed-picture.ts';
import { PageChanges } from '../shell/evidence/page-changes.tsx';
import { RegressionReport } from '../shell/evidence/regression.tsx';
import { EarlierLabel, RepointingLabel, RevisionSwitch } from '../shell/evidence/stage-modes.tsx';
import { reportsOn, type TargetReport } from '../shell/review/findings.ts';
import { Drawer } from '../shell/widgets/drawer.tsx';
import { Exhibit, nothing, Specimen } from './exhibit.tsx';
import { OPEN, ROW, RowSpecimen } from './rows.tsx';
import { AREA, BUTTON, swatch, WORDS } from './samples.ts';

function picture(colour: string, width: number): Picture {
  const subject = { x: 120 - width / 2, y: 42, width, height: 36 };
  return { url: swatch(colour, width), width: 240, height: 120, subject };
}

const PICTURES: Record<string, Picture> = {
  before: picture('#8a8f98', 110),
  after: picture('#b4451d', 140),
};
const pictureOf = (hash: string) => PICTURES[hash];

const FOUND = { archive: 'now', edited: true, awaitsState: false, chosen: false };
const CHANGES = [
  { property: 'text', before: 'Add to cart', after: 'Take it home' },
  { property: 'background-color', before: 'rgb(138, 143, 152)', after: 'rgb(180, 69, 29)' },
  { property: 'width', before: '110px', after: '140px' },
  { property: 'title', before: '', after: 'Ships on Monday', on: 'image "Parcel"' },
];
const SAME = { resolution: 'matched', changed: false, after: 'before' } as const;
const CHANGED = {
  resolution: 'matched',
  changed: true,
  changes: CHANGES,
  summary: 'Text, colour and size changed',
  after: 'after',
} satisfies Partial<ResolutionView>;
const DELETED = { resolution: 'deleted', changed: true } as const;
const NO_BROWSER = 'No Chromium, Chrome, Edge or Brave is installed.';

function ambiguous(...places: string[]): Partial<ResolutionView> {
  const candidates = places.map((place) => ({
    label: `button "Add to cart" in ${place}`,
    target: BUTTON,
    picture: 'before',
  }));
  return { resolution: 'ambiguous', candidates };
}

function report(
  found: Partial<ResolutionView>,
  target: ProposedTarget = BUTTON,
  noPicture?: string,
) {
  const finding = { ...FOUND, candidates: [], changes: [], ...found };
  const before = noPicture ? undefined : 'before';
  const evidence = [{ targetId: target.targetId, finding, before, noPicture }];
  return reportsOn({ targets: [target], evidence }, ['now']);
}

type State = Partial<EvidenceProps> & { reports: TargetReport[] };

const SETTLED: Record<string, State> = {
  matched: { reports: report(CHANGED) },
  recovered: { reports: report({ ...CHANGED, resolution: 'recovered' }) },
  deleted: { reports: report(DELETED) },
  'chosen by the person': { reports: report({ ...CHANGED, chosen: true }) },
  'looking again': { reports: report({ ...CHANGED, archive: 'earlier' }) },
  'pictures on their way': { reports: report(CHANGED), pictureOf: () => undefined },
  'nothing edited': { reports: report({ ...SAME, edited: false }) },
  'nothing edited, but answered': { reports: report({ ...SAME, edited: false }), isAnswered: true },
  'edited elsewhere': { reports: report(SAME) },
  looking: { reports: reportsOn({ targets: [BUTTON] }, []) },
  'not looked for': { reports: report({ reason: 'It is in a dialog that is not open.' }) },
  broken: { reports: report({ isBroken: true, reason: 'On "/", a script throws "TypeError".' }) },
  'change not known': {
    reports: report({ ...SAME, changed: undefined, reason: 'It changes by itself.' }),
  },
  'no pictures': { reports: report({ ...CHANGED, after: undefined }, BUTTON, NO_BROWSER) },
};

const UNSETTLED: Record<string, State> = {
  ambiguous: { reports: report(ambiguous('Fern', 'Ivy')) },
  'many candidates': { reports: report(ambiguous('Fern', 'Ivy', 'Rubber tree', 'Aloe', 'Yucca')) },
  'pointing again': { reports: report(ambiguous('Ivy')), repointedId: BUTTON.targetId },
  'several, nothing edited': {
    reports: [BUTTON, WORDS].flatMap((target) => report({ ...SAME, edited: false }, target)),
  },
  several: { reports: [...report(CHANGED), ...report(DELETED, WORDS), ...report(SAME, AREA)] },
  'more than fit': {
    reports: [
      ...report(SAME, { ...WORDS, targetId: 'unchanged' }),
      ...report({ ...CHANGED, resolution: 'recovered' }, AREA),
      ...report(CHANGED, WORDS),
      ...report(ambiguous('Fern', 'Ivy')),
    ],
  },
};

const COMPARED = [...report(CHANGED), ...report(DELETED, WORDS)];

const ELSEWHERE: ChangedElsewhere = {
  route: '/about.html',
  count: 53,
  changes: [
    { kind: 'changed', selector: 'h1', label: 'heading "Our story"', summary: 'Text changed' },
    { kind: 'added', selector: 'a', label: 'link "Careers"', summary: '' },
    { kind: 'removed', selector: 'img', label: 'image "The shop"', summary: '' },
  ].map(
    (change) =>
      ({
        ...change,
        key: change.selector,
        isSeen: false,
        changes: change.summary ? [{ property: 'text', before: 'About', after: 'Our story' }] : [],
      }) as ChangedElsewhere['changes'][number],
  ),
};

function Rows({ title, states }: { title: string; states: Record<string, State> }) {
  const actions = {
    onEnlarge: nothing,
    onPick: nothing,
    onConsider: nothing,
    onPointAgain: nothing,
  };
  return (
    <Exhibit title={title}>
      {Object.entries(states).map(([name, state]) => (
        <RowSpecimen
          key={name}
          name={name}
          pill="acknowledged"
          row={{ ...ROW, targets: state.reports.map(({ target }) => target) }}
          evidence={<Evidence isAnswered={false} pictureOf={pictureOf} {...actions} {...state} />}
          {...OPEN}
        />
      ))}
    </Exhibit>
  );
}

export function EvidenceParts() {
  const elsewhere = {
    id: 'elsewhere',
    title: '53 changes outside the targets',
    count: 53,
    body: <PageChanges page={ELSEWHERE} isNamed outlined="a" onToggle={nothing} />,
  };
  const regressions = {
    id: 'regressions',
    title: '1 approved Annotation changed since',
    count: 1,
    body: (
      <RegressionReport
        regression={{ annotationId: 'ann_1', number: 1, note: 'Make it warmer.', targets: [] }}
        reports={COMPARED.slice(0, 1)}
        pictureOf={pictureOf}
        onEnlarge={nothing}
        onAccept={nothing}
      />
    ),
  };
  return (
    <>
      <Rows title="Evidence" states={SETTLED} />
      <Rows title="Candidates and several targets" states={UNSETTLED} />
      <Exhibit title="Comparing">
        {COMPARED.map((one) => (
          <Specimen key={one.target.targetId} name={one.finding?.resolution ?? ''} room="dialog">
            <Comparison report={one} pictureOf={pictureOf} inline onClose={nothing} />
          </Specimen>
        ))}
        <Specimen name="changed elsewhere">
          <Drawer sections={[{ ...elsewhere, tone: 'neutral' }]} />
        </Specimen>
        <Specimen name="a regression">
          <Drawer sections={[{ ...regressions, tone: 'warning' }]} />
        </Specimen>
        <Specimen name="current, and earlier" room="own">
          <RevisionSwitch isEarlier={false} onSwitch={nothing} />
          <RevisionSwitch isEarlier onSwitch={nothing} />
        </Specimen>
        <Specimen name="earlier" room="dialog">
          <EarlierLabel number={1} />
        </Specimen>
        <Specimen name="pointing again" room="dialog">
          <RepointingLabel number={1} />
        </Specimen>
      </Exhibit>
    </>
  );
}

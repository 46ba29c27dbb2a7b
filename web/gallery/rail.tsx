import type { AgentView } from '../protocol/tab.ts';
import { QueueDisclosure } from '../shell/disclosure/queue-disclosure.tsx';
import { AgentPosition, ServiceAway, WakeSentence } from '../shell/rail/position.tsx';
import {
  ClosedToggle,
  DecideAll,
  DraftsLeft,
  FirstStep,
  RailTitle,
  SendButton,
} from '../shell/rail/rail-parts.tsx';
import { StopStatus } from '../shell/rail/stop-request.tsx';
import {
  AnnotationLinks,
  Drawer,
  DrawerButton,
  type DrawerSection,
  RefusedAssets,
} from '../shell/widgets/drawer.tsx';
import { Exhibit, nothing, Specimen } from './exhibit.tsx';
import { BUTTON, NOW } from './samples.ts';

const POSITIONS: Record<string, Partial<AgentView>> = {
  none: { position: 'none' },
  listening: { position: 'holding' },
  wakeable: { isWakeable: true },
  waking: { wokenAt: NOW },
  unanswered: { wokenAt: NOW - 30_000 },
  unreachable: {},
  away: { position: 'away' },
};
const STOPS = ['unstored', 'requested', 'read'] as const;
const TOOLS = [null, 'point', 'box'] as const;
const TITLE = { name: 'index.html', path: '/shop/index.html' };
const AGENT: AgentView = {
  position: 'working',
  name: 'Claude Code',
  lastCheckInAt: NOW - 42_000,
  isWakeable: false,
  wakeSentence: 'There is news in the review.',
};
const LINKS = [{ annotationId: 'one', number: 1, targets: [BUTTON] }];
const REFUSED = {
  reference: '../common/site.css',
  reason: 'It lies outside the root.',
  remedy: 'Open the page with --root /shop.',
};

const LEAVING: DrawerSection = {
  id: 'leaving',
  title: 'What leaves with the queue',
  count: 1,
  tone: 'neutral',
  body: <QueueDisclosure queue={[{ targets: [BUTTON], attachments: [] }]} agent={AGENT.name} />,
};

const WARNINGS: DrawerSection[] = [
  {
    id: 'ambiguous',
    title: '1 Annotation with an Ambiguous target',
    count: 1,
    tone: 'warning',
    body: <AnnotationLinks rows={LINKS} onChoose={nothing} />,
  },
  {
    id: 'refused',
    title: '1 file not served',
    count: 1,
    tone: 'warning',
    body: <RefusedAssets assets={[REFUSED]} />,
  },
];

function Positions() {
  return (
    <Exhibit title="Positions">
      {Object.entries(POSITIONS).map(([name, state]) => (
        <Specimen key={name} name={name} room="card">
          <AgentPosition agent={{ ...AGENT, ...state }} now={NOW} />
        </Specimen>
      ))}
      <Specimen name="deciding many" room="card">
        <DecideAll count={5} onApprove={nothing} onWalk={nothing} />
      </Specimen>
      <Specimen name="sentence to paste" room="card">
        <WakeSentence sentence={AGENT.wakeSentence} onCopy={nothing} />
      </Specimen>
      {STOPS.map((request) => (
        <Specimen key={request} name={`stop: ${request}`} room="card">
          <StopStatus request={request} />
        </Specimen>
      ))}
      <Specimen name="service away" room="card">
        <ServiceAway inMemoryOnly={false} path={TITLE.path} />
      </Specimen>
      <Specimen name="nowhere to store" room="card">
        <ServiceAway inMemoryOnly trouble="The disk is full." />
      </Specimen>
    </Exhibit>
  );
}

export function RailParts() {
  return (
    <>
      <Positions />
      <Exhibit title="Rail">
        {TOOLS.map((tool) => (
          <Specimen key={tool} name={`empty, ${tool ?? 'operating'}`}>
            <FirstStep armed={tool} />
          </Specimen>
        ))}
        {[[LEAVING], WARNINGS].map((sections) => (
          <Specimen key={sections.length} name={`drawer, ${sections[0]?.tone}`}>
            <div class="rail-head">
              <RailTitle {...TITLE}>
                <DrawerButton sections={sections} expanded onToggle={nothing} />
              </RailTitle>
            </div>
            <Drawer sections={sections} />
          </Specimen>
        ))}
        <Specimen name="foot">
          <ClosedToggle count={4} expanded={false} onToggle={nothing} />
          <ClosedToggle count={4} expanded onToggle={nothing} />
          <div class="rail-foot">
            <DraftsLeft count={2} />
            <SendButton count={0} onSend={nothing} />
            <SendButton count={3} onSend={nothing} />
          </div>
        </Specimen>
      </Exhibit>
    </>
  );
}

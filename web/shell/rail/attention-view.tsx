/** What the drawer has to report. Each source gives one section, or nothing. */
import { computed } from '@preact/signals';
import { shotThumbnails } from '../capture/shot-thumbnails.ts';
import { session } from '../core/stored.ts';
import { openDisclosure, undecidedOrigins } from '../disclosure/disclosure.ts';
import { QueueDisclosure } from '../disclosure/queue-disclosure.tsx';
import {
  ambiguous,
  broken,
  changedElsewhere,
  notLookedFor,
  regressions,
} from '../evidence/drawer-sections.tsx';
import { outgoing, outgoingCount } from '../review/sending.ts';
import { counted } from '../review/wording.ts';
import { failingOrigins } from '../stage/failed-calls.ts';
import { FailedCalls } from '../stage/failed-calls-section.tsx';
import { isBehind } from '../stage/frame.ts';
import { Button } from '../widgets/button.tsx';
import { type DrawerSection, RefusedAssets } from '../widgets/drawer.tsx';

type Source = () => DrawerSection | false;

export function LeavingWithQueue() {
  const shots = outgoing.value.flatMap((row) => shotThumbnails(row.turn?.log));
  return (
    <QueueDisclosure queue={outgoing.value} shots={shots} agent={session.value?.agent.name ?? ''} />
  );
}

const movedOn: Source = () =>
  isBehind.value && {
    id: 'moved-on',
    title: 'The artifact has moved on',
    count: 1,
    tone: 'warning',
    body: (
      <p>
        The files have changed since this page was loaded. It reloads once they can be read and no
        card is open.
      </p>
    ),
  };

const refusedAssets: Source = () => {
  const assets = session.value?.refusedAssets ?? [];
  return (
    assets.length > 0 && {
      id: 'refused-assets',
      title: `${counted(assets.length, 'file')} not served`,
      count: assets.length,
      tone: 'warning',
      body: <RefusedAssets assets={assets} />,
    }
  );
};

const remoteOrigins: Source = () => {
  const origins = undecidedOrigins.value;
  return (
    origins.length > 0 && {
      id: 'remote-origins',
      title: `${counted(origins.length, 'remote origin')} not contacted`,
      count: origins.length,
      tone: 'warning',
      body: (
        <>
          <p>The page may look different without what it asks of these.</p>
          {origins.map((origin) => (
            <code key={origin}>{origin}</code>
          ))}
          <Button onClick={openDisclosure}>Open the disclosure</Button>
        </>
      ),
    }
  );
};

const failedCalls: Source = () => {
  const origins = failingOrigins.value;
  return (
    origins.length > 0 && {
      id: 'failed-calls',
      title: `Requests fail to ${counted(origins.length, 'origin')}`,
      count: origins.length,
      tone: 'warning',
      body: <FailedCalls origins={origins} reviewOrigin={session.value?.artifactOrigin ?? ''} />,
    }
  );
};

const leaving: Source = () =>
  outgoingCount.value > 0 && {
    id: 'leaving',
    title: 'What leaves with the queue',
    count: 1,
    tone: 'neutral',
    body: <LeavingWithQueue />,
  };

const SOURCES = [
  movedOn,
  broken,
  regressions,
  ambiguous,
  notLookedFor,
  refusedAssets,
  remoteOrigins,
  failedCalls,
  changedElsewhere,
  leaving,
];

export const sections = computed(() => SOURCES.flatMap((source) => source() || []));

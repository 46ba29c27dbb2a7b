/** What the drawer has to report. Each source gives one section, or nothing. */
import { computed } from '@preact/signals';
import { Button } from '../components/button.tsx';
import { AnnotationLinks, type DrawerSection, RefusedAssets } from '../components/drawer.tsx';
import { QueueDisclosure } from '../components/queue-disclosure.tsx';
import { session } from '../service/stored.ts';
import { isBehind, revisionOnStage } from '../stage/frame.ts';
import { choose } from '../state/actions.ts';
import { openDisclosure, undecidedOrigins } from '../state/disclosure.ts';
import { isClosed, listed } from '../state/rows.ts';
import { outgoing, outgoingCount } from '../state/sending.ts';
import { counted, isWrittenBefore, shortRevision } from '../wording.ts';

type Source = () => DrawerSection | false;

export function LeavingWithQueue() {
  return <QueueDisclosure queue={outgoing.value} agent={session.value?.agent.name ?? ''} />;
}

const movedOn: Source = () =>
  isBehind.value && {
    id: 'moved-on',
    title: 'The artifact has moved on',
    count: 1,
    tone: 'warning',
    body: (
      <p>
        The stage shows <code>{shortRevision(revisionOnStage.value ?? '')}</code>, and the files
        have changed since. It reloads once they can be read and no card is open.
      </p>
    ),
  };

const unresolved: Source = () => {
  const revisions = {
    revision: session.value?.revision ?? '',
    revisionOnStage: revisionOnStage.value ?? '',
  };
  const rows = listed.value.filter((row) => !isClosed(row) && isWrittenBefore(row, revisions));
  return (
    rows.length > 0 && {
      id: 'unresolved',
      title: `${counted(rows.length, 'Annotation')} from an earlier revision`,
      count: rows.length,
      tone: 'warning',
      body: (
        <>
          <p>The artifact has moved on since, so what was pointed at may have changed or gone.</p>
          <AnnotationLinks rows={rows} onChoose={choose} />
        </>
      ),
    }
  );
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

const leaving: Source = () =>
  outgoingCount.value > 0 && {
    id: 'leaving',
    title: 'What leaves with the queue',
    count: 1,
    tone: 'neutral',
    body: <LeavingWithQueue />,
  };

const SOURCES = [movedOn, unresolved, refusedAssets, remoteOrigins, leaving];

export const sections = computed(() => SOURCES.flatMap((source) => source() || []));

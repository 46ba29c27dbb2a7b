/** Asks the layer for glimpses while a target on its page awaits a state that only the tab has. */
import { computed } from '@preact/signals';
import type { Finding } from '../../protocol/evidence.ts';
import type { FromLayer, GlimpseWish } from '../../protocol/port.ts';
import { postGlimpse } from '../service/stills.ts';
import { connection, session } from '../service/stored.ts';
import { currentArchives } from '../state/evidence.ts';
import { pageOf } from '../state/page.ts';
import { isClosed, rows } from '../state/rows.ts';
import { isBehind, route, shown } from './frame.ts';

/** The current findings of the open Annotations on the page that the stage shows. */
const findingsOnStage = computed(() => {
  if (shown.value.status !== 'ready' || isBehind.value || connection.value.status !== 'connected') {
    return [];
  }
  return rows.value
    .filter((row) => !isClosed(row) && pageOf(row.route) === pageOf(route.value))
    .flatMap(({ evidence = [] }) => evidence)
    .filter(({ finding }) => finding && currentArchives.value.includes(finding.archive));
});

/** A like dialog or panel can pass for the target's, until that itself is shown. */
function mayBeBettered({ awaitsState, isFromTab, resolution, chosen }: Finding): boolean {
  return (
    awaitsState || Boolean(session.value?.app && isFromTab && !chosen && resolution !== 'matched')
  );
}

/** Names what is awaited, so that the layer looks afresh when that changes. */
const wanted = computed(() => {
  const awaited = findingsOnStage.value.filter(({ finding }) => finding && mayBeBettered(finding));
  return awaited.map(({ targetId, finding }) => `${targetId} ${finding?.archive}`).join(' ');
});

const afterUpdates = computed(() =>
  findingsOnStage.value.some(({ finding }) => finding?.awaitsState || finding?.isFromTab),
);

export const glimpseWish = computed<GlimpseWish>(() => ({
  wanted: wanted.value || undefined,
  afterUpdates: afterUpdates.value,
}));

export function onGlimpse(glimpse: Extract<FromLayer, { type: 'glimpse' }>): void {
  const isWanted = glimpse.followsUpdate ? afterUpdates.value : wanted.value;
  if (isWanted && shown.value.status === 'ready') {
    const place = { revision: shown.value.revision, route: glimpse.route };
    void postGlimpse(glimpse.followsUpdate ? { ...place, update: 1 } : place, glimpse.still);
  }
}

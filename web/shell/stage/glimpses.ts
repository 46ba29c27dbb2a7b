/** Asks the layer for glimpses while a target on its page awaits a state that only the tab has. */
import { computed } from '@preact/signals';
import { postGlimpse } from '../service/stills.ts';
import { connection } from '../service/stored.ts';
import { currentArchives } from '../state/evidence.ts';
import { pageOf } from '../state/page.ts';
import { isClosed, rows } from '../state/rows.ts';
import { isBehind, route, shown } from './frame.ts';

/** Names what is awaited, so that the layer looks afresh when that changes. */
export const glimpsesWanted = computed(() => {
  if (shown.value.status !== 'ready' || isBehind.value || connection.value.status !== 'connected') {
    return undefined;
  }
  const awaited = rows.value
    .filter((row) => !isClosed(row) && pageOf(row.route) === pageOf(route.value))
    .flatMap(({ evidence = [] }) => evidence)
    .filter(
      ({ finding }) => finding?.awaitsState && currentArchives.value.includes(finding.archive),
    )
    .map(({ targetId, finding }) => `${targetId} ${finding?.archive}`);
  return awaited.join(' ') || undefined;
});

export function onGlimpse(glimpse: { route: string; still: Blob }): void {
  if (glimpsesWanted.value && shown.value.status === 'ready') {
    void postGlimpse({ revision: shown.value.revision, route: glimpse.route }, glimpse.still);
  }
}

/** Asks the layer for glimpses of the stage, and passes them to the service. */
import { computed, effect } from '@preact/signals';
import type { FromLayer } from '../../protocol/port.ts';
import type { GlimpseRequest } from '../../protocol/tab.ts';
import { isInPanel } from '../core/client.ts';
import { postGlimpse } from '../core/still-posts.ts';
import { connection, session } from '../core/stored.ts';
import { edit } from '../review/edit.ts';
import { currentArchives, glimpseRequests } from '../review/evidence.ts';
import { pageOf } from '../review/page.ts';
import { isClosed, rows } from '../review/rows.ts';
import { isBehind, isHot, isOnErrorText, route, shown } from '../stage/frame.ts';
import { type LayerPort, port, tellLayer } from '../stage/layer-port.ts';

const isCurrent = computed(
  () =>
    shown.value.status === 'ready' &&
    !isOnErrorText.value &&
    !isBehind.value &&
    connection.value.status === 'connected',
);

/** The evidence, since an edit, of the open Annotations on the stage's page. */
const editedOnStage = computed(() =>
  rows.value
    .filter((row) => isCurrent.value && !isClosed(row) && pageOf(row.route) === pageOf(route.value))
    .flatMap(({ evidence = [] }) => evidence)
    .filter(({ finding }) => finding?.edited),
);

const awaitsApproved = computed(() => {
  const pages = session.value?.evidence?.awaitedPages ?? [];
  return isCurrent.value && pages.some((page) => page === pageOf(route.value));
});

const isWatched = computed(() => editedOnStage.value.length > 0 || awaitsApproved.value);

const awaited = computed(() =>
  editedOnStage.value
    .filter(
      ({ finding }) => finding?.awaitsState && currentArchives.value.includes(finding.archive),
    )
    .map(({ targetId, finding }) => `${targetId} ${finding?.archive}`)
    .concat(awaitsApproved.value ? ['approved'] : [])
    .join(' '),
);

export function onGlimpse(glimpse: Extract<FromLayer, { type: 'glimpse' }>): void {
  const answers = glimpse.requestIds.join();
  if (shown.value.status === 'ready' && (isWatched.value || answers)) {
    const { revision } = shown.value;
    postGlimpse({ revision, route: glimpse.route, place: 'stage', answers }, glimpse.still);
  }
}

/** Whether the stage is, or is about to be, the page that is asked for. */
function canAnswer(request: GlimpseRequest): boolean {
  // The person's own tab is never loaded again unasked.
  const isHeldBack = isBehind.value && (isInPanel ? !isHot.value : edit.value !== undefined);
  return (
    shown.value.status !== 'silent' &&
    !isOnErrorText.value &&
    !isHeldBack &&
    pageOf(request.route) === pageOf(route.value)
  );
}

export function followGlimpses(): void {
  /** The port that each request was passed to. A reloaded page has a new port, so is asked too. */
  let passed = new Map<string, LayerPort | 'declined' | undefined>();
  effect(() =>
    tellLayer({
      type: 'glimpses',
      isWatched: isWatched.value,
      awaited: awaited.value || undefined,
    }),
  );
  effect(() => {
    const requests = glimpseRequests.value.filter(({ place }) => place === 'stage');
    passed = new Map(requests.map(({ id }) => [id, passed.get(id)]));
    const requestIds: string[] = [];
    for (const request of requests.filter(({ id }) => passed.get(id) !== 'declined')) {
      if (!canAnswer(request)) {
        passed.set(request.id, 'declined');
        const revision = session.peek()?.revision ?? '';
        postGlimpse({ revision, route: request.route, place: 'stage', answers: request.id });
      } else if (isCurrent.value && passed.get(request.id) !== port.value) {
        passed.set(request.id, port.value);
        requestIds.push(request.id);
      }
    }
    if (requestIds.length > 0) {
      tellLayer({ type: 'request-glimpse', requestIds });
    }
  });
}

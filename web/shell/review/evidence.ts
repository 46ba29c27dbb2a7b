/** Which archives are current, and which evidence the person is looking at. */
import { signal } from '@preact/signals';
import type { ProposedTarget } from '../../protocol/tab.ts';
import { haveSameJson, stableComputed } from '../core/stable-signal.ts';
import { session } from '../core/stored.ts';
import { isDrawerOpen } from './panels.ts';

export interface TargetOfRow {
  annotationId: string;
  targetId: string;
}

export const currentArchives = stableComputed(
  () => session.value?.evidence?.currentArchives ?? [],
  haveSameJson,
);

/** What was measured of each Annotation's requests, by its id. */
export const judgedRequests = stableComputed(() => {
  const judged = session.value?.evidence?.judged ?? [];
  return Object.fromEntries(judged.map(({ annotationId, requests }) => [annotationId, requests]));
}, haveSameJson);

export const glimpseRequests = stableComputed(
  () => session.value?.evidence?.requests ?? [],
  haveSameJson,
);

/** The target whose pictures are shown larger. */
export const compared = signal<TargetOfRow | undefined>(undefined);

/** A candidate, or something that changed elsewhere, to outline on the stage. */
export const spotlit = signal<
  ({ route: string } & ({ candidate: ProposedTarget } | { selector: string })) | undefined
>(undefined);

function dropSpotlight(): void {
  spotlit.value = undefined;
}

// The outline is dropped when the files change, since its selector may then find something else.
currentArchives.subscribe(dropSpotlight);
isDrawerOpen.subscribe(dropSpotlight);

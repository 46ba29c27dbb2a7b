/** What the stage shows, and when it loads again. */
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { FromLayer, Place, Point } from '../../protocol/port.ts';
import { isInPanel } from '../core/client.ts';
import { connection, interruptions, session } from '../core/stored.ts';
import { tabMemory } from '../core/tab-memory.ts';
import { edit } from '../review/edit.ts';
import { uploads } from '../review/uploads.ts';

/** `silent`: the frame has loaded something with no layer in it, such as an image. */
export type Shown =
  | { status: 'loading' | 'silent' }
  | { status: 'ready'; revision: string; content: string; isErrorText?: boolean };

const memory = tabMemory<Place>('place');
let place = memory.read();
/** The artifact's own route when `place` was stored. If that changes, `place` is out of date. */
const homeMemory = tabMemory<string>('home');
let home = homeMemory.read();
let scrollToRestore: Point | undefined;
/** What `circumstances` gave when the frame last loaded. */
let loadedIn = '';
let lastCatchUp = '';

/** The frame's current load. Each gets a new element, which keeps it out of the tab's history. */
export const load = signal<{ serial: number; url: string } | undefined>(undefined);
export const shown = signal<Shown>({ status: 'loading' });
/** The page on the stage is an app's, and is listening for hot updates. */
export const isHot = signal(false);
export const route = signal(place?.route);

export const revisionOnStage = computed(() =>
  shown.value.status === 'ready' ? shown.value.revision : session.value?.revision,
);

/** The stage shows the text of an error, such as a 404, in place of one of the artifact's pages. */
export const isOnErrorText = computed(
  () => shown.value.status === 'ready' && shown.value.isErrorText === true,
);

/** The part of `content` that stands for the artifact's files. */
function filesIn(content: string | undefined): string | undefined {
  return content?.split('+')[0];
}

export const isBehind = computed(
  () =>
    shown.value.status === 'ready' &&
    filesIn(shown.value.content) !== filesIn(session.value?.content),
);

function circumstances(): string {
  return `${interruptions.value} ${session.peek()?.content} ${session.peek()?.problem}`;
}

export function moveTo(next: Place): void {
  place = next;
  route.value = next.route;
  memory.write(next);
}

export function scrollOnStage(): Point {
  return place?.scroll ?? { x: 0, y: 0 };
}

/** Loads the artifact at its last route and scroll, or with `start` at its first page. */
export function loadStage(where: 'same place' | 'start' = 'same place'): void {
  const view = session.peek();
  if (!view) {
    return;
  }
  if (where === 'start' || (!isInPanel && home !== view.route)) {
    place = undefined;
  }
  home = view.route;
  homeMemory.write(home);
  scrollToRestore = place?.scroll;
  loadedIn = circumstances();
  const url = view.entryUrl + (place ? `&route=${encodeURIComponent(place.route)}` : '');
  batch(() => {
    shown.value = { status: 'loading' };
    load.value = { serial: (load.peek()?.serial ?? 0) + 1, url };
  });
}

/** Records that a document's layer is ready. Returns the scroll to restore there, if any. */
export function arrive(page: Extract<FromLayer, { type: 'ready' }>) {
  const scroll = scrollToRestore;
  isHot.value = false;
  scrollToRestore = undefined;
  loadedIn = circumstances();
  moveTo({ route: page.route, scroll: scroll ?? { x: 0, y: 0 } });
  const { revision, content, isErrorText } = page;
  shown.value = { status: 'ready', revision, content, isErrorText };
  return scroll;
}

/** Records that the gateway's own page is shown. It stays until the files or the service change. */
export function arriveAtDetour(): void {
  loadedIn = circumstances();
  shown.value = { status: 'silent' };
}

/** Reloads a stage that is behind. It tries once for each pair of contents, to avoid a loop. */
function catchUp(onStage: string, wanted: string): void {
  const attempt = onStage === wanted ? '' : `${onStage} ${wanted}`;
  if (attempt && attempt !== lastCatchUp) {
    loadStage();
  }
  lastCatchUp = attempt;
}

export function keepStageCurrent(): void {
  let origin: string | undefined;
  effect(() => {
    const view = session.value;
    const now = shown.value;
    const mayLoadNow = now.status === 'silent' && loadedIn !== circumstances();
    // A pending picture of ink counts as an open card, since it needs the page it was drawn on.
    const isCardOpen = edit.value !== undefined || uploads.value.some(({ image }) => !image);
    if (!view || connection.value.status !== 'connected') {
      return;
    }
    origin ??= view.artifactOrigin;
    untracked(() => {
      if (!load.value || mayLoadNow) {
        loadStage();
      } else if (isCardOpen) {
        return;
      } else if (origin !== view.artifactOrigin) {
        location.reload();
      } else if (home !== view.route) {
        loadStage();
      } else if (now.status === 'ready' && !view.problem && !isHot.value) {
        catchUp(now.content, view.content);
      }
    });
  });
}

/**
 * Shows the earlier revision. It has a frame and a port of its own, over the artifact's, so the
 * current page keeps its state and the earlier page cannot propose a target.
 */
import { computed, effect, signal, untracked } from '@preact/signals';
import {
  type ForwardedKey,
  type FromLayer,
  HELLO,
  type Point,
  type ToLayer,
} from '../../protocol/port.ts';
import { fetchStill, isInPanel, Refusal } from '../core/client.ts';
import { notify } from '../core/notice.ts';
import { isUnsent } from '../core/rebase.ts';
import { haveSameJson, stableComputed } from '../core/stable-signal.ts';
import { session } from '../core/stored.ts';
import { edit } from '../review/edit.ts';
import { currentArchives, spotlit } from '../review/evidence.ts';
import { pageOf } from '../review/page.ts';
import { isEarlierShown } from '../review/panels.ts';
import type { Row } from '../review/projection.ts';
import { isClosed, rows } from '../review/rows.ts';
import { animationsPaused, chosen } from '../review/shared-controls.ts';
import { armedTool } from '../review/tool.ts';
import { route, scrollOnStage } from '../stage/frame.ts';
import { connectToLayer, tellLayer } from '../stage/layer-port.ts';

type PressKey = (key: ForwardedKey) => void;

export interface Earlier extends Pick<Row, 'number' | 'revision'> {
  url: string;
  /** The target whose still is shown. It is set for an app, whose earlier code cannot run again. */
  stillOf?: string;
}

/** How long the earlier page has to announce itself. */
const ANSWER_MS = 3000;

const port = signal<MessagePort | undefined>(undefined);
/** Where the earlier page came to rest when it was shown, and where it is now. */
let scrolls: { first: Point; last: Point } | undefined;

export const earlierFrame: { current: HTMLIFrameElement | null } = { current: null };

function archiveOf({ evidence = [] }: Row): string | undefined {
  return evidence.find(({ archive }) => archive)?.archive;
}

function findEarlier(): Earlier | undefined {
  const here = rows.value.filter(
    (row) => archiveOf(row) && pageOf(row.route) === pageOf(route.value),
  );
  const row =
    here.find(({ annotationId }) => annotationId === chosen.value?.annotationId) ??
    here.findLast((one) => !isUnsent(one) && !isClosed(one));
  const archive = row && archiveOf(row);
  const { evidence, revision, app } = session.value ?? {};
  if (isInPanel || !archive || !evidence || currentArchives.value.includes(archive)) {
    return undefined;
  }
  if (row.revision === revision && !row.evidence?.some(({ finding }) => finding?.edited)) {
    return undefined;
  }
  const url = evidence.archiveOrigin.replace('ARCHIVE', archive) + row.route;
  const stillOf = app && row.evidence?.find((one) => one.archive)?.targetId;
  return { url, stillOf, number: row.number, revision: row.revision };
}

/** The earlier revision that the stage can switch to, if it differs from the current files. */
export const earlier = stableComputed(findEarlier, haveSameJson);
const earlierPage = computed(() => `${earlier.value?.url} ${earlier.value?.stillOf}`);

/** The earlier frame's address. The frame stays once shown, so that switching is instant. */
export const loadedUrl = signal<string | undefined>(undefined);

/** The earlier page has not announced itself, as in a browser that cannot resolve its host. */
export const isEarlierMissing = signal(false);
let missingTimer: number | undefined;

export function showEarlier(isShown: boolean): void {
  if (isShown) {
    armedTool.value = null;
    loadedUrl.value = earlier.value?.url;
  }
  isEarlierShown.value = isShown;
}

function hear(message: FromLayer, pressKey: PressKey): void {
  if (message.type === 'place' && isEarlierShown.value) {
    scrolls = { first: scrolls?.first ?? message.scroll, last: message.scroll };
  } else if (message.type === 'key' && document.activeElement === earlierFrame.current) {
    pressKey(message.key);
  }
}

async function sendStill(targetId: string, to: MessagePort): Promise<void> {
  try {
    to.postMessage({ type: 'draw', still: await fetchStill(targetId) } satisfies ToLayer);
  } catch (error) {
    const why = error instanceof Refusal ? error.message : 'The service is away.';
    notify({ tone: 'neutral', text: `The earlier revision cannot be shown. ${why}` });
    showEarlier(false);
    loadedUrl.value = undefined;
  }
}

function onHello({ data, origin, source }: MessageEvent, pressKey: PressKey): void {
  const frame = earlierFrame.current?.contentWindow;
  const url = loadedUrl.value;
  if (data !== HELLO || !frame || source !== frame || !url || origin !== new URL(url).origin) {
    return;
  }
  clearTimeout(missingTimer);
  isEarlierMissing.value = false;
  const opened = connectToLayer(frame, origin, (message) => hear(message, pressKey));
  port.value?.close();
  port.value = opened;
  if (earlier.value?.stillOf) {
    void sendStill(earlier.value.stillOf, opened);
  }
}

export function linkToEarlier(pressKey: PressKey): void {
  const tell = (message: ToLayer) => port.value?.postMessage(message);
  addEventListener('message', (event) => onHello(event, pressKey));
  loadedUrl.subscribe((url) => {
    const giveUp = () => {
      isEarlierMissing.value = true;
    };
    clearTimeout(missingTimer);
    isEarlierMissing.value = false;
    missingTimer = url ? setTimeout(giveUp, ANSWER_MS) : undefined;
  });
  effect(() => tell({ type: 'pause', paused: animationsPaused.value }));
  effect(() => {
    if (isEarlierShown.value) {
      tell({ type: 'restore-scroll', scroll: scrollOnStage() });
    } else if (scrolls && !haveSameJson(scrolls.first, scrolls.last)) {
      // Only the person's scroll is copied back, and not a shorter page's stopping at its end.
      const scroll = scrolls.last;
      untracked(() => tellLayer({ type: 'restore-scroll', scroll }));
    }
    scrolls = undefined;
  });

  // Arming, choosing, outlining and editing all need the current page.
  const returnIf = (isNeeded: unknown) => isNeeded && showEarlier(false);
  armedTool.subscribe(returnIf);
  chosen.subscribe(returnIf);
  spotlit.subscribe(returnIf);
  computed(() => edit.value?.editId).subscribe(returnIf);
  earlierPage.subscribe(() => {
    showEarlier(false);
    loadedUrl.value = undefined;
  });
}

/** The shell's end of the port to the layer. */

import { computed, effect, signal } from '@preact/signals';
import { isEditable } from '../../protocol/keys.ts';
import { type FromLayer, HELLO } from '../../protocol/port.ts';
import { listenForDrops, noteFilesOnPage } from '../capture/dropping.ts';
import { followPencil, hearPencil, isDrawing } from '../capture/pencil.ts';
import { followRecording, hearRecorder, isRecording } from '../capture/recording.ts';
import { receiveShot } from '../capture/shots.ts';
import { onProposal, reachTargetsOf } from '../card/proposals.ts';
import { followDrafting, giveUpDraft } from '../check/drafting.ts';
import { isInPanel } from '../core/client.ts';
import { receiveStamps } from '../core/late-stamps.ts';
import { notify } from '../core/notice.ts';
import { receiveStill } from '../core/still-posts.ts';
import { session } from '../core/stored.ts';
import { followDevice, hearDeviceView } from '../device/device.ts';
import { isDeviceLine } from '../device/lines.ts';
import { forgetBlocked, noteBlocked } from '../disclosure/disclosure.ts';
import { linkToEarlier } from '../evidence/earlier.ts';
import { followGlimpses, onGlimpse } from '../evidence/glimpses.ts';
import { declineRequestsOutOfSight, followRequestsOutOfSight } from '../evidence/out-of-sight.ts';
import {
  relayStep,
  takeKeyboard,
  takeKeyboardBack,
  takeKeyboardForNote,
  takeKeyboardForPencil,
} from '../keys/keyboard.ts';
import { pressKey } from '../keys/keys.ts';
import { releaseSpace } from '../keys/space-key.ts';
import { followPageCalls, hearPageTools } from '../page-tools/calls.ts';
import { followRequests, hearAdjusting } from '../requests/requests.ts';
import { edit, restampCard } from '../review/edit.ts';
import { spotlit } from '../review/evidence.ts';
import { pageOf } from '../review/page.ts';
import { rows } from '../review/rows.ts';
import { announcement, clearSelection, selection } from '../review/selection.ts';
import { animationsPaused, chosen, highlightedId } from '../review/shared-controls.ts';
import { armedTool } from '../review/tool.ts';
import { TO_EXTENSION } from '../review/wording.ts';
import { watchCommandKey } from '../source/command-key.ts';
import { locateForCard, openSourceOf } from '../source/located-targets.ts';
import { hearFromApp, noteDeparture, watchForRefusedFrames } from '../stage/app-messages.ts';
import { followChoices, followSpotlight } from '../stage/choosing.ts';
import { frameElement, frameHasFocus } from '../stage/elements.ts';
import { forgetCalls } from '../stage/failed-calls.ts';
import { arrive, isHot, moveTo, route, shown } from '../stage/frame.ts';
import { noteLeaving, notePong, resetHealth, watchHealth } from '../stage/health.ts';
import { followHotUpdates } from '../stage/hot-updates.ts';
import { connectToLayer, port, tellLayer as tell } from '../stage/layer-port.ts';
import { anchor, marksJson } from '../stage/marks.ts';
import { followRouteHistory } from '../stage/route-history.ts';
import { followPreview, previewOutcome } from '../thread/preview.ts';

const WALKING_HINT = 'Arrow keys walk the page. Enter takes a target, and Shift+Enter gathers.';
const TOP_REFUSED =
  'A script on the page was refused the address of another window. On the stage a page is in a frame, so it cannot use the top one.';
const PAUSE_LIMITS =
  'Paused. Animated images, motion that a script draws, and frames of other origins keep moving.';

const typing = signal(false);
const isCardShown = computed(() => edit.value !== undefined && !isRecording.value);
/** The pasts of each page's elements, kept here for the page's next document. */
const handled = new Map<string | undefined, string>();

function known(annotationId: string | undefined): string | undefined {
  return rows.value.find((row) => row.annotationId === annotationId)?.annotationId;
}

/** Asks for the source of the card's first target, unless a saved page's stamp says it all. */
function locateFirstTarget(targetId: string): void {
  const { targets: [first] = [], revision = '' } = edit.value?.subject ?? {};
  if (first?.targetId === targetId && session.value?.app) {
    void locateForCard(first, revision);
  }
}

export function hearLayer(message: FromLayer): void {
  switch (message.type) {
    case 'ready': {
      resetHealth();
      forgetBlocked();
      forgetCalls();
      tell({ type: 'handled', handled: handled.get(pageOf(message.route)) ?? '[]' });
      const scroll = arrive(message);
      if (scroll) {
        tell({ type: 'restore-scroll', scroll });
      }
      break;
    }
    case 'pong':
      notePong(message.trouble);
      break;
    case 'leaving':
      noteLeaving(message.route);
      break;
    case 'top-refused':
      notify({
        tone: 'neutral',
        text: session.value?.app ? `${TOP_REFUSED} ${TO_EXTENSION}` : TOP_REFUSED,
      });
      break;
    case 'blocked':
      noteBlocked(message);
      break;
    case 'place':
      moveTo({ route: message.route, scroll: message.scroll });
      break;
    case 'propose':
      onProposal(message);
      locateFirstTarget(message.target.targetId);
      break;
    case 'stamps':
      receiveStamps(message.targetId, message.stamps);
      restampCard(message.targetId);
      locateFirstTarget(message.targetId);
      break;
    case 'open-source':
      // The page can forge the message, so it counts only just after a real click or key.
      if (armedTool.value && navigator.userActivation.isActive && shown.value.status === 'ready') {
        void openSourceOf(message.target, shown.value.revision);
      }
      break;
    case 'still':
      receiveStill(message.targetId, message.still);
      break;
    case 'shot':
      receiveShot(message);
      break;
    case 'frame':
    case 'action':
    case 'recorded':
      hearRecorder(message);
      break;
    case 'stroke':
      hearPencil(message);
      if (!isDeviceLine(message.id)) {
        takeKeyboardForPencil();
      }
      break;
    case 'pencil':
      hearPencil(message);
      break;
    case 'device-picture':
    case 'device-line':
      hearDeviceView(message);
      break;
    case 'bare':
      // The extension has taken it already.
      break;
    case 'glimpse':
      onGlimpse(message);
      break;
    case 'handled':
      handled.set(pageOf(route.value), message.handled);
      break;
    case 'hot':
      isHot.value = message.isHot;
      break;
    case 'armed':
      if (frameHasFocus()) {
        takeKeyboard();
      }
      break;
    case 'cursor':
      announcement.value = message.moved ? message.label : `No further. ${message.label}`;
      break;
    case 'hover-mark':
      highlightedId.value = known(message.annotationId);
      break;
    case 'choose-mark':
      if (known(message.annotationId)) {
        chosen.value = { annotationId: message.annotationId, from: 'mark' };
      }
      break;
    case 'not-shown':
      if (chosen.value?.annotationId === message.annotationId) {
        const text = 'That target is not on screen. It may be in a closed dialog or menu, or gone.';
        notify({ tone: 'neutral', text, isBrief: true });
      }
      break;
    case 'not-spotlit':
      if (spotlit.value) {
        notify({ tone: 'neutral', text: 'That is not on screen just now.', isBrief: true });
      }
      break;
    case 'inspection':
    case 'layout':
      hearAdjusting(message);
      break;
    case 'page-tools':
    case 'page-result':
      hearPageTools(message);
      break;
    case 'previewed':
      previewOutcome.value = message.outcome;
      break;
    case 'not-proposed':
      giveUpDraft();
      break;
    case 'anchor':
      anchor.value = message.boxes;
      break;
    case 'key':
      if (frameHasFocus()) {
        pressKey(message.key);
      }
      break;
    case 'keyboard-unused':
      takeKeyboardForNote();
      break;
    case 'files':
      noteFilesOnPage(message.areDropped);
      break;
    case 'space-up':
      releaseSpace();
      break;
    case 'departure':
      noteDeparture(message.url);
      break;
    default:
      hearFromApp(message);
  }
}

function onHello({ data, origin, source }: MessageEvent): void {
  const frame = frameElement.current?.contentWindow;
  if (data !== HELLO || !frame || source !== frame || origin !== session.value?.artifactOrigin) {
    return;
  }
  const opened = connectToLayer(frame, origin, hearLayer);
  port.value?.close();
  port.value = opened;
}

export function linkToLayer(): void {
  addEventListener('message', onHello);
  addEventListener('keydown', relayStep);
  addEventListener('focusin', ({ target }) => {
    typing.value = isEditable(target);
  });
  addEventListener('focusout', () => {
    typing.value = false;
  });

  // Each effect reads the port, so a new document is told everything again.
  effect(() => tell({ type: 'arm', tool: isDrawing.value ? 'pencil' : armedTool.value }));
  effect(() =>
    tell({ type: 'card', isOpen: isCardShown.value, isTypedIn: isCardShown.value && typing.value }),
  );
  // Marks are hidden during a recording, since they would take presses from the page.
  effect(() =>
    tell({ type: 'marks', marks: isRecording.value ? [] : JSON.parse(marksJson.value) }),
  );

  effect(() => tell({ type: 'highlight', annotationId: highlightedId.value }));
  effect(() => tell({ type: 'pause', paused: animationsPaused.value }));
  followHotUpdates();
  followGlimpses();
  (isInPanel ? declineRequestsOutOfSight : followRequestsOutOfSight)();
  followRouteHistory();
  watchHealth();
  watchCommandKey();
  watchForRefusedFrames();
  linkToEarlier(pressKey);
  followChoices();
  followSpotlight();
  followPreview();
  followRequests();
  followPageCalls();
  followDrafting();
  followPencil();
  followRecording();
  followDevice();
  listenForDrops();

  armedTool.subscribe((tool) => {
    announcement.value = tool ? WALKING_HINT : '';
    // A focused page keeps the focus until its layer is armed, or a menu would close on blur.
    if (!frameHasFocus()) {
      takeKeyboard();
    }
  });
  animationsPaused.subscribe((paused) => {
    if (paused) {
      notify({ tone: 'neutral', text: PAUSE_LIMITS });
    }
  });
  selection.subscribe((subject) => {
    if (!subject) {
      anchor.value = [];
    }
  });
  edit.subscribe((opened) => {
    if (opened) {
      reachTargetsOf(opened);
    } else {
      takeKeyboardBack();
    }
  });
  shown.subscribe(({ status }) => {
    if (status === 'loading') {
      clearSelection();
    }
  });
}

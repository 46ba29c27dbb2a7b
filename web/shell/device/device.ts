/** The desktop's end of a paired device. One tab has it: the one that was last in front. */
import { computed, effect, signal } from '@preact/signals';
import type { DeviceMessage } from '../../protocol/device.ts';
import type { DesktopState, DeviceAct } from '../../protocol/tab.ts';
import { undoStroke } from '../capture/pencil.ts';
import { isRecording, startRecording, stopRecording } from '../capture/recording.ts';
import { routeToKeep, shoot, shotProblem } from '../capture/shots.ts';
import { openDeviceSocket, postDevicePicture, Refusal, request } from '../core/client.ts';
import { notice } from '../core/notice.ts';
import { pause } from '../core/stable-signal.ts';
import { connection, session } from '../core/stored.ts';
import { toggleTalking } from '../dictation/dictation.ts';
import { speechProblem } from '../dictation/segments.ts';
import { askingAbout } from '../dictation/speech-setup.ts';
import { isTurnPaused, pauseTurn, resumeTurn } from '../dictation/turn-pause.ts';
import { compiled } from '../review/edit.ts';
import { isTalking } from '../review/talk.ts';
import { revisionOnStage } from '../stage/frame.ts';
import { tellLayer } from '../stage/layer-port.ts';
import { cardForTurn } from '../stage/turn-card.ts';
import { noteLineRead, settledLines, takeLine } from './lines.ts';

const RETRY_MS = 500;

export const device = computed(() => session.value?.device);
export const isPairingOpen = signal(false);

const isPaired = computed(
  () => device.value?.state === 'paired' && connection.value.status === 'connected',
);
/** Counts the times that this tab has asked for the device. */
const claims = signal(0);
/** The socket that brings the device's acts, once it is open. */
const acts = signal<WebSocket | undefined>(undefined);
const isWatched = computed(() => acts.value !== undefined && device.value?.isConnected === true);
const pictureProblem = signal<string | undefined>(undefined);

const stateJson = computed(() => {
  const asking = askingAbout.value && 'Dictation needs your agreement on the desktop.';
  const warning = notice.value?.tone === 'warning' ? notice.value.text : undefined;
  const problem =
    speechProblem.value?.text ?? warning ?? shotProblem.value?.text ?? pictureProblem.value;
  return JSON.stringify({
    isDictating: isTalking.value,
    isRecording: isRecording.value,
    isPaused: isTurnPaused.value,
    canUndo: compiled.value.strokes.length > 0,
    remark: asking ?? problem ?? '',
    lines: settledLines.value,
  } satisfies DesktopState);
});

/** Returns a function that runs one job at a time. Of those that wait, only the latest runs. */
function latestOnly(): (job: () => Promise<unknown>) => void {
  let waiting: (() => Promise<unknown>) | undefined;
  let running = Promise.resolve();
  const runWaiting = async () => {
    const job = waiting;
    waiting = undefined;
    // Everything is posted afresh when the connection comes back.
    await job?.().catch(() => {});
  };
  return (job) => {
    waiting = job;
    running = running.then(runWaiting);
  };
}

const postPicture = latestOnly();
const postState = latestOnly();

async function toggleRecording(): Promise<void> {
  if (isRecording.value) {
    stopRecording();
  } else if (await cardForTurn()) {
    startRecording();
  }
}

const ACTS: Record<DeviceAct['kind'], (act: DeviceAct) => unknown> = {
  line: takeLine,
  scroll: (act) => tellLayer({ type: 'device-act', act }),
  dictate: toggleTalking,
  record: toggleRecording,
  shot: () => shoot('viewport'),
  pause: () => (isTurnPaused.value ? resumeTurn() : pauseTurn()),
  undo: undoStroke,
};

export function hearDeviceView(message: DeviceMessage): void {
  const revision = revisionOnStage.value;
  if (message.type === 'device-line') {
    noteLineRead(message);
  } else if (isWatched.value && revision) {
    const { still, of: _, ...scene } = message.stageCopy;
    const route = routeToKeep(scene.route);
    postPicture(async () => {
      pictureProblem.value = await postDevicePicture(
        message.id,
        { ...scene, route, revision },
        still,
      ).then(
        () => undefined,
        (error) =>
          error instanceof Refusal ? `The page cannot be shown. ${error.message}` : undefined,
      );
    });
  }
}

/** Takes the device's acts until the returned function is called. */
function listenForActs(): () => void {
  const listening = new AbortController();
  const { signal: ended } = listening;
  const tryAgain = async () => {
    await pause(RETRY_MS);
    claims.value += ended.aborted ? 0 : 1;
  };
  const onAct = ({ data }: MessageEvent) => {
    const act: DeviceAct = JSON.parse(data);
    ACTS[act.kind](act);
  };
  const opening = openDeviceSocket();
  opening.then((socket) => {
    const onOpen = () => {
      acts.value = socket;
    };
    socket.addEventListener('open', onOpen, { signal: ended });
    socket.addEventListener('message', onAct, { signal: ended });
    socket.addEventListener('close', tryAgain, { signal: ended });
  }, tryAgain);
  return () => {
    listening.abort();
    opening.then((socket) => socket.close()).catch(() => {});
    acts.value = undefined;
  };
}

export function followDevice(): void {
  effect(() => (isPaired.value && claims.value >= 0 ? listenForActs() : undefined));
  // The service gives the acts to the latest socket, so a tab that comes to the front opens another.
  document.addEventListener('visibilitychange', () => {
    claims.value += document.hidden ? 0 : 1;
  });
  effect(() => tellLayer({ type: 'device', isOn: isWatched.value }));
  effect(() => {
    const state = acts.value && stateJson.value;
    if (state) {
      postState(() => request('/device-state', state));
    }
  });
}

/** Joins the layer in a tab to its side panel. It runs before the page's scripts. */
import { CONNECT, HELLO, type ToLayer } from '../../protocol/port.ts';
import { MAX_STILL_BYTES } from '../../protocol/tab.ts';
import { newFiles, watchFiles } from './files.ts';
import { type Engagement, passKeys } from './keys.ts';
import {
  type Announcement,
  type FromBridge,
  holderOfStill,
  LOADED,
  type ToBridge,
} from './messages.ts';

/** The layer says these once, so a panel that comes later is given the latest of each. */
const REPEATED = ['ready', 'hot', 'entry', 'place'];
/** Leaves the page as it was, when the panel closes. */
const LEAVING: ToLayer[] = [
  { type: 'arm', tool: null },
  { type: 'card', isOpen: false, isTypedIn: false },
  { type: 'marks', marks: [] },
  { type: 'ink', strokes: [] },
  { type: 'spotlight' },
  { type: 'preview' },
  { type: 'adjust', adjustments: [] },
  { type: 'inspect', targetIds: [] },
  { type: 'pause', paused: false },
  { type: 'record', isUnderWay: false },
  { type: 'glimpses', isWatched: false },
  { type: 'device', isOn: false },
  { type: 'bare', id: 'leaving', isOn: false, takenAt: 0 },
];
/** An extension's message is limited to 64 MB, and JSON makes a still longer. */
const MAX_SENT_STILL_BYTES = MAX_STILL_BYTES / 2;

interface Panel extends Engagement {
  port: chrome.runtime.Port;
  files: ReturnType<typeof newFiles>;
  hasClaimed: boolean;
  /** Resolves when the stills so far have been sent. */
  sending: Promise<void>;
}

const { port1: layer, port2: offered } = new MessageChannel();
const latest = new Map<string, unknown>();
let panel: Panel | undefined;
let revision: string | undefined;

function send(message: FromBridge, to = panel): void {
  if (to === panel) {
    to?.port.postMessage(message);
  }
}

async function sendWithStill(to: Panel, message: unknown): Promise<void> {
  const holder = holderOfStill(message);
  const blob = holder.still;
  holder.still = undefined;
  if (!(blob instanceof Blob)) {
    send({ type: 'layer', message }, to);
    return;
  }
  for (const file of await to.files()) {
    send({ type: 'file', ...file }, to);
  }
  const still = blob.size > MAX_SENT_STILL_BYTES ? '{"isTooLarge":true}' : await blob.text();
  send({ type: 'layer', message, still }, to);
}

function hearLayer({ data: message }: MessageEvent): void {
  const { type } = Object(message);
  const to = panel;
  if (REPEATED.includes(type)) {
    latest.set(type, message);
  }
  if (!to?.hasClaimed) {
    return;
  }
  // A recording's steps must keep their places among its frames. Nothing else waits for a still.
  if (holderOfStill(message).still || type === 'action' || type === 'recorded') {
    to.sending = to.sending.then(() => sendWithStill(to, message)).catch(() => {});
  } else {
    send({ type: 'layer', message });
  }
}

function hearPanel(from: Panel, request: ToBridge): void {
  if (request.type === 'claim') {
    from.hasClaimed = true;
    revision = request.revision;
    layer.postMessage({ type: 'loaded', revision } satisfies ToLayer);
    for (const type of REPEATED.filter((one) => latest.has(one))) {
      send({ type: 'layer', message: latest.get(type) });
    }
    return;
  }
  const { message } = request;
  if (message.type === 'arm') {
    from.isArmed = message.tool !== null;
  } else if (message.type === 'card') {
    from.isCardOpen = message.isOpen;
  } else if (message.type === 'revision') {
    revision = message.revision;
  }
  layer.postMessage(message);
}

function leave(): void {
  panel = undefined;
  for (const message of LEAVING) {
    layer.postMessage(message);
  }
}

function join(port: chrome.runtime.Port): void {
  const idle = { hasClaimed: false, isArmed: false, isCardOpen: false };
  const joined: Panel = { ...idle, port, files: newFiles(), sending: Promise.resolve() };
  panel?.port.disconnect();
  panel = joined;
  port.onMessage.addListener((request) => hearPanel(joined, request));
  port.onDisconnect.addListener(() => panel === joined && leave());
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  send({ type: 'joined', url: location.href, arrival: arrival?.type, revision });
}

function onHello(event: MessageEvent): void {
  if (event.source === window && event.data === HELLO) {
    event.stopImmediatePropagation();
    removeEventListener('message', onHello, true);
    postMessage(CONNECT, location.origin, [offered]);
  }
}

function announce(): void {
  // This fails if no panel is open.
  chrome.runtime.sendMessage({ type: LOADED } satisfies Announcement).catch(() => {});
}

layer.onmessage = hearLayer;
addEventListener('message', onHello, true);
chrome.runtime.onConnect.addListener(join);
passKeys(() => panel, send);
watchFiles();
announce();
// The browser closes the port of a page that it keeps for Back, without telling that page.
addEventListener('pagehide', ({ isTrusted, persisted }) => isTrusted && persisted && leave());
addEventListener('pageshow', ({ isTrusted, persisted }) => isTrusted && persisted && announce());

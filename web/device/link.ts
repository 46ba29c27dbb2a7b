/** The device's connection to its listener. The page is not a secure context, and needs none. */
import { signal } from '@preact/signals';
import type { DeviceAct, DeviceUpdate, Problem } from '../protocol/tab.ts';
import { browserSetting } from '../shell/core/browser-setting.ts';
import { pause } from '../shell/core/stable-signal.ts';

const RETRY_MS = 700;
/** The service says something every few seconds, so a longer silence is a lost connection. */
const SILENCE_MS = 8000;

const kept = browserSetting('device-credential');
let credential = kept.read() ?? '';
/** The address's code, until it is exchanged. A later one is left to the reloaded page. */
let code = location.hash.slice(1).replace(/\W/g, '');

/** The latest update. It is kept while the connection is lost, so that drawing can go on. */
export const update = signal<DeviceUpdate | undefined>(undefined);
export const isConnected = signal(false);
/** Why the listener will not have this device. */
export const refusal = signal<string | undefined>(undefined);

function call(path: string, body?: string, secret = credential): Promise<Response> {
  return fetch(path, {
    method: body ? 'POST' : 'GET',
    headers: { Authorization: `Bearer ${secret}` },
    body,
    signal: AbortSignal.timeout(SILENCE_MS),
  });
}

/** Says whether the service took the act. That is no promise that the desktop will. */
export function post(act: DeviceAct): Promise<boolean> {
  return call('/act', JSON.stringify(act)).then(
    ({ ok }) => ok,
    () => false,
  );
}

export async function fetchPicture(id: string): Promise<Blob | undefined> {
  const response = await call(`/picture?id=${id}`);
  return response.ok ? response.blob() : undefined;
}

/** Resolves when the socket has closed or fallen silent. */
function follow(): Promise<void> {
  const socket = new WebSocket(`ws://${location.host}/updates`, ['visual-intent', credential]);
  return new Promise<void>((resolve) => {
    let watchdog = setTimeout(resolve, SILENCE_MS);
    socket.onmessage = ({ data }) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(resolve, SILENCE_MS);
      update.value = JSON.parse(data);
      isConnected.value = true;
    };
    socket.onclose = () => resolve();
  }).finally(() => {
    socket.onmessage = null;
    socket.close();
    isConnected.value = false;
  });
}

/** Exchanges the address's code for a credential, or else checks the one that is kept. */
async function isAdmitted(): Promise<boolean> {
  const response = await (code ? call('/pair', '{}', code) : call('/update'));
  if (!response.ok) {
    refusal.value = ((await response.json()) as Problem).error.message;
  } else if (code) {
    credential = await response.json();
    kept.write(credential);
    code = '';
  }
  return response.ok;
}

export async function keepConnected(): Promise<void> {
  history.replaceState(null, '', '/');
  addEventListener('hashchange', () => location.reload());
  while (!refusal.value) {
    if (await isAdmitted().catch(() => false)) {
      await follow();
    }
    await pause(RETRY_MS);
  }
}

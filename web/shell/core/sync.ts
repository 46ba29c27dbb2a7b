/** Keeps the view fresh and the outbox empty, for as long as the tab is open. */
import { batch, effect } from '@preact/signals';
import {
  capability,
  fetchView,
  isInPanel,
  openSocket,
  postCommand,
  Refusal,
  sessionId,
} from './client.ts';
import { runningJobs, unfinishedJobs } from './kept-jobs.ts';
import { restampedCommand } from './late-stamps.ts';
import { notify } from './notice.ts';
import { type Entry, entries, keepRefused, remove, reread, watchOutbox } from './outbox.ts';
import { rebase } from './rebase.ts';
import { pause, until } from './stable-signal.ts';
import { postKeptStills, stillsBefore } from './still-posts.ts';
import {
  applyUpdate,
  commandTrouble,
  connection,
  interruptions,
  isStalled,
  lastChange,
  session,
  stored,
} from './stored.ts';

const QUICK_RETRY_MS = 500;
const QUICK_RETRIES = 120;
const SLOW_RETRY_MS = 2000;

let viewIsStale = true;
let changeSocket: WebSocket | undefined;
let wasSocketClosed = false;
let wake = () => {};

function refresh(): void {
  viewIsStale = true;
  wake();
}

function isPostable(entry: Entry): boolean {
  return entry.refusal === undefined;
}

/** Opens the change socket. Call it after a request succeeds: browsers slow failing WebSockets. */
function listen(): void {
  if (changeSocket) {
    return;
  }
  changeSocket = openSocket();
  // The service signals once as the socket opens, which covers any change before that.
  changeSocket.onmessage = refresh;
  changeSocket.onopen = () => {
    interruptions.value += wasSocketClosed ? 1 : 0;
  };
  changeSocket.onclose = async () => {
    wasSocketClosed = true;
    refresh();
    await pause(QUICK_RETRY_MS);
    changeSocket = undefined;
    refresh();
  };
}

async function post(entry: Entry): Promise<void> {
  await stillsBefore(entry.command);
  try {
    const command = restampedCommand(rebase(entry, stored.value));
    const { update } = await postCommand(command, lastChange.value);
    batch(() => {
      applyUpdate(update);
      remove(entry);
      if (entry.command.type === 'end') {
        connection.value = { status: 'ended' };
      }
    });
  } catch (error) {
    // An `end` left in the outbox would end the session again when it is reopened.
    if (error instanceof Refusal && error.isEnded && entry.command.type === 'end') {
      remove(entry);
    }
    if (!(error instanceof Refusal) || !error.isFinal || error.isAboutAccess) {
      throw error;
    }
    if (entry.command.type === 'write') {
      keepRefused(entry, error.message);
    } else {
      remove(entry);
      const detail = entry.command.type === 'reply' ? entry.command.text : undefined;
      notify({ tone: 'warning', text: error.message, detail });
    }
  }
}

/** Whether the entry is a Send that every tab would post in the same form, so needs no lock. */
function isPlainSend({ command, bases }: Entry): boolean {
  return command.type === 'send' && Object.keys(bases).length === 0;
}

/** Posts the oldest command. One tab posts at a time, so commands arrive in order. */
async function postOldest(): Promise<void> {
  // A plain Send skips the lock, which is granted only after the rail has been drawn again.
  const oldest = reread().find(isPostable);
  if (oldest && isPlainSend(oldest)) {
    return post(oldest);
  }
  const work = async () => {
    const entry = reread().find(isPostable);
    if (entry) {
      await post(entry);
    }
  };
  let granted = false;
  try {
    await navigator.locks.request(`visual-intent:outbox:${sessionId}`, () => {
      granted = true;
      return work();
    });
  } catch (error) {
    if (granted) {
      throw error;
    }
    // A browser that blocks storage refuses locks too, and then no other tab shares the outbox.
    await work();
  }
}

/** Refreshes the view and posts one command. Requests go singly, to keep updates in order. */
async function step(): Promise<void> {
  if (viewIsStale) {
    viewIsStale = false;
    const update = await fetchView(lastChange.value);
    batch(() => {
      applyUpdate(update);
      if (connection.value.status !== 'connected') {
        connection.value = { status: 'connected' };
      }
    });
    listen();
    if (!commandTrouble.value) {
      postKeptStills();
    }
  }
  if (entries.value.some(isPostable)) {
    await postOldest();
  }
  commandTrouble.value = undefined;
}

/**
 * Moves the tab to the service's new port, once no command or job waits. The browser keeps those
 * under the old port, where the moved tab could not read them.
 */
async function followService(): Promise<void> {
  const port = String(session.value?.shellPort ?? location.port);
  if (isInPanel || port === location.port || (await unfinishedJobs()).length > 0) {
    return;
  }
  if (runningJobs.value === 0 && reread().length === 0) {
    location.replace(Object.assign(new URL(location.href), { port }));
  }
}

async function run(): Promise<void> {
  let failures = 0;
  while (connection.value.status !== 'ended') {
    try {
      await step();
      await followService();
      failures = 0;
    } catch (error) {
      if (error instanceof Refusal && error.isFinal) {
        connection.value = error.isEnded
          ? { status: 'ended' }
          : { status: 'denied', reason: error.message };
        return;
      }
      if (error instanceof Refusal) {
        commandTrouble.value = error.message;
        if (connection.value.status === 'away') {
          connection.value = { status: 'connecting' };
        }
      } else {
        connection.value = { status: 'away' };
        interruptions.value += 1;
      }
      viewIsStale = true;
      failures += 1;
      await pause(failures < QUICK_RETRIES ? QUICK_RETRY_MS : SLOW_RETRY_MS);
    }
    if (!viewIsStale && !entries.value.some(isPostable)) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
  }
}

/** Resolves once the service has every command from this tab, or is known not to be taking any. */
export function settled(): Promise<void> {
  return until(() => isStalled.value || !entries.value.some(isPostable));
}

export function startSync(): void {
  addEventListener('hashchange', () => location.reload());
  // A capability with other characters could not be put in a header.
  if (!/^[\w-]+$/.test(capability)) {
    const reason = 'The part of the address after the # is missing or damaged.';
    connection.value = { status: 'denied', reason };
    return;
  }
  addEventListener('online', () => {
    interruptions.value += 1;
  });
  watchOutbox();
  effect(() => {
    if (entries.value.some(isPostable)) {
      wake();
    }
  });
  effect(() => {
    if (runningJobs.value === 0) {
      wake();
    }
  });
  void run();
}

import { runCheck } from '../check/check.ts';
import { fetchQueueBriefing, Refusal } from '../core/client.ts';
import { notify } from '../core/notice.ts';
import { enqueue } from '../core/outbox.ts';
import { isStalled, session } from '../core/stored.ts';
import { settled } from '../core/sync.ts';
import { isPairingOpen } from '../device/device.ts';
import { openDisclosure } from '../disclosure/disclosure.ts';
import { closeCard } from '../review/edit.ts';
import { isEndAsked } from '../review/panels.ts';
import { uploadsArrive } from '../review/uploads.ts';
import { askForEditor } from '../source/chosen-editor.ts';
import { loadStage, route } from '../stage/frame.ts';
import { panel } from '../stage/own-tab.ts';
import type { MenuAction } from './more-menu.tsx';

/** Safari allows a write only during the click, so the clipboard is handed the promise. */
async function writeClipboard(text: Promise<string>): Promise<void> {
  if (typeof ClipboardItem === 'undefined') {
    return navigator.clipboard.writeText(await text);
  }
  const blob = text.then((value) => new Blob([value], { type: 'text/plain' }));
  return navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
}

export async function copy(what: string, text: Promise<string>): Promise<void> {
  const [fetched, written] = await Promise.allSettled([text, writeClipboard(text)]);
  if (fetched.status === 'rejected') {
    const why = fetched.reason instanceof Refusal ? fetched.reason.message : 'The service is away.';
    notify({ tone: 'warning', text: `Nothing was copied. ${why}` });
  } else if (written.status === 'rejected') {
    const words = `The browser refused to copy ${what}. Here it is to copy by hand.`;
    notify({ tone: 'warning', text: words, detail: fetched.value });
  } else {
    notify({ tone: 'neutral', text: `Copied ${what}.`, isBrief: true });
  }
}

function copyPath(): void {
  const { app, path = '' } = session.value ?? {};
  if (app) {
    void copy('the app’s address', Promise.resolve(app.origin + (route.value ?? '')));
  } else {
    void copy('the artifact’s path', Promise.resolve(path));
  }
}

async function queueBriefing(): Promise<string> {
  await settled();
  return (await fetchQueueBriefing()).text;
}

export function endSession(): void {
  isEndAsked.value = false;
  // An end left waiting in the outbox would close the review again the moment it was reopened.
  if (isStalled.value) {
    notify({ tone: 'warning', text: 'The session was not ended: the service cannot be reached.' });
    return;
  }
  closeCard();
  void uploadsArrive().then((haveArrived) => haveArrived && enqueue({ type: 'end' }));
}

export function runMenuAction(action: MenuAction): void {
  switch (action) {
    case 'reload':
      closeCard();
      loadStage();
      break;
    case 'check':
      void runCheck();
      break;
    case 'copy-path':
      copyPath();
      break;
    case 'copy-evidence':
      void copy('the queue’s briefing', queueBriefing());
      break;
    case 'disclosure':
      openDisclosure();
      break;
    case 'editor':
      askForEditor();
      break;
    case 'project':
      panel.chooseProject?.();
      break;
    case 'pair':
      isPairingOpen.value = true;
      break;
    case 'end':
      isEndAsked.value = true;
      break;
  }
}

/** The shell's end of the port to the layer. */
import { batch, effect, signal } from '@preact/signals';
import { isEditable } from '../../protocol/keys.ts';
import { type Box, CONNECT, type FromLayer, HELLO, type ToLayer } from '../../protocol/port.ts';
import { session } from '../service/stored.ts';
import { edit, openCardOn } from '../state/card.ts';
import { forgetBlocked, noteBlocked } from '../state/disclosure.ts';
import { pressKey } from '../state/keys.ts';
import { notify } from '../state/notice.ts';
import { armedTool } from '../state/tool.ts';
import { arrive, moveTo, shown } from './frame.ts';
import { decodeLayerMessage } from './layer-messages.ts';
import { marksJson } from './marks.ts';

/** How long a loaded frame has to answer before it is taken to have no layer. */
const ANSWER_MS = 1500;

const port = signal<MessagePort | undefined>(undefined);
const typing = signal(false);
let silenceTimer: number | undefined;
let answering = shown.peek();
let proposedEdit: string | undefined;

export const frameElement: { current: HTMLIFrameElement | null } = { current: null };
/** Where the card's target is in the frame; null when it is not known to be on the page. */
export const anchor = signal<Box | null>(null);

function tell(message: ToLayer): void {
  port.value?.postMessage(message);
}

function takeProposal({ targets, route, viewport }: Extract<FromLayer, { type: 'propose' }>): void {
  if (armedTool.value && shown.value.status === 'ready') {
    const { revision } = shown.value;
    batch(() => {
      openCardOn({ targets, route, viewport, revision });
      proposedEdit = edit.value?.editId;
      anchor.value = targets.at(-1)?.renderedGrounding.boundingBox ?? null;
    });
  }
}

function hear(message: FromLayer): void {
  switch (message.type) {
    case 'ready': {
      clearTimeout(silenceTimer);
      forgetBlocked();
      const scroll = arrive(message);
      if (scroll) {
        tell({ type: 'restore-scroll', scroll });
      }
      break;
    }
    case 'pong':
      clearTimeout(silenceTimer);
      // A busy page answers late.
      if (shown.value.status === 'silent') {
        shown.value = answering;
      }
      break;
    case 'blocked':
      noteBlocked(message);
      break;
    case 'place':
      moveTo({ route: message.route, scroll: message.scroll });
      break;
    case 'propose':
      takeProposal(message);
      break;
    case 'anchor':
      anchor.value = message.box;
      break;
    case 'key':
      if (document.activeElement === frameElement.current) {
        pressKey(message.key);
      }
      break;
    case 'departure':
      notify({
        tone: 'neutral',
        text: 'This link opens outside the review. It has not been followed.',
        detail: message.url,
        action: { label: 'Open in a new tab', href: message.url },
      });
      break;
  }
}

function onHello({ data, origin, source }: MessageEvent): void {
  const frame = frameElement.current?.contentWindow;
  if (data !== HELLO || !frame || source !== frame || origin !== session.value?.artifactOrigin) {
    return;
  }
  const channel = new MessageChannel();
  channel.port1.onmessage = (event) => {
    const message = decodeLayerMessage(event.data);
    if (message) {
      hear(message);
    }
  };
  frame.postMessage(CONNECT, origin, [channel.port2]);
  port.value?.close();
  port.value = channel.port1;
}

/** A frame's `load` fires for an error page too, so ask whether the layer is there. */
export function onFrameLoad(): void {
  clearTimeout(silenceTimer);
  tell({ type: 'ping' });
  silenceTimer = setTimeout(() => {
    answering = shown.value;
    shown.value = { status: 'silent' };
  }, ANSWER_MS);
}

export function linkToLayer(): void {
  addEventListener('message', onHello);
  addEventListener('focusin', ({ target }) => {
    typing.value = isEditable(target);
  });
  addEventListener('focusout', () => {
    typing.value = false;
  });

  // Each of these reads the port, so a new document is told everything again.
  effect(() => tell({ type: 'arm', tool: armedTool.value }));
  effect(() => tell({ type: 'typing', typing: typing.value && edit.value !== undefined }));
  effect(() => tell({ type: 'marks', marks: JSON.parse(marksJson.value) }));

  edit.subscribe((opened) => {
    if (!opened) {
      anchor.value = null;
    } else if (opened.editId !== proposedEdit) {
      tell({ type: 'reveal' });
    }
  });
  shown.subscribe(({ status }) => {
    if (status === 'loading') {
      clearTimeout(silenceTimer);
    }
  });
}

/** Holding Space to talk. A microphone that stays open is worse than one that closes early. */
import { isComposing } from '../../protocol/keys.ts';
import { compiled } from './card.ts';
import { holdToTalk, releaseToStop } from './dictation.ts';
import { repointing } from './repointing.ts';
import { submitCard } from './sending.ts';
import { isSpaceDown } from './talk.ts';
import { armedTool } from './tool.ts';

const FOCUS_CHECK_MS = 200;

let focusCheck: number | undefined;
/** Space was the last key, so Enter is meant for the card rather than for walking the page. */
let hasJustSpoken = false;

const stage = () => document.querySelector<HTMLElement>('main.stage');

function isForStage(event: KeyboardEvent): boolean {
  const modified = event.ctrlKey || event.metaKey || event.altKey || isComposing(event);
  return !modified && (event.target === stage() || event.target === document.body);
}

export function releaseSpace(): void {
  if (isSpaceDown.value) {
    clearInterval(focusCheck);
    isSpaceDown.value = false;
    hasJustSpoken = true;
    releaseToStop();
  }
}

/** A click gives the frame the keyboard, and the release must come to the shell. */
function keepKeyboard(): void {
  if (!isSpaceDown.value) {
    return;
  }
  if (!document.hasFocus()) {
    releaseSpace();
  } else if (document.activeElement instanceof HTMLIFrameElement) {
    stage()?.focus({ preventScroll: true });
  }
}

function pressSpace(event: KeyboardEvent): void {
  if (!event.repeat) {
    releaseSpace();
  }
  const mayTalk = armedTool.value !== null && !repointing.value && isForStage(event);
  if (isSpaceDown.value || mayTalk) {
    event.preventDefault();
  }
  if (mayTalk && !event.repeat) {
    isSpaceDown.value = true;
    focusCheck = setInterval(keepKeyboard, FOCUS_CHECK_MS);
    holdToTalk();
  }
}

function onKeyDown(event: KeyboardEvent): void {
  const isEnter = event.key === 'Enter' && !event.shiftKey && isForStage(event);
  if (event.key === ' ') {
    pressSpace(event);
  } else if (isEnter && hasJustSpoken && compiled.value.note !== undefined) {
    event.stopPropagation();
    event.preventDefault();
    submitCard();
  }
  hasJustSpoken = false;
}

function onKeyUp(event: KeyboardEvent): void {
  // A Mac reports no release of a key while Command is down.
  if (isSpaceDown.value && (event.key === ' ' || event.key === 'Meta')) {
    // Or else it would press a button that has the focus by now.
    event.preventDefault();
    releaseSpace();
  }
}

export function listenForSpace(): void {
  addEventListener('keydown', onKeyDown, { capture: true });
  addEventListener('keyup', onKeyUp, { capture: true });
  // Where the focus has gone is known only afterwards.
  addEventListener('blur', () => setTimeout(keepKeyboard));
  document.addEventListener('visibilitychange', releaseSpace);
}

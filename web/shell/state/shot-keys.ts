import { isComposing, plainKey } from '../../protocol/keys.ts';
import { edit } from './card.ts';
import { isRecording } from './recording.ts';
import { submitCard } from './sending.ts';
import { shoot } from './shots.ts';
import { uploads } from './uploads.ts';

/** With Alt it goes by position, since on a Mac that makes another character. */
function letterOf(event: KeyboardEvent): string | undefined {
  const { altKey, ctrlKey, metaKey, shiftKey, repeat, code, target } = event;
  if (!altKey) {
    return plainKey(event);
  }
  const isInCard = (target as Element).closest?.('.card, .stage:focus, body:not(:focus-within)');
  const isAlone = !ctrlKey && !metaKey && !shiftKey && !repeat && !isComposing(event);
  return isInCard && isAlone ? code.replace('Key', '').toLowerCase() : undefined;
}

/** S or D was the last key, so Enter is meant for the card rather than for walking the page. */
let hasJustShot = false;

function queueOnEnter(event: KeyboardEvent): void {
  const isOnStage = (event.target as Element).matches?.('.stage, body');
  if (hasJustShot && isOnStage && plainKey(event) === 'enter' && !event.shiftKey && edit.value) {
    event.stopPropagation();
    event.preventDefault();
    submitCard();
  }
  hasJustShot = false;
}

/** These are never forwarded from the page, which could forge them. */
export function listenForShotKeys(): void {
  addEventListener('keydown', queueOnEnter, { capture: true });
  addEventListener('keydown', (event) => {
    const letter = letterOf(event);
    const isFree = !isRecording.value && !document.querySelector('dialog:modal');
    if ((letter === 's' || letter === 'd') && isFree) {
      event.preventDefault();
      hasJustShot = true;
      void shoot(letter === 's' ? 'viewport' : 'element');
    }
  });
  // A still is kept only in memory until it has been drawn.
  addEventListener('beforeunload', (event) => {
    if (uploads.value.some(({ shot }) => shot)) {
      event.preventDefault();
    }
  });
}

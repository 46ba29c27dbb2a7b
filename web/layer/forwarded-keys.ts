import { isEditable, plainKey, stepFor } from '../protocol/keys.ts';
import { FORWARDED_KEYS, type Step } from '../protocol/port.ts';
import { type Frames, swallow } from './frames.ts';
import type { Tell } from './shell-port.ts';

interface Keyboard {
  /** While the page is recorded, every key is its own. */
  isPagesAlone?(): boolean;
  /** Whether Escape has something of the surface's to unwind. */
  isEngaged(): boolean;
  /** Walks, if a tool is armed. */
  step(step: Step): boolean;
}

const isTyped = (event: KeyboardEvent) => isEditable(event.composedPath()[0]);

/** Passes the surface's keys to the shell. Escape and V stay the page's too while it has no use. */
export function forwardKeys(frames: Frames, tell: Tell, keyboard: Keyboard): void {
  const taken = new Set<string>();
  const take = (event: KeyboardEvent) => {
    taken.add(event.code);
    swallow(event);
  };
  frames.listen('keydown', (event) => {
    if (!event.isTrusted || keyboard.isPagesAlone?.()) {
      return;
    }
    // Focus is on its way to the shell, which relays these keys from then on.
    const step = stepFor(event);
    if (step && keyboard.step(step)) {
      take(event);
    }
    // Space is held for dictation, and a click has given the frame the keyboard for a moment.
    if (event.key === ' ' && event.repeat && keyboard.isEngaged() && !isTyped(event)) {
      take(event);
      return;
    }
    const key = FORWARDED_KEYS.find((forwarded) => forwarded === plainKey(event));
    if (key) {
      if (key === 'p' || key === 'b' || keyboard.isEngaged()) {
        take(event);
      }
      tell({ type: 'key', key });
    } else if (!step) {
      taken.delete(event.code);
    }
  });
  frames.listen('keyup', (event) => {
    if (event.key === ' ' && keyboard.isEngaged()) {
      tell({ type: 'space-up' });
    }
    if (taken.delete(event.code)) {
      swallow(event);
    }
  });
}

import { plainKey, stepFor } from '../protocol/keys.ts';
import { FORWARDED_KEYS, type Step } from '../protocol/port.ts';
import { type Frames, swallow } from './frames.ts';
import type { Tell } from './shell-port.ts';

interface Keyboard {
  /** Whether Escape has something of the surface's to unwind. */
  isEngaged(): boolean;
  /** Walks, if a tool is armed. */
  step(step: Step): boolean;
}

/** Passes the surface's keys to the shell. Escape and V stay the page's too while it has no use. */
export function forwardKeys(frames: Frames, tell: Tell, keyboard: Keyboard): void {
  const taken = new Set<string>();
  const take = (event: KeyboardEvent) => {
    taken.add(event.code);
    swallow(event);
  };
  frames.listen('keydown', (event) => {
    if (!event.isTrusted) {
      return;
    }
    // Focus is on its way to the shell, which relays these keys from then on.
    const step = stepFor(event);
    if (step && keyboard.step(step)) {
      take(event);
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
    if (taken.delete(event.code)) {
      swallow(event);
    }
  });
}

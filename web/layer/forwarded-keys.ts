import { plainKey } from '../protocol/keys.ts';
import { FORWARDED_KEYS } from '../protocol/port.ts';
import type { Tell } from './shell-port.ts';

/** Passes the surface's keys to the shell. Escape stays the page's too, unless a tool is armed. */
export function forwardKeys(tell: Tell, isArmed: () => boolean): void {
  const onKeyDown = (event: KeyboardEvent) => {
    const key = FORWARDED_KEYS.find((forwarded) => forwarded === plainKey(event));
    if (!key || !event.isTrusted) {
      return;
    }
    if (key === 'p' || isArmed()) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    tell({ type: 'key', key });
  };
  addEventListener('keydown', onKeyDown, true);
}

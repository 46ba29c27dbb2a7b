import { useRef } from 'preact/hooks';
import { isOrderHeld } from '../review/listing.ts';

const HELD_MS = 3000;

/** Props that keep the rows in their order while the pointer or the keys are at work in them. */
export function useHeldOrder() {
  const timer = useRef<number | undefined>(undefined);
  const release = () => {
    isOrderHeld.value = false;
  };
  const hold = () => {
    isOrderHeld.value = true;
    clearTimeout(timer.current);
    timer.current = setTimeout(release, HELD_MS);
  };
  return { onPointerMove: hold, onKeyDownCapture: hold, onPointerLeave: release };
}

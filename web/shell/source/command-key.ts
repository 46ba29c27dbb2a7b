/** Whether the person holds Ctrl or Cmd by itself, as the shell's own key events show. */

/** How long the layer may take to report a click. */
const GRACE_MS = 1500;

let heldUntil = 0;

export function wasCommandKeyHeld(): boolean {
  return performance.now() < heldUntil;
}

export function watchCommandKey(): void {
  const release = () => {
    heldUntil = Math.min(heldUntil, performance.now() + GRACE_MS);
  };
  const press = ({ key }: KeyboardEvent) => {
    heldUntil = key === 'Control' || key === 'Meta' ? Number.POSITIVE_INFINITY : 0;
  };
  addEventListener('keydown', press, true);
  addEventListener('keyup', release, true);
  addEventListener('blur', release);
}

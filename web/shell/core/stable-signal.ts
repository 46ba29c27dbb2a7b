import { effect, type ReadonlySignal, signal } from '@preact/signals';

/**
 * A `computed` for values that every row reads. A plain one has all its readers check it at each
 * change of a source, such as a keystroke. This one notifies them only when its value changes.
 */
export function stableComputed<Value>(
  compute: () => Value,
  areAlike: (one: Value, other: Value) => boolean = Object.is,
): ReadonlySignal<Value> {
  const held = signal(compute());
  effect(() => {
    const value = compute();
    if (!areAlike(value, held.peek())) {
      held.value = value;
    }
  });
  return held;
}

export function haveSameJson(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** Resolves as soon as a condition on signals holds. */
export function until(condition: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    effect(function (this: { dispose(): void }) {
      if (condition()) {
        this.dispose();
        resolve();
      }
    });
  });
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

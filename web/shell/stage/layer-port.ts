import { signal } from '@preact/signals';
import type { ToLayer } from '../../protocol/port.ts';

/** To the layer of the document on the stage. An effect that tells it runs again for each new one. */
export const port = signal<MessagePort | undefined>(undefined);

export function tellLayer(message: ToLayer): void {
  port.value?.postMessage(message);
}

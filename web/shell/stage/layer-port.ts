import { signal } from '@preact/signals';
import { CONNECT, type FromLayer, type ToLayer } from '../../protocol/port.ts';
import { decodeLayerMessage } from './layer-messages.ts';

export interface LayerPort {
  postMessage(message: ToLayer): void;
  close(): void;
}

/** The port to the stage's layer. An effect that calls `tellLayer` reruns for each new document. */
export const port = signal<LayerPort | undefined>(undefined);

export function tellLayer(message: ToLayer): void {
  port.value?.postMessage(message);
}

/** Answers a layer's hello with a port, and gives ours. `hear` gets only well-formed messages. */
export function connectToLayer(
  frame: Window,
  origin: string,
  hear: (message: FromLayer) => void,
): MessagePort {
  const channel = new MessageChannel();
  channel.port1.onmessage = (event) => {
    const message = decodeLayerMessage(event.data);
    if (message) {
      hear(message);
    }
  };
  frame.postMessage(CONNECT, origin, [channel.port2]);
  return channel.port1;
}

/** Holds one socket to a vendor. It is sent the address, and then the texts. */
import {
  connectDirectly,
  type SocketAddress,
  type SocketEvent,
  type TextSocket,
} from './web-socket.ts';

const tell = (event: SocketEvent) => self.postMessage(event);
let socket: TextSocket | undefined;

self.onmessage = ({ data }: MessageEvent<SocketAddress | string>) => {
  try {
    if (typeof data === 'string') {
      socket?.send(data);
    } else {
      socket = connectDirectly(data, tell);
    }
  } catch {
    // The browser's error is not passed on, since it would quote the token.
    tell({ type: 'closed', why: '' });
  }
};

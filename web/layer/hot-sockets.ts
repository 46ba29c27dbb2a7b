import { LOOPBACK } from '../protocol/origins.ts';
import type { Tell } from './shell-port.ts';

/**
 * Tells the shell whether the page is listening to a server on this machine. One that is takes up
 * edits by itself, and reloading it would only lose its state.
 */
export function reportHotSockets(tell: Tell, onMessage: () => void): void {
  const open = new Set<EventTarget>();
  const report = () => tell({ type: 'hot', isHot: open.size > 0 });

  function watch(socket: WebSocket | EventSource): void {
    if (!LOOPBACK.test(new URL(socket.url).hostname)) {
      return;
    }
    socket.addEventListener('open', () => {
      open.add(socket);
      report();
    });
    socket.addEventListener('message', onMessage);
    for (const ending of ['close', 'error']) {
      socket.addEventListener(ending, () => {
        open.delete(socket);
        report();
      });
    }
  }

  const watching = {
    construct(
      original: new (...given: never[]) => object,
      given: unknown[],
      made: typeof original,
    ) {
      const socket = Reflect.construct(original, given, made);
      watch(socket);
      return socket;
    },
  };
  window.WebSocket = new Proxy<typeof WebSocket>(WebSocket, watching);
  window.EventSource = new Proxy<typeof EventSource>(EventSource, watching);
}

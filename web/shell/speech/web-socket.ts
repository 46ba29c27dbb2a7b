/** A WebSocket that carries text to and from a vendor. */
export type SocketEvent =
  { type: 'open' } | { type: 'text'; text: string } | { type: 'closed'; why: string };

export interface TextSocket {
  /** What is sent before the socket has opened waits for that. */
  send(text: string): void;
  close(): void;
}

export interface SocketAddress {
  url: string;
  protocols: string[];
}

export type Connect = (address: SocketAddress, hear: (event: SocketEvent) => void) => TextSocket;

export const connectDirectly: Connect = ({ url, protocols }, hear) => {
  const early: string[] = [];
  const socket = new WebSocket(url, protocols);
  // Gemini sends its JSON in binary frames.
  socket.binaryType = 'arraybuffer';
  socket.onopen = () => {
    hear({ type: 'open' });
    for (const text of early.splice(0)) {
      socket.send(text);
    }
  };
  socket.onmessage = ({ data }) =>
    hear({ type: 'text', text: typeof data === 'string' ? data : new TextDecoder().decode(data) });
  socket.onclose = ({ reason }) => hear({ type: 'closed', why: reason });
  // A socket that the policy blocks fails without closing.
  socket.onerror = () => hear({ type: 'closed', why: '' });
  return {
    send: (text) => (socket.readyState === WebSocket.OPEN ? socket.send(text) : early.push(text)),
    close: () => socket.close(),
  };
};

/** The shell's own policy allows no vendor. The worker's allows those that are agreed to. */
export const connectInWorker: Connect = (address, hear) => {
  const worker = new Worker('/assets/speech-socket.js');
  worker.onmessage = ({ data }: MessageEvent<SocketEvent>) => hear(data);
  worker.onerror = () => hear({ type: 'closed', why: '' });
  worker.postMessage(address);
  return { send: (text) => worker.postMessage(text), close: () => worker.terminate() };
};

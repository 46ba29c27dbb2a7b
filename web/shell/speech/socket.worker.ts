/** Holds one socket to a vendor. Its script's content policy names those that were agreed to. */
export type Order = { url: string; protocols: string[] } | string;
export type News =
  { type: 'open' } | { type: 'text'; text: string } | { type: 'closed'; why: string };

const tell = (news: News) => self.postMessage(news);
/** What was to be sent before the socket had opened. */
const early: string[] = [];
let socket: WebSocket | undefined;

function connect(url: string, protocols: string[]): WebSocket {
  const opened = new WebSocket(url, protocols);
  opened.onopen = () => {
    tell({ type: 'open' });
    for (const text of early.splice(0)) {
      opened.send(text);
    }
  };
  opened.onmessage = ({ data }) => tell({ type: 'text', text: String(data) });
  opened.onclose = ({ reason }) => tell({ type: 'closed', why: reason });
  // A socket that the policy blocks fails without closing.
  opened.onerror = () => tell({ type: 'closed', why: '' });
  return opened;
}

self.onmessage = ({ data }: MessageEvent<Order>) => {
  try {
    if (typeof data !== 'string') {
      socket = connect(data.url, data.protocols);
    } else if (socket?.readyState === WebSocket.OPEN) {
      socket.send(data);
    } else {
      early.push(data);
    }
  } catch {
    // The browser's error would quote the token.
    tell({ type: 'closed', why: '' });
  }
};

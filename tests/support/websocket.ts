import { createHash } from 'node:crypto';

const HANDSHAKE_GUID = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';
const [TEXT, BINARY, CLOSE, FINAL] = [0x1, 0x2, 0x8, 0x80];

/** The first of a client's frames, if it is whole. */
function frameIn(bytes) {
  const short = bytes[1] & 0x7f;
  const start = { 126: 8, 127: 14 }[short] ?? 6;
  if (bytes.length < start) {
    return undefined;
  }
  const length = short < 126 ? short : bytes.readUInt16BE(start - 6);
  const size = start + length + (short === 127 ? bytes.readUInt16BE(6) * 2 ** 16 : 0);
  const mask = bytes.subarray(start - 4, start);
  const payload = bytes.subarray(start, size).map((byte, index) => byte ^ mask[index % 4]);
  return bytes.length < size ? undefined : { head: bytes[0], payload, size };
}

/** Accepts an upgrade, for JSON messages. Gives the function that sends one, of under 64 KB. */
export function acceptWebSocket(request, socket, onMessage) {
  const { 'sec-websocket-key': key, 'sec-websocket-protocol': protocols } = request.headers;
  const proof = createHash('sha1').update(`${key}${HANDSHAKE_GUID}`).digest('base64');
  const head = ['HTTP/1.1 101 Switching Protocols', 'Upgrade: websocket', 'Connection: Upgrade'];
  const chosen = protocols ? [`Sec-WebSocket-Protocol: ${protocols.split(',')[0]}`] : [];
  socket.write([...head, ...chosen, `Sec-WebSocket-Accept: ${proof}`, '', ''].join('\r\n'));

  let unread = Buffer.alloc(0);
  const fragments = [];
  socket.on('error', () => {});
  socket.on('end', () => socket.end());
  socket.on('data', (bytes) => {
    unread = Buffer.concat([unread, bytes]);
    for (let frame = frameIn(unread); frame && socket.writable; frame = frameIn(unread)) {
      unread = unread.subarray(frame.size);
      fragments.push(frame.payload);
      if (frame.head === (FINAL | CLOSE)) {
        socket.end();
      } else if (frame.head & FINAL) {
        onMessage(JSON.parse(Buffer.concat(fragments.splice(0))));
      }
    }
  });
  return (message, { isBinary = false } = {}) => {
    const text = Buffer.from(JSON.stringify(message));
    const length = text.length < 126 ? [text.length] : [126, text.length >> 8, text.length & 0xff];
    socket.write(
      Buffer.concat([Buffer.from([FINAL | (isBinary ? BINARY : TEXT), ...length]), text]),
    );
  };
}

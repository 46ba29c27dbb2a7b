import { createInterface } from 'node:readline';

/** `visual-intent mcp` without a client, for the lines that no client would write. */
export function rawServer(sandbox) {
  const child = sandbox.spawn(['mcp']);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const write = (message) => {
    child.stdin.write(`${typeof message === 'string' ? message : JSON.stringify(message)}\n`);
  };
  const ask = async (message) => {
    write(message);
    return JSON.parse((await lines.next()).value);
  };
  return { child, write, ask };
}

export const request = (id, method, params) => ({ jsonrpc: '2.0', id, method, params });

export function initialize(protocolVersion) {
  const clientInfo = { name: 'test', version: '1' };
  return request(0, 'initialize', { protocolVersion, capabilities: {}, clientInfo });
}

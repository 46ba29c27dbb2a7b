import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from './sandbox.ts';

/** Opens a review, and returns a function that reads its session as the shell would. */
export async function openSession(sandbox, path, ...flags) {
  const url = new URL(await sandbox.open(path, ...flags));
  const view = `${url.origin}/api/sessions/${url.pathname.split('/').pop()}/view`;
  return async () => {
    const response = await fetch(view, {
      headers: { Authorization: `Bearer ${url.hash.slice(1)}` },
    });
    expect(response.status).toBe(200);
    return (await response.json()).session;
  };
}

/** Shows the artifact by itself, without the shell around it. Returns as `openSession` does. */
export async function visitArtifact(page, sandbox, path, ...flags) {
  const session = await openSession(sandbox, path, ...flags);
  await page.goto((await session()).entryUrl);
  return session;
}

/**
 * Runs `use` with a second server on loopback. It counts connections rather than requests, since a
 * hint opens one and asks nothing.
 */
export async function withServer(handle, use) {
  const server = createServer(handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const tally = { origin: `http://localhost:${server.address().port}`, connections: 0 };
  server.on('connection', () => tally.connections++);
  try {
    await use(tally);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}

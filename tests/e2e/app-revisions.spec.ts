import { once } from 'node:events';
import { readFileSync, utimesSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openApp, Vite, WATCHER_REST_MS } from '../support/apps.ts';
import { Person } from '../support/person.ts';
import { expect, test } from '../support/sandbox.ts';

const sessionOf = async (person) => (await person.view()).session;
const revisionOf = async (person) => (await sessionOf(person)).revision;

test.use({ evidence: false });

test('the revision follows the source, even while the server is down', async ({ sandbox }) => {
  sandbox.env.VISUAL_INTENT_DATA_DIR = join(sandbox.project, 'review-data');
  const vite = await Vite.of(sandbox, 'vue');
  sandbox.write('.gitignore', 'dist\n');
  const person = new Person(await openApp(sandbox, vite.url));
  const first = await revisionOf(person);
  expect(first).toMatch(/^blake3:[0-9a-f]{64}$/);

  sandbox.write('dist/bundle.js', 'built');
  sandbox.write('node_modules/.vite/chunk.js', 'cached');
  utimesSync(join(sandbox.project, 'src/App.vue'), 1, 1);
  await person.write('This goes to the store, under the root');
  expect(await revisionOf(person)).toBe(first);

  vite.edit('src/App.vue', 'Trail Log', 'Trail Book');
  const edited = await revisionOf(person);
  expect(edited).not.toBe(first);
  await sandbox.killService();
  const again = new Person(await openApp(sandbox, vite.url));
  expect(await revisionOf(again)).toBe(edited);

  await vite.stop();
  vite.edit('src/App.vue', 'Trail Book', 'Trail Log');
  expect(await sessionOf(again)).toMatchObject({
    revision: first,
    problem: expect.stringContaining(vite.url),
  });
  await vite.start();
  expect((await sessionOf(again)).problem).toBeFalsy();
});

test('with no source, the revision follows what Vite sends', async ({ sandbox }) => {
  const vite = await Vite.of(sandbox, 'vue');
  const empty = sandbox.write('../empty/.gitignore', '*');
  const person = new Person(await openApp(sandbox, vite.url, '--root', join(empty, '..')));
  const first = await revisionOf(person);
  expect(await revisionOf(person)).toBe(first);

  const original = readFileSync(join(sandbox.project, 'src/styles.css'), 'utf8');
  sandbox.write('src/styles.css', `${original}h1 { order: 1 }\n`);
  await expect.poll(() => revisionOf(person)).not.toBe(first);
  await sleep(WATCHER_REST_MS);
  sandbox.write('src/styles.css', original);
  await expect.poll(() => revisionOf(person)).toBe(first);
});

test('nonces, tokens and clocks in a response are no new revision', async ({ sandbox }) => {
  let heading = 'Shop';
  let requests = 0;
  const server = createServer((_request, response) => {
    const token = Math.random().toString(36);
    response.setHeader('Content-Type', 'text/html');
    response.end(`<script nonce="${token}"></script><input type=hidden value="${token}">
      <h1>${heading}</h1><p>Request ${++requests} at ${new Date().toISOString()}</p>`);
  }).listen(0, '127.0.0.1');
  try {
    await once(server, 'listening');
    const url = `http://127.0.0.1:${server.address().port}`;
    const person = new Person(await openApp(sandbox, url));
    const first = await revisionOf(person);
    const asked = requests;
    expect(await revisionOf(person)).toBe(first);
    expect(requests).toBeGreaterThan(asked);

    heading = 'Store';
    const second = await revisionOf(person);
    expect(second).not.toBe(first);
    await sandbox.killService();
    expect(await revisionOf(new Person(await openApp(sandbox, url)))).toBe(second);
  } finally {
    server.close();
    server.closeAllConnections();
  }
});

import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { notesIn, Person } from '../support/person.ts';
import { initialize, rawServer, request } from '../support/raw-server.ts';
import { expect, test } from '../support/sandbox.ts';

const PAGE = '<!doctype html><h1>Title</h1>';

test.use({ evidence: false });

test('initialize, ping and tools/list start no service', async ({ sandbox }) => {
  const { client } = await sandbox.agent();
  await client.ping();
  const { tools } = await client.listTools();
  expect(tools.map((tool) => tool.name)).toEqual([
    'open_visual_review',
    'check_in',
    'get_intent_status',
    'acknowledge_intent',
    'check_artifact',
    'list_page_tools',
    'call_page_tool',
  ]);
  expect(Buffer.byteLength(JSON.stringify({ tools }))).toBeLessThan(7000);
  for (const tool of tools) {
    expect(tool.inputSchema.properties).toHaveProperty('format');
    expect(tool.annotations).toHaveProperty('readOnlyHint');
    expect(tool).not.toHaveProperty('outputSchema');
  }
  expect(client.getInstructions()).toContain('check_in between your own steps');
  expect(existsSync(sandbox.dataDir)).toBe(false);
});

test('a known revision is echoed, and an unknown one gets the newest', async ({ sandbox }) => {
  for (const [asked, given] of [
    ['2024-11-05', '2024-11-05'],
    ['2025-06-18', '2025-06-18'],
    ['1999-01-01', '2025-11-25'],
  ]) {
    const { result } = await rawServer(sandbox).ask(initialize(asked));
    expect(result.protocolVersion).toBe(given);
  }
});

test('broken JSON-RPC gets an error, and the server carries on', async ({ sandbox }) => {
  const { ask, write } = rawServer(sandbox);
  await ask(initialize('2025-11-25'));
  const deep = `${'['.repeat(200)}${']'.repeat(200)}`;
  for (const [line, id, code, cause] of [
    ['{"jsonrpc":', null, -32700, 'JSON'],
    ['42', null, -32600, 'object'],
    [{ id: 1, method: 'ping' }, 1, -32600, 'jsonrpc'],
    [{ jsonrpc: '2.0', id: 2 }, 2, -32600, 'method'],
    [request(3, 'resources/unknown'), 3, -32601, 'resources/unknown'],
    [request(4, 'tools/call', { name: 'approve' }), 4, -32602, 'approve'],
    [request('big', 'ping', { pad: 'x'.repeat(5 * 2 ** 20) }), 'big', -32600, '4 MB'],
    [`{"jsonrpc":"2.0","method":"ping","params":{"a":${deep}},"id":6}`, 6, -32600, '128'],
    [[request(7, 'ping')], null, -32600, 'batches'],
  ]) {
    const message = expect.stringContaining(cause);
    expect(await ask(line)).toEqual({ jsonrpc: '2.0', id, error: { code, message } });
  }
  write({ jsonrpc: '2.0', method: 'notifications/unknown' });
  expect(await ask(request(8, 'ping'))).toEqual({ jsonrpc: '2.0', id: 8, result: {} });
});

test('revision 2025-03-26 takes batches', async ({ sandbox }) => {
  const { ask } = rawServer(sandbox);
  await ask(initialize('2025-03-26'));
  const notification = { jsonrpc: '2.0', method: 'notifications/initialized' };
  const answers = await ask([request(1, 'ping'), notification, request(2, 'tools/list')]);
  expect(answers.map((answer) => answer.id)).toEqual([1, 2]);
});

test('a held call reports progress while other calls are answered', async ({ sandbox }) => {
  const agent = await sandbox.agent();
  const path = sandbox.write('index.html', PAGE);
  const progress = [];
  const onprogress = (step) => progress.push(step);
  const held = agent.json('open_visual_review', { path, waitMs: 60_000 }, { onprogress });
  await expect.poll(() => progress.length).toBeGreaterThan(1);
  expect(progress[1].progress).toBeGreaterThan(progress[0].progress);

  await agent.client.ping();
  expect((await agent.json('check_in')).reason).toBe('immediate');
  await expect.poll(() => progress.at(-1).message).toContain('/review/');
  await new Person(progress.at(-1).message.match(/http\S+/)[0]).send('Now');
  expect(notesIn(await held)).toEqual(['Now']);
});

test('a cancelled call ends its hold and takes nothing', async ({ sandbox }) => {
  const agent = await sandbox.agent();
  const person = new Person((await agent.open(sandbox.write('index.html', PAGE))).reviewUrl);
  const cancellation = new AbortController();
  const held = agent.json('check_in', { waitMs: 60_000 }, { signal: cancellation.signal });
  await expect.poll(() => person.position()).toBe('holding');
  cancellation.abort();
  await expect(held).rejects.toThrow();
  await expect.poll(() => person.position()).toBe('working');

  await person.send('Later');
  expect(await person.states()).toEqual(['sent']);
  expect((await agent.json('check_in')).deliveries).toMatchObject([{ repeat: false }]);
});

test('the end of input ends the server, even during a hold', async ({ sandbox }) => {
  const person = new Person(await sandbox.open(sandbox.write('index.html', PAGE)));
  const { child, ask, write } = rawServer(sandbox);
  await ask(initialize('2025-11-25'));
  write(request(1, 'tools/call', { name: 'check_in', arguments: { waitMs: 600_000 } }));
  await expect.poll(() => person.position()).toBe('holding');
  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([0, null]);
  await expect.poll(() => person.position()).toBe('away');
});

test('a held call outlives the service', async ({ sandbox }) => {
  const agent = await sandbox.agent();
  const person = new Person((await agent.open(sandbox.write('index.html', PAGE))).reviewUrl);
  const held = agent.json('check_in', { waitMs: 60_000 });
  await expect.poll(() => person.position()).toBe('holding');
  await sandbox.killService();
  await expect.poll(() => person.position().catch(() => 'down')).toBe('holding');
  await person.send('After the crash');
  expect(notesIn(await held)).toEqual(['After the crash']);
});

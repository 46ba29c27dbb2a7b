import { existsSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Agent } from '../support/agent.ts';
import { notesIn, Person } from '../support/person.ts';
import { initialize, rawServer, request } from '../support/raw-server.ts';
import { EXECUTABLE, expect, test } from '../support/sandbox.ts';

const PAGE = '<!doctype html><h1>Title</h1>';
const REVISION = '2026-07-28';
const SUPPORTED = [REVISION, '2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'];
const VERSION = 'io.modelcontextprotocol/protocolVersion';
const CAPABILITIES = 'io.modelcontextprotocol/clientCapabilities';
const STATELESS = { _meta: { [VERSION]: REVISION, [CAPABILITIES]: {} } };

/** The official client of the stateless revision, which refuses to fall back to a handshake. */
class StatelessAgent extends Agent {
  static async start(sandbox, name) {
    const versionNegotiation = { mode: { pin: REVISION } };
    const client = new Client({ name, version: '1.0.0' }, { versionNegotiation });
    const { project: cwd, env } = sandbox;
    const agent = new StatelessAgent(client);
    sandbox.agents.push(agent);
    await client.connect(
      new StdioClientTransport({ command: EXECUTABLE, args: ['mcp'], cwd, env }),
    );
    return agent;
  }

  call(name, args = {}, options = {}) {
    return this.client.callTool({ name, arguments: args }, options);
  }
}

test.use({ evidence: false });

test('a stateless client goes through a whole delivery', async ({ sandbox }) => {
  const agent = await StatelessAgent.start(sandbox, 'codex-mcp-client');
  expect((await agent.client.listTools()).tools.map(({ name }) => name)).toContain('check_in');
  expect(agent.client.getInstructions()).toContain('check_in between your own steps');
  expect(existsSync(sandbox.dataDir)).toBe(false);

  const person = new Person((await agent.open(sandbox.write('index.html', PAGE))).reviewUrl);
  expect((await person.view()).session.agent.name).toBe('Codex');
  const progress = [];
  const onprogress = (step) => progress.push(step);
  const held = agent.json('check_in', { waitMs: 60_000 }, { onprogress });
  await expect.poll(() => progress.length).toBeGreaterThan(0);
  await person.send('Make it green');
  const result = await held;
  expect(notesIn(result)).toEqual(['Make it green']);

  await agent.text('acknowledge_intent', { envelopeId: result.deliveries[0].envelopeId });
  expect(await person.states()).toEqual(['acknowledged']);
  expect(await agent.call('check_in', { waitMs: -1 })).toMatchObject({ isError: true });
});

test('a stateless client cancels a hold, which takes nothing', async ({ sandbox }) => {
  const agent = await StatelessAgent.start(sandbox, 'claude-code');
  const person = new Person((await agent.open(sandbox.write('index.html', PAGE))).reviewUrl);
  const cancellation = new AbortController();
  const held = agent.json('check_in', { waitMs: 60_000 }, { signal: cancellation.signal });
  await expect.poll(() => person.position()).toBe('holding');
  cancellation.abort();
  await expect(held).rejects.toThrow();
  await expect.poll(() => person.position()).toBe('working');
  await person.send('Later');
  expect(await person.states()).toEqual(['sent']);
});

test('a handshake after a discovery gets none of the stateless fields', async ({ sandbox }) => {
  const { ask } = rawServer(sandbox);
  const cacheable = { resultType: 'complete', ttlMs: 300_000, cacheScope: 'public' };
  expect((await ask(request(1, 'server/discover', STATELESS))).result).toMatchObject({
    ...cacheable,
    supportedVersions: SUPPORTED,
    capabilities: { tools: {} },
    _meta: { 'io.modelcontextprotocol/serverInfo': { name: 'visual-intent' } },
  });
  expect((await ask(request(2, 'tools/list', STATELESS))).result).toMatchObject(cacheable);

  expect((await ask(initialize(REVISION))).result.protocolVersion).toBe('2025-11-25');
  expect(Object.keys((await ask(request(3, 'tools/list'))).result)).toEqual(['tools']);
  expect((await ask(request(4, 'ping'))).result).toEqual({});
  const refused = await ask(
    request(5, 'tools/call', { name: 'check_in', arguments: { waitMs: -1 } }),
  );
  expect(Object.keys(refused.result)).toEqual(['content', 'isError']);
});

test('a stateless request that cannot be served is told why', async ({ sandbox }) => {
  const { ask } = rawServer(sandbox);
  const future = { _meta: { [VERSION]: '2099-01-01' } };
  expect((await ask(request(1, 'tools/list', future))).error).toMatchObject({
    code: -32022,
    data: { supported: SUPPORTED, requested: '2099-01-01' },
  });
  for (const [method, params, code, cause] of [
    ['server/discover', {}, -32602, VERSION],
    ['tools/list', { _meta: { [VERSION]: REVISION } }, -32602, CAPABILITIES],
    ['tools/list', { _meta: { [VERSION]: 2026 } }, -32602, VERSION],
    ['ping', STATELESS, -32601, 'ping'],
  ]) {
    const { error } = await ask(request(2, method, params));
    expect(error).toEqual({ code, message: expect.stringContaining(cause) });
  }
});

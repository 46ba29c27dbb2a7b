import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Host } from '../support/host.ts';
import { notesIn, Person } from '../support/person.ts';
import { expect, test } from '../support/sandbox.ts';

const PAGE = '<!doctype html><h1>Title</h1>';
const DIRECTION =
  'The person has sent new direction. Call the visual-intent tool check_in to get it.';
const STOP = 'The person asks you to stop. Call the visual-intent tool check_in now.';
const SILENT = { code: 0, stdout: '', stderr: '' };

const reminder = (additionalContext, hookEventName = 'PostToolUse') => ({
  hookSpecificOutput: { hookEventName, additionalContext },
});

async function review(sandbox, agent, name = 'index.html') {
  return new Person((await agent.open(sandbox.write(name, PAGE))).reviewUrl);
}

async function hostWithDirection(sandbox) {
  const host = await Host.start(sandbox);
  const person = await review(sandbox, host.agent);
  await person.send('Make it green');
  return { host, person };
}

/** The hook as a child of the test, which is also the host of every `sandbox.agent()`. */
async function runHook(sandbox, input, { closesInput = true } = {}) {
  const child = sandbox.spawn(['hook']);
  child.stdin[closesInput ? 'end' : 'write'](input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  return { code, stdout, stderr };
}

const stopEvent = (fields) => JSON.stringify({ hook_event_name: 'Stop', ...fields });

test.use({ evidence: false });

test('new direction gets a reminder, until the agent has been given it', async ({ sandbox }) => {
  const host = await Host.start(sandbox);
  const person = await review(sandbox, host.agent);
  await person.write('Only queued');
  expect(await host.hook()).toBeNull();

  await person.send('Make it green');
  expect(await host.hook()).toEqual(reminder(DIRECTION));
  expect(await host.hook('UserPromptSubmit')).toEqual(reminder(DIRECTION, 'UserPromptSubmit'));
  expect(await host.hook('Stop')).toEqual({ decision: 'block', reason: DIRECTION });
  expect(await person.states()).toEqual(['queued', 'sent']);

  expect((await host.agent.json('check_in')).deliveries).toMatchObject([{ repeat: false }]);
  expect(await host.hook()).toBeNull();
  expect(await host.hook('Stop')).toBeNull();
});

test('a stop request gets a reminder, until it is read or withdrawn', async ({ sandbox }) => {
  const host = await Host.start(sandbox);
  const person = await review(sandbox, host.agent);
  await person.command({ type: 'interrupt' });
  await person.command({ type: 'withdraw-interruption' });
  expect(await host.hook()).toBeNull();

  await person.send('Make it green');
  await person.command({ type: 'interrupt' });
  expect(await host.hook()).toEqual(reminder(STOP));
  expect((await host.agent.json('check_in')).reason).toBe('interruption');
  expect(await host.hook()).toBeNull();
});

test('some moments get no reminder, though there is direction', async ({ sandbox }) => {
  const { host } = await hostWithDirection(sandbox);
  for (const [name, fields] of [
    ['Stop', { stop_hook_active: true }],
    ['PostToolUse', { tool_name: 'mcp__visual-intent__acknowledge_intent' }],
    ['PostToolUse', { tool_name: 'mcp__visual_intent__check_in' }],
    ['PostToolUse', { tool_name: 'Read', agent_id: 'explorer' }],
    ['PreToolUse', { tool_name: 'Bash' }],
  ]) {
    expect(await host.hook(name, fields), JSON.stringify(fields)).toBeNull();
  }
  for (const tool_name of ['Bash', 'mcp__visual-intent__check_artifact']) {
    expect(await host.hook('PostToolUse', { tool_name })).toEqual(reminder(DIRECTION));
  }
});

test('of the agents in a project, only the owner is reminded', async ({ sandbox }) => {
  const { host: first, person } = await hostWithDirection(sandbox);
  const second = await Host.start(sandbox);
  expect(await second.hook()).toBeNull();
  await second.agent.json('check_in');
  expect(await second.hook()).toBeNull();
  expect(await first.hook()).toEqual(reminder(DIRECTION));

  await second.agent.json('check_in', { sessionId: person.sessionId });
  await person.send('And larger');
  expect(await first.hook()).toBeNull();
  expect(await second.hook()).toEqual(reminder(DIRECTION));
});

test('what an owner left goes only to an agent started after it exited', async ({ sandbox }) => {
  const idle = await Host.start(sandbox);
  const { host: owner } = await hostWithDirection(sandbox);
  await owner.agent.json('check_in');
  const busy = await Host.start(sandbox);
  await busy.agent.json('check_in');
  await owner.close();
  expect(await idle.hook()).toBeNull();
  expect(await busy.hook()).toBeNull();

  const successor = await Host.start(sandbox);
  expect(await successor.hook()).toEqual(reminder(DIRECTION));
  expect(notesIn(await successor.agent.json('check_in'))).toEqual(['Make it green']);
  expect(await successor.hook()).toBeNull();
});

test('a review from a terminal reaches its own project, with no service', async ({ sandbox }) => {
  await new Person(await sandbox.open(sandbox.write('index.html', PAGE))).send('Make it green');
  await sandbox.run(['stop']);
  const elsewhere = join(sandbox.folder, 'elsewhere');
  mkdirSync(elsewhere);
  expect(await (await Host.start(sandbox, { cwd: elsewhere })).hook()).toBeNull();

  const host = await Host.start(sandbox);
  expect(await host.hook()).toEqual(reminder(DIRECTION));
  const env = { CLAUDE_PROJECT_DIR: sandbox.project };
  expect(await host.hook('PostToolUse', { cwd: elsewhere }, env)).toEqual(reminder(DIRECTION));
  expect((await sandbox.status()).service.running).toBe(false);
});

test('two agents of one host are told apart by their threads, or not at all', async ({
  sandbox,
}) => {
  const [owner, other] = [await sandbox.agent(), await sandbox.agent()];
  await other.json('check_in');
  const person = await review(sandbox, owner);
  await person.send('Make it green');
  expect(await runHook(sandbox, stopEvent({ session_id: 'a' }))).toEqual(SILENT);

  await owner.client.callTool({ name: 'check_in', _meta: { threadId: 'a' } });
  await other.client.callTool({ name: 'check_in', _meta: { threadId: 'b' } });
  await person.send('And larger');
  expect((await runHook(sandbox, stopEvent({ session_id: 'a' }))).stdout).toContain(DIRECTION);
  expect(await runHook(sandbox, stopEvent({ session_id: 'b' }))).toEqual(SILENT);
  expect(await runHook(sandbox, stopEvent({ session_id: 'c' }))).toEqual(SILENT);
});

test("where ancestors are unknown, the project's one agent is reminded", async ({ sandbox }) => {
  await hostWithDirection(sandbox);
  expect(await runHook(sandbox, stopEvent())).toEqual(SILENT);

  const [id] = readdirSync(join(sandbox.dataDir, 'agents'));
  const file = join(sandbox.dataDir, 'agents', id);
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ancestors: [] }));
  expect((await runHook(sandbox, stopEvent())).stdout).toContain(DIRECTION);
});

test('a huge event is read, and so is one on an input that stays open', async ({ sandbox }) => {
  await (await review(sandbox, await sandbox.agent())).send('Make it green');
  const long = '"}\\'.repeat(2 ** 19);
  const huge = { prompt: long, tool_response: [{ long }], hook_event_name: 'Stop' };
  expect((await runHook(sandbox, JSON.stringify(huge))).stdout).toContain(DIRECTION);
  const looping = JSON.stringify({ ...huge, stop_hook_active: true });
  expect(await runHook(sandbox, looping)).toEqual(SILENT);
  expect((await runHook(sandbox, stopEvent(), { closesInput: false })).stdout).toContain(DIRECTION);
});

test('what is not an event gets silence', async ({ sandbox }) => {
  await (await review(sandbox, await sandbox.agent())).send('Make it green');
  const cut = stopEvent().slice(0, -1);
  for (const input of ['', 'garbage', '[]', '{}', cut, Buffer.from([0xff, 0, 0x7d])]) {
    expect(await runHook(sandbox, input), String(input)).toEqual(SILENT);
  }
  expect(await runHook(sandbox, cut, { closesInput: false })).toEqual(SILENT);
});

test('no data directory, or a damaged store, gets silence', async ({ sandbox }) => {
  expect(await runHook(sandbox, stopEvent())).toEqual(SILENT);
  expect(existsSync(sandbox.dataDir)).toBe(false);

  sandbox.write(join(sandbox.dataDir, 'store.sqlite'), 'Not a database. '.repeat(100));
  expect(await runHook(sandbox, stopEvent())).toEqual(SILENT);
  expect(readdirSync(sandbox.dataDir)).toEqual(['store.sqlite']);
});

test('a store that never answers gets silence', async ({ sandbox }) => {
  mkdirSync(sandbox.dataDir);
  execFileSync('mkfifo', [join(sandbox.dataDir, 'store.sqlite')]);
  expect(await runHook(sandbox, stopEvent())).toEqual(SILENT);
});

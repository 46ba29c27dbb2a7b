import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Host } from '../support/host.ts';
import { Person } from '../support/person.ts';
import { expect, test } from '../support/setup.ts';

test.use({ evidence: false });

const SENTENCE = 'There is news in the visual-intent review. Call its check_in tool to get it.';
const WOKEN = { code: 2, stdout: '', stderr: `${SENTENCE}\n` };
const QUIET = { code: 0, stdout: '', stderr: '' };

async function review(sandbox, agent, name = 'index.html') {
  return new Person((await agent.open(sandbox.write(name, '<h1>Title</h1>'))).reviewUrl);
}

const untilWakeable = (person, is = true) => expect.poll(() => person.isWakeable()).toBe(is);

/** Sets up Claude Code, and gives the command of its waiter. */
async function claudeWaiter(machine) {
  machine.sandbox.env.PATH += ':/usr/bin:/bin';
  await machine.setup('--harness', 'claude');
  return machine.json('.claude/settings.json').hooks.StopFailure[0].hooks[0].command;
}

test('wait returns once its project has news that no agent has had', async ({ sandbox }) => {
  const wait = async (seconds, options) =>
    (await sandbox.run(['wait', '--timeout', seconds], options)).code;
  expect([await wait('0.1'), await wait('-1'), await wait('soon')]).toEqual([1, 2, 2]);
  expect((await sandbox.status()).service.running).toBe(false);

  const waiting = sandbox.run(['wait']);
  const agent = await sandbox.agent();
  const person = await review(sandbox, agent);
  await person.write('Only queued');
  await person.command({ type: 'interrupt' });
  expect(await wait('0.3')).toBe(1);
  await person.send('Make it green');
  expect(await waiting).toMatchObject({ code: 0, stdout: `${SENTENCE}\n` });

  await sandbox.run(['stop']);
  const elsewhere = join(sandbox.folder, 'elsewhere');
  mkdirSync(elsewhere);
  expect([await wait('0'), await wait('0', { cwd: elsewhere })]).toEqual([0, 1]);
  await agent.json('check_in');
  expect(await wait('0')).toBe(1);
});

test('Claude Code’s newest waiter wakes the owner once, even after a crash @fixed-wake', async ({
  machine,
  sandbox,
}) => {
  const command = await claudeWaiter(machine);
  const [owner, other] = [await Host.start(sandbox), await Host.start(sandbox)];
  const person = await review(sandbox, owner.agent);
  const otherPerson = await review(sandbox, other.agent, 'other.html');
  const [older, others] = [owner.run({ command }), other.run({ command })];
  await untilWakeable(person);
  const newer = owner.run({ command });
  expect(await older).toEqual(QUIET);

  await sandbox.killService();
  await expect.poll(() => person.isWakeable().catch(() => false)).toBe(true);
  const [annotationId] = await person.send('Make it green');
  expect(await newer).toEqual(WOKEN);
  expect((await person.view()).session.agent.wokenAt).toBeGreaterThan(0);

  // The agent ends its turn with no Check-In, and is left alone until the person acts again.
  await untilWakeable(person, false);
  const next = owner.run({ command });
  await untilWakeable(person);
  await person.command({ type: 'reply', annotationId, text: 'Hello?' });
  expect(await next).toEqual(WOKEN);
  await owner.agent.json('check_in');
  expect((await person.view()).session.agent.wokenAt).toBeUndefined();

  expect(await otherPerson.isWakeable()).toBe(true);
  await otherPerson.send('Make it red');
  expect(await others).toEqual(WOKEN);
});

test('Claude Code’s waiter neither wakes nor blocks where it should not', async ({
  machine,
  sandbox,
}) => {
  const command = await claudeWaiter(machine);
  const host = await Host.start(sandbox);
  expect(await host.run({ command })).toEqual(QUIET);
  await (await review(sandbox, host.agent)).send('Make it green');
  for (const env of [
    { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' },
    { CLAUDE_PID: '' },
    { CLAUDE_PID: '1' },
  ]) {
    expect(await host.run({ command, env }), JSON.stringify(env)).toEqual(QUIET);
  }
  machine.script(join(machine.bin, 'outdated'), '#!/bin/sh\nexit 2\n');
  for (const program of ['outdated', 'uninstalled']) {
    const failing = command.replace(/^.* wait /, `${program} wait `);
    expect((await host.run({ command: failing })).code).toBe(0);
  }
  expect(await host.run({ command })).toEqual(WOKEN);
});

test('the server wakes the thread of Codex that owns the review', async ({ machine, sandbox }) => {
  machine.script(join(machine.bin, 'codex'), '#!/bin/sh\necho "$@" >>"$HOME/queued"\n');
  machine.write('~/queued', '');
  const people = [];
  const { client } = await sandbox.agent({ name: 'codex-mcp-client' });
  for (const threadId of ['a', 'b']) {
    const path = sandbox.write(`${threadId}.html`, '<h1>Title</h1>');
    const call = { name: 'open_visual_review', arguments: { path, waitMs: 0, format: 'json' } };
    const { content } = await client.callTool({ ...call, _meta: { threadId } });
    people.push(new Person(JSON.parse(content[0].text).reviewUrl));
  }
  await untilWakeable(people[0]);
  await people[0].send('Make it green');
  await expect
    .poll(() => machine.read('~/queued'))
    .toBe(`queue --thread a --message ${SENTENCE}\n`);
  const checkIn = async (threadId) =>
    (await client.callTool({ name: 'check_in', _meta: { threadId } })).content[0].text;
  expect(await checkIn('b')).not.toContain('Make it green');
  expect(await checkIn('a')).toContain('Make it green');
});

test.describe('a plugin', () => {
  const environment = process.env;
  test.afterEach(() => {
    process.env = environment;
  });

  /** Loads the plugin into this process, which is also the host of the sandbox's agents. */
  async function load(machine, harness, file) {
    await machine.setup('--harness', harness);
    process.env = machine.sandbox.env;
    return (await import(`data:text/javascript,${encodeURIComponent(machine.read(file))}`)).default;
  }

  test('wakes pi each time, until its session ends', async ({ machine, sandbox }) => {
    const [handlers, messages] = [{}, []];
    (await load(machine, 'pi', '.pi/extensions/visual-intent.js'))({
      on: (event, handler) => Object.assign(handlers, { [event]: handler }),
      sendUserMessage: (text) => messages.push(text),
    });
    handlers.session_start({}, { cwd: sandbox.project });
    const person = await review(sandbox, await sandbox.agent({ name: 'pi' }));
    for (const count of [1, 2]) {
      await person.send('Make it green');
      await expect.poll(() => messages).toEqual(Array(count).fill(SENTENCE));
    }
    handlers.session_shutdown();
    await untilWakeable(person, false);
  });

  test('wakes the conversation of opencode that has the review, in its own mode', async ({
    machine,
    sandbox,
  }) => {
    const prompts = [];
    const plugin = await load(machine, 'opencode', '.opencode/plugins/visual-intent.js');
    const client = { session: { promptAsync: (request) => prompts.push(request) } };
    const hooks = await plugin.server({ client, directory: sandbox.project });
    const agent = await sandbox.agent({ name: 'opencode' });
    const people = [];
    for (const sessionID of ['ses_first', 'ses_second']) {
      await hooks['chat.message']({ sessionID, agent: `plan ${sessionID}`, model: 'm' });
      const path = sandbox.write(`${sessionID}.html`, '<h1>Title</h1>');
      const result = await agent.call('open_visual_review', { path, waitMs: 0 });
      const call = { tool: 'visual-intent_open_visual_review', sessionID };
      await hooks['tool.execute.after'](call, result);
      people.push(new Person(result.content[0].text.match(/http\S+#\S+/)[0]));
    }
    await people[0].send('Make it green');
    const body = { agent: 'plan ses_first', model: 'm', parts: [{ type: 'text', text: SENTENCE }] };
    await expect.poll(() => prompts).toEqual([{ path: { id: 'ses_first' }, body }]);
    await hooks.dispose();
  });
});

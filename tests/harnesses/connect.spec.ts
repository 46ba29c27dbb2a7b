// Each real harness connects after `setup`.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { EXECUTABLE } from '../support/sandbox.ts';
import { expect, test } from '../support/setup.ts';
import { provide, run } from './harnesses.ts';

/** Codex's other commands never start a server, so this calls a tool through its app server. */
async function callThroughCodex({ sandbox }, tool, args) {
  const child = spawn('codex', ['app-server'], {
    cwd: sandbox.project,
    env: sandbox.env,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const closed = once(child, 'close');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  async function ask(method, params) {
    send({ id: method, method, params });
    for (;;) {
      const message = JSON.parse((await lines.next()).value);
      if (message.id === method) {
        expect(message.error).toBeUndefined();
        return message.result;
      }
    }
  }
  try {
    await ask('initialize', { clientInfo: { name: 'test', version: '1' } });
    send({ method: 'initialized' });
    const { thread } = await ask('thread/start', {});
    const call = { threadId: thread.id, server: 'visual-intent', tool, arguments: args };
    const result = await ask('mcpServer/tool/call', call);
    const skills = await ask('skills/list', { cwds: [sandbox.project] });
    const hooks = await ask('hooks/list', { cwds: [sandbox.project] });
    return { result, skills: skills.data[0].skills, hooks: hooks.data[0].hooks };
  } finally {
    child.kill();
    await closed;
  }
}

for (const scope of ['project', 'global']) {
  test.describe(scope, () => {
    const flags = scope === 'global' ? ['--global'] : [];
    const inProject = scope === 'project';

    // A project's entry runs the absolute path, and the global one the name on PATH.
    test.beforeEach(({ machine }) => {
      if (!inProject) {
        const wrapper = `#!/bin/sh\ntee -a '${machine.path('~/received')}' | '${EXECUTABLE}' "$@"\n`;
        machine.script(join(machine.bin, 'visual-intent'), wrapper);
      }
    });

    test('Claude Code', async ({ machine, sandbox }) => {
      provide(machine, 'claude');
      if (inProject) {
        machine.write('~/.claude/settings.json', { enabledMcpjsonServers: ['visual-intent'] });
      } else {
        machine.write('~/.claude.json', {
          projects: { [sandbox.project]: { hasTrustDialogAccepted: true } },
          mcpServers: { 'visual-intent': { command: 'old' } },
        });
      }
      await machine.setup(...flags);
      expect(await run(machine, 'claude', ['mcp', 'get', 'visual-intent'])).toContain(
        '✔ Connected',
      );
      expect(await machine.setup(...flags, '--status')).toMatch(/server +current/);

      await machine.setup(...flags, '--remove');
      expect(await run(machine, 'claude', ['mcp', 'list'])).not.toContain('visual-intent:');
    });

    test('Codex', async ({ machine, sandbox }) => {
      provide(machine, 'codex');
      machine.write(
        '~/.codex/config.toml',
        `[projects."${sandbox.project}"]\ntrust_level = "trusted"\n`,
      );
      await machine.setup(...flags);
      const path = machine.write('index.html', '<h1>Hello</h1>');
      const { result, skills, hooks } = await callThroughCodex(machine, 'open_visual_review', {
        path,
        waitMs: 0,
      });

      expect(result.content[0].text).toMatch(/http:\/\/(127\.0\.0\.1|localhost):\d+/);
      // The session is in this data directory only if Codex passed on the variable.
      expect((await sandbox.status()).sessions).toHaveLength(1);
      expect(skills.filter(({ name }) => name === 'visual-intent')).toHaveLength(1);
      expect(hooks).toHaveLength(3);
    });

    test('opencode', async ({ machine }) => {
      provide(machine, 'opencode');
      await machine.setup(...flags);
      expect(await run(machine, 'opencode', ['mcp', 'list'])).toMatch(
        /visual-intent\W+(\d+m)?connected/,
      );
      expect(await machine.setup(...flags, '--status')).toMatch(/server +current/);
    });

    for (const [shape, config] of [
      ['first', {}],
      ['second', { mcp: { servers: {} } }],
    ]) {
      test(`opencode 2, with the ${shape} shape of file`, async ({ machine }) => {
        provide(machine, 'opencode2', 'opencode2');
        machine.write(inProject ? 'opencode.json' : '~/.config/opencode/opencode.json', config);
        await machine.setup(...flags);
        try {
          await expect
            .poll(() => run(machine, 'opencode2', ['mcp', 'list']))
            .toMatch(/visual-intent\W+(\d+m)?connected/);
        } finally {
          await run(machine, 'opencode2', ['service', 'stop']);
        }
      });
    }

    test('pi', async ({ machine, sandbox }) => {
      provide(machine, 'pi');
      machine.write('~/.pi/agent/trust.json', { [sandbox.project]: true });
      await machine.setup(...flags);
      const listed = await run(machine, 'pi', ['mcp', 'list', '--json']);
      expect(listed).toMatch(/"state": ?"connected"/);
      expect(listed).toContain('check_in');
      if (!inProject) {
        // src/mcp/host.cpp chooses the length of a hold by this name.
        const [opening] = machine.read('~/received').split('\n');
        expect(JSON.parse(opening).params.clientInfo.name).toBe('pi');
      }
    });

    test('Gemini CLI', async ({ machine, sandbox }) => {
      provide(machine, 'gemini');
      sandbox.env.GEMINI_CLI_TRUST_WORKSPACE = 'true';
      await machine.setup(...flags, '--harness', 'gemini');
      expect(await run(machine, 'gemini', ['mcp', 'list'])).toMatch(/visual-intent.* Connected/);
    });
  });
}

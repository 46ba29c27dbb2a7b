import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { EXECUTABLE } from '../support/sandbox.ts';
import { expect, test } from '../support/setup.ts';

const handler = (command) => ({ type: 'command', command });
const OURS = { hooks: [handler('visual-intent hook')] };

const WAITER = {
  hooks: [
    {
      ...handler('visual-intent wait --for claude >&2 && exit 2 || exit 0'),
      asyncRewake: true,
      timeout: 86400,
    },
  ],
};

test('hooks are added by default, once, beside those of the person', async ({ machine }) => {
  machine.install('visual-intent', 'claude', 'codex');
  const theirs = { matcher: 'Edit', hooks: [handler('lint && /bin/visual-intent hook')] };
  machine.write('.claude/settings.json', { model: 'm', hooks: { PostToolUse: [theirs] } });
  const before = machine.read('.claude/settings.json');
  expect(await machine.setup('--no-hooks')).toContain('nothing wakes an idle agent');
  expect(machine.read('.codex/config.toml')).toContain('--no-wake');
  expect(machine.read('.claude/settings.json')).toBe(before);

  expect(await machine.setup()).toMatch(/wakes an idle agent.*\nCodex runs a hook only once you/);
  expect(machine.read('.codex/config.toml')).not.toContain('--no-wake');
  expect((await machine.setup('--hooks')).match(/hooks +current/g)).toHaveLength(2);
  expect((await machine.setup('--status')).match(/hooks +current/g)).toHaveLength(2);
  const hooks = { PostToolUse: [OURS], UserPromptSubmit: [OURS], Stop: [OURS] };
  expect(machine.json('.codex/hooks.json')).toEqual({ hooks });
  expect(machine.json('.claude/settings.json').hooks).toEqual({
    ...hooks,
    PostToolUse: [theirs, OURS, { matcher: expect.stringContaining('check_in'), ...WAITER }],
    Stop: [OURS, WAITER],
    StopFailure: [WAITER],
  });

  await machine.setup('--remove');
  expect(machine.read('.claude/settings.json')).toBe(before);
  expect(machine.has('.codex')).toBe(false);
});

test('a hook in a group with others is repaired and removed alone', async ({ machine }) => {
  machine.install('visual-intent');
  const old = { ...handler("'/old place/visual-intent' hook"), timeout: 5 };
  machine.write('~/.codex/hooks.json', { hooks: { Stop: [{ hooks: [handler('mine'), old] }] } });

  expect(await machine.setup('--global', '--hooks')).toMatch(/hooks +repaired/);
  expect(machine.json('~/.codex/hooks.json').hooks.Stop).toEqual([
    { hooks: [handler('mine'), { ...old, command: 'visual-intent hook' }] },
  ]);
  await machine.setup('--global', '--remove');
  expect(machine.json('~/.codex/hooks.json')).toEqual({
    hooks: { Stop: [{ hooks: [handler('mine')] }] },
  });
});

test('an executable whose path has spaces and quotes is run as one word', async ({
  machine,
  sandbox,
}) => {
  const program = machine.write("~/it's my tools/visual-intent", '');
  copyFileSync(EXECUTABLE, program);
  const options = { cwd: sandbox.project, env: sandbox.env, encoding: 'utf8' };
  execFileSync(program, ['setup', '--harness', 'claude', '--hooks'], options);
  expect(machine.json('.mcp.json').mcpServers['visual-intent'].command).toBe(program);

  machine.script(program, '#!/bin/sh\necho "ran $1"');
  const [{ command }] = machine.json('.claude/settings.json').hooks.Stop[0].hooks;
  expect(execFileSync('/bin/sh', ['-c', command], options)).toBe('ran hook\n');

  await machine.setup('--remove');
  expect(machine.files()).toEqual([]);
});

test('plugins are written, repaired and taken out, unless they are the person’s', async ({
  machine,
}) => {
  machine.install('visual-intent', 'opencode', 'pi');
  const [ours, theirs] = ['.pi/extensions/visual-intent.js', '.opencode/plugins/visual-intent.js'];
  machine.write(theirs, '// My own for visual-intent');
  expect(await machine.setup()).toMatch(/opencode +plugin +kept.*\npi +plugin +added/);
  const written = machine.read(ours);

  machine.write(ours, written.replaceAll('\n', '\r\n'));
  expect(await machine.setup('--status')).toMatch(/pi +plugin +current/);
  machine.write(ours, written.slice(0, 200));
  expect(await machine.setup()).toMatch(/pi +plugin +repaired/);
  expect(machine.read(ours)).toBe(written);

  expect(await machine.setup('--no-hooks')).toMatch(/pi +plugin +removed/);
  await machine.setup();
  await machine.setup('--remove');
  expect(machine.files()).toEqual([theirs]);
});

test('setup says that a harness cannot be woken', async ({ machine }) => {
  expect(await machine.setup('--harness', 'gemini')).toContain('Gemini CLI cannot be woken');
});

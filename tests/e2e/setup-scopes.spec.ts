import { expect, test } from '../support/setup.ts';

test('removing in the home folder leaves the global setup', async ({ machine, sandbox }) => {
  machine.install('claude', 'codex');
  await machine.setup('--global', '--hooks');
  const before = machine.snapshot();
  const { stdout } = await sandbox.run(['setup', '--remove'], { cwd: machine.home });
  expect(stdout).toMatch(/Codex +server +kept .*add --global/);
  expect(machine.snapshot()).toEqual(before);
  expect(await machine.setup('--status')).toContain('Codex also has a global entry');
});

test('a plain setup adds the hooks that --no-hooks left out, and keeps them up', async ({
  machine,
}) => {
  machine.install('claude');
  const settings = '.claude/settings.json';
  machine.write(settings, { enabledMcpjsonServers: ['visual-intent'] });
  await machine.setup('--no-hooks');
  expect(machine.json(settings).hooks).toBeUndefined();

  await machine.setup();
  machine.install('visual-intent');
  expect(await machine.setup()).toMatch(/hooks +repaired/);
  const commands = machine.json(settings).hooks.Stop.flatMap(({ hooks }) => hooks);
  expect(commands.map(({ command }) => command)).toEqual([
    'visual-intent hook',
    'visual-intent wait --for claude >&2 && exit 2 || exit 0',
  ]);
});

test('a claude that only says that it added the entry is not taken at its word', async ({
  machine,
}) => {
  machine.script(`${machine.bin}/claude`, '#!/bin/sh\n');
  expect(await machine.setup('--global')).toContain('this file does not show it');
});

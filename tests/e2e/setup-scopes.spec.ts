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

test('a plain setup keeps up the hooks that are there, and adds none', async ({ machine }) => {
  machine.install('claude');
  const settings = '.claude/settings.json';
  machine.write(settings, { enabledMcpjsonServers: ['visual-intent'] });
  expect(await machine.setup()).not.toContain('hooks');
  expect(machine.json(settings).hooks).toBeUndefined();

  await machine.setup('--hooks');
  machine.install('visual-intent');
  expect(await machine.setup()).toMatch(/hooks +repaired/);
  expect(machine.json(settings).hooks.Stop).toEqual([
    { hooks: [{ type: 'command', command: 'visual-intent hook' }] },
  ]);
});

test('a claude that only says that it added the entry is not taken at its word', async ({
  machine,
}) => {
  machine.script(`${machine.bin}/claude`, '#!/bin/sh\n');
  expect(await machine.setup('--global')).toContain('this file does not show it');
});

import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from '../support/sandbox.ts';
import { expect, test } from '../support/setup.ts';

const SKILL = readFileSync(join(REPOSITORY, 'skills/visual-intent/SKILL.md'), 'utf8');
const FILE = 'skills/visual-intent/SKILL.md';

function foldersWithSkill(machine, base = '.') {
  const copies = machine.files(base).filter((name) => name.endsWith(FILE));
  return copies.map((name) => name.slice(0, -FILE.length - 1));
}

test('each harness sees one copy', async ({ machine }) => {
  machine.install('opencode');
  await machine.setup();
  expect(foldersWithSkill(machine)).toEqual(['.opencode']);

  machine.install('claude', 'codex', 'pi');
  expect(await machine.setup()).toMatch(/^opencode +Skill +shared +\.claude/m);
  expect(foldersWithSkill(machine)).toEqual(['.claude', '.codex', '.pi']);
  expect(machine.read(`.pi/${FILE}`)).toBe(SKILL);

  await machine.setup('--global');
  expect(foldersWithSkill(machine, '~/')).toEqual(['.claude', '.codex', '.pi/agent']);
});

test('a copy in the folder that harnesses share is enough', async ({ machine }) => {
  machine.install('codex', 'pi', 'opencode');
  machine.write(`.agents/${FILE}`, SKILL);
  await machine.setup();
  expect(foldersWithSkill(machine)).toEqual(['.agents']);
});

test("an earlier version's Skill is replaced", async ({ machine }) => {
  machine.install('pi');
  machine.write(`.pi/${FILE}`, 'older');
  machine.write(
    '.pi/skills/visual-intent/.installed',
    createHash('sha256').update('older').digest('hex'),
  );
  expect(await machine.setup()).toMatch(/Skill +repaired/);
  expect(machine.read(`.pi/${FILE}`)).toBe(SKILL);
});

test("the person's edits, files and links are kept", async ({ machine }) => {
  machine.install('codex', 'pi');
  await machine.setup();
  machine.write(`.pi/${FILE}`, `${SKILL}\nMine.`);
  machine.write('.codex/skills/visual-intent/notes.md', 'mine');
  machine.write(`~/checkout/${FILE}`, SKILL);
  mkdirSync(machine.path('.claude/skills'), { recursive: true });
  symlinkSync(
    machine.path('~/checkout/skills/visual-intent'),
    machine.path('.claude/skills/visual-intent'),
  );

  expect(await machine.setup()).toMatch(/^pi +Skill +kept .*edited/m);
  await machine.setup('--remove');
  expect(machine.read(`.pi/${FILE}`)).toBe(`${SKILL}\nMine.`);
  expect(machine.files('.codex')).toEqual(['skills/visual-intent/notes.md']);
  expect(machine.read(`.claude/${FILE}`)).toBe(SKILL);
});

test('--remove --no-skill keeps the Skill', async ({ machine }) => {
  await machine.setup('--harness', 'pi');
  await machine.setup('--remove', '--no-skill');
  expect(machine.has('.pi/mcp.json')).toBe(false);
  expect(foldersWithSkill(machine)).toEqual(['.pi']);
});

test('the Skill names only tools and arguments that the server has', async ({ sandbox }) => {
  const { tools } = await (await sandbox.agent()).client.listTools();
  const namesIn = ({ properties = {}, items = {} }) =>
    Object.entries({ ...properties, ...items.properties }).flatMap(([name, inner]) => [
      name,
      ...namesIn(inner),
    ]);
  const known = tools.flatMap((tool) => [tool.name, ...namesIn(tool.inputSchema)]);
  const named = [...SKILL.matchAll(/`(\w+)`/g)].map(([, name]) => name);
  expect(named).toContain('check_in');
  expect(named.filter((name) => !known.includes(name))).toEqual([]);
});

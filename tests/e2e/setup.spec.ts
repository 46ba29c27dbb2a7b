import { execFileSync } from 'node:child_process';
import { chmodSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { EXECUTABLE, REPOSITORY } from '../support/sandbox.ts';
import { expect, test } from '../support/setup.ts';

const ALL = ['claude', 'codex', 'opencode', 'pi'];
const NAME = 'visual-intent';
const COMMAND = { command: NAME, args: ['mcp'] };
const CLAUDE_ENTRY = { ...COMMAND, type: 'stdio', timeout: 3600000, alwaysLoad: true };
const ADAPTER_ENTRY = { ...COMMAND, requestTimeoutMs: 3600000, directTools: true };
const OPENCODE_ENTRY = { type: 'local', command: [NAME, 'mcp'], timeout: 3600000, codemode: false };

test('with no harness, it lists what it checked and writes only the shared file', async ({
  machine,
}) => {
  mkdirSync(join(machine.bin, 'pi'));
  machine.write(join(machine.bin, 'codex'), 'not executable');
  mkdirSync(machine.path('~/.gemini'));

  expect(await machine.setup('--global')).toContain('No harness was found.');
  expect(machine.snapshot()).toEqual({});

  const report = await machine.setup();
  expect(report).toMatch(/^visual-intent \d+\.\d+\.\d+/);
  expect(report).toMatch(/^pi +not found +checked .*\.pi\/agent, .*pi on PATH$/m);
  expect(report).toMatch(/^Codex +not found +checked .*\/etc\/codex/m);
  expect(report).toContain('No harness was found.\nThe shared .mcp.json');
  expect(machine.files()).toEqual(['.mcp.json']);
  expect(machine.json('.mcp.json').mcpServers[NAME].command).toBe(EXECUTABLE);
});

for (const [harness, evidence] of [
  ['Claude Code', '~/.claude.json'],
  ['Codex', '.codex/config.toml'],
  ['Codex', '~/.codex/packages/standalone/releases/1.2/bin/codex'],
  ['opencode', 'opencode.jsonc'],
  ['opencode', '../bin/opencode2'],
  ['pi', '~/.pi'],
]) {
  test(`${evidence} shows that ${harness} is there`, async ({ machine }) => {
    machine.script(evidence, '');
    const found = (await machine.setup('--status')).match(/^.* {2}found .*$/gm);
    expect(found).toHaveLength(1);
    expect(found[0].startsWith(harness)).toBe(true);
    expect(found[0]).toContain(machine.path(evidence));
  });
}

test('a project gets each harness its entry, and a second run changes nothing', async ({
  machine,
}) => {
  machine.install(NAME, ...ALL);
  const report = await machine.setup();

  expect(report.match(/\.mcp\.json/g)).toHaveLength(1);
  expect(report).toMatch(/Claude Code .*approve/);
  expect(report).toMatch(/Codex .*trust/);
  expect(machine.json('.mcp.json').mcpServers[NAME]).toEqual({ ...CLAUDE_ENTRY, ...ADAPTER_ENTRY });
  expect(machine.json('.pi/mcp.json').mcpServers[NAME]).toEqual({
    ...COMMAND,
    timeout: 3600,
    exposure: 'direct',
  });
  expect(machine.json('opencode.json').mcp[NAME]).toEqual(OPENCODE_ENTRY);
  expect(machine.read('.codex/config.toml')).toContain('[mcp_servers.visual-intent]');
  expect(machine.read('.codex/config.toml')).toContain('tool_timeout_sec = 3600\n');
  expect(machine.files('~/')).toEqual([]);

  const before = machine.snapshot();
  expect((await machine.setup()).match(/server +current/g)).toHaveLength(4);
  await machine.setup('--harness', 'pi');
  expect(machine.snapshot()).toEqual(before);
});

test('Codex is told to pass on every variable that the product reads', async ({ machine }) => {
  const pattern = '(environment_variable|number_setting)\\("[A-Z_]+"';
  // These commands are not run as Codex's server.
  const commands = ['hook', 'wait', 'check', 'progress_line'].map(
    (name) => `--exclude=${name}.cpp`,
  );
  const others = ['--exclude-dir=setup', ...commands];
  const uses = execFileSync('grep', ['-rhoE', ...others, pattern, 'src'], {
    cwd: REPOSITORY,
    encoding: 'utf8',
  });
  const names = uses
    .match(/[A-Z][A-Z_]+/g)
    .filter((name) => !['HOME', 'PATH', 'TMPDIR'].includes(name));
  expect(names).toContain('WAYLAND_DISPLAY');

  await machine.setup('--harness', 'codex');
  const config = machine.read('.codex/config.toml');
  expect(names.filter((name) => !config.includes(`"${name}"`))).toEqual([]);
});

test('overrides are where it detects, writes and looks', async ({ machine, sandbox }) => {
  machine.install(NAME, 'claude');
  for (const variable of [
    'CLAUDE_CONFIG_DIR',
    'CODEX_HOME',
    'PI_CODING_AGENT_DIR',
    'XDG_CONFIG_HOME',
  ]) {
    sandbox.env[variable] = machine.path(`~/${variable}`);
    mkdirSync(join(sandbox.env[variable], 'opencode'), { recursive: true });
  }
  await machine.setup('--global', '--no-skill');

  expect(machine.files('~/')).toEqual([
    '.config/mcp/mcp.json',
    'CLAUDE_CONFIG_DIR/.claude.json',
    'CLAUDE_CONFIG_DIR/settings.json',
    'CODEX_HOME/config.toml',
    'CODEX_HOME/hooks.json',
    'PI_CODING_AGENT_DIR/extensions/visual-intent.js',
    'PI_CODING_AGENT_DIR/mcp.json',
    'XDG_CONFIG_HOME/opencode/opencode.json',
    'XDG_CONFIG_HOME/opencode/plugins/visual-intent.js',
  ]);
  expect(machine.files()).toEqual([]);
  const status = await machine.setup('--global', '--status');
  expect(status.match(/server +current +\S+ +stdio: visual-intent mcp$/gm)).toHaveLength(5);
});

test('an outdated entry is repaired around what the person wrote', async ({ machine }) => {
  machine.install(NAME);
  const target = machine.write(
    '~/dotfiles/codex.toml',
    '# mine\r\n[mcp_servers.visual-intent]\r\ncommand = "old" # why\r\nenv_vars = ["MINE"]\r\nenabled = false\r\n\r\n[mcp_servers.other]\r\ncommand = "x"\r\n',
  );
  chmodSync(target, 0o640);
  mkdirSync(machine.path('.codex'));
  symlinkSync(target, machine.path('.codex/config.toml'));

  expect(await machine.setup('--status')).toMatch(
    /outdated .*stdio: old; differs in: command, args/,
  );
  const report = await machine.setup();
  expect(report).toMatch(/repaired .*outdated: command, args, tool_timeout_sec, env_vars/);
  expect(report).toContain('is switched off');

  const text = machine.read(target);
  expect(text).toContain(
    '# mine\r\n[mcp_servers.visual-intent]\r\ncommand = "visual-intent" # why\r\n',
  );
  expect(text).toMatch(/\["MINE",[^\]]*"DISPLAY"/);
  expect(text).toContain('enabled = false\r\n');
  expect(text).toContain('\r\n[mcp_servers.other]\r\ncommand = "x"\r\n');
  expect(statSync(target).mode & 0o777).toBe(0o640);
  expect(lstatSync(machine.path('.codex/config.toml')).isSymbolicLink()).toBe(true);
  expect(await machine.setup()).toMatch(/server +current/);
});

test('opencode keeps the file and the shape that it has', async ({ machine }) => {
  machine.install(NAME);
  const other = { type: 'local', command: ['x'] };
  machine.write('opencode.jsonc', { mcp: { servers: { other } } });
  await machine.setup('--no-skill');
  expect(machine.files()).toEqual(['.opencode/plugins/visual-intent.js', 'opencode.jsonc']);
  expect(machine.json('opencode.jsonc').mcp).toEqual({
    servers: { other, [NAME]: OPENCODE_ENTRY },
  });

  machine.write('opencode.jsonc', '// mine\n{}');
  machine.write('opencode.json', { mcp: { [NAME]: { ...other, environment: { A: '1' } } } });
  await machine.setup();
  expect(machine.read('opencode.jsonc')).toBe('// mine\n{}');
  expect(machine.json('opencode.json').mcp).toEqual({
    [NAME]: { ...OPENCODE_ENTRY, environment: { A: '1' } },
  });

  machine.write('opencode.json', { mcp: { servers: other } });
  machine.write('opencode.jsonc', { mcp: { servers: other } });
  await machine.setup();
  expect(machine.json('opencode.jsonc').mcp).toEqual({ servers: other, [NAME]: OPENCODE_ENTRY });
});

test('an invalid file is refused untouched, and the other harnesses proceed', async ({
  machine,
}) => {
  machine.install(...ALL);
  machine.write('.mcp.json', '{\n  "mcpServers": {\n    oops\n');
  machine.write('.codex/config.toml', 'a = 1\nb = = 2\n');
  const { stderr } = await machine.refusedSetup();

  expect(stderr).toMatch(/^Claude Code, pi: .*\.mcp\.json.*line 3/m);
  expect(stderr).toMatch(/^Codex: .*config\.toml.*line 2/m);
  expect(machine.read('.mcp.json')).toBe('{\n  "mcpServers": {\n    oops\n');
  expect(machine.read('.codex/config.toml')).toBe('a = 1\nb = = 2\n');
  expect(machine.json('opencode.json').mcp).toHaveProperty(NAME);
});

test('--status and --print-only write nothing, and show nothing of other servers', async ({
  machine,
}) => {
  machine.install(...ALL);
  machine.write('.mcp.json', { mcpServers: { other: { env: { KEY: 'secret' } } } });
  const before = machine.snapshot();

  expect(await machine.setup('--status')).toMatch(
    /^Codex +server +missing +\.codex\/config\.toml$/m,
  );
  const printed = await machine.setup('--print-only', '--hooks');
  expect(printed).toContain('[mcp_servers.visual-intent]');
  expect(printed).toContain('UserPromptSubmit');
  expect(printed).not.toContain('secret');
  expect(await machine.setup('--print-only', '--global')).toContain('claude mcp add-json');
  expect(machine.snapshot()).toEqual(before);
  expect(readdirSync(machine.path('.'))).toEqual(['.mcp.json']);
});

test("Claude Code's own command replaces its entry, and a failure loses nothing", async ({
  machine,
  sandbox,
}) => {
  machine.install(NAME);
  const old = { command: 'old', env: { A: "it's" } };
  machine.write('~/.claude.json', { theme: 'dark', mcpServers: { [NAME]: old } });
  expect(await machine.setup('--global')).toMatch(
    /claude mcp remove .*\n +claude mcp add-json --scope user visual-intent '\{/,
  );
  expect(machine.json('~/.claude.json').mcpServers[NAME]).toEqual(old);

  machine.install('claude');
  sandbox.env.REFUSE_ADD = '1';
  const { stderr } = await machine.refusedSetup('--global');
  expect(stderr).toContain('Not today');
  expect(stderr).not.toContain('\x1b');
  expect(machine.json('~/.claude.json')).toEqual({ theme: 'dark', mcpServers: { [NAME]: old } });

  sandbox.env.REFUSE_ADD = '';
  await machine.setup('--global');
  expect(machine.json('~/.claude.json').mcpServers[NAME]).toEqual({ ...old, ...CLAUDE_ENTRY });
  await machine.setup('--global', '--remove');
  expect(machine.json('~/.claude.json')).toEqual({ theme: 'dark', mcpServers: {} });
});

test('Gemini CLI, VS Code and Cursor are configured only when named', async ({ machine }) => {
  machine.install('gemini', 'code', 'cursor', 'codex');
  await machine.setup('--no-skill');
  expect(machine.files()).toEqual(['.codex/config.toml', '.codex/hooks.json']);

  await machine.setup('--harness', 'gemini', '--harness', 'vscode', '--harness', 'cursor');
  expect(machine.json('.gemini/settings.json').mcpServers[NAME].args).toEqual(['mcp']);
  expect(machine.json('.vscode/mcp.json').servers[NAME].args).toEqual(['mcp']);
  expect(machine.json('.cursor/mcp.json').mcpServers[NAME].args).toEqual(['mcp']);
  expect(machine.has('.codex/skills')).toBe(false);
});

test('--remove leaves things as they were', async ({ machine }) => {
  machine.install(...ALL);
  machine.write('.mcp.json', { mcpServers: { other: { command: 'x' } } });
  machine.write('opencode.json', '{\n  "mcp": {\n    // "old": {}\n  },\n}\n');
  const before = machine.snapshot();
  await machine.setup('--hooks');
  await machine.setup('--harness', 'cursor');

  const installed = machine.snapshot();
  expect(await machine.setup('--remove', '--print-only')).toContain('would remove');
  expect(machine.snapshot()).toEqual(installed);

  await machine.setup('--remove');
  expect(machine.snapshot()).toEqual(before);
  expect(readdirSync(machine.path('.')).sort()).toEqual(['.mcp.json', 'opencode.json']);
  expect(await machine.setup('--remove')).toContain('nothing to remove');
});

test('--remove puts back a file that was there with nothing in it', async ({ machine }) => {
  machine.install('codex', 'opencode');
  machine.write('.mcp.json', '{ "mcpServers": {} }\n');
  machine.write('.codex/config.toml', '');
  machine.write('.codex/hooks.json', '{}');
  machine.write('opencode.json', '\n');
  const before = machine.snapshot();
  await machine.setup(
    '--hooks',
    ...['claude', 'codex', 'opencode'].flatMap((one) => ['--harness', one]),
  );
  await machine.setup('--remove');
  expect(machine.snapshot()).toEqual(before);
});

test("Gemini CLI's entry lists the keys that it would withhold, in its own home", async ({
  machine,
  sandbox,
}) => {
  sandbox.env.GEMINI_CLI_HOME = machine.path('~/elsewhere');
  const file = '~/elsewhere/.gemini/settings.json';
  machine.write(file, { mcpServers: { [NAME]: { env: { OPENAI_API_KEY: '$MINE', OWN: '1' } } } });
  await machine.setup('--global', '--harness', 'gemini');
  expect(machine.json(file).mcpServers[NAME].env).toMatchObject({
    OPENAI_API_KEY: '$MINE',
    OWN: '1',
    ELEVENLABS_API_KEY: '$ELEVENLABS_API_KEY',
  });
  expect(machine.has('~/.gemini')).toBe(false);
});

test('removing one harness leaves what another needs, and says so', async ({ machine }) => {
  machine.install(...ALL);
  await machine.setup();

  expect(await machine.setup('--remove', '--harness', 'pi')).toMatch(
    /kept +\.mcp\.json +Claude Code uses it too/,
  );
  expect(machine.has('.pi')).toBe(false);
  expect(machine.json('.mcp.json').mcpServers).toHaveProperty(NAME);

  expect(await machine.setup('--remove', '--harness', 'claude')).toMatch(
    /Skill +kept .*opencode uses it too/,
  );
  expect(machine.has('.mcp.json')).toBe(false);
  await machine.setup('--remove', '--harness', 'opencode');
  expect(readdirSync(machine.path('.'))).toEqual(['.codex']);
});

test('removing Claude Code says what pi is left with', async ({ machine }) => {
  machine.install('claude', 'pi');
  await machine.setup();
  expect(await machine.setup('--remove', '--harness', 'claude')).toContain('pi still has its own');
  expect(machine.json('.pi/mcp.json').mcpServers).toHaveProperty(NAME);
});

test('in a subfolder, it writes there and names the top of the work tree', async ({
  machine,
  sandbox,
}) => {
  const cwd = machine.path('apps/\x1b[2Jweb');
  mkdirSync(cwd, { recursive: true });
  mkdirSync(machine.path('.git'));
  const { stdout } = await sandbox.run(['setup'], { cwd });

  expect(machine.files()).toEqual(['apps/\x1b[2Jweb/.mcp.json']);
  expect(stdout).toContain(`For those started in ${sandbox.project}, run setup there.`);
  expect(stdout).not.toContain('\x1b');
});

test('bad options are refused before anything is written', async ({ machine }) => {
  const unknown = await machine.refusedSetup('--harness', 'pi', '--harness', 'emacs');
  expect(unknown.stderr).toContain('no harness named "emacs". Choose from claude, codex');
  for (const flag of ['--remove', '--print-only']) {
    const { stderr } = await machine.refusedSetup('--status', flag);
    expect(stderr).toContain(`--status cannot be combined with ${flag}`);
  }
  expect(machine.snapshot()).toEqual({});
});

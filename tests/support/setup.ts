import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test as base, EXECUTABLE, expect } from './sandbox.ts';

// Like the real one, it refuses a name that is taken. REFUSE_ADD makes every addition fail.
const FAKE_CLAUDE = `#!${process.execPath}
const fs = require('node:fs');
const path = (process.env.CLAUDE_CONFIG_DIR ?? process.env.HOME) + '/.claude.json';
const [, action, flag, scope, name, entry] = process.argv.slice(2);
const config = fs.existsSync(path) ? JSON.parse(fs.readFileSync(path, 'utf8')) : {};
config.mcpServers ??= {};
const isTaken = name in config.mcpServers;
const refuses = action === 'remove' ? !isTaken : isTaken || process.env.REFUSE_ADD;
if (refuses || flag + scope !== '--scopeuser') {
  console.error('\\x1b[31mNot today');
  process.exit(1);
}
config.mcpServers[name] = action === 'remove' ? undefined : JSON.parse(entry);
fs.writeFileSync(path, JSON.stringify(config));
`;

function filesUnder(folder, prefix = '') {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory()
      ? filesUnder(join(folder, entry.name), `${prefix}${entry.name}/`)
      : [prefix + entry.name],
  );
}

/** A sandbox whose PATH holds only what a test puts there. Paths are in the project, or start with `~/`. */
class Machine {
  constructor(sandbox) {
    this.sandbox = sandbox;
    this.home = sandbox.env.HOME;
    this.bin = join(sandbox.folder, 'bin');
    mkdirSync(this.bin);
    sandbox.env.PATH = this.bin;
  }

  path(name) {
    return name.startsWith('~/')
      ? join(this.home, name.slice(2))
      : resolve(this.sandbox.project, name);
  }

  write(name, content) {
    const text = typeof content === 'string' ? content : JSON.stringify(content, null, 2);
    return this.sandbox.write(this.path(name), text);
  }

  read(name) {
    return readFileSync(this.path(name), 'utf8');
  }

  json(name) {
    return JSON.parse(this.read(name));
  }

  has(name) {
    return existsSync(this.path(name));
  }

  files(name = '.') {
    return filesUnder(this.path(name)).sort();
  }

  /** Every file of the project and the home folder, with its text. */
  snapshot() {
    const names = [...this.files(), ...this.files('~/').map((name) => `~/${name}`)];
    return Object.fromEntries(names.map((name) => [name, this.read(name)]));
  }

  script(path, text) {
    chmodSync(this.write(path, text), 0o755);
  }

  install(...commands) {
    for (const command of commands) {
      if (command === 'visual-intent') {
        symlinkSync(EXECUTABLE, join(this.bin, command));
      } else {
        this.script(join(this.bin, command), command === 'claude' ? FAKE_CLAUDE : '#!/bin/sh\n');
      }
    }
  }

  /** Runs `setup`, which must succeed, and returns its report. */
  async setup(...flags) {
    const { code, stdout, stderr } = await this.sandbox.run(['setup', ...flags]);
    expect(code, stderr).toBe(0);
    return stdout;
  }

  /** Runs `setup`, which must exit with 2. */
  async refusedSetup(...flags) {
    const result = await this.sandbox.run(['setup', ...flags]);
    expect(result.code, result.stdout).toBe(2);
    return result;
  }
}

export const test = base.extend({
  machine: async ({ sandbox }, use) => {
    await use(new Machine(sandbox));
  },
});

export { expect };

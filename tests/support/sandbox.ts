import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { Agent } from './agent.ts';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
export const EXECUTABLE = resolve(
  REPOSITORY,
  process.env.VISUAL_INTENT_EXECUTABLE ?? 'build/release/visual-intent',
);

// A service has no standard error, so its reports need a `log_path`.
const SANITIZER_SETTINGS = Object.entries(process.env).filter(([name]) =>
  /SAN_OPTIONS$/.test(name),
);

/** A temporary HOME, data directory and project, and everything that a test starts in them. */
export class Sandbox {
  constructor(executable = EXECUTABLE) {
    this.executable = executable;
    this.folder = realpathSync(mkdtempSync(join(tmpdir(), 'visual-intent-test-')));
    this.project = join(this.folder, 'project');
    this.dataDir = join(this.folder, 'data');
    this.env = {
      ...Object.fromEntries(SANITIZER_SETTINGS),
      PATH: process.env.PATH,
      HOME: join(this.folder, 'home'),
      VISUAL_INTENT_DATA_DIR: this.dataDir,
      VISUAL_INTENT_PORT: '0',
      VISUAL_INTENT_NO_OPEN: '1',
    };
    this.agents = [];
    this.children = [];
    mkdirSync(this.project);
    mkdirSync(this.env.HOME);
  }

  /** Gives the service its Chromium in a spec without `evidence`. Call it before the service starts. */
  withEvidence() {
    delete this.env.VISUAL_INTENT_CHROMIUM;
  }

  /** Writes a file, relative to the project, and returns its absolute path. */
  write(name, content) {
    const path = resolve(this.project, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  /** Copies a folder of fixtures/ into the project, and returns the path of its index.html. */
  copyFixture(name) {
    cpSync(join(REPOSITORY, 'fixtures', name), this.project, { recursive: true });
    return join(this.project, 'index.html');
  }

  /** Makes an empty folder to give a command as its TMPDIR. */
  temporaryFolder() {
    const folder = join(this.folder, 'tmp');
    mkdirSync(folder);
    return folder;
  }

  spawn(args, { cwd = this.project, env = {} } = {}) {
    const child = spawn(this.executable, args, { cwd, env: { ...this.env, ...env } });
    this.children.push(child);
    return child;
  }

  /** Runs a command to its end. What only root is told is left out, so that tests pass as anyone. */
  async run(args, options = {}) {
    const child = this.spawn(args, options);
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => {
        output[stream] += text;
      });
    }
    child.stdin.end();
    const [code] = await once(child, 'close');
    return { code, ...output, stderr: output.stderr.replace(/^This runs as root.*\n/m, '') };
  }

  /** `open --html`. Returns the review URL. */
  async open(path, ...flags) {
    const { code, stdout, stderr } = await this.run(['open', '--html', path, ...flags]);
    expect(code, stderr).toBe(0);
    return stdout.trim();
  }

  async status() {
    return JSON.parse((await this.run(['status', '--json'])).stdout);
  }

  /** `kill -9`, returning once the service has gone. */
  async killService() {
    const { service } = await this.status();
    process.kill(service.pid, 'SIGKILL');
    await expect.poll(async () => (await this.status()).service.pid).not.toBe(service.pid);
  }

  async agent({ name = 'claude-code', cwd = this.project, env = {} } = {}) {
    const options = { executable: this.executable, name, cwd, env: { ...this.env, ...env } };
    const agent = await Agent.start(options);
    this.agents.push(agent);
    return agent;
  }

  async dispose() {
    await Promise.all(this.agents.map((agent) => agent.close()));
    for (const child of this.children) {
      child.kill('SIGKILL');
    }
    await this.run(['stop']);
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

export const test = base.extend({
  /** A spec that is not about evidence switches this off, and its service starts no Chromium. */
  evidence: [true, { option: true }],

  sandbox: async ({ evidence }, use) => {
    const sandbox = new Sandbox();
    if (!evidence) {
      sandbox.env.VISUAL_INTENT_CHROMIUM = '/no/chromium';
    }
    await use(sandbox);
    await sandbox.dispose();
  },
});

export { expect };

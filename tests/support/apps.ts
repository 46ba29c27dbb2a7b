import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, REPOSITORY } from './sandbox.ts';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Copies an app of fixtures/ into the project, with links to the packages beside it. */
export function copyApp(sandbox, name, collection = 'apps') {
  const fixtures = join(REPOSITORY, 'fixtures', collection);
  cpSync(join(fixtures, name), sandbox.project, { recursive: true });
  sandbox.write('.gitignore', 'node_modules\n.next\n');
  mkdirSync(join(sandbox.project, 'node_modules'), { recursive: true });
  const packages = readdirSync(join(fixtures, 'node_modules')).filter((one) => one[0] !== '.');
  for (const one of packages) {
    symlinkSync(join(fixtures, 'node_modules', one), join(sandbox.project, 'node_modules', one));
  }
}

/** A Vite dev server for the sandbox's project, which the sandbox stops. */
export class Vite {
  /** Copies the app of that name, and serves it. `files` go over it first, so nothing reloads. */
  static async of(sandbox, name, { host = 'localhost', collection = 'apps', files = {} } = {}) {
    copyApp(sandbox, name, collection);
    for (const [file, content] of Object.entries(files)) {
      sandbox.write(file, content);
    }
    const vite = new Vite(sandbox, host, await freePort());
    await vite.start();
    return vite;
  }

  constructor(sandbox, host, port) {
    this.sandbox = sandbox;
    this.flags = ['--host', host, '--port', String(port), '--strictPort'];
    this.url = `http://${host}:${port}`;
  }

  async start() {
    const { project, env, children } = this.sandbox;
    const program = join(project, 'node_modules/vite/bin/vite.js');
    const options = { cwd: project, env, stdio: 'ignore' };
    this.child = spawn(process.execPath, [program, ...this.flags], options);
    children.push(this.child);
    const answers = () => fetch(this.url).then(Boolean, () => false);
    await expect.poll(answers, { timeout: 60_000, intervals: [100] }).toBe(true);
  }

  async stop() {
    this.child.kill('SIGKILL');
    await once(this.child, 'exit');
  }

  read(file) {
    return readFileSync(join(this.sandbox.project, file), 'utf8');
  }

  /** Replaces text in one of the app's files. */
  edit(file, from, to) {
    const before = this.read(file);
    expect(before).toContain(from);
    this.sandbox.write(file, before.replace(from, to));
  }
}

/** Vite's watcher drops a change that comes within 50 ms of the last one to that file. */
export const WATCHER_REST_MS = 250;

/** `open --app`. Returns the review URL. */
export async function openApp(sandbox, url, ...flags) {
  const { code, stdout, stderr } = await sandbox.run(['open', '--app', url, ...flags]);
  expect(code, stderr).toBe(0);
  return stdout.trim();
}

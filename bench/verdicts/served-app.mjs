// A temporary copy of an app, with one dev server for all its rounds.
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { copyApp, freePort, PATIENCE_MS, Sandbox, Vite, WATCHER_REST_MS } from './harness.mjs';

const REMOTE_LINK = /<link[^>]*href="https?:[^>]*>/g;

/** Each package is linked by itself, so that Vite's caches are written in the copy. */
export function copyFolder(sandbox, folder) {
  const isCopied = (path) => !['.git', '.env', 'node_modules'].includes(basename(path));
  cpSync(folder, sandbox.project, { recursive: true, filter: isCopied });
  const [installed, linked] = [folder, sandbox.project].map((root) => join(root, 'node_modules'));
  mkdirSync(linked);
  for (const name of readdirSync(installed).filter((one) => !one.startsWith('.'))) {
    symlinkSync(join(installed, name), join(linked, name));
  }
  const page = readFileSync(join(folder, 'index.html'), 'utf8');
  sandbox.write('index.html', page.replace(REMOTE_LINK, ''));
}

export class ServedApp {
  #sandbox = new Sandbox();
  #originals = new Map();

  get project() {
    return this.#sandbox.project;
  }

  /** Serves a copy of a fixture, or of a folder whose packages are installed. */
  async start({ fixture, folder }) {
    if (folder) {
      copyFolder(this.#sandbox, folder);
    } else {
      copyApp(this.#sandbox, fixture);
    }
    const vite = new Vite(this.#sandbox, 'localhost', await freePort());
    await vite.start();
    this.url = vite.url;
  }

  /** Visits the routes, so that Vite has bundled their packages and reloads no round for that. */
  async warmUp(browser, routes) {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MS * 3);
    try {
      for (const route of routes) {
        await page.goto(this.url + route);
        await page.locator('h1, h2').first().waitFor();
      }
    } finally {
      await page.close();
    }
  }

  /** Applies the changes, and writes each file once. */
  save(changes, contents = new Map()) {
    const read = (file) => readFileSync(join(this.project, file));
    for (const { file, apply } of changes) {
      if (!this.#originals.has(file)) {
        this.#originals.set(file, read(file));
      }
      contents.set(file, apply(contents.get(file) ?? read(file), read));
    }
    for (const [file, content] of contents) {
      this.#sandbox.write(file, content);
    }
  }

  /** Takes back the earlier changes in the same write. */
  saveAfresh(changes) {
    this.save(changes, new Map(this.#originals));
  }

  async restore() {
    for (const [file, content] of this.#originals) {
      this.#sandbox.write(file, content);
    }
    this.#originals.clear();
    await sleep(WATCHER_REST_MS);
  }

  dispose() {
    return this.#sandbox.dispose();
  }
}

import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { withServer } from './gateway.ts';
import { REPOSITORY } from './sandbox.ts';
import { test as base, expect } from './surface.ts';

const TYPES = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wav': 'audio/wav',
  '.woff2': 'font/woff2',
};

export const SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>';
export const FONT = readFileSync(
  join(REPOSITORY, 'node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2'),
);

/** A second of silence. */
export function sound() {
  const rate = 8000;
  const wav = Buffer.alloc(44 + rate, 128);
  wav.write('RIFF    WAVEfmt ', 0);
  wav.write('data', 36);
  const words = { 4: 36 + rate, 16: 16, 20: 0x10001, 24: rate, 28: rate, 32: 0x80001, 40: rate };
  for (const [offset, word] of Object.entries(words)) {
    wav.writeUInt32LE(word, Number(offset));
  }
  return wav;
}

/** A loopback server that stands for a remote origin. `files` maps a path to a body or `{ redirect }`. */
// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here.
async function remoteOrigin({}, use) {
  const files = {};
  const requests = [];
  const handle = ({ url }, response) => {
    requests.push(url);
    const file = files[url];
    response.setHeader('Access-Control-Allow-Origin', '*');
    response.setHeader('Cache-Control', 'no-store');
    if (file?.redirect) {
      response.writeHead(302, { Location: file.redirect }).end();
    } else {
      const type = TYPES[extname(url)] ?? 'text/plain';
      response.writeHead(file ? 200 : 404, { 'Content-Type': type }).end(file);
    }
  };
  await withServer(handle, (tally) => use(Object.assign(tally, { files, requests })));
}

/** The prompt on the stage, and the dialog that it opens. */
export class Disclosure {
  constructor({ page }) {
    this.page = page;
    this.prompt = page.getByRole('status', { name: 'Remote origins' });
    this.dialog = page.getByRole('dialog', { name: 'What leaves this machine' });
  }

  row({ origin }) {
    return this.dialog.getByRole('group', { name: origin, exact: true });
  }

  box(remote, use) {
    return this.row(remote).getByRole('checkbox', { name: use });
  }

  /** Waits for the prompt to name the origin, and opens the dialog from it. */
  async openOn({ origin }) {
    await expect(this.prompt).toContainText(origin);
    await this.prompt.getByRole('button', { name: 'Choose what to allow' }).click();
    await expect(this.dialog).toBeVisible();
  }

  async openFromMenu() {
    await this.page.getByRole('button', { name: 'More', exact: true }).click();
    await this.page.getByRole('menuitem', { name: 'Open the disclosure' }).click();
  }

  async press(name) {
    await this.dialog.getByRole('button', { name, exact: true }).click();
    await expect(this.dialog).toBeHidden();
  }
}

export const test = base.extend({ cdn: remoteOrigin, other: remoteOrigin });

export { expect };

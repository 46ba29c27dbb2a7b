import { createServer } from 'node:http';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { buildSync } from 'esbuild';

const TYPES = { '.html': 'text/html', '.css': 'text/css', '.svg': 'image/svg+xml' };
const PROBE = "window[Symbol.for('visual-intent:inspector')]";

const [{ text: probeScript }] = buildSync({
  entryPoints: [fileURLToPath(new URL('../../web/probe/inspector.ts', import.meta.url))],
  bundle: true,
  write: false,
}).outputFiles;

/** Has the probe in each document before its own scripts, as headless Chromium does. */
export function preloadProbe(page) {
  return page.addInitScript(`${probeScript}; ${PROBE}.prepare();`);
}

/** Calls a method of web/probe/inspector.ts in a page. */
export async function askProbe(page, method, ...given) {
  await page.evaluate(`if (!${PROBE}) { ${probeScript} }`);
  return page.evaluate(`${PROBE}.${method}(...${JSON.stringify(given)})`);
}

/** How many pixels of two screenshots differ to the eye. `page` only does the counting. */
export function pixelsApart(page, one, other) {
  return page.evaluate(
    async (pictures) => {
      const [first, second] = await Promise.all(
        pictures.map(async (base64) => {
          const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
          const bitmap = await createImageBitmap(new Blob([bytes]));
          const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
          context.drawImage(bitmap, 0, 0);
          return context.getImageData(0, 0, bitmap.width, bitmap.height).data;
        }),
      );
      let count = 0;
      for (let at = 0; at < first.length; at += 4) {
        count += [0, 1, 2].some((part) => Math.abs(first[at + part] - second[at + part]) > 16);
      }
      return count;
    },
    [one.toString('base64'), other.toString('base64')],
  );
}

export const serving = {
  /** `serve(files)` gives a new origin with those files, by path. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
  serve: async ({}, use) => {
    const servers = [];
    await use(async (files) => {
      const server = createServer(({ url }, response) => {
        const path = url.split('?')[0];
        const type = `${TYPES[extname(path)] ?? 'text/html'}; charset=utf-8`;
        response.writeHead(path in files ? 200 : 404, { 'Content-Type': type }).end(files[path]);
      });
      servers.push(server);
      await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
      return `http://localhost:${server.address().port}`;
    });
    for (const server of servers) {
      server.close();
      server.closeAllConnections();
    }
  },
};

export const test = base.extend(serving);

/**
 * Records the stills that a surface posts, and the commands among them. `answer` may take the
 * service's place for stills.
 */
export async function watchPosts(page, answer = (route) => route.continue()) {
  const posts = [];
  await page.exposeFunction('notePost', (post) => posts.push(post));
  // DevTools does not show a blob's bytes.
  await page.evaluate(() => {
    const { fetch } = window;
    window.fetch = async (address, options) => {
      const url = new URL(address, location.href);
      if (options?.method === 'POST') {
        const body = await new Response(options.body).text();
        const kind = url.pathname.split('/').at(-1);
        await window.notePost({ kind, body, ...Object.fromEntries(url.searchParams) });
      }
      return fetch(address, options);
    };
  });
  await page.route('**/stills?*', answer);
  return posts;
}

export { expect };

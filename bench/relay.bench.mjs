// Times 500 modules from a real Vite server, directly and through the gateway, and samples the
// service's memory while it relays 1 GB each way.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { cpus, loadavg } from 'node:os';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { chromium } from '@playwright/test';
import { importSupport } from './support.mjs';

const MODULES = 500;
const WARM_UP = 2;
const LOADS = Number(process.argv[2] ?? 15);
const MEGABYTE = 2 ** 20;
const MEGABYTES = 1024;

const { Sandbox, Vite, Person, copyApp, findChromium, freePort, openApp } = await importSupport(
  'sandbox',
  'apps',
  'person',
  'chromium',
);

const median = (values) => [...values].sort((one, other) => one - other)[values.length >> 1];

/** A tree in which each module imports five more. */
function writeModules(sandbox) {
  for (let index = 0; index < MODULES; index++) {
    const children = [1, 2, 3, 4, 5].map((child) => index * 5 + child);
    const imports = children.filter((one) => one < MODULES).map((one) => `import './${one}.js';`);
    const body = `export const words = '${'fern '.repeat(200)}';\nwindow.count = (window.count ?? 0) + 1;`;
    sandbox.write(`many/${index}.js`, `${imports.join('\n')}\n${body}\n`);
  }
  const main = "import './0.js'; window.loadedAt = performance.now();";
  sandbox.write('many/index.html', `<!doctype html><script type="module">${main}</script>`);
}

/** From the start of the navigation until the last module has run: first, and on a reload. */
async function timeLoads(browser, url) {
  const context = await browser.newContext();
  const page = await context.newPage();
  page.setDefaultTimeout(180_000);
  const times = [];
  for (const load of [() => page.goto(url), () => page.reload()]) {
    await load();
    const [count, loadedAt] = await page.evaluate(() => [window.count, window.loadedAt]);
    if (count !== MODULES) {
      throw new Error(`${count} of ${MODULES} modules ran at ${page.url()}`);
    }
    times.push(loadedAt);
  }
  await context.close();
  return times;
}

async function entryUrlOf(sandbox, origin) {
  const { session } = await new Person(await openApp(sandbox, origin)).view();
  return session.entryUrl;
}

async function benchModules(sandbox) {
  copyApp(sandbox, 'react');
  writeModules(sandbox);
  const vite = new Vite(sandbox, 'localhost', await freePort());
  await vite.start();
  const urls = [`${vite.url}/many/`, `${await entryUrlOf(sandbox, vite.url)}&route=/many/`];
  const browser = await chromium.launch({ executablePath: findChromium() });
  const samples = [[], []];
  try {
    for (let round = -WARM_UP; round < LOADS; round++) {
      for (const side of round % 2 ? [0, 1] : [1, 0]) {
        const times = await timeLoads(browser, urls[side]);
        if (round >= 0) {
          samples[side].push(times);
        }
      }
    }
  } finally {
    await browser.close();
  }
  console.log(`| ${MODULES} modules | Directly | Through the gateway | Ratio |\n|---|---|---|---|`);
  for (const [index, name] of ['Empty cache', 'Reload'].entries()) {
    const [direct, relayed] = samples.map((side) => median(side.map((times) => times[index])));
    const ratio = (relayed / direct).toFixed(2);
    console.log(`| ${name} | ${direct.toFixed(0)} | ${relayed.toFixed(0)} | ${ratio} |`);
  }
}

function* gigabyte() {
  const piece = Buffer.alloc(MEGABYTE, 'fern ');
  for (let count = 0; count < MEGABYTES; count++) {
    yield piece;
  }
}

async function countBytes(stream) {
  let count = 0;
  for await (const piece of stream) {
    count += piece.length;
  }
  return count;
}

async function serveGigabyte(incoming, response) {
  if (incoming.method === 'POST') {
    response.end(String(await countBytes(incoming)));
  } else if (incoming.url === '/large') {
    await pipeline(Readable.from(gigabyte()), response.setHeader('Content-Type', 'text/html'));
  } else {
    response.end();
  }
}

/** Returns the seconds that it took. */
async function transfer(port, { method = 'GET', mode = 'cors' }) {
  const startedAt = performance.now();
  const headers = { 'Sec-Fetch-Site': 'same-origin', 'Sec-Fetch-Mode': mode };
  const sent = request({ host: '127.0.0.1', port, path: '/large', method, headers });
  Readable.from(method === 'POST' ? gigabyte() : []).pipe(sent);
  const [response] = await once(sent, 'response');
  const bytes = method === 'POST' ? Number(await response.toArray()) : await countBytes(response);
  if (!(bytes >= MEGABYTES * MEGABYTE)) {
    throw new Error(`Only ${bytes} bytes arrived`);
  }
  return (performance.now() - startedAt) / 1000;
}

/** The action's result, and the process's resident megabytes from before it to its end. */
async function withMemory(pid, action) {
  const resident = async () => {
    const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(pid)]);
    return Number(stdout) / 1024;
  };
  const samples = [await resident()];
  const result = action();
  const ended = result.then(() => true);
  while (!(await Promise.race([ended, sleep(100, false)]))) {
    samples.push(await resident());
  }
  return [await result, [...samples, await resident()]];
}

async function benchMemory(sandbox) {
  const server = createServer(serveGigabyte);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  sandbox.write('app.js', '');
  const gateway = new URL(await entryUrlOf(sandbox, `127.0.0.1:${port}`));
  const { pid } = (await sandbox.status()).service;
  const cases = {
    Response: {},
    'Document, with the layer': { mode: 'navigate' },
    Upload: { method: 'POST' },
  };
  console.log('\n| 1 GB | Directly | Through the gateway | Memory before | Peak |');
  console.log('|---|---|---|---|---|');
  for (const [name, options] of Object.entries(cases)) {
    const direct = await transfer(port, options);
    const [relayed, memory] = await withMemory(pid, () => transfer(gateway.port, options));
    const seconds = [direct, relayed].map((one) => `${one.toFixed(1)} s`);
    const sizes = [memory[0], Math.max(...memory)].map((one) => `${one.toFixed(1)} MB`);
    console.log(`| ${[name, ...seconds, ...sizes].join(' | ')} |`);
  }
  server.closeAllConnections();
  server.close();
}

console.log(`${cpus().length} x ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}\n`);
for (const bench of [benchModules, benchMemory]) {
  const sandbox = new Sandbox();
  await bench(sandbox).finally(() => sandbox.dispose());
}

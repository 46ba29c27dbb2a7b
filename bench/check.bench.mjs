// A warm default check, beside what a browser MCP server needs for the two screenshots alone.
// Takes other pages as its arguments. BASELINE_EXECUTABLE names another build to take turns with.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startDevtoolsMcp, startPlaywrightMcp } from './peers.mjs';
import { importSupport } from './support.mjs';

const { findChromium, REPOSITORY, Sandbox } = await importSupport('sandbox', 'chromium');
const FIXTURES = ['sample', 'article', 'dashboard'];
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.svg': 'image/svg+xml' };
const WARM_UPS = 3;
const ROUNDS = 15;
/** Lets each finish what it does after answering, so that none is timed beside another. */
const PAUSE_MS = 250;

async function serve(folder) {
  const server = createServer(async (request, response) => {
    const path = join(folder, decodeURIComponent(new URL(request.url, 'http://x').pathname));
    const body = await readFile(path).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { 'Content-Type': TYPES[extname(path)] ?? '' });
    response.end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server;
}

function requirePictures(result, least) {
  if (result.content.filter(({ type }) => type === 'image').length < least) {
    throw new Error(`Too few pictures came: ${result.content[0].text}`);
  }
}

/** Going back to the desktop's size is not timed. */
function contenderFor(peer, url) {
  return {
    name: peer.name,
    prepare: () => peer.resize(1440, 900),
    run: async () => {
      await peer.navigate(url);
      requirePictures(await peer.screenshot(), 1);
      await peer.resize(390, 844);
      requirePictures(await peer.screenshot(), 1);
    },
  };
}

/** They take turns, so that a busy moment falls on all alike. */
async function medianTimes(contenders) {
  const times = contenders.map(() => []);
  for (let round = -WARM_UPS; round < ROUNDS; round += 1) {
    for (const [at, { prepare, run }] of contenders.entries()) {
      await prepare?.();
      await sleep(PAUSE_MS);
      const start = performance.now();
      await run();
      times[at].push(performance.now() - start);
    }
  }
  return times.map((list) => list.slice(WARM_UPS).sort((a, b) => a - b)[(ROUNDS - 1) / 2]);
}

async function measure(path, agent, baseline, peers) {
  const server = await serve(dirname(path));
  const url = `http://127.0.0.1:${server.address().port}/${basename(path)}`;
  const checking = (name, by, args) => ({
    name,
    run: async () => requirePictures(await by.call('check_artifact', { path, ...args }), 2),
  });
  const contenders = [
    ...peers.map((peer) => contenderFor(peer, url)),
    checking('check_artifact', agent),
    checking('without the sweep', agent, { sweep: false }),
    ...(baseline ? [checking('the baseline', baseline)] : []),
  ];
  try {
    const times = await medianTimes(contenders);
    const each = contenders.map(({ name }, at) => `${name} ${times[at].toFixed(0)} ms`);
    const [swept, unswept, earlier] = times.slice(peers.length);
    const peer = Math.min(...times.slice(0, peers.length));
    const ratios = [
      `to the faster peer ${(swept / peer).toFixed(2)}, and without the sweep ${(unswept / peer).toFixed(2)}`,
      ...(baseline ? [`default to the baseline ${(swept / earlier).toFixed(2)}`] : []),
    ];
    console.log(`${basename(dirname(path))}: ${each.join(', ')}; ${ratios.join(', ')}`);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

const given = process.argv.slice(2).map((path) => resolve(path));
const fixtures = FIXTURES.map((name) => join(REPOSITORY, 'fixtures', name, 'index.html'));
const sandbox = new Sandbox();
const other = process.env.BASELINE_EXECUTABLE && new Sandbox(process.env.BASELINE_EXECUTABLE);
const chromium = findChromium();
const peers = [];
try {
  const env = { VISUAL_INTENT_CHROMIUM: chromium };
  const agent = await sandbox.agent({ env });
  const baseline = other && (await other.agent({ env }));
  peers.push(await startPlaywrightMcp(sandbox, chromium));
  peers.push(await startDevtoolsMcp(sandbox, chromium));
  for (const path of given.length > 0 ? given : fixtures) {
    await measure(path, agent, baseline, peers);
  }
} finally {
  await Promise.all(peers.map((peer) => peer.close()));
  await sandbox.dispose();
  if (other) {
    await other.dispose();
  }
}

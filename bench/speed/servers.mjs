// What an agent's host pays for having the server at all: its start, its memory and its tool list.
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { startAgentationMcp, startDevtoolsMcp, startPlaywrightMcp } from '../peers.mjs';
import { median } from '../support.mjs';
import { findChromium, freePort, milliseconds, withSandbox } from './review.mjs';

const ROUNDS = 9;
const IDLE_MS = 1000;

function residentMebibytes(pid) {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;
}

async function sample(start) {
  const spawnedAt = performance.now();
  const server = await start();
  const time = performance.now() - spawnedAt;
  try {
    const bytes = Buffer.byteLength(JSON.stringify(await server.client.listTools()));
    await sleep(IDLE_MS);
    return { time, bytes, memory: residentMebibytes(server.pid) };
  } finally {
    await server.close();
  }
}

/** They take turns, after one round that warms the file cache. */
async function medians(starts) {
  const samples = starts.map(() => []);
  for (let round = 0; round <= ROUNDS; round += 1) {
    for (const [at, start] of starts.entries()) {
      samples[at].push(await sample(start));
    }
  }
  return samples.map(([, ...warm]) => ({
    time: median(warm.map(({ time }) => time)),
    memory: median(warm.map(({ memory }) => memory)),
    bytes: warm[0].bytes,
  }));
}

export function measureServers() {
  return withSandbox(async (sandbox) => {
    const chromium = findChromium();
    const port = await freePort();
    const peers = {
      Playwright: () => startPlaywrightMcp(sandbox, chromium),
      DevTools: () => startDevtoolsMcp(sandbox, chromium),
      Agentation: () => startAgentationMcp(sandbox, port),
    };
    const [own, ...others] = await medians([() => sandbox.agent(), ...Object.values(peers)]);
    const [playwright] = others;
    const cells = (format) => ({
      own: format(own),
      beside: Object.keys(peers)
        .map((name, at) => `${name} ${format(others[at])}`)
        .join(', '),
    });
    return [
      {
        measure: 'MCP spawn to `initialize`',
        ...cells(({ time }) => milliseconds(time)),
        target: '1/40 of Playwright',
        isMet: own.time <= playwright.time / 40,
      },
      {
        measure: 'Idle memory of `mcp`',
        ...cells(({ memory }) => `${memory.toFixed(0)} MiB`),
        target: '1/13 of Playwright',
        isMet: own.memory <= playwright.memory / 13,
      },
      {
        measure: '`tools/list`',
        ...cells(({ bytes }) => `${(bytes / 1000).toFixed(1)} KB`),
        target: '7 KB',
        isMet: own.bytes <= 7000,
      },
    ];
  });
}

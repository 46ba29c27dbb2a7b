import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { connect } from 'node:net';
import { findChromium } from './chromium.ts';
import { test as base, EXECUTABLE, expect, Sandbox } from './sandbox.ts';

export const MB = 2 ** 20;

// A sanitizer reserves terabytes, and is many times slower.
const isRelease = EXECUTABLE.includes('/build/release/');
export const MEMORY_CAP = isRelease ? 256 * MB : 'unlimited';
export const SECONDS_CAP = isRelease ? 10 : 300;

/** Each process, and the service that it starts, has caps on memory and on processor time. */
class CappedSandbox extends Sandbox {
  constructor() {
    super();
    // Chromium inherits the caps, and cannot start under them.
    const lifting = `ulimit -S -d hard; ulimit -S -t hard; exec "${findChromium()}" "$@"`;
    this.env.VISUAL_INTENT_CHROMIUM = this.write('../browser', `#!/bin/bash\n${lifting}\n`);
    chmodSync(this.env.VISUAL_INTENT_CHROMIUM, 0o755);
  }

  spawn(args, { cwd = this.project, env = {} } = {}) {
    // Each thread's stack counts as data, whether it is used or not.
    const caps = [`--data=${MEMORY_CAP}:`, `--cpu=${SECONDS_CAP}:`, `--stack=${4 * MB}:`];
    const options = { cwd, env: { ...this.env, ...env } };
    const child = spawn('prlimit', [...caps, '--core=0', EXECUTABLE, ...args], options);
    this.children.push(child);
    return child;
  }
}

/** Writes `total` bytes by repeating `piece`, or fewer if `isOver()`. */
export async function flood(stream, piece, total, isOver = () => false) {
  const bytes = Buffer.from(piece);
  for (let written = 0; written < total && !isOver(); written += bytes.length) {
    await new Promise((resolve) => stream.write(bytes, resolve));
  }
}

/** Posts `start`, then `piece` until the service answers or 1 GB has gone. Gives the answer. */
export async function postEndlessly(url, secret, { header, start = '', piece }) {
  const { host, port, pathname } = new URL(url);
  const socket = connect(port, '127.0.0.1');
  let answer = '';
  socket.setEncoding('utf8').on('data', (text) => {
    answer += text;
  });
  const closed = once(socket, 'close').catch(() => {});
  const head = [`POST ${pathname} HTTP/1.1`, `Host: ${host}`, `Authorization: Bearer ${secret}`];
  socket.write([...head, header, '', start].join('\r\n'));
  await flood(socket, piece, 1024 * MB, () => answer !== '' || !socket.writable);
  socket.end();
  await closed;
  return answer;
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here.
  sandbox: async ({}, use) => {
    base.skip(process.platform !== 'linux', "It needs util-linux's prlimit.");
    const sandbox = new CappedSandbox();
    await use(sandbox);
    await sandbox.dispose();
  },
});

export { expect };

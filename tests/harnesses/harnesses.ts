// The real harnesses, which scripts/test-harnesses installs before it cuts off the network.

import { execFile } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '../support/setup.ts';

const INSTALLED = process.env.VISUAL_INTENT_HARNESSES;

/** Puts one harness on PATH, with the Node.js that it needs. */
export function provide(machine, command, folder = 'current') {
  const addresses = Object.values(networkInterfaces()).flat();
  const isOffline = INSTALLED && addresses.every(({ internal }) => internal);
  expect(isOffline, 'Run scripts/test-harnesses').toBe(true);
  symlinkSync(join(INSTALLED, folder, 'node_modules/.bin', command), join(machine.bin, command));
  symlinkSync(join(INSTALLED, 'current/node_modules/node/bin/node'), join(machine.bin, 'node'));
  machine.sandbox.env.PATH = `${machine.bin}:/usr/bin:/bin`;
}

export async function run({ sandbox }, command, args) {
  const running = promisify(execFile)(command, args, { cwd: sandbox.project, env: sandbox.env });
  running.child.stdin.end();
  const { stdout, stderr } = await running;
  return stdout + stderr;
}

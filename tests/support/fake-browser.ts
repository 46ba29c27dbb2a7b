import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Puts a program of that name first on the sandbox's PATH, which records the URLs it is given. */
export function fakeBrowser(sandbox, { name = 'xdg-open', exitCode = 0 } = {}) {
  const folder = join(sandbox.folder, 'bin');
  const program = join(folder, name);
  const record = `${program}.urls`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(program, `#!/bin/sh\necho "$*" >> "$0.urls"\nexit ${exitCode}\n`);
  chmodSync(program, 0o755);
  sandbox.env.PATH = folder + delimiter + sandbox.env.PATH;
  sandbox.env.VISUAL_INTENT_NO_OPEN = '0';
  return {
    program,
    urls: () => (existsSync(record) ? readFileSync(record, 'utf8').trim().split('\n') : []),
  };
}

import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from './sandbox.ts';

function bytesIn(folder) {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const sizes = entries
    .filter(({ name }) => name !== 'profiles')
    .map((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory()
        ? bytesIn(path)
        : (statSync(path, { throwIfNoEntry: false })?.size ?? 0);
    });
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** The disk under a sandbox's data directory, for every process started after this. Linux only. */
export class SmallDisk {
  constructor(sandbox) {
    const library = join(sandbox.folder, 'small-disk.so');
    const source = join(REPOSITORY, 'tests/support/small-disk.c');
    execFileSync('cc', ['-shared', '-fPIC', '-o', library, source, '-ldl']);
    this.dataDir = sandbox.dataDir;
    this.state = join(sandbox.folder, 'small-disk-state');
    Object.assign(sandbox.env, { LD_PRELOAD: library, SMALL_DISK_STATE: this.state });
  }

  set(size) {
    writeFileSync(`${this.state}.next`, String(size));
    renameSync(`${this.state}.next`, this.state);
  }

  /** Leaves no room but what the product frees itself. */
  fill() {
    this.set(bytesIn(this.dataDir));
  }

  /** As when another program takes whatever is freed. */
  keepFull() {
    this.set(0);
  }

  makeReadOnly() {
    this.set(-1);
  }

  mend() {
    rmSync(this.state);
  }
}

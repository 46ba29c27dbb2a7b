import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/** The rows of a query on a data directory's store. */
export function query(dataDir, sql) {
  const output = execFileSync('sqlite3', ['-json', join(dataDir, 'store.sqlite'), sql], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return JSON.parse(output || '[]');
}

export function filesUnder(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(path) : [path];
  });
}

export function hashOf(path) {
  return createHash('sha256').update(readFileSync(path)).digest('hex');
}

export function isNamedByContent(path) {
  return basename(path, '.jpg') === hashOf(path);
}

// Usage: node scripts/modules-match-lock.mjs [FOLDER]
// Exits with 0 if node_modules holds what package-lock.json asks for, by npm's own record of what it
// installed. This needs no package, and is far quicker than asking npm.

import { existsSync, readFileSync } from 'node:fs';

const [folder = '.'] = process.argv.slice(2);

function packagesIn(path) {
  const file = new URL(`../${folder}/${path}`, import.meta.url);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
}

const installed = packagesIn('node_modules/.package-lock.json');

function isSatisfied([path, wanted]) {
  if (path in installed) {
    return installed[path].version === wanted.version;
  }
  // The empty path is this project, and the optional packages are for other platforms.
  return path === '' || wanted.optional;
}

process.exitCode = Object.entries(packagesIn('package-lock.json')).every(isSatisfied) ? 0 : 1;

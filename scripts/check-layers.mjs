// Fails on an upward include or import, on a cycle, and on a folder with too many files.
// Takes another tree to check as its argument.

import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';

const ORDER_FILE = 'scripts/folder-order.txt';
const PLATFORM_FILE = /\/(platform_\w+|folder_events)\.cpp$/;
const MOST_FILES = 36;

const BANNED_IN_DOMAIN = {
  sockets: /#\s*include\s*<(boost\/(asio|beast)|sys\/(socket|un)\.h|netinet\/|arpa\/|netdb\.h)/,
  files: /#\s*include\s*(<(filesystem|fstream)>|"(net|util\/system)\/)/,
  SQL: /#\s*include\s*<sqlite3/,
  'the clock': /#\s*include\s*<(chrono|ctime|(sys\/)?time\.h)>|\bnow\(\)/,
};

const root = process.argv[2] ?? fileURLToPath(new URL('..', import.meta.url));
const rows = readFileSync(join(root, ORDER_FILE), 'utf8')
  .split('\n')
  .filter((line) => /^\w/.test(line))
  .map((line) => line.split(/\s+/));
const order = rows.map(([folder]) => folder);
const domain = rows.filter((row) => row.includes('domain')).map(([folder]) => folder);

function filesUnder(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory() ? filesUnder(path) : [path];
  });
}

/** The file that a line includes or imports, from the root, unless it is a library's. */
function pathUsedBy(line, file) {
  const included = line.match(/^\s*#\s*include\s*"([^"]+)"/)?.[1];
  const name = included ?? line.match(/\b(?:from|import)[\s(]*['"](\.[^'"]*)['"]/)?.[1];
  if (name?.startsWith('.')) {
    return posix.join(posix.dirname(file), name);
  }
  return included?.includes('/') ? posix.join('src', included) : undefined;
}

/** A header and its source file count as one. */
const moduleOf = (path) => path.replace(/\.[ch]pp$/, '');

function mayUse(folder, used) {
  // The shell is trusted, so it has none of the code that runs inside the reviewed page.
  const crossesFrames = folder.startsWith('web/shell') && /^web\/(probe|layer)/.test(used);
  return !crossesFrames && order.indexOf(used) <= order.indexOf(folder);
}

const complaints = [];
const uses = new Map();

function checkLine(line, file, place) {
  const folder = posix.dirname(file);
  const path = pathUsedBy(line, file);
  if (path && !mayUse(folder, posix.dirname(path))) {
    complaints.push(`${place}: ${folder} may not use ${posix.dirname(path)}`);
  } else if (path && moduleOf(path) !== moduleOf(file)) {
    uses.set(moduleOf(file), [...(uses.get(moduleOf(file)) ?? []), moduleOf(path)]);
  }
  if (/__(APPLE|linux)__/.test(line) && !PLATFORM_FILE.test(file)) {
    complaints.push(`${place}: a call that differs by system belongs in util/system/platform.hpp`);
  }
  for (const [what, pattern] of Object.entries(domain.includes(folder) ? BANNED_IN_DOMAIN : {})) {
    if (pattern.test(line)) {
      complaints.push(`${place}: the domain may not use ${what}`);
    }
  }
}

function checkFolder(folder, files) {
  if (!order.includes(folder)) {
    complaints.push(`${folder} has no row in ${ORDER_FILE}`);
    return;
  }
  if (files.length > MOST_FILES) {
    complaints.push(`${folder} has ${files.length} files, and may have ${MOST_FILES}`);
  }
  for (const file of files) {
    for (const [at, line] of readFileSync(join(root, file), 'utf8').split('\n').entries()) {
      checkLine(line.replace(/(^|\s)\/\/.*/, ''), file, `${file}:${at + 1}`);
    }
  }
}

const visited = new Set();

function checkForCycles(module, way = []) {
  if (way.includes(module)) {
    complaints.push(`A cycle: ${[...way.slice(way.indexOf(module)), module].join(' > ')}`);
  } else if (!visited.has(module)) {
    visited.add(module);
    for (const used of new Set(uses.get(module))) {
      checkForCycles(used, [...way, module]);
    }
  }
}

const files = ['src', 'web']
  .flatMap(filesUnder)
  .filter((file) => /\.([ch]pp|tsx?|css)$/.test(file));
for (const folder of new Set(files.map(posix.dirname))) {
  checkFolder(
    folder,
    files.filter((file) => posix.dirname(file) === folder),
  );
}
for (const module of uses.keys()) {
  checkForCycles(module);
}
for (const complaint of complaints) {
  console.error(complaint);
}
process.exitCode = complaints.length === 0 ? 0 : 1;

// Fails if a folder uses one that it should not know of. Takes another tree to check as its argument.

import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';

const DOMAIN = ['annotation', 'artifact', 'resolution', 'evidence/model', 'check'];
const ADAPTERS = ['store', 'gateway', 'browser', 'client', 'image', 'speech'];
const BELOW_ADAPTERS = ['net', ...DOMAIN, 'util'];
const BELOW_SERVICE = ['briefing', 'evidence/engine', ...ADAPTERS, ...BELOW_ADAPTERS];
const BELOW_EDGES = ['service', ...BELOW_SERVICE];

/** What each folder may use, besides itself. A new folder needs a row. */
const MAY_USE = {
  src: {
    cli: ['mcp', 'http', 'setup', ...BELOW_EDGES],
    setup: ['util'],
    mcp: BELOW_EDGES,
    http: BELOW_EDGES,
    service: BELOW_SERVICE,
    briefing: [...DOMAIN, 'util'],
    'evidence/engine': ['store', 'browser', 'image', ...DOMAIN, 'util'],
    store: BELOW_ADAPTERS,
    gateway: BELOW_ADAPTERS,
    browser: BELOW_ADAPTERS,
    client: BELOW_ADAPTERS,
    image: BELOW_ADAPTERS,
    speech: BELOW_ADAPTERS,
    net: ['util'],
    annotation: [...DOMAIN, 'util'],
    artifact: [...DOMAIN, 'util'],
    resolution: [...DOMAIN, 'util'],
    'evidence/model': [...DOMAIN, 'util'],
    check: [...DOMAIN, 'util'],
    util: [],
  },
  web: {
    gallery: ['shell', 'layer', 'protocol'],
    shell: ['protocol'],
    layer: ['probe', 'protocol'],
    probe: ['protocol'],
    protocol: [],
  },
};

const BANNED_IN_DOMAIN = {
  sockets: /#\s*include\s*<(boost\/(asio|beast)|sys\/(socket|un)\.h|netinet\/|arpa\/|netdb\.h)/,
  SQL: /#\s*include\s*<sqlite3/,
  'the clock': /#\s*include\s*<(chrono|ctime|(sys\/)?time\.h)>|\bnow\(\)/,
};

const root = process.argv[2] ?? fileURLToPath(new URL('..', import.meta.url));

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

/** A path's tree, and its folder there. A folder inside another counts only if it has a row. */
function placeOf(path) {
  const [tree, outer, inner] = path.split('/');
  return [tree, `${outer}/${inner}` in (MAY_USE[tree] ?? {}) ? `${outer}/${inner}` : outer];
}

function complaintsAboutLine(line, file) {
  const [tree, folder] = placeOf(file);
  const complaints = [];
  const path = pathUsedBy(line, file);
  const used = path && placeOf(path).join('/');
  const allowed = [folder, ...MAY_USE[tree][folder]].map((name) => `${tree}/${name}`);
  if (used && !allowed.includes(used)) {
    complaints.push(`${tree}/${folder} may not use ${used}`);
  }
  if (tree === 'src' && DOMAIN.includes(folder)) {
    const banned = Object.entries(BANNED_IN_DOMAIN).filter(([, pattern]) => pattern.test(line));
    complaints.push(...banned.map(([what]) => `the domain may not use ${what}`));
  }
  return complaints;
}

function complaintsAboutFile(file) {
  const [tree, folder] = placeOf(file);
  if (!(folder in MAY_USE[tree])) {
    return [`${file}: ${tree}/${folder} has no row in scripts/check-layers.mjs`];
  }
  const lines = readFileSync(join(root, file), 'utf8').split('\n');
  return lines.flatMap((line, index) => {
    const code = line.replace(/(^|\s)\/\/.*/, '');
    return complaintsAboutLine(code, file).map((text) => `${file}:${index + 1}: ${text}`);
  });
}

const complaints = Object.keys(MAY_USE)
  .flatMap(filesUnder)
  .filter((file) => /\.([ch]pp|tsx?|css)$/.test(file))
  .flatMap(complaintsAboutFile);
for (const complaint of complaints) {
  console.error(complaint);
}
process.exitCode = complaints.length === 0 ? 0 : 1;

// Writes the third-party notices, from the licence files of the packages that this build used.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const COMPILED = 'Compiled into the executable';
const LINKED = 'Linked as a shared library, or included in the archive and the npm package';
const LOADED = 'Loaded as a shared library when it is first needed';

// Each library is found by one of its headers. Debian's file for Boost has 2 MB about parts that
// are not used, so `only` names the one licence to take from it.
const LIBRARIES = [
  { name: 'Boost (Asio and Beast)', header: 'boost/beast.hpp', use: COMPILED, only: 'BSL-1.0' },
  { name: 'CLI11', header: 'CLI/CLI.hpp', use: COMPILED },
  { name: 'cmark-gfm', header: 'cmark-gfm.h', use: COMPILED },
  { name: 'JSON for Modern C++', header: 'nlohmann/json.hpp', use: COMPILED },
  { name: 'spdlog', header: 'spdlog/spdlog.h', use: COMPILED },
  { name: 'toml++', header: 'toml++/toml.h', use: COMPILED },
  { name: 'UTF8-CPP', header: 'utf8cpp/utf8.h', use: COMPILED },
  { name: 'Brotli', header: 'brotli/decode.h', use: LINKED },
  { name: 'fmt', header: 'fmt/core.h', use: LINKED },
  { name: 'OpenSSL', header: 'openssl/ssl.h', use: LINKED },
  { name: 'SQLite', header: 'sqlite3.h', use: LINKED },
  { name: 'zlib', header: 'zlib.h', use: LINKED },
  { name: 'Zstandard', header: 'zstd.h', use: LINKED },
  { name: 'ZXing-C++', header: 'ZXing/ReadBarcode.h', use: LINKED },
  { name: 'GLib', header: 'glib.h', use: LOADED },
  { name: 'libcurl', header: 'curl/curl.h', use: LOADED },
  { name: 'libvips', header: 'vips/vips.h', use: LOADED },
];

const read = (path) => readFileSync(path, 'utf8').trim();

function section(title, use, text) {
  const rule = '='.repeat(80);
  return `${rule}\n${title}\n${use}\n${rule}\n\n${text}\n`;
}

/** The licence files at the top of a package's folder, or the empty string. */
function licencesIn(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => read(join(folder, entry.name)))
    .join('\n\n');
}

function npmSection(folder) {
  const { name, version } = JSON.parse(read(join(folder, 'package.json')));
  const text = licencesIn(folder);
  if (!text) {
    throw new Error(`${name} is bundled, but has no licence file in ${folder}.`);
  }
  return section(`${name} ${version}`, 'Bundled into the Review Surface', text);
}

function dpkgQuery(...args) {
  const { status, stdout } = spawnSync('dpkg-query', args, { encoding: 'utf8' });
  return status === 0 ? stdout : '';
}

function debianSection({ name, use, only }, header) {
  const owner = dpkgQuery('--search', header).split(': ')[0];
  const file = `/usr/share/doc/${owner.split(':')[0]}/copyright`;
  if (!owner || !existsSync(file)) {
    return undefined;
  }
  const paragraphs = read(file).split(/\n\s*\n/);
  const licence = only && paragraphs.find((text) => text.startsWith(`License: ${only}`));
  const text = licence
    ? [...read(header).match(/Copyright .*/g), licence].join('\n\n')
    : paragraphs.filter((paragraph) => !/^Files: debian\/\*\n/.test(paragraph)).join('\n\n');
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is dpkg's own syntax.
  const origin = dpkgQuery('--show', '--showformat=${Package} ${Version}', owner);
  return section(`${name}, from ${origin}`, use, text);
}

/** Homebrew keeps a package's licence beside its include folder. */
function prefixSection({ name, use }, header) {
  const text = licencesIn(header.replace(/\/include\/.*/, ''));
  return text ? section(name, use, text) : undefined;
}

function librarySection(library, includeFolders) {
  const found = includeFolders.map((folder) => join(folder, library.header)).find(existsSync);
  const header = found && realpathSync(found);
  const known =
    header?.includes('/include/') &&
    (debianSection(library, header) ?? prefixSection(library, header));
  if (known) {
    return known;
  }
  // A build for one's own use may go on. scripts/package refuses to ship this line.
  console.error(`No licence text was found for ${library.name}.`);
  return section(library.name, library.use, 'No licence text was found when this was built.');
}

/** Debian's files point to the long licences instead of holding them. */
function commonLicences(sections) {
  const paths = sections.join('').match(/\/usr\/share\/common-licenses\/[\w.-]*\w/g);
  return [...new Set(paths)]
    .filter(existsSync)
    .sort()
    .map((path) => section(basename(path), `Referred to above as ${path}`, read(path)));
}

const [output, bundled, ...includeFolders] = process.argv.slice(2);
if (includeFolders.length === 0) {
  console.error('Usage: node scripts/write-notices.mjs OUTPUT PACKAGES_JSON INCLUDE_DIR...');
  process.exit(2);
}

const sections = [
  ...JSON.parse(read(bundled)).map(npmSection),
  ...LIBRARIES.map((library) => librarySection(library, includeFolders)),
];
const heading = 'visual-intent contains or uses the following software, fonts and icons.\n';
writeFileSync(output, [heading, ...sections, ...commonLicences(sections)].join('\n'));

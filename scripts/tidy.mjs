// Runs clang-tidy on every core, skipping each file that has passed before with the same inputs.
// Usage: node scripts/tidy.mjs BUILD_DIR [FILE]...
//
// A pass is an empty file in the user's cache folder, named by a hash of the tool's version, its
// configuration, the compile command, and the content of the file and of every header it reaches.
// The checkout's path is left out of the hash, so that all clones share their passes.

import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { availableParallelism, homedir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const REPOSITORY = realpathSync(fileURLToPath(new URL('..', import.meta.url)));
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'visual-intent/tidy');
// The compile commands are written for g++.
const FLAGS = ['--quiet', '--extra-arg=-Wno-unknown-warning-option'];

const [buildFolder, ...chosenFiles] = process.argv.slice(2);

function run(program, args, cwd) {
  return promisify(execFile)(program, args, { cwd, maxBuffer: 256 << 20 });
}

const hash = (data) => createHash('sha256').update(data).digest('hex');
const portable = (text) => text.replaceAll(REPOSITORY, '.');

/** The source file and all its headers, as the compiler finds them. */
async function inputsOf({ command, directory }) {
  const listing = `${command.replace(/ -o \S+/, '')} -M`;
  const { stdout } = await run('sh', ['-c', listing], directory);
  // A makefile rule: the object file, then its inputs, with a backslash before a space in a name.
  const [, ...names] = stdout.match(/(\\ |[^\s\\])+/g);
  return names.map((name) => resolve(directory, name.replaceAll('\\ ', ' ')));
}

async function keyOf(unit, version) {
  const { stdout: config } = await run('clang-tidy', ['--dump-config', unit.file, '--']);
  const inputs = (await inputsOf(unit)).map((path) => `${path} ${hash(readFileSync(path))}`);
  const parts = [version, ...FLAGS, config.replace(/^User:.*/m, ''), unit.command, ...inputs];
  return hash(portable(parts.join('\n')));
}

/** Returns 'cached', 'passed' or 'failed'. */
async function check(unit, version) {
  const name = relative(REPOSITORY, unit.file);
  try {
    const key = await keyOf(unit, version);
    if (existsSync(join(CACHE, key))) {
      return 'cached';
    }
    const start = performance.now();
    await run('clang-tidy', [...FLAGS, '-p', buildFolder, unit.file]);
    console.log(`${name} passed in ${Math.round((performance.now() - start) / 1000)} s`);
    // A file that was edited meanwhile may not be the one that passed.
    if (key === (await keyOf(unit, version))) {
      writeFileSync(join(CACHE, key), '');
    }
    return 'passed';
  } catch (error) {
    console.error(`${name} failed:\n${error.stdout || error.message}`);
    return 'failed';
  }
}

function isWanted({ file }) {
  if (chosenFiles.length > 0) {
    return chosenFiles.some((chosen) => realpathSync(chosen) === file);
  }
  return /^(src|tests)\//.test(relative(REPOSITORY, file));
}

const database = join(buildFolder, 'compile_commands.json');
const queue = JSON.parse(readFileSync(database, 'utf8')).filter(isWanted);
if (queue.length === 0) {
  console.error(`${database} lists none of the files to check.`);
  process.exit(2);
}
// The rest of the version's text names this machine's processor.
const [version] = (await run('clang-tidy', ['--version'])).stdout.match(/.*version.*/);
mkdirSync(CACHE, { recursive: true });

const counts = { cached: 0, passed: 0, failed: 0 };
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    while (queue.length > 0) {
      const outcome = await check(queue.shift(), version);
      counts[outcome] += 1;
    }
  }),
);
console.log(`${counts.cached} unchanged, ${counts.passed} clean, ${counts.failed} with findings`);
process.exitCode = counts.failed === 0 ? 0 : 1;

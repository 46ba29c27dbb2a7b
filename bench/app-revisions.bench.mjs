// What following the source of a running app costs, with one file and with 20,000.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { importSupport } from './support.mjs';

const { Sandbox, Person, openApp } = await importSupport('sandbox', 'person', 'apps');
const IDLE_MS = 10_000;

/** Linux only. */
function processorMs(pid) {
  const nanoseconds = (task) =>
    Number.parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8'), 10);
  return readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + nanoseconds(task), 0) / 1e6;
}

async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

async function medianMs(action) {
  const times = [];
  for (let turn = 0; turn < 15; turn++) {
    times.push(await timed(() => action(turn)));
  }
  return times.sort((one, other) => one - other)[7].toFixed(1);
}

function writeSource(sandbox, files) {
  for (let file = 0; file < files; file++) {
    const folder = `src/${Math.floor(file / 200)}/${Math.floor(file / 10)}`;
    sandbox.write(`${folder}/${file}.js`, `export const value = ${file};\n`.repeat(80));
  }
  sandbox.write('.gitignore', 'dist\n*.log\n');
  execFileSync('git', ['init', '--quiet'], { cwd: sandbox.project, env: sandbox.env });
}

async function measure(url, files, hasEvents) {
  const sandbox = new Sandbox();
  try {
    writeSource(sandbox, files);
    const link = `${sandbox.folder}/link`;
    linkSync(sandbox.write('src/0/0/0.js', 'first\n'), link);
    let person;
    const open = await timed(async () => {
      person = new Person(await openApp(sandbox, url));
    });
    // An open Annotation keeps the service watching.
    await person.send('Keep watching');
    if (!hasEvents) {
      // A write through a hard link sends no event, after which the service trusts none.
      const before = (await person.view()).session.revision;
      writeFileSync(link, 'unannounced\n');
      while ((await person.view()).session.revision === before) {
        await sleep(1000);
      }
    }
    await sleep(5000);
    const { pid } = (await sandbox.status()).service;
    const start = processorMs(pid);
    await sleep(IDLE_MS);
    const idle = (100 * (processorMs(pid) - start)) / IDLE_MS;
    const unchanged = await medianMs(() => person.view());
    const edited = await medianMs((turn) => {
      sandbox.write('src/0/0/0.js', `edit ${turn}\n`);
      return person.view();
    });
    return {
      files,
      hasEvents,
      open: Math.round(open),
      idle: `${idle.toFixed(2)}%`,
      unchanged,
      edited,
    };
  } finally {
    await sandbox.dispose();
  }
}

const server = createServer((_request, response) => {
  response.setHeader('Content-Type', 'text/html').end('<h1>Title</h1>');
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const url = `http://127.0.0.1:${server.address().port}`;
console.table([
  await measure(url, 1, true),
  await measure(url, 20_000, true),
  await measure(url, 20_000, false),
]);
server.close();

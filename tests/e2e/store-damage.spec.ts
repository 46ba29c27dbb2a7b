// A damaged store is named with a remedy, and is never written to or replaced.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  closeSync,
  cpSync,
  existsSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { hashOf, query } from '../support/data-directory.ts';
import { notesIn, Person } from '../support/person.ts';
import { expect, test } from '../support/surface.ts';

const PAGE = '<!doctype html><h1>Title</h1>';
const PAGE_BYTES = 4096;
const DAMAGED = /store\.sqlite is damaged: .* Run `visual-intent stop`, then restore a backup/;

function overwrite(path, at, length) {
  const file = openSync(path, 'r+');
  writeSync(file, Buffer.alloc(length, 0xa5), 0, length, at);
  closeSync(file);
}

function overwriteTable(dataDir, name) {
  const [{ rootpage }] = query(
    dataDir,
    `SELECT rootpage FROM sqlite_schema WHERE name = '${name}'`,
  );
  overwrite(join(dataDir, 'store.sqlite'), (rootpage - 1) * PAGE_BYTES, PAGE_BYTES);
}

/** A copy of the data directory as `stop` left it, and a later one as `kill -9` did. */
async function twoBackups(sandbox, path) {
  const [stopped, killed] = ['stopped', 'killed'].map((name) => join(sandbox.folder, name));
  // Evidence would only cost time here.
  sandbox.env.VISUAL_INTENT_CHROMIUM = '/bin/false';
  const person = new Person(await sandbox.open(path));
  const [annotationId] = await person.send('Old.');
  await person.command({ type: 'reply', annotationId, text: 'And soon.' });
  await sandbox.run(['stop']);
  cpSync(sandbox.dataDir, stopped, { recursive: true });
  await sandbox.open(path);
  // A reader keeps the service from copying its log into the store, as if it had had no time to.
  const reader = spawn('sqlite3', ['-readonly', join(sandbox.dataDir, 'store.sqlite')]);
  sandbox.children.push(reader);
  reader.stdin.write('BEGIN; SELECT count(*) FROM annotations;\n');
  await once(reader.stdout, 'data');
  await person.send('New.');
  await person.send('Newer.');
  await sandbox.killService();
  cpSync(sandbox.dataDir, killed, { recursive: true });
  reader.kill('SIGKILL');
  return { stopped, killed };
}

function restore(sandbox, backup) {
  rmSync(sandbox.dataDir, { recursive: true });
  cpSync(backup, sandbox.dataDir, { recursive: true });
}

test('every kind of damage is named, and left as it is', async ({ sandbox }) => {
  const path = sandbox.write('index.html', PAGE);
  const { stopped, killed } = await twoBackups(sandbox, path);
  const store = join(sandbox.dataDir, 'store.sqlite');
  const log = `${store}-wal`;
  const hashes = () => [store, log].map((f) => existsSync(f) && statSync(f).size && hashOf(f));
  const damages = [
    ['a garbled header', stopped, () => overwrite(store, 0, 100)],
    ['half of the file', stopped, () => truncateSync(store, statSync(store).size / 2)],
    ['the last bytes', stopped, () => truncateSync(store, statSync(store).size - 100)],
    ['an empty file', stopped, () => truncateSync(store, 0)],
    ['a garbled table', stopped, () => overwriteTable(sandbox.dataDir, 'looks')],
    ['an empty file beside a log', killed, () => truncateSync(store, 0)],
    ['a log alone', killed, () => rmSync(store)],
    ["a log's garbled header", killed, () => overwrite(log, 0, 32)],
    ['a garbled log', killed, () => overwrite(log, 100, 2 * PAGE_BYTES)],
  ];
  const agent = await sandbox.agent();
  const refusal = { code: 2, stdout: '', stderr: expect.stringMatching(DAMAGED) };
  for (const [name, backup, damage] of damages) {
    await test.step(name, async () => {
      restore(sandbox, backup);
      damage();
      const before = hashes().map((hash) => hash || 'nothing');
      for (const command of [['status'], ['serve'], ['open', '--html', path], ['status']]) {
        expect(await sandbox.run(command), command[0]).toMatchObject(refusal);
      }
      await expect(agent.text('check_in')).rejects.toThrow(DAMAGED);
      expect((await sandbox.run(['stop'])).code).toBe(0);
      expect(hashes().map((hash) => hash || 'nothing')).toEqual(before);
    });
  }

  // The remedies: for a log, and then from a backup whose last write was torn, as by a power cut.
  const { stderr } = await sandbox.run(['status']);
  expect(stderr).toContain(`rename ${log} to go on without those changes`);
  renameSync(log, `${log}.damaged`);
  expect(notesIn(await agent.open(path))).toEqual(['Old.']);

  await sandbox.run(['stop']);
  restore(sandbox, killed);
  overwrite(log, statSync(log).size - 100, 100);
  expect(notesIn(await agent.open(path)).slice(0, 2)).toEqual(['Old.', 'New.']);
});

test('salvage reads the notes whatever else is damaged, and writes nothing', async ({
  sandbox,
}) => {
  const path = sandbox.write('index.html', PAGE);
  const { killed } = await twoBackups(sandbox, path);
  const store = join(sandbox.dataDir, 'store.sqlite');
  const salvaged = async () => JSON.parse((await sandbox.run(['salvage', '--json'])).stdout);
  restore(sandbox, killed);
  overwrite(store, 0, PAGE_BYTES);
  const before = hashOf(store);
  expect(await salvaged()).toMatchObject(
    ['Old.', 'New.', 'Newer.'].map((note) => ({
      note,
      state: 'sent',
      artifact: path,
      isCut: false,
    })),
  );
  expect((await sandbox.run(['salvage'])).stdout).toMatch(
    /Note: Old\.\nTarget: heading "Title".*\nReply: And soon\.\n\n/,
  );
  expect(hashOf(store)).toBe(before);

  restore(sandbox, killed);
  const person = new Person(await sandbox.open(path));
  const long = 'Größer, bitte. '.repeat(1300).trim();
  await person.write(long);
  await sandbox.run(['stop']);
  overwrite(store, 0, 100);
  expect((await salvaged()).at(-1)).toMatchObject({ note: long, state: 'queued', isCut: false });
});

test('notes outlive the loss of the log, and a bad row of evidence', async ({ sandbox }) => {
  const path = sandbox.write('index.html', PAGE);
  const agent = await sandbox.agent();
  await new Person((await agent.open(path)).reviewUrl).send('Kept in the store itself.');
  await agent.json('check_in');
  const store = join(sandbox.dataDir, 'store.sqlite');
  await expect.poll(() => readFileSync(store).includes('Kept in the store itself.')).toBe(true);
  await sandbox.killService();
  rmSync(`${store}-wal`);
  query(sandbox.dataDir, 'UPDATE evidence SET body = \'{"targetId": 7, "base\'');

  const result = await agent.json('check_in');
  expect(notesIn(result)).toEqual(['Kept in the store itself.']);
  expect(result.annotations[0].targets).toMatchObject([{ resolution: 'matched', changed: false }]);
});

test('damage that shows while the service runs ends writing, not reading', async ({ sandbox }) => {
  const path = sandbox.write('index.html', PAGE);
  const person = new Person(await sandbox.open(path));
  await person.send('Old.');
  await sandbox.run(['stop']);
  // A store of this size is not looked through when the service starts.
  query(sandbox.dataDir, "INSERT INTO speech_keywords VALUES ('elsewhere', zeroblob(17000000))");
  overwriteTable(sandbox.dataDir, 'commands');

  await sandbox.open(path);
  await expect(person.write('New.')).rejects.toThrow(DAMAGED);
  const result = await (await sandbox.agent()).json('check_in');
  expect(notesIn(result)).toEqual(['Old.']);
  expect(result.problems).toEqual([expect.stringMatching(DAMAGED)]);
  expect(await person.states()).toEqual(['sent']);
});

test('an open tab names the damage, and keeps what is written meanwhile', async ({
  sandbox,
  review,
}) => {
  const path = sandbox.write('index.html', PAGE);
  const { agent, surface, url } = await review(path);
  const backup = join(sandbox.folder, 'backup');
  const breakStore = async () => {
    await sandbox.run(['stop']);
    cpSync(sandbox.dataDir, backup, { recursive: true });
    overwrite(join(sandbox.dataDir, 'store.sqlite'), 0, 100);
    await expect(agent.text('check_in')).rejects.toThrow(DAMAGED);
    await expect(surface.rail.getByRole('status')).toContainText(DAMAGED);
  };

  await breakStore();
  await surface.annotate('h1', 'Outlives a restore.');
  await surface.sendButton.click();
  await sandbox.run(['stop']);
  restore(sandbox, backup);
  expect(notesIn(await agent.open(path, { waitMs: 30_000 }))).toEqual(['Outlives a restore.']);

  await breakStore();
  await surface.annotate('h1', 'Outlives a fresh start.');
  await sandbox.run(['stop']);
  renameSync(sandbox.dataDir, `${sandbox.dataDir}-damaged`);
  // As with the default port, the new service comes where the tab is looking.
  sandbox.env.VISUAL_INTENT_PORT = new URL(url).port;
  expect(await sandbox.open(path)).not.toBe(url);
  await expect(surface.rail.getByRole('status')).toContainText('does not have this review');
  await expect(surface.row('Outlives a fresh start.')).toBeVisible();
  await expect(surface.rail.getByRole('button', { name: 'Copy the waiting notes' })).toBeVisible();
});

import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  DATA_FIXTURES,
  readStored,
  replaceAll,
  setUpSurroundings,
} from '../support/data-fixtures.ts';
import { personAt, seenByAgent } from '../support/holdings.ts';
import { KeptData, pruneAfter, startService, stopService } from '../support/kept-data.ts';
import { test } from '../support/own-app.ts';
import { notesIn } from '../support/person.ts';
import { expect } from '../support/sandbox.ts';
import { replaceIn } from '../support/source.ts';

const NAMES = readdirSync(DATA_FIXTURES).filter((name) => name.startsWith('format-'));
const SCHEMA = 'SELECT sql FROM sqlite_master ORDER BY name';

/** Makes the fixture the sandbox's own, and gives its record. */
async function adopt(sandbox, serve, name) {
  const folder = join(DATA_FIXTURES, name);
  cpSync(join(folder, 'data'), sandbox.dataDir, { recursive: true });
  cpSync(join(folder, 'project'), sandbox.project, { recursive: true });
  const { places } = await setUpSurroundings(sandbox, serve);
  new KeptData(sandbox.dataDir).replace(places);
  return JSON.parse(replaceAll(readFileSync(join(folder, 'record.json'), 'utf8'), places));
}

test('the newest format of the store has a fixture, with the same tables', async ({ sandbox }) => {
  await startService(sandbox);
  await stopService(sandbox);
  const fresh = new KeptData(sandbox.dataDir);
  const name = `format-${fresh.format()}`;
  expect(NAMES, 'Run scripts/write-data-fixture').toContain(name);
  const kept = new KeptData(join(sandbox.folder, 'kept'));
  cpSync(join(DATA_FIXTURES, name, 'data'), kept.path, { recursive: true });
  expect(fresh.sql(SCHEMA), 'A change of tables needs a migration').toEqual(kept.sql(SCHEMA));
});

for (const name of NAMES) {
  test(`a data directory of ${name} opens whole, also after a prune`, async ({
    sandbox,
    serve,
  }) => {
    test.setTimeout(180_000);
    const record = await adopt(sandbox, serve, name);
    const data = new KeptData(sandbox.dataDir);
    const { stills } = data.counts();
    expect((await sandbox.status()).sessions).not.toEqual([]);
    expect(`format-${data.format()}`, 'Status migrates nothing').toBe(name);
    expect(await readStored(sandbox, await startService(sandbox), record)).toMatchObject(
      record.stored,
    );
    const port = await pruneAfter(sandbox, 40);
    expect(data.counts().stills).toBeLessThan(stills);
    expect(await readStored(sandbox, port, record)).toMatchObject(record.stored);

    const agent = await sandbox.agent();
    const opened = await agent.open('index.html');
    expect(opened).toMatchObject({ reused: true, sessionId: record.sessions.page.sessionId });
    const { annotations, envelopes } = record.stored.page;
    expect(notesIn(await agent.json('check_in', { sessionId: opened.sessionId }))).toEqual(
      envelopes.flatMap(({ envelope }) => envelope.annotations.map(({ note }) => note)),
    );
    for (const [envelopeId, status] of Object.entries(record.statuses)) {
      await expect
        .poll(() => seenByAgent(agent, envelopeId), { timeout: 60_000 })
        .toMatchObject(status);
    }
    await agent.text('check_artifact', { path: 'index.html', handoff: true });

    const { annotationId, envelopeId } = annotations.find(({ state }) => state === 'approved');
    await personAt(port, record.sessions.page).command({ type: 'undo', annotationId });
    replaceIn(join(sandbox.project, 'index.html'), 'Fridays', 'Sundays');
    expect(await agent.text('get_intent_status', { envelopeId, annotationId })).toMatch(
      /Mondays.*Sundays/,
    );
    expect(data.sql('PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
  });
}

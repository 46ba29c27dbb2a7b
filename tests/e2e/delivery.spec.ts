import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fakeBrowser } from '../support/fake-browser.ts';
import { notesIn, Person } from '../support/person.ts';
import { expect, test } from '../support/sandbox.ts';

const PAGE = '<!doctype html><h1>Title</h1>';

async function openedBy(agent, sandbox, name = 'index.html') {
  return new Person((await agent.open(sandbox.write(name, PAGE))).reviewUrl);
}

test.use({ evidence: false });

test('two agents each get only their own notes, also after the first exits', async ({
  sandbox,
}) => {
  const first = await sandbox.agent();
  const second = await sandbox.agent({ name: 'codex-mcp-client' });
  const one = await openedBy(first, sandbox, 'one.html');
  const two = await openedBy(second, sandbox, 'two.html');
  expect(two.origin).toBe(one.origin);
  await one.send('For the first');
  await two.send('For the second');
  expect(notesIn(await first.json('check_in'))).toEqual(['For the first']);

  await first.close();
  await expect.poll(() => one.position()).toBe('away');
  await one.send('Still for the first');
  await two.send('Again for the second');
  expect(notesIn(await second.json('check_in'))).toEqual([
    'For the second',
    'Again for the second',
  ]);

  expect(await second.text('check_in')).toContain(`check_in with sessionId ${one.sessionId}`);
  const taken = await second.json('check_in', { sessionId: one.sessionId });
  expect(notesIn(taken)).toEqual(['For the first', 'Still for the first']);
});

test('an agent started after the owner exits inherits its session', async ({ sandbox }) => {
  const first = await sandbox.agent();
  const person = await openedBy(first, sandbox);
  await first.close();
  await expect.poll(() => person.position()).toBe('away');
  await person.send('Kept');

  const elsewhere = await sandbox.agent({ cwd: sandbox.env.HOME });
  expect(notesIn(await elsewhere.json('check_in'))).toEqual([]);
  const successor = await sandbox.agent();
  expect(notesIn(await successor.json('check_in'))).toEqual(['Kept']);
});

test("a terminal's session goes to its project's first agent", async ({ sandbox }) => {
  const first = await sandbox.agent();
  const second = await sandbox.agent();
  const person = new Person(await sandbox.open(sandbox.write('site/index.html', PAGE)));
  expect(await person.position()).toBe('none');
  await person.send('For whoever comes');
  expect(notesIn(await first.json('check_in'))).toEqual(['For whoever comes']);
  expect(notesIn(await second.json('check_in'))).toEqual([]);
});

test('direction sent after a timeout comes again until it is acknowledged', async ({ sandbox }) => {
  const agent = await sandbox.agent();
  const person = await openedBy(agent, sandbox);
  expect((await agent.json('check_in', { waitMs: 20 })).reason).toBe('timeout');
  await person.send('Late');

  const first = await agent.json('check_in', { waitMs: 60_000 });
  expect(first).toMatchObject({ reason: 'direction', deliveries: [{ repeat: false }] });
  const again = await agent.json('check_in', { waitMs: 20 });
  expect(again).toMatchObject({ reason: 'timeout', deliveries: [{ repeat: true }] });
  expect(again.deliveries[0].envelope).toEqual(first.deliveries[0].envelope);

  expect(notesIn(await agent.json('check_in', { cursor: first.cursor }))).toEqual([]);
  expect(notesIn(await agent.json('check_in', { cursor: 'unknown' }))).toEqual(['Late']);

  await agent.json('acknowledge_intent', { envelopeId: first.deliveries[0].envelopeId });
  expect(await agent.json('check_in')).toMatchObject({
    deliveries: [],
    annotations: [{ state: 'acknowledged', note: 'Late' }],
  });
});

test('direction sent just as the caller drops is not lost', async ({ sandbox }) => {
  let agent = await sandbox.agent();
  const person = await openedBy(agent, sandbox);
  for (const round of [1, 2, 3, 4, 5]) {
    const annotationIds = [await person.write(`Round ${round}`)];
    const held = agent.call('check_in', { waitMs: 60_000 }).catch(() => {});
    await expect.poll(() => person.position()).toBe('holding');
    const sending = person.command({ type: 'send', annotationIds });
    setTimeout(() => process.kill(agent.pid, 'SIGKILL'), 2 * round);
    await Promise.all([sending, held]);
    await expect.poll(() => person.position()).toBe('away');

    agent = await sandbox.agent();
    expect(notesIn(await agent.json('check_in'))).toEqual([`Round ${round}`]);
    await agent.json('acknowledge_intent', { annotationId: annotationIds[0] });
  }
});

test('when nobody answers, each retry is calm and there is one tab', async ({ sandbox }) => {
  const browser = fakeBrowser(sandbox);
  const agent = await sandbox.agent({ env: { VISUAL_INTENT_WAIT_MS: '50' } });
  const path = sandbox.write('index.html', PAGE);
  const first = await agent.json('open_visual_review', { path });
  expect(first).toMatchObject({ reason: 'timeout', reused: false });

  for (const retry of [1, 2, 3]) {
    const text = await agent.text('open_visual_review', { path });
    expect(text, `retry ${retry}`).toContain(first.reviewUrl);
    expect(text).toMatch(/call check_in/i);
  }
  await expect
    .poll(browser.urls)
    .toEqual([expect.stringContaining(new URL(first.reviewUrl).origin)]);
});

test('with no tab and no browser, the URL comes at once', async ({ sandbox }) => {
  const agent = await sandbox.agent();
  const capabilities = { embeddedUI: true, subscriptions: false };
  const path = sandbox.write('index.html', PAGE);
  const result = await agent.json('open_visual_review', { path, capabilities });
  expect(result).toMatchObject({ reason: 'immediate', artifact: { kind: 'saved-html' } });
  expect(result.remarks[0]).toContain('give the person that URL');
  expect((await sandbox.status()).sessions).toMatchObject([{ capabilities }]);
});

test('a held call returns when the person has closed everything', async ({ sandbox }) => {
  const agent = await sandbox.agent();
  const person = await openedBy(agent, sandbox);
  const [approved, obsolete] = await person.send('One', 'Two');
  await agent.json('check_in');
  const held = agent.json('check_in', { waitMs: 60_000 });
  await expect.poll(() => person.position()).toBe('holding');
  await person.command({ type: 'approve', annotationId: approved });
  await person.command({ type: 'obsolete', annotationId: obsolete });
  expect(await held).toMatchObject({
    reason: 'all-closed',
    annotations: [{ state: 'approved' }, { state: 'obsolete' }],
  });
});

test('an agent never sees what is unsent', async ({ sandbox }) => {
  const agent = await sandbox.agent();
  const person = await openedBy(agent, sandbox);
  const annotationId = await person.write('Not yet');
  expect(await agent.json('check_in')).toMatchObject({ deliveries: [], annotations: [] });
  await expect(agent.json('get_intent_status', { annotationId })).rejects.toThrow('has been sent');
});

test('a status follows the file on disk, and every contact is stored', async ({ sandbox }) => {
  const agent = await sandbox.agent();
  const person = await openedBy(agent, sandbox);
  const [annotationId] = await person.send('Change it');
  const relation = async () => {
    const status = await agent.json('get_intent_status', { annotationId });
    return status.annotations[0].revisionRelation;
  };
  expect(await relation()).toBe('current');
  sandbox.write('index.html', `${PAGE}<p>More</p>`);
  expect(await relation()).toBe('advanced');
  sandbox.write('index.html', PAGE);
  expect(await relation()).toBe('current');
  await agent.json('acknowledge_intent', { annotationId });

  const query = (sql) => {
    const rows = execFileSync('sqlite3', ['-readonly', join(sandbox.dataDir, 'store.sqlite'), sql]);
    return rows.toString().trim().split('\n');
  };
  expect(query('SELECT DISTINCT kind FROM contacts ORDER BY kind')).toEqual([
    'acknowledge',
    'check-in',
    'delivery',
    'open',
    'status',
  ]);
  expect(query('SELECT revision FROM revisions')).toHaveLength(2);
});

test("an agent with two reviews is told each verdict's page", async ({ sandbox }) => {
  const agent = await sandbox.agent();
  await openedBy(agent, sandbox, 'one.html');
  const person = await openedBy(agent, sandbox, 'two.html');
  const [annotationId] = await person.send('Fine');
  await person.command({ type: 'approve', annotationId });
  expect(await agent.text('check_in')).toContain(`Approved: #1 ${annotationId} on "two.html"`);
});

test('a large envelope comes in briefings under 20 KB, each note once', async ({ sandbox }) => {
  const agent = await sandbox.agent();
  const person = await openedBy(agent, sandbox);
  const notes = Array.from({ length: 40 }, (_, index) => `<${index}> ${'word '.repeat(200)}`);
  await person.send(...notes);

  const seen = [];
  while ((await person.states()).some((state) => state !== 'acknowledged')) {
    const text = await agent.text('check_in');
    expect(Buffer.byteLength(text)).toBeLessThan(20_000);
    seen.push(...notes.filter((note) => text.includes(note)));
    await agent.text('acknowledge_intent', { envelopeId: text.match(/env_\w+/)[0] });
  }
  expect(seen).toEqual(notes);
});

import { once } from 'node:events';
import { truncateSync } from 'node:fs';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { Person } from '../support/person.ts';
import { expect, test } from '../support/sandbox.ts';

const PAGE = '<!doctype html><h1>Title</h1>';

async function review(sandbox) {
  return new Person(await sandbox.open(sandbox.write('index.html', PAGE)));
}

test('what is not a page is refused, by command and by tool', async ({ sandbox }) => {
  sandbox.write('folder/index.html', PAGE);
  sandbox.write('picture.html', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'));
  truncateSync(sandbox.write('huge.html', PAGE), 26 * 2 ** 20);
  const agent = await sandbox.agent();
  for (const [path, cause] of [
    ['missing.html', /missing\.html/],
    ['folder', /is a folder/],
    ['picture.html', /binary|not.*HTML/],
    ['huge.html', /25 MB/],
  ]) {
    const run = await sandbox.run(['open', '--html', path]);
    expect(run).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(cause) });
    await expect(agent.open(path)).rejects.toThrow(cause);
  }
  expect((await sandbox.status()).sessions).toEqual([]);
});

test('bad flags and variables exit with 2, naming the cause', async ({ sandbox }) => {
  const path = sandbox.write('site/index.html', PAGE);
  sandbox.write('other/file.txt', '');
  for (const [args, env, cause] of [
    [['open'], {}, '--file'],
    [['frobnicate'], {}, 'frobnicate'],
    [['serve', '--port', '70000'], {}, '--port'],
    [['open', '--html', path], { VISUAL_INTENT_PORT: 'many' }, 'VISUAL_INTENT_PORT'],
    [['open', '--html', path], { VISUAL_INTENT_DATA_DIR: `${path}/data` }, 'index.html/data'],
    [['open', '--html', path, '--root', 'other'], {}, 'other'],
    [['export', 'env_none'], {}, 'no envelope "env_none"'],
  ]) {
    const run = await sandbox.run(args, { env });
    expect(run).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
  }
});

test('a foreign Host or Origin is refused even with the capability @own-address', async ({
  sandbox,
}) => {
  const person = await review(sandbox);
  const { session } = await person.view();
  for (const Origin of ['http://example.test', 'null', session.artifactOrigin]) {
    const response = await person.request('view', { headers: { Origin } });
    expect(response.status).toBe(403);
    expect(await response.text()).toContain('Origin');
  }

  const { port } = new URL(person.origin);
  const headers = { Host: `example.test:${port}`, Authorization: `Bearer ${person.capability}` };
  const path = `/api/sessions/${person.sessionId}/view`;
  const [response] = await once(get({ host: '127.0.0.1', port, path, headers }), 'response');
  expect(response.statusCode).toBe(403);
  expect(await text(response)).toContain('Host');
});

test('a command that comes twice is applied once', async ({ sandbox }) => {
  const person = await review(sandbox);
  const [annotationId] = await person.send('Once');
  const approval = { key: 'the-same', type: 'approve', annotationId };
  await person.command(approval);
  await person.command({ type: 'undo', annotationId });
  await person.command(approval);
  expect(await person.states()).toEqual(['sent']);
});

test('a tool names the argument that is wrong', async ({ sandbox }) => {
  const agent = await sandbox.agent();
  for (const [tool, args, cause] of [
    ['open_visual_review', {}, '`path` is missing'],
    ['open_visual_review', { path: 7 }, '`path`'],
    ['check_in', { waitMs: -1 }, '`waitMs`'],
    ['check_in', { format: 'xml' }, '`format`'],
    ['check_in', { sessionId: 'ses_none' }, 'no session "ses_none"'],
    ['get_intent_status', {}, 'envelopeId'],
    ['acknowledge_intent', { annotationId: 'ann_none' }, 'ann_none'],
  ]) {
    await expect(agent.text(tool, args)).rejects.toThrow(cause);
  }
});

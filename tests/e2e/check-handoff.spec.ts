import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import {
  asDocument,
  BROKEN,
  checkFile,
  expect,
  FAINT,
  postHandoff,
  SOUND,
  test,
} from '../support/check.ts';
import { Person } from '../support/person.ts';

const handoffOn = (checks, html, args) => checks.page(html, { handoff: true, ...args });

test('MCP, the command line and HTTP give the same Handoff', async ({ sandbox }) => {
  // The project is then the same from any working directory.
  sandbox.write('.git/HEAD', '');
  const path = sandbox.write('index.html', asDocument(BROKEN + FAINT));
  const claims = ['should: "Free delivery"', 'must: "Sold out"', 'must: feels calm'];
  const flags = claims.flatMap((claim) => ['--expect', claim]);
  const alone = JSON.parse(
    (await sandbox.run(['check', '--html', path, ...flags, '--handoff'])).stdout,
  );
  expect(alone).toEqual({
    schema_version: '1.0',
    perceived: 'fail',
    next_action: 'revise',
    matches_intent: false,
    summary: expect.stringContaining('1 error, 1 warning'),
    todo: [
      expect.stringMatching(/^\[horizontal-scroll\] .*`\w*#wide` at .*mobile.*index\.html:2$/),
      '[intent/must] "Sold out"',
      '[intent/should] "Free delivery"',
    ],
    open_questions: [expect.stringContaining('feels calm'), expect.stringContaining('[contrast]')],
    artifact: path,
    backend: 'chromium',
    model: null,
  });

  const agent = await sandbox.agent();
  const { handoff } = await agent.json('check_artifact', { path, expect: claims });
  expect(handoff).toEqual({ ...alone, artifact_id: expect.stringMatching(/^art_/) });
  // These are later looks, which their summaries go on to say.
  const again = { ...handoff, summary: expect.stringContaining(alone.summary) };
  expect((await checkFile(sandbox, path, ...flags)).handoff).toEqual(again);
  expect(await postHandoff(sandbox, { path, expect: claims })).toEqual({
    status: 200,
    body: again,
  });

  expect((await postHandoff(sandbox, { path }, 'wrong')).status).toBe(403);
  for (const [args, cause] of [
    [{ path: 'index.html' }, 'absolute'],
    [{ path, sourceRoot: '.' }, 'absolute'],
    [{ path, colour: true }, 'not known'],
  ]) {
    const body = { error: { message: expect.stringContaining(cause) } };
    expect(await postHandoff(sandbox, args)).toEqual({ status: 400, body });
  }
});

test('only what is settled is done', async ({ checks }) => {
  for (const [html, args, action, matches, questions] of [
    [SOUND, {}, 'done', null, 0],
    [FAINT, {}, 'review', null, 1],
    [SOUND, { expect: '"Plants that forgive"' }, 'done', true, 0],
    [SOUND, { expect: ['"Plants"', 'nice: feels calm'] }, 'done', true, 1],
    [SOUND, { expect: ['nice: feels calm'] }, 'done', false, 1],
    [SOUND, { expect: ['"Plants"', 'should: "Sold out"'] }, 'review', true, 0],
    [SOUND, { expect: ['"Plants"', 'feels calm'] }, 'review', false, 1],
    [SOUND, { expect: ['"Plants"'], brief: 'A calm shop' }, 'review', false, 1],
  ]) {
    const handoff = await handoffOn(checks, html, args);
    expect(
      [handoff.next_action, handoff.matches_intent, handoff.open_questions.length],
      JSON.stringify(args),
    ).toEqual([action, matches, questions]);
  }
});

test('a sent Annotation is a question until its target changes', async ({ sandbox }) => {
  const path = sandbox.write('index.html', asDocument('<h1>Title</h1>'));
  const person = new Person(await sandbox.open(path));
  await person.send('Say what we sell');
  const elsewhere = await person.writing('On another route');
  await person.command({ ...elsewhere, subject: { ...elsewhere.subject, route: '/other.html' } });
  await person.command({ type: 'send', annotationIds: [elsewhere.annotationId] });
  await person.write('Not sent yet');
  const handoff = async () => (await checkFile(sandbox, path)).handoff;

  expect(await handoff()).toMatchObject({
    next_action: 'review',
    open_questions: [expect.stringMatching(/Annotation 1 .*has not changed.*"Say what we sell"/)],
  });
  expect(await person.states()).toEqual(['sent', 'sent', 'queued']);
  sandbox.write('index.html', asDocument('<h1>Title: ferns</h1>'));
  expect(await handoff()).toMatchObject({ next_action: 'done', open_questions: [] });

  await sandbox.run(['stop']);
  expect((await handoff()).open_questions).toEqual([expect.stringContaining('is not known')]);
  expect((await sandbox.status()).service.running).toBe(false);
});

test('a look says what is fixed, new and still there, and when to stop', async ({ checks }) => {
  const path = checks.write(BROKEN + FAINT);
  const lookAt = (html, args) => {
    writeFileSync(path, asDocument(html));
    return checks.report({ path, ...args });
  };
  expect((await checks.report({ path })).since_last_look).toBeNull();
  expect((await lookAt(SOUND, { viewports: '1440x900' })).since_last_look).toBeNull();

  const narrower = await lookAt(BROKEN.replace('700px', '600px'));
  expect(narrower.since_last_look).toMatchObject({
    fixed: [{ check: 'contrast', selector: expect.stringMatching(/#faint$/) }],
    new: [],
    remaining: [0],
    edited: true,
    stuck: true,
  });
  expect(narrower.handoff.summary).toMatch(
    /Stuck: .*although the page was edited.*tell the person/,
  );
  expect(await checks.agent.text('check_artifact', { path, maxImages: 0 })).toMatch(
    /Stuck: .*was not edited[\s\S]*\[horizontal-scroll\] \(still there\)/,
  );

  const other = await lookAt(`${SOUND}<script>throw new Error('Boom')</script>`);
  expect(other.since_last_look).toMatchObject({ new: [0], stuck: false, rounds: 2 });
  expect(other.handoff.summary).toMatch(
    /1 fixed, 1 new, 0 still there\. 2 rounds .*tell the person/,
  );

  const mended = await lookAt(SOUND);
  expect(mended.handoff.next_action).toBe('done');
  expect(mended.handoff.summary).not.toContain('Stop');
  expect((await lookAt(BROKEN)).since_last_look).toMatchObject({ stuck: false, rounds: 0 });
  expect((await lookAt('')).since_last_look.fixed).toEqual([]);
});

test("an app's routes have looks of their own", async ({ checks }) => {
  const server = createServer(({ url }, response) => {
    response.setHeader('content-type', 'text/html');
    response.end(asDocument(url === '/broken' ? BROKEN : SOUND));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  try {
    const url = `${origin}/broken`;
    expect((await checks.report({ url })).handoff).toMatchObject({
      perceived: 'fail',
      artifact: url,
    });
    expect(await checks.report({ url: origin })).toMatchObject({
      verdict: 'pass',
      since_last_look: null,
    });
    expect((await checks.report({ url })).since_last_look).toMatchObject({
      stuck: true,
      edited: null,
    });
  } finally {
    server.closeAllConnections();
    server.close();
  }
  const { service } = await checks.sandbox.status();
  const own = await postHandoff(checks.sandbox, { url: `http://127.0.0.1:${service.port}` });
  expect(own.body.error.message).toContain('cannot be reviewed');
});

// The commands, tool calls and fields that release 0.1.0's manual shows, as a program would use them.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from '../support/own-app.ts';
import { Person } from '../support/person.ts';
import { expect, REPOSITORY } from '../support/sandbox.ts';
import { replaceIn } from '../support/source.ts';

const PAGE = `<!doctype html><meta name="viewport" content="width=device-width"><title>Plans</title>
<style>h1 { color: navy }</style><h1>Free trial</h1><p class="tag">For a month</p>`;
const CLAIM = 'must: shows "Free trial"';
const HANDOFF = `schema_version artifact backend model next_action perceived summary todo
  open_questions matches_intent`;
const REPORT =
  'schema_version mode checked verdict findings claims unconfirmed since_last_look images handoff';
const CHECK_IN = 'reason cursor deliveries amendments interruption annotations unattended problems';

function expectFields(object, names) {
  expect(Object.keys(object)).toEqual(expect.arrayContaining(names.split(/\s+/)));
}

/** Runs a command line, which must succeed. Arguments with spaces in them follow it. */
function runnerIn(sandbox) {
  return async (line, ...more) => {
    const { code, stdout, stderr } = await sandbox.run([...line.split(' '), ...more]);
    expect(code, `${line}: ${stderr}${stdout}`).toBe(0);
    return stdout;
  };
}

test('0.1.0’s commands still work', async ({ sandbox, serve }) => {
  const run = runnerIn(sandbox);
  const json = async (...given) => JSON.parse(await run(...given));
  sandbox.write('page.html', PAGE);
  sandbox.write('site/docs/index.html', PAGE.replace('navy', 'green'));
  const app = await serve({ '*': PAGE });

  for (const line of [
    'open --html page.html',
    'open --html site/docs/index.html --root site --allow-origin https://fonts.example --no-open',
    `open --app ${app.url}`,
  ]) {
    expect(await run(line)).toMatch(/^http:\/\/\S+\n$/);
  }
  await run('check --html page.html --sweep --fail-on error');
  await run('check --html page.html --fail-on warning --screenshots shots --expect', CLAIM);
  expect(existsSync(join(sandbox.project, 'shots'))).toBe(true);
  const flags = '--viewport wide:1600x900 --viewport mobile --mode page --max-images 0';
  expectFields(await json(`check --app ${app.url} ${flags} --json --brief`, 'A plan'), REPORT);
  expectFields(await json('check --html page.html --handoff'), HANDOFF);
  const compare = 'compare page.html site/docs/index.html --target h1 --target .tag';
  expect(await run(compare)).toContain('color');
  expectFields(await json(`${compare} --viewport 800x600 --json`), 'targets changes');

  const status = await json('status --json');
  expectFields(status, 'service sessions browser dataDirectory space');
  expectFields(status.service, 'running pid port version tokenFile');
  const session = 'sessionId artifact project revision tabs unsent open closed capabilities';
  expectFields(status.sessions[0], session);
  expectFields(status.space, 'totalBytes storeBytes copiesBytes picturesBytes');
  const token = readFileSync(status.service.tokenFile, 'utf8').trim();
  const answer = await fetch(`http://127.0.0.1:${status.service.port}/handoff`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${token}` },
    body: JSON.stringify({ path: join(sandbox.project, 'page.html'), expect: [CLAIM] }),
  });
  expect(await answer.json()).toMatchObject({ next_action: 'done', model: null });

  const envelopes = join(REPOSITORY, 'fixtures/envelopes');
  expect(await run('import', join(envelopes, 'full-0.2.json'))).toBe('env_full\n');
  expect(await json('export env_full')).toMatchObject({ envelopeId: 'env_full' });
  const old = (await run('import', join(envelopes, 'full-0.1.json'))).trim();
  expectFields((await json('export', old)).extensions.visualIntent, 'upgradedFrom');

  for (const scope of ['setup --harness claude', 'setup --harness codex --global']) {
    await run(`${scope} --print-only --no-skill`);
    await run(`${scope} --hooks`);
    expect(await run(`${scope} --status`)).toContain('current');
    await run(`${scope} --remove`);
  }
  await run('stop');
  expect((await sandbox.status()).service.running).toBe(false);
});

test('0.1.0’s tool calls still work', async ({ sandbox }) => {
  const path = sandbox.write('page.html', PAGE);
  const agent = await sandbox.agent();
  const opened = await agent.json('open_visual_review', {
    path,
    kind: 'saved-html',
    sourceRoot: sandbox.project,
    waitMs: 0,
    capabilities: { embeddedUI: false, subscriptions: false },
    maxImages: 1,
  });
  expectFields(opened, `sessionId reviewUrl reused artifact remarks ${CHECK_IN}`);
  const { sessionId, reviewUrl, cursor } = opened;
  const [annotationId] = await new Person(reviewUrl).send('Larger');

  const agentId = 'first';
  const news = await agent.json('check_in', { sessionId, waitMs: 60_000, cursor, agentId });
  expectFields(news, CHECK_IN);
  expectFields(news.deliveries[0], 'sessionId envelopeId intent repeat envelope');
  expectFields(news.annotations[0], 'annotationId envelopeId state note changed targets');
  const [{ envelopeId }] = news.deliveries;
  expect(await agent.json('acknowledge_intent', { envelopeId, message: 'On it', agentId })).toEqual(
    {
      envelopeId,
      annotationIds: [annotationId],
    },
  );

  await agent.text('get_intent_status', { annotationId, maxImages: 0 });
  replaceIn(path, 'navy', 'green');
  const status = await agent.json('get_intent_status', { envelopeId, from: annotationId });
  expectFields(status, 'envelopeId revision annotations pictures');
  expectFields(status.pictures[0], 'annotationId caption path attached');
  const [{ revisionRelation, targets }] = status.annotations;
  expect(revisionRelation).toBe('advanced');
  expect(targets[0]).toMatchObject({ resolution: 'matched', selector: 'body > h1', changed: true });
  expectFields(targets[0], 'targetId candidates provenanceConfidence sourceProvenance styles');
  expectFields(targets[0].changes[0], 'property before after');

  const viewports = ['mobile', { name: 'wide', width: 1600, height: 900 }];
  const check = { path, viewports, sweep: true, mode: 'page', expect: [CLAIM], brief: 'A plan' };
  expectFields(await agent.json('check_artifact', check), REPORT);
  expectFields(await agent.json('check_artifact', { path, handoff: true }), HANDOFF);
});

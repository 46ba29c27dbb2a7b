import { once } from 'node:events';
import { readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { postHandoff } from '../support/check.ts';
import { withServer } from '../support/gateway.ts';
import { Images } from '../support/images.ts';
import { Person } from '../support/person.ts';
import { expect, test } from '../support/sandbox.ts';
import { controlRoutes, messageTypes, sessionOperations } from '../support/source-names.ts';

const PAGE = '<!doctype html><h1>Title</h1>';

async function review(sandbox, name = 'index.html') {
  return new Person(await sandbox.open(sandbox.write(name, PAGE)));
}

/** Unlike `fetch`, it sends any header. */
async function ask(url, method, headers) {
  const asking = request(url, { method, headers, agent: false }).end();
  const [response, socket] = await Promise.race([
    once(asking, 'response'),
    once(asking, 'upgrade'),
  ]);
  socket?.destroy();
  return { status: response.statusCode, body: socket ? '' : await text(response) };
}

/** Every way that a secret is ever presented. */
function presenting(secret) {
  return {
    Authorization: `Bearer ${secret}`,
    'Sec-WebSocket-Protocol': `visual-intent, ${secret}`,
    'Sec-WebSocket-Key': 'AAAAAAAAAAAAAAAAAAAAAA==',
    'Sec-WebSocket-Version': '13',
    Connection: 'Upgrade',
    Upgrade: 'websocket',
  };
}

test("no route opens to another session's capability @one-session", async ({ sandbox }) => {
  const person = await review(sandbox);
  const other = await review(sandbox, 'other.html');
  const gatewayToken = new URL((await person.view()).session.entryUrl).searchParams.get('token');
  const wrong = [other.capability, gatewayToken, person.capability.slice(0, -1), ''];
  const operations = sessionOperations();
  expect(operations).toEqual(expect.arrayContaining(['view', 'bell', 'commands', 'speech-ticket']));

  for (const operation of operations) {
    for (const method of ['GET', 'POST']) {
      const url = `${person.origin}/api/sessions/${person.sessionId}/${operation}`;
      for (const secret of wrong) {
        const refusal = { status: 403, body: expect.stringContaining('capability') };
        expect(await ask(url, method, presenting(secret)), operation).toEqual(refusal);
      }
      const { body } = await ask(url, method, presenting(person.capability));
      expect(body, operation).not.toMatch(/capability|A session has no/);
    }
  }
});

test("a session's own routes reach nothing of another's @one-session", async ({ sandbox }) => {
  const agent = await sandbox.agent();
  const person = new Person((await agent.open(sandbox.write('index.html', PAGE))).reviewUrl);
  const other = await review(sandbox, 'other.html');
  const { sha256 } = await person.upload(new Images(sandbox.folder).draw('png', 20, 20));
  const write = { ...(await person.writing('Private')), attachments: [{ sha256 }] };
  const { targets, revision } = write.subject;
  const [{ targetId }] = targets;
  await person.command(write);
  await person.command({ type: 'send', annotationIds: [write.annotationId] });
  const [{ envelopeId }] = (await agent.json('check_in')).deliveries;
  const ids = [write.annotationId, await person.write('Private too')];
  await person.post(`stills?target=${targetId}&revision=${revision}&route=/index.html`, '{}');
  const { results } = await (await person.request(`trace?envelope=${envelopeId}`)).json();

  for (const path of [
    `trace?envelope=${envelopeId}`,
    `image?sha256=${sha256}`,
    `picture?hash=${results[0].pictures[0].hash}`,
    `still?target=${targetId}`,
  ]) {
    const statuses = [(await person.request(path)).status, (await other.request(path)).status];
    expect(statuses, path).toEqual([200, 404]);
  }

  const stored = async () =>
    (await person.view()).annotations.map(({ evidence: _, ...annotation }) => annotation);
  const before = await stored();
  const theirs = await other.writing('Taken over');
  const choice = { targetId, target: targets[0], revision: theirs.subject.revision };
  const answers = [];
  for (const type of messageTypes().filter((one) => one !== 'end')) {
    for (const id of ids) {
      const named = { type, annotationId: id, annotationIds: [id], successorId: id };
      const answer = await other.command({ ...theirs, ...choice, ...named }).catch(String);
      answers.push(JSON.stringify(answer));
    }
  }
  expect(answers.join()).toContain('no Annotation');
  expect(answers.join()).not.toContain('Private');
  expect(await stored()).toEqual(before);
  expect(await (await other.request('queue-briefing')).text()).not.toContain('Private');
  expect(await (await person.request('queue-briefing')).text()).toContain('Private too');
});

test('only the control token opens the routes of commands @control-token', async ({ sandbox }) => {
  const person = await review(sandbox);
  const token = readFileSync((await sandbox.status()).service.tokenFile, 'utf8').trim();
  const routes = controlRoutes();
  expect(routes).toEqual(expect.arrayContaining(['/control/open', '/control/stop']));
  for (const route of routes) {
    const post = (secret) => ask(person.origin + route, 'POST', presenting(secret));
    for (const secret of [person.capability, token.slice(0, -1), '']) {
      expect((await post(secret)).status, route).toBe(403);
    }
    // Most then find fault with the empty body.
    expect([200, 400], route).toContain((await post(token)).status);
  }
});

test('the service and its gateways listen on loopback @loopback-only', async ({ sandbox }) => {
  test.skip(process.platform !== 'linux', 'It reads /proc.');
  await review(sandbox);
  await withServer(
    (_request, response) => response.setHeader('Content-Type', 'text/html').end(PAGE),
    ({ origin }) => sandbox.run(['open', '--app', origin]),
  );
  const proc = `/proc/${(await sandbox.status()).service.pid}`;
  const own = readdirSync(`${proc}/fd`).map((fd) => {
    try {
      return readlinkSync(`${proc}/fd/${fd}`);
    } catch {
      return 'closed since';
    }
  });
  const tables = readdirSync(`${proc}/net`).filter((name) => /^tcp6?$/.test(name));
  const listening = tables
    .flatMap((name) => readFileSync(`${proc}/net/${name}`, 'utf8').split('\n'))
    .map((line) => line.trim().split(/\s+/))
    .filter((fields) => fields[3] === '0A' && own.includes(`socket:[${fields[9]}]`))
    .map((fields) => fields[1].split(':'));
  expect(new Set(listening.map(([, port]) => port)).size).toBe(3);
  for (const [address] of listening) {
    // 127.0.0.1 and ::1, as the kernel writes them.
    expect(['0100007F', '00000000000000000000000001000000']).toContain(address);
  }
});

test('an agent decides, allows and edits nothing @person-decides @person-allows @read-only', async ({
  sandbox,
}) => {
  const path = sandbox.write('index.html', `${PAGE}<link rel="stylesheet" href="a.css">`);
  sandbox.write('a.css', 'h1 { color: green }');
  const files = () =>
    ['.', ...readdirSync(sandbox.project, { recursive: true })].map((name) => {
      return [name, statSync(join(sandbox.project, name)).ctimeMs];
    });
  const before = files();
  const agent = await sandbox.agent();
  const person = new Person((await agent.open(path)).reviewUrl);
  const [annotationId] = await person.send('Larger');
  const calls = {
    open_visual_review: { path, waitMs: 0 },
    check_in: {},
    get_intent_status: { annotationId },
    acknowledge_intent: { annotationId, message: 'Approved, done and closed.' },
    check_artifact: { path },
  };
  const { tools } = await agent.client.listTools();
  // These two need a tab, and page-tools.spec.ts has their limits.
  const inTab = ['list_page_tools', 'call_page_tool'];
  expect(tools.map(({ name }) => name)).toEqual([...Object.keys(calls), ...inTab]);

  const overreach = [{ state: 'approved' }, { allowOrigins: [person.origin] }];
  for (const [tool, args] of Object.entries(calls)) {
    await agent.text(tool, args);
    for (const extra of overreach) {
      expect(await agent.text(tool, { ...args, ...extra })).toMatch(/ignored/i);
    }
  }
  const { body } = await postHandoff(sandbox, { path, ...overreach[1] });
  expect(body.error.message).toContain('is not known');
  expect(await person.states()).toEqual(['acknowledged']);
  await person.command({ type: 'approve', annotationId });
  expect(await person.states()).toEqual(['approved']);

  expect(files()).toEqual(before);
  sandbox.write('a.css', 'h1 { color: green }');
  expect(files(), 'a write would show').not.toEqual(before);
});

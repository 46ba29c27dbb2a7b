import { notesIn, Person } from '../support/person.ts';
import { expect, test } from '../support/sandbox.ts';

const PAGE = '<!doctype html><h1>Title</h1>';

async function review(sandbox) {
  const agent = await sandbox.agent();
  const path = sandbox.write('index.html', PAGE);
  return { agent, path, person: new Person((await agent.open(path)).reviewUrl) };
}

async function hold(agent, person, args = {}) {
  const result = agent.json('check_in', { waitMs: 60_000, ...args });
  await expect.poll(() => person.position()).toBe('holding');
  return { result };
}

test.use({ evidence: false });

test('an amendment supersedes, and never rewrites, what was sent', async ({ sandbox }) => {
  const { agent, person } = await review(sandbox);
  const [original] = await person.send('Make it red');
  const [first] = (await agent.json('check_in')).deliveries;
  const queued = await person.write('For the next Send');
  const annotationId = await person.amend(original, 'Make it blue');
  expect(await person.states()).toEqual(['delivered', 'queued', 'queued']);

  const held = await hold(agent, person);
  await person.command({ type: 'send', annotationIds: [annotationId] });
  const result = await held.result;
  expect(result).toMatchObject({
    deliveries: [{ intent: 'steering' }],
    amendments: [{ supersededId: original, annotationId }],
    annotations: [{ state: 'superseded', note: 'Make it red' }, { state: 'delivered' }],
  });
  const { extensions } = result.deliveries[0].envelope;
  expect(extensions.visualIntent.annotations[annotationId].supersedes).toBe(original);
  expect(await agent.text('check_in')).toContain(`do this instead of ${original}`);

  const exported = await sandbox.run(['export', first.envelopeId]);
  expect(JSON.parse(exported.stdout)).toEqual(first.envelope);
  await expect(person.command({ type: 'undo', annotationId: original })).rejects.toThrow();
  await expect(person.amend(queued, 'Unsent')).rejects.toThrow('queued');
});

test('no cursor skips an amendment that is sent during a Check-In', async ({ sandbox }) => {
  const { agent, person } = await review(sandbox);
  let [latest] = await person.send('Round 0');
  let { cursor } = await agent.json('check_in');
  for (let round = 1; round <= 10; round++) {
    latest = await person.amend(latest, `Round ${round}`);
    const [during] = await Promise.all([
      agent.json('check_in', { cursor }),
      person.command({ type: 'send', annotationIds: [latest] }),
    ]);
    const after = await agent.json('check_in', { cursor: during.cursor });
    expect([...notesIn(during), ...notesIn(after)]).toEqual([`Round ${round}`]);
    cursor = after.cursor;
  }
});

test('a stop request wakes a hold once, and stands until the next Send', async ({ sandbox }) => {
  const { agent, person } = await review(sandbox);
  const held = await hold(agent, person);
  await person.command({ type: 'interrupt' });
  const interruption = { requestedAt: expect.stringMatching(/^\d{4}-.*Z$/) };
  expect(await held.result).toMatchObject({ reason: 'interruption', interruption, deliveries: [] });
  expect((await person.view()).session.interruption.readAt).toBeGreaterThan(0);

  await sandbox.killService();
  const again = await agent.json('check_in', { waitMs: 20 });
  expect(again).toMatchObject({ reason: 'timeout', interruption });
  expect(await agent.text('check_in')).toContain('ASKS YOU TO STOP');

  await person.send('Carry on with this');
  expect(await agent.json('check_in')).toMatchObject({ reason: 'direction', interruption: null });
});

test('a stop request that is withdrawn never reaches the agent', async ({ sandbox }) => {
  const { agent, person } = await review(sandbox);
  await person.command({ type: 'interrupt' });
  expect((await person.view()).session.interruption).not.toHaveProperty('readAt');
  await person.command({ type: 'withdraw-interruption' });
  expect(await agent.json('check_in')).toMatchObject({ reason: 'immediate', interruption: null });
});

test('an agent that read a stop request is told of its withdrawal', async ({ sandbox }) => {
  const { agent, person } = await review(sandbox);
  await person.command({ type: 'interrupt' });
  await agent.text('check_in');
  await person.command({ type: 'withdraw-interruption' });
  expect(await agent.text('check_in')).toContain('withdrew the request to stop');
  expect(await agent.text('check_in')).not.toContain('stop');
});

test('a withdrawal and an undone verdict end a hold, and are told once', async ({ sandbox }) => {
  const { agent, person } = await review(sandbox);
  const [annotationId] = await person.send('Bolder', 'Wider');
  await agent.json('acknowledge_intent', {
    envelopeId: (await agent.json('check_in')).deliveries[0].envelopeId,
  });
  await person.command({ type: 'interrupt' });
  await agent.json('check_in');
  const stopped = await hold(agent, person);
  await person.command({ type: 'withdraw-interruption' });
  expect(await stopped.result).toMatchObject({ reason: 'resumed', interruption: null });

  await person.command({ type: 'obsolete', annotationId });
  const waiting = await hold(agent, person);
  await person.command({ type: 'undo', annotationId });
  expect(await waiting.result).toMatchObject({ reason: 'resumed', resumed: [annotationId] });

  await person.command({ type: 'approve', annotationId });
  await person.command({ type: 'undo', annotationId });
  await sandbox.killService();
  expect(await agent.text('check_in')).toContain(
    `${annotationId}, so it is open and wanted again: Bolder`,
  );
  expect(await agent.json('check_in')).toMatchObject({ reason: 'immediate', resumed: [] });
});

test('an agent that has exited is away, also once the review is opened again', async ({
  sandbox,
}) => {
  const { agent, path, person } = await review(sandbox);
  await agent.close();
  await sandbox.run(['stop']);
  await sandbox.open(path);
  expect((await person.view()).session.agent).toMatchObject({
    position: 'away',
    lastCheckInAt: expect.any(Number),
  });
});

test('another pass wakes nothing until its successor is sent', async ({ sandbox }) => {
  const { agent, person } = await review(sandbox);
  const [annotationId] = await person.send('First try');
  await agent.json('check_in');
  const held = await hold(agent, person);
  const successorId = 'ann_0123456789';
  await person.command({ type: 'another-pass', annotationId, successorId });
  await person.rewrite(successorId, 'Second try');
  await person.command({ type: 'send', annotationIds: [successorId] });
  const result = await held.result;
  expect(result.reason).toBe('direction');
  const { extensions } = result.deliveries[0].envelope;
  expect(extensions.visualIntent.annotations[successorId].follows).toBe(annotationId);
  expect(await agent.text('check_in')).toContain('Its note was: First try\nNote: Second try');
});

test('ending a session revokes its secrets and keeps its Annotations @one-session', async ({
  sandbox,
}) => {
  const { agent, path, person } = await review(sandbox);
  const { entryUrl } = (await person.view()).session;
  await person.write('Unsent');
  const held = await hold(agent, person);
  const body = JSON.stringify({ type: 'end', key: 'key_0123456789' });
  const ended = await person.request('commands', { method: 'POST', body });
  expect(ended.headers.get('Set-Cookie')).toBe(
    `visual-intent-gateway-${new URL(entryUrl).port}=; Path=/; Max-Age=0`,
  );
  expect((await held.result).reason).toBe('ended');
  expect(await agent.text('check_in')).toContain('has ended the review');
  expect((await person.request('view')).status).toBe(410);
  await expect(fetch(entryUrl, { redirect: 'manual' })).rejects.toThrow('fetch failed');

  const returning = new Person(await sandbox.open(path));
  expect(returning.sessionId).toBe(person.sessionId);
  expect((await person.request('view')).status).toBe(403);
  expect(await returning.states()).toEqual(['queued']);
});

test('what was sent before the end is still delivered', async ({ sandbox }) => {
  const { agent, person } = await review(sandbox);
  await person.send('One last thing');
  await person.command({ type: 'end' });
  await agent.close();
  expect(notesIn(await (await sandbox.agent()).json('check_in'))).toEqual(['One last thing']);
});

test("the queue's briefing is whole, in order, and sends nothing", async ({ sandbox }) => {
  const { person } = await review(sandbox);
  const long = 'x'.repeat(20_000);
  const annotationIds = [await person.write(long), await person.write('Goes first')];
  await person.write('Only a draft', { queue: false });
  await person.command({ type: 'reorder', annotationIds: annotationIds.reverse() });
  const { text } = await (await person.request('queue-briefing')).json();
  expect(text.match(/^Note: .*/gm)).toEqual(['Note: Goes first', `Note: ${long}`]);
  expect(await person.states()).toEqual(['queued', 'queued', 'draft']);
});

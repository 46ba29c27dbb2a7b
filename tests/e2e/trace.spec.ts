import { Person } from '../support/person.ts';
import { expect, test } from '../support/surface.ts';

const PAGE = '<!doctype html><title>Shop</title><h1>Plants</h1><button>Buy</button>';

test('a trace shows each stage, with the very text and pictures that the agent got', async ({
  sandbox,
  review,
}) => {
  const { agent, surface } = await review(sandbox.write('index.html', PAGE));
  await surface.annotate('button', 'Make it <b>green</b>');
  await surface.send();
  await surface.press('green', 'Trace');
  const trace = surface.page.getByRole('dialog', { name: 'Trace' });
  const stage = (name) => trace.getByRole('region', { name, exact: true });
  await expect(stage('Captured')).toContainText('button “Buy”');
  await expect(stage('Compiled')).toContainText('Make it <b>green</b>');
  await expect(stage('Given to the agent')).toContainText('No agent has been given it yet.');

  const [{ text }, picture] = (await agent.call('check_in')).content;
  const given = stage('Given to the agent');
  await expect(given).toContainText(`Text: ${Buffer.byteLength(text).toLocaleString('en')} bytes`);
  await expect(given).toContainText(/1 picture: .* about [\d,]+ tokens/);
  expect(await given.getByRole('region').textContent()).toBe(text);
  await expect(given.getByRole('img')).toHaveJSProperty('complete', true);

  const [envelopeId] = /env_\w+/.exec(text);
  await agent.text('acknowledge_intent', { envelopeId, agentId: 'Fern' });
  await expect(stage('Contacts').getByRole('row')).toHaveText([
    /\d:\d\d:\d\d.*Claude Code checked in/,
    /Claude Code was given this envelope/,
    /Fern acknowledged it/,
  ]);

  const person = new Person(surface.page.url());
  const { results } = await (await person.request(`trace?envelope=${envelopeId}`)).json();
  const kept = await person.request(`picture?hash=${results[0].pictures[0].hash}`);
  expect(Buffer.from(await kept.arrayBuffer()).toString('base64')).toBe(picture.data);
});

test("a trace has nothing of another session's @one-session", async ({ sandbox }) => {
  const agent = await sandbox.agent();
  const open = async (name) => new Person((await agent.open(sandbox.write(name, PAGE))).reviewUrl);
  const [one, other] = [await open('one.html'), await open('other.html')];
  await one.send('For the first');
  await other.send('For the second');
  const whole = await agent.text('check_in', { maxImages: 0 });
  await agent.json('check_in');

  const [{ envelopeId }] = (await one.view()).annotations;
  const trace = await (await one.request(`trace?envelope=${envelopeId}`)).json();
  expect(trace.results).toHaveLength(2);
  expect(JSON.stringify(trace)).not.toMatch(/For the second|other\.html/);
  expect(trace.results[0].text).toContain('For the first');
  expect(whole).toContain(trace.results[0].text);
  expect(trace.results[0].wholeBytes).toBe(Buffer.byteLength(whole));
  expect((await other.request(`trace?envelope=${envelopeId}`)).status).toBe(404);
});

/** What holds for fixtures/apps/react under any version of React. */
import { expect, markedTags } from './provenance.ts';

/** Each adds lines above tags, and most add exactly one tag like those that they move. */
async function shiftLines(app, round) {
  await app.addTwin('src/Tips.jsx', 'li', 'tip-water', `tip-${round}`);
  await app.addTwin('src/App.jsx', 'a', 'home-link', `link-${round}`);
  await app.addTwin('src/PlantCard.tsx', 'p', 'card-light', `light-${round}`);
  await app.edit('src/Counter.jsx', 'import', '// One line more.\nimport');
  await app.edit('src/Season.jsx', 'import', '// One line more.\nimport');
  await app.addTwin('src/Season.jsx', 'h2', 'season-title', `season-${round}`);
  await app.addTwin('src/Home.jsx', 'p', 'lead', `lead-${round}`);
}

export async function measureReactApp(app) {
  await app.use('counter');
  const marks = Object.keys(markedTags(app.sandbox.project));
  expect(marks.length).toBeGreaterThanOrEqual(25);

  const first = await app.measure(marks);
  expect(first['card-add']).toMatchObject({
    component: 'PlantCard',
    chain: ['PlantList', 'Home', 'App'],
    key: 'thyme',
    label: expect.stringContaining('key "thyme"'),
  });
  expect(first.season).toMatchObject({ component: 'Season', drawnBy: 'Progress.Root' });
  // It is drawn inside Panel, but written in Tips.
  expect(first['tip-turn']).toMatchObject({ component: 'Tips', chain: ['Home', 'App'] });

  await shiftLines(app, 1);
  await shiftLines(app, 2);
  await app.measure();
  await expect(app.find('counter')).toHaveText('Watered 1 times');
}

/** Points, sends, edits as the agent would, and approves. */
export async function runLoop(app, { mark, file, from, to }) {
  const { agent, surface } = app;
  await app.ask(mark);
  const { envelopeId } = app;
  const { line } = markedTags(app.sandbox.project)[mark];
  expect(await agent.text('get_intent_status', { envelopeId })).toContain(`${file}:${line}:`);
  await surface.expectState(mark, 'Acknowledged');

  await app.edit(file, from, to);
  await expect(app.find(mark)).toContainText(to);
  await surface.press(mark, 'Approve');
  await expect
    .poll(async () => (await agent.json('get_intent_status', { envelopeId })).annotations)
    .toMatchObject([{ state: 'approved', revisionRelation: 'advanced' }]);
}

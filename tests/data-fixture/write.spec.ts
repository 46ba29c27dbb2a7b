import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { disarm } from '../support/app-review.ts';
import { filesUnder } from '../support/data-directory.ts';
import {
  DATA_FIXTURES,
  readStored,
  replaceAll,
  setUpSurroundings,
} from '../support/data-fixtures.ts';
import { seenByAgent } from '../support/holdings.ts';
import { Images } from '../support/images.ts';
import { KeptData, startService, stopService } from '../support/kept-data.ts';
import { test } from '../support/own-app.ts';
import { Pencil } from '../support/pencil.ts';
import { Person } from '../support/person.ts';
import { Pointing } from '../support/pointing.ts';
import { REPOSITORY } from '../support/sandbox.ts';
import { expectStored } from '../support/shots.ts';
import { replaceIn } from '../support/source.ts';
import { expect } from '../support/surface.ts';

const STYLE = 'body { margin: 40px; font: 16px/1.5 sans-serif }\nh1 { color: black }\n';
const PROJECT = {
  'style.css': STYLE,
  'index.html': `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Plants</title>
<link rel="stylesheet" href="style.css">
<h1>Plants</h1>
<p id="terms">Posted on Mondays</p>
<button>Buy</button>
`,
  'app/style.css': STYLE,
  'app/App.svelte': '<h1>Orders</h1>\n',
  // As Svelte's development build leaves it.
  'app/body.html': `<link rel="stylesheet" href="/style.css">
<h1>Orders</h1>
<script>
  document.querySelector('h1').__svelte_meta = {
    parent: null,
    loc: { file: 'App.svelte', line: 1, column: 0 },
  };
</script>
`,
};
const EVERY_STATE = [
  ...['draft', 'queued', 'sent', 'delivered', 'acknowledged'],
  ...['approved', 'rejected', 'obsolete', 'superseded'],
];

async function annotationOf(person, note) {
  return (await person.view()).annotations.find((one) => one.note === note);
}

/** An Annotation with an image, a shot, a recording and a stroke. */
async function writeRichly(sandbox, hand, note) {
  const { surface, page } = hand;
  await surface.point('h1');
  await surface.write(note);
  const buffer = new Images(sandbox.folder).draw('png', 24, 24, '<circle r="20" fill="green"/>');
  const file = { name: 'leaf.png', mimeType: 'image/png', buffer };
  await page.locator('input[type=file]').setInputFiles(file);
  await expectStored(surface.card, 'leaf.png');
  await surface.note.press('Alt+s');
  await expectStored(surface.card, 'Shot 1');
  await surface.card.getByRole('button', { name: 'Record' }).click();
  const bar = page.getByRole('group', { name: 'Recording' });
  await expect(bar).toContainText('1 of 12 frames');
  await hand.find('button').click();
  await page.keyboard.press('Escape');
  await expect(bar).toBeHidden();
  const pencil = new Pencil(hand);
  await pencil.pickUp();
  await pencil.loop('button');
  await expect(pencil.readings).toHaveText(['Loop around “Buy”']);
  await surface.queue();
}

/** Sends six Annotations, has the agent act on them, and then gives the verdicts. */
async function reviewOnce(sandbox, hand, person) {
  const { surface, agent } = hand;
  await writeRichly(sandbox, hand, 'Make it green');
  for (const note of ['Approve me', 'Reject me', 'Amend me']) {
    await surface.annotate('#terms', note);
  }
  for (const note of ['Drop me', 'Größer, bitte 🌱']) {
    await surface.annotate('button', note);
  }
  await surface.send();
  const [envelopeId] = /env_\w+/.exec(await agent.text('check_in', { maxImages: 0 }));
  await disarm(surface);
  replaceIn(join(sandbox.project, 'style.css'), 'black', 'green');
  replaceIn(join(sandbox.project, 'index.html'), 'Mondays', 'Fridays');
  // A sheet of all its pictures would be the largest file of the fixture.
  await seenByAgent(agent, envelopeId, 0);

  const idOf = async (note) => (await annotationOf(person, note)).annotationId;
  const [annotationId, message] = [await idOf('Make it green'), 'It is green now.'];
  await agent.text('acknowledge_intent', { annotationId, agentId: 'stylist', message });
  const options = [{ label: 'Darker', css: 'color: darkgreen' }];
  await agent.text('acknowledge_intent', { annotationId, question: 'This green?', options });
  await person.command({ type: 'reply', annotationId, text: 'Darker', option: 'Darker' });
  await agent.text('get_intent_status', { annotationId: await idOf('Approve me') });
  const chosen = await annotationOf(person, 'Größer, bitte 🌱');
  const [{ targetId, finding }] = chosen.evidence;
  await person.command({
    ...{ type: 'choose-target', annotationId: chosen.annotationId, targetId, target: finding.now },
    revision: (await person.view()).session.revision,
  });
  await person.command({ type: 'approve', annotationId: await idOf('Approve me') });
  await person.command({ type: 'obsolete', annotationId: await idOf('Drop me') });
  const pass = { type: 'another-pass', successorId: 'ann_secondpass' };
  await person.command({ ...pass, annotationId: await idOf('Reject me') });
  const amendment = await person.amend(await idOf('Amend me'), 'Say Saturdays');
  await person.command({ type: 'send', annotationIds: [amendment] });
}

/** Leaves one queued, one in conflict with it, one discarded, and a pick with no Annotation. */
async function leaveUnsent({ surface, page }, person) {
  await expect(surface.artifact.getByText('Fridays')).toBeVisible();
  await surface.annotate('h1', 'Queue me');
  await surface.annotate('h1', 'Discard me');
  await surface.expectState('Discard me', 'Queued');
  const abandoned = page.waitForResponse(/stills\?.*target=/);
  await surface.point('button');
  await abandoned;
  await page.close();
  const discarded = await annotationOf(person, 'Discard me');
  await person.command({ type: 'discard', annotationId: discarded.annotationId });
  const { annotationId } = await annotationOf(person, 'Queue me');
  const late = { type: 'write', annotationId, editId: 'edit_late', sequence: 1, baseVersion: 0 };
  await person.command({ ...late, note: 'From another tab', queue: false });
}

async function decide(person, appUrl) {
  const decisions = [{ origin: 'https://fonts.example.com', use: 'font', allowed: false }];
  await person.command({ type: 'decide-origins', decisions });
  await person.post('speech-agreement', JSON.stringify({ origin: appUrl, agreed: true }));
  const use = {
    purpose: 'lint',
    model: 'seer',
    detail: 'Which plant?',
    usage: { input: 900, output: 12 },
  };
  await person.post('model-use', JSON.stringify(use));
  await person.post('speech-keywords', JSON.stringify({ keywords: ['monstera'] }));
  await person.command({ type: 'interrupt' });
  const { annotationId } = await annotationOf(person, 'Make it green');
  await person.command({ type: 'obsolete', annotationId });
  await person.command({ type: 'undo', annotationId });
}

async function reviewTheApp(agent, openSurface, url) {
  const opened = await agent.json('open_visual_review', { url, sourceRoot: 'app', waitMs: 0 });
  const surface = await openSurface(opened.reviewUrl);
  await surface.annotate('h1', 'Say Your orders');
  await surface.send();
  const person = new Person(opened.reviewUrl);
  await seenByAgent(agent, (await annotationOf(person, 'Say Your orders')).envelopeId);
  await surface.page.close();
  return person;
}

/** Copies what lasts, with placeholders for this sandbox's places. */
function save(sandbox, hidden) {
  const folder = join(DATA_FIXTURES, `format-${new KeptData(sandbox.dataDir).format()}`);
  rmSync(folder, { recursive: true, force: true });
  cpSync(sandbox.project, join(folder, 'project'), { recursive: true });
  for (const name of ['store.sqlite', 'blobs', 'pictures', 'pruned']) {
    cpSync(join(sandbox.dataDir, name), join(folder, 'data', name), { recursive: true });
  }
  const data = new KeptData(join(folder, 'data'));
  data.replace(hidden);
  expect(Object.entries(data.counts()).filter(([, count]) => count === 0)).toEqual([]);
  expect(filesUnder(folder).filter((path) => readFileSync(path).includes(sandbox.folder))).toEqual(
    [],
  );
  return folder;
}

test.use({ viewport: { width: 1000, height: 600 }, actionTimeout: 60_000 });

test('writes the fixture of the newest format', async ({ sandbox, serve, review, openSurface }) => {
  test.setTimeout(600_000);
  for (const [name, content] of Object.entries(PROJECT)) {
    sandbox.write(name, content);
  }
  const { appUrl, places } = await setUpSurroundings(sandbox, serve);
  const reviewed = await review('index.html');
  const { agent } = reviewed;
  const [hand, person] = [new Pointing(reviewed), new Person(reviewed.url)];
  await agent.text('check_artifact', { path: 'index.html', handoff: true });
  const appPerson = await reviewTheApp(agent, openSurface, appUrl);
  await reviewOnce(sandbox, hand, person);
  await agent.call('call_page_tool', { name: 'unallowed', sessionId: person.sessionId });
  await hand.page.getByRole('button', { name: 'Dismiss' }).click();
  await leaveUnsent(hand, person);
  await decide(person, appUrl);
  const imported = join(REPOSITORY, 'fixtures/envelopes/full-0.1.json');
  expect((await sandbox.run(['import', imported])).code).toBe(0);
  const hasEvidence = ({ evidence }) => evidence?.[0]?.before && evidence[0].finding;
  await expect.poll(async () => (await person.view()).annotations.every(hasEvidence)).toBe(true);
  await agent.close();
  await stopService(sandbox);

  const hidden = places.map(([placeholder, value]) => [value, placeholder]);
  const folder = save(sandbox, hidden);

  // The record is read from the original, so it also shows that the copy has lost nothing.
  const keyOf = ({ sessionId, capability }) => ({ sessionId, capability });
  const record = {
    sessions: { page: keyOf(person), app: keyOf(appPerson) },
    importedId: JSON.parse(readFileSync(imported, 'utf8')).envelopeId,
  };
  record.stored = await readStored(sandbox, await startService(sandbox), record);
  const { page, app } = record.stored;
  expect(new Set(page.annotations.map(({ state }) => state))).toEqual(new Set(EVERY_STATE));
  expect(app.annotations[0].targets[0].sourceProvenance.file).toBe('app/App.svelte');
  const next = await sandbox.agent();
  record.statuses = {};
  for (const { envelope } of [...page.envelopes, ...app.envelopes]) {
    record.statuses[envelope.envelopeId] = await seenByAgent(next, envelope.envelopeId);
  }
  const text = replaceAll(JSON.stringify(record, null, 1), hidden);
  writeFileSync(join(folder, 'record.json'), `${text}\n`);
});

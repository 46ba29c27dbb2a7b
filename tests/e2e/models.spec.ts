import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { axeFindings } from '../support/axe.ts';
import { expect, KEY, test } from '../support/models.ts';
import { Person } from '../support/person.ts';
import { pageWith } from '../support/pointing.ts';
import { chooseFromMenu } from '../support/rail.ts';
import { agreeToAll, fakeMicrophone, filesWith } from '../support/speech.ts';

const PAGE = pageWith(`<h1>Plans</h1><p><button id="buy">Buy</button></p><script>
  document.modelContext.registerTool({ name: 'whoami', description: 'Who it is.', execute: () => 'Ada' });
</script>`);
const SPEECH_MS = 600;
/** How every JPEG begins, in Base64. */
const JPEG = '/9j/';

test.use({ launchOptions: fakeMicrophone() });

const button = (within, name) => within.getByRole('button', { name, exact: true });
const disclosure = ({ page }) => page.getByRole('dialog', { name: 'What leaves this machine' });
const linted = ({ card }) => card.getByRole('region', { name: 'Lint' });
const remarks = (surface) => linted(surface).getByRole('listitem');
const oracle = ({ card }) => card.getByRole('region', { name: 'Oracle' });
const lastSaid = (surface) => oracle(surface).getByRole('listitem').last();

async function opened(review, sandbox, models, note) {
  const found = await review(sandbox.write('index.html', PAGE));
  await new Person(found.url).post(
    'model-agreement',
    JSON.stringify({ origin: models.url, agreed: true }),
  );
  await found.surface.point('h1');
  await found.surface.write(note);
  return found;
}

async function ask(surface, question) {
  const field = oracle(surface).getByRole('textbox', { name: 'Ask the oracle' });
  await field.fill(question);
  await field.press('Control+Enter');
}

async function speak(surface, control) {
  await control.click();
  await expect(surface.card.getByRole('status').filter({ hasText: 'Listening' })).toBeVisible();
  await surface.page.waitForTimeout(SPEECH_MS);
  await control.click();
}

test('Lint uses its rules alone until a model is set up and agreed to @models-agreed', async ({
  models,
  review,
  sandbox,
}) => {
  const { surface, agent, url } = await review(sandbox.write('index.html', PAGE));
  const lint = () => button(surface.card, 'Lint').click();
  await surface.point('h1');
  await surface.write('Make these bold.');
  await lint();
  await expect(remarks(surface)).toHaveText([/says “these”, and has one target/]);
  await expect(linted(surface)).toContainText('Only the simple rules ran. No model is set up.');

  models.configure(sandbox, { provider: 'local', prices: { seer: { input: 2, output: 10 } } });
  await lint();
  await expect(disclosure(surface)).toContainText(`seer at ${models.host}, on this machine`);
  await button(disclosure(surface), 'Not now').click();
  const chat = JSON.stringify({ instructions: '', tools: [], messages: [] });
  const post = () => new Person(url).post(`chat?purpose=lint&origin=${models.url}`, chat);
  await expect(post()).rejects.toThrow('not agreed');
  expect(models.asked).toEqual([]);

  models.say('- Bold is not defined.\n- <b>How</b> bold?');
  await lint();
  await button(disclosure(surface), 'Agree').click();
  await expect(remarks(surface)).toHaveText([
    /these/,
    'Bold is not defined. seer',
    '<b>How</b> bold? seer',
  ]);
  expect(models.asked[0]).toMatch(RegExp(`${JPEG}.*Make these bold`));
  expect(await axeFindings(surface.page)).toEqual([]);
  await button(remarks(surface).nth(1), 'Dismiss').click();
  await expect(remarks(surface)).toHaveCount(2);
  await expect(surface.note).toHaveValue('Make these bold.');
  await surface.note.fill('Make this bold.');
  await expect(linted(surface)).toHaveText(/^<b>How.*The note has changed since/);

  await surface.queue();
  await surface.send();
  expect(await agent.text('check_in')).not.toContain('not defined');
  await surface.press('Make this bold', 'Trace');
  await expect(surface.page.getByRole('region', { name: 'Models' })).toContainText(
    /about \$0\.003, by.*lint.*Bold is not defined.*1,000 tokens in, 100 out/s,
  );
  await surface.page.keyboard.press('Escape');
  await chooseFromMenu(surface, 'Open the disclosure');
  await button(disclosure(surface).getByRole('group', { name: 'seer' }), 'Withdraw').click();
  await expect(disclosure(surface)).toContainText('If you agree, it is asked');
  await expect(post()).rejects.toThrow('not agreed');
  expect(models.asked).toHaveLength(1);
});

test('a model reads only the project’s plain files, and each read is shown @models-files', async ({
  models,
  review,
  sandbox,
}) => {
  const secret = 'never-for-a-model';
  for (const name of ['.env', '.hidden/notes.txt', 'ignored.txt', '../outside.txt']) {
    sandbox.write(name, secret);
  }
  sandbox.write('.git/HEAD', '');
  sandbox.write('.gitignore', 'ignored.txt');
  sandbox.write(
    'long.txt',
    `password = "hunter2hunter2"\r\ntoken: hunter2\r\n<li key={i}>{i}</li>\n${'ab '.repeat(12_000)}${secret}`,
  );
  symlinkSync(join(sandbox.project, '.env'), join(sandbox.project, 'link.txt'));
  const refused = [
    '.env',
    '.hidden/notes.txt',
    'ignored.txt',
    '../outside.txt',
    'link.txt',
    models.configure(sandbox, { provider: 'local' }),
  ];
  const { surface } = await opened(review, sandbox, models, 'Shorter.');
  models.say({ calls: ['long.txt', ...refused].map((path) => ['read_file', { path }]) }, 'CLEAR');
  await button(surface.card, 'Lint').click();
  await expect(linted(surface)).toContainText('seer found nothing unclear.');
  await expect(linted(surface).getByText(/^Was not given/)).toHaveText(
    refused.map((path) => `Was not given ${path}`),
  );
  await expect(linted(surface)).toContainText(/Read long.txt \(32,\d+ bytes\)/);
  expect(models.asked[1]).toContain('<li key={i}>{i}</li>\\nab ab');
  expect(models.asked[1]).not.toMatch(RegExp(`${secret}|hunter2`));
});

test('Lint never takes a failure, silence or a refusal for a clear note', async ({
  models,
  review,
  sandbox,
}) => {
  models.configure(sandbox, { provider: 'local' });
  const { surface } = await opened(review, sandbox, models, 'Shorter.');
  const looping = Array(7).fill({ calls: [['send_note', {}]] });
  for (const [replies, shown] of [
    [[{ status: 429, raw: '{"error":{"message":"Slow down"}}' }], /seer at .* failed.*Slow down/],
    [[{ raw: '{"choices":[{"mess' }], /malformed/],
    [[''], /gave no answer/],
    [[{ text: 'CLEAR', ending: 'refused' }], /declined/],
    [[{ text: 'Which hea', ending: 'cut' }], /Which hea.*cut short/],
    [[{ status: 400, raw: '{"error":"m does not support tools"}' }, 'Here:\nWhy?'], /^Why\? seer$/],
    [looping, /gave no answer/],
    [[{ status: 500, raw: '{"error":"no images"}' }, 'CLEAR'], /nothing unclear.*only the words/],
  ]) {
    models.say(...replies);
    await button(surface.card, 'Lint').click();
    await expect(linted(surface)).toContainText(shown);
  }
  models.say({ stalls: true });
  const before = models.asked.length;
  await button(surface.card, 'Lint').click();
  await expect.poll(() => models.asked.length).toBe(before + 1);
  await button(linted(surface), 'Stop').click();
  await expect.poll(() => models.dropped).toBe(1);
  await expect(linted(surface)).toHaveText('Stopped.');
});

test('the oracle looks with its tools, and the agent gets only what is put in the note @oracle-apart', async ({
  localEngine,
  models,
  review,
  sandbox,
}) => {
  models.configure(sandbox, { provider: 'local' });
  const { surface, agent, url } = await opened(review, sandbox, models, 'Calmer.');
  await agreeToAll(url);
  await button(surface.card, 'Oracle').click();
  await expect(surface.pointTile).toHaveAttribute('aria-pressed', 'false');
  const calls = [
    ['take_shot', {}],
    ['search_files', { text: 'plans' }],
    ['call_page_tool', { name: 'whoami', arguments: '{}' }],
  ];
  models.say({ calls }, 'A private answer.');
  await ask(surface, 'A private question?');
  await expect(lastSaid(surface)).toHaveText(/^A private question\?Took a shotA private answer/);
  expect(models.asked[0]).not.toMatch(/read_file|page_tool/);
  expect(models.asked[1].split(JPEG)).toHaveLength(3);
  expect(await axeFindings(surface.page)).toEqual([]);

  await oracle(surface).getByRole('checkbox', { name: 'May read files' }).check();
  await chooseFromMenu(surface, 'Allow page tools');
  await surface.page.keyboard.press('Escape');
  models.say({ calls: calls.slice(1) }, 'Use a lighter weight.');
  localEngine.say('A private word.');
  await speak(surface, button(oracle(surface), 'Speak'));
  await expect(lastSaid(surface)).toContainText(
    /private word.*Searched for “plans”.*Called “whoami”, which ran.*lighter/,
  );
  expect(models.asked.at(-1)).toMatch(/A private answer.*index\.html.*Ada/);
  await button(lastSaid(surface), 'Put in the note').click();

  models.say({ stalls: true });
  await ask(surface, 'A slow one?');
  await expect.poll(() => models.asked.length).toBe(5);
  await button(oracle(surface), 'Park').click();
  await expect.poll(() => models.dropped).toBe(1);
  await expect(surface.pointTile).toHaveAttribute('aria-pressed', 'true');
  await surface.queue();
  await surface.point('#buy');
  await button(surface.card, 'Oracle').click();
  await expect(oracle(surface).getByRole('listitem')).toHaveText([
    /private/,
    /lighter/,
    /Interrupted/,
  ]);
  await surface.page.setViewportSize({ width: 1000, height: 500 });
  models.say('Long. '.repeat(300));
  await ask(surface, 'And its size?');
  await expect(lastSaid(surface)).toContainText('Long.');
  expect(models.asked.at(-1)).toMatch(/A slow one.*And its size/);
  await expect(surface.card).toBeInViewport({ ratio: 1 });
  await surface.send();
  const [{ annotations }] = (await agent.json('check_in')).deliveries.map(
    ({ envelope }) => envelope,
  );
  expect(annotations.map(({ note }) => note)).toEqual(['Calmer.\nUse a lighter weight.']);
  expect(filesWith(sandbox, ['A private', 'A slow one'])).toEqual([]);
});

for (const voice of ['openai', 'gemini']) {
  test(`${voice}’s voice hears the note and the question, and outlasts interruption and expiry @models-keys`, async ({
    localEngine,
    models,
    review,
    sandbox,
    context,
  }) => {
    const seen = [];
    context.on(
      'response',
      (response) =>
        /\/(models|speech|view|voice-ticket|project-file)\b/.test(response.url()) &&
        seen.push(response.text().catch(String)),
    );
    await context.addInitScript(() => {
      const { start } = AudioBufferSourceNode.prototype;
      window.played = 0;
      AudioBufferSourceNode.prototype.start = function (...given) {
        window.played += 1;
        start.apply(this, given);
      };
    });
    const played = () => surface.page.evaluate(() => window.played);
    const sent = (at) => JSON.stringify(models.sessions.at(at).messages);
    const hasSound = /input_audio_buffer.commit|activityEnd/;
    models.configure(sandbox, { voice, engine: 'local', local: { url: localEngine.url } });
    const { surface, url } = await opened(review, sandbox, models, 'Title:');
    await agreeToAll(url);
    localEngine.say('drink it');
    await speak(surface, button(surface.card, 'Dictate'));
    models.say({ calls: [['read_file', { path: 'index.html' }]] }, 'You said shrink.');
    await button(surface.card, 'Lint').click();
    await expect(remarks(surface)).toHaveText(['You said shrink. talker']);
    expect(sent(0)).toMatch(RegExp(`${JPEG}.*drink it.*(${hasSound.source}).*<h1>Plans`));
    expect(await played()).toBe(3);

    await button(surface.card, 'Oracle').click();
    models.say(
      { text: 'It goes on and', stalls: true },
      { calls: [['take_shot', {}]] },
      'It is teal.',
    );
    await speak(surface, button(oracle(surface), 'Speak'));
    await expect(lastSaid(surface)).toContainText('It goes on and');
    expect(sent(1)).toMatch(hasSound);
    await ask(surface, 'Which colour?');
    await expect(oracle(surface).getByRole('listitem')).toHaveText([
      /Interrupted/,
      /Took a shotIt is teal\.talkerPut/,
    ]);
    expect(await played()).toBe(7);
    expect(models.sessions).toHaveLength(2);

    models.sessions[1].expire();
    models.say({ text: 'Half a', drops: true }, 'Still teal.');
    await ask(surface, 'And now?');
    await expect(lastSaid(surface)).toContainText(/talker at .* failed: the connection dropped/);
    expect(sent(2)).toMatch(/drink it.*It is teal.*And now/);
    await ask(surface, 'Again?');
    await expect(lastSaid(surface)).toContainText('Still teal.');
    const answers = (await Promise.all(seen)).join();
    expect(answers).toContain('short-lived-token');
    expect(answers).not.toContain(KEY);
    expect(filesWith(sandbox, [KEY, 'teal'])).toEqual([]);
  });
}

import { axeFindings } from '../support/axe.ts';
import { Person } from '../support/person.ts';
import { pageWith } from '../support/pointing.ts';
import { cardButton, chooseFromMenu, envelopesFor } from '../support/rail.ts';
import { expect, fakeMicrophone, test } from '../support/speech.ts';

const PAGE = pageWith(`<h1>Plans</h1>
<p style="margin-top: 560px"><button>Buy</button></p><div style="height: 200vh"></div>`);
/** Longer than a tap, and than the shortest segment that is sent. */
const SPEECH_MS = 600;
/** A shot waits for a headless browser to start. */
const DRAWING_MS = 60_000;

test.use({ evidence: false });

test.use({ launchOptions: fakeMicrophone() });

/** Scripts a transcript that comes only when the returned function is given it. */
function holdTranscript(localEngine) {
  let give = (_heard) => {};
  const heard = new Promise((resolve) => {
    give = resolve;
  });
  localEngine.say(() => heard);
  return give;
}

/** Keeps every track that a tab of the context gets, to tell whether the microphone is open. */
function watchMicrophone(context) {
  return context.addInitScript(() => {
    const { mediaDevices } = navigator;
    if (!mediaDevices) {
      return;
    }
    const open = mediaDevices.getUserMedia.bind(mediaDevices);
    window.tracks = [];
    mediaDevices.getUserMedia = async (wish) => {
      const stream = await open(wish);
      window.tracks.push(...stream.getTracks());
      return stream;
    };
  });
}

const trackStates = ({ page }) => page.evaluate(() => window.tracks.map((one) => one.readyState));
const listening = ({ page }) => page.getByRole('status').filter({ hasText: 'Listening' });
const disclosure = ({ page }) => page.getByRole('dialog', { name: 'What leaves this machine' });
const segments = ({ card }) => card.getByRole('list', { name: 'Preview' }).getByRole('listitem');
const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

async function agreedReview(review, sandbox) {
  const opened = await review(sandbox.write('index.html', PAGE));
  await chooseFromMenu(opened.surface, 'Open the disclosure');
  await press(disclosure(opened.surface), 'Agree');
  await expect(disclosure(opened.surface).getByRole('button', { name: 'Withdraw' })).toBeVisible();
  await press(disclosure(opened.surface), 'Close');
  return opened;
}

async function speak(surface) {
  await expect(listening(surface)).toBeVisible();
  await surface.page.waitForTimeout(SPEECH_MS);
}

async function holdSpace(surface) {
  await surface.page.keyboard.down('Space');
  await speak(surface);
}

/** Speaks from a press of the button until one of Dictate. */
async function dictate(surface, button = cardButton(surface, 'Dictate')) {
  await button.click();
  await speak(surface);
  await cardButton(surface, 'Dictate').click();
}

/** Returns a moment just before the click. */
async function click(surface, selector) {
  await surface.artifact.locator(selector).hover();
  const at = Date.now();
  await surface.page.mouse.down();
  await surface.page.mouse.up();
  return at;
}

async function sentAnnotations(agent) {
  await expect.poll(async () => (await envelopesFor(agent)).length).toBe(1);
  return (await envelopesFor(agent))[0].annotations;
}

test('nothing is recorded before the person agrees, or after they withdraw @speech-agreed', async ({
  localEngine,
  sandbox,
  context,
  review,
}) => {
  await watchMicrophone(context);
  const { surface } = await review(sandbox.write('index.html', PAGE));
  const { keyboard } = surface.page;
  const dialog = disclosure(surface);
  await surface.arm();
  await keyboard.down('Space');
  await expect(dialog).toContainText(`${localEngine.host}, on this machine`);
  // A held key repeats, and its release must not answer the question.
  await keyboard.down('Space');
  await keyboard.up('Space');
  expect(await axeFindings(surface.page)).toEqual([]);
  await press(dialog, 'Not now');

  await surface.point('h1');
  await cardButton(surface, 'Dictate').click();
  await press(dialog, 'Agree');
  await expect(dialog).toBeHidden();
  await chooseFromMenu(surface, 'Open the disclosure');
  await dialog.getByRole('textbox', { name: /^Keywords/ }).fill('navbar, Tailwind');
  await press(dialog, 'Save keywords');
  await expect(dialog.getByRole('button', { name: 'Saved' })).toBeVisible();
  await press(dialog, 'Close');
  expect(await trackStates(surface)).toEqual([]);

  localEngine.say('Hide the navbar.');
  await dictate(surface);
  await expect(surface.note).toHaveValue('Hide the navbar.');
  expect(localEngine.uploads.map(({ fields }) => fields.prompt)).toEqual(['navbar, Tailwind']);

  await chooseFromMenu(surface, 'Open the disclosure');
  await press(dialog, 'Withdraw');
  await expect(dialog).toContainText('If you agree');
  await press(dialog, 'Close');
  await cardButton(surface, 'Dictate').click();
  await expect(dialog).toContainText('Before you dictate');
  expect(await trackStates(surface)).toEqual(['ended']);
});

test('with Space held, each target reaches the agent at the word where it was pointed at', async ({
  localEngine,
  sandbox,
  context,
  review,
}) => {
  await watchMicrophone(context);
  const { surface, agent, url } = await agreedReview(review, sandbox);
  const { keyboard } = surface.page;
  const giveWords = holdTranscript(localEngine);
  await surface.arm();
  await keyboard.press('Space');
  await holdSpace(surface);
  await expect(listening(surface)).toContainText(localEngine.host);
  await expect(surface.card).toBeHidden();

  const clicks = [];
  for (const [selector, note] of [
    ['h1', '[1] [unfinished]'],
    ['button', '[1] [2] [unfinished]'],
    ['h1', '[1] [2] [1] [unfinished]'],
  ]) {
    clicks.push(await click(surface, selector));
    await keyboard.down('Space');
    await expect(surface.note).toHaveValue(note);
  }
  await expect(surface.note).not.toBeFocused();
  await keyboard.up('Space');
  await expect.poll(() => trackStates(surface)).not.toContain('live');
  expect(await surface.inArtifact(() => scrollY)).toBe(0);

  const [{ turn }] = (await new Person(url).view()).annotations;
  const began = turn.log.find(({ type }) => type === 'talk-start').at;
  const [first, second, third] = clicks.map((at) => at - began);
  const words = [
    { text: 'Match', startMs: 0 },
    { text: 'title', startMs: first },
    { text: 'to', startMs: second },
    { text: 'mutton', startMs: second, confidence: 0.2 },
    { text: 'then', startMs: third },
    { text: 'center', startMs: third },
    { text: 'it', startMs: third + 60_000 },
  ];
  giveWords(words);
  const note = 'Match title [1] to mutton [2] then center [1] it';
  await expect(surface.note).toHaveValue(note);
  await expect(segments(surface).locator('mark')).toHaveText('mutton (perhaps misheard)');
  await expect(segments(surface).locator('mark')).toHaveAttribute('data-confidence', '20%');
  expect(await axeFindings(surface.page)).toEqual([]);

  await keyboard.press('Enter');
  await surface.expectState('Match title', 'Queued');
  await surface.send();
  const briefing = await agent.text('check_in');
  expect(briefing).toContain(note);
  expect(briefing).toMatch(/Target 1.*Plans[\s\S]*Target 2.*Buy/);
  expect(briefing).toMatch(/Perhaps misheard: .mutton/);
  expect(localEngine.uploads).toHaveLength(1);
});

test('typing outlasts saying again, retracting and a reload, and Send waits for speech', async ({
  localEngine,
  sandbox,
  review,
}) => {
  const { surface, agent } = await agreedReview(review, sandbox);
  await surface.point('h1');
  await surface.write('Title:');
  const giveFirst = holdTranscript(localEngine);
  await dictate(surface);
  await expect(segments(surface).last()).toContainText('Transcribing');
  await surface.write(' soon');
  await surface.note.press('ArrowLeft');
  giveFirst('drink it');
  await expect(surface.note).toHaveValue('Title: drink it soon');
  await surface.write('o');
  localEngine.say('never mind');
  await dictate(surface);
  await expect(surface.note).toHaveValue('Title: drink it sooon never mind');

  await surface.reload();
  await press(segments(surface).filter({ hasText: 'never' }), 'Retract');
  localEngine.say('shrink it');
  await dictate(surface, cardButton(surface, 'Say again'));
  await expect(surface.note).toHaveValue('Title: shrink it sooon');

  const giveLast = holdTranscript(localEngine);
  await cardButton(surface, 'Dictate').click();
  await speak(surface);
  await surface.sendButton.click();
  await expect(listening(surface)).toBeHidden();
  await surface.expectState('Title:', 'Sending');
  giveLast('and thanks');
  const sent = await sentAnnotations(agent);
  expect(sent.map(({ note }) => note)).toEqual(['Title: shrink it sooon and thanks']);
  expect(JSON.stringify(sent)).not.toMatch(/drink|never mind/);
});

test('speech with no target is about the page, and a failure keeps its audio through a reload', async ({
  localEngine,
  sandbox,
  review,
}) => {
  const { surface, agent } = await agreedReview(review, sandbox);
  localEngine.drop();
  await surface.arm();
  await holdSpace(surface);
  await surface.page.keyboard.up('Space');
  await expect(surface.card.getByRole('alert')).toContainText('The audio is kept.');

  await surface.reload();
  await expect(surface.note).toHaveValue('[unfinished]');
  await surface.sendButton.click();
  await expect(surface.page.getByText('has no transcript. Edit it')).toBeVisible();
  await surface.press('[unfinished]', 'Edit');
  localEngine.say('More air everywhere.');
  await press(surface.card, 'Retry');
  await expect(surface.note).toHaveValue('More air everywhere.');

  localEngine.say('');
  await dictate(surface);
  await expect(surface.card.getByRole('alert')).toHaveText('No words were heard.');
  await surface.send();
  const [{ note, targets }] = await sentAnnotations(agent);
  expect(note).toBe('More air everywhere.');
  expect(targets.map(({ renderedGrounding }) => renderedGrounding.selectors[0])).toEqual(['body']);
});

test('speech that a reload cuts off before it has a card is kept, and a turn can be paused', async ({
  localEngine,
  sandbox,
  review,
  context,
}) => {
  await watchMicrophone(context);
  const { surface } = await agreedReview(review, sandbox);
  await surface.arm();
  await holdSpace(surface);
  await surface.page.waitForTimeout(SPEECH_MS);
  await surface.reload();
  await surface.page.keyboard.up('Space');
  localEngine.say('More air.');
  await press(surface.card, 'Retry');
  await expect(surface.note).toHaveValue('More air.');
  // The server gets 16,000 samples of two bytes each second.
  expect(localEngine.uploads[0].wav.length).toBeGreaterThan(32 * SPEECH_MS);

  localEngine.say('Before.');
  localEngine.say('After.');
  await cardButton(surface, 'Dictate').click();
  await speak(surface);
  await press(surface.card, 'Pause the note');
  await expect(surface.note).toHaveValue('More air. Before.');
  expect(await trackStates(surface)).toEqual(['ended']);
  await press(surface.card, 'Resume');
  await speak(surface);
  await cardButton(surface, 'Dictate').click();
  await expect(surface.note).toHaveValue('More air. Before. After.');
});

test('a shot is marked where it was taken, and leaving the window ends the speech', async ({
  localEngine,
  sandbox,
  review,
}) => {
  sandbox.withEvidence();
  const { surface, agent } = await agreedReview(review, sandbox);
  const { page } = surface;
  localEngine.say('Look at this mess.');
  await surface.arm();
  await holdSpace(surface);
  await page.keyboard.press('s');
  await expect(surface.note).toHaveValue(/unfinished/);
  // Playwright makes every page believe that it has the focus.
  await page.evaluate(() => {
    document.hasFocus = () => false;
  });
  await expect(surface.note).toHaveValue('Look at this [shot 1] mess.', { timeout: DRAWING_MS });
  await page.keyboard.up('Space');
  await surface.send();
  const [{ note, attachments }] = await sentAnnotations(agent);
  expect(note).toBe('Look at this [shot 1] mess.');
  expect(attachments).toHaveLength(1);
});

test('with no engine, Dictate says how to get one', async ({ sandbox, review }) => {
  const { surface } = await review(sandbox.write('index.html', PAGE));
  await surface.point('h1');
  await cardButton(surface, 'Dictate').click();
  await expect(surface.card.getByRole('alert')).toContainText('VISUAL_INTENT_STT_URL');
  await expect(cardButton(surface, 'Dictate')).toHaveAttribute('aria-pressed', 'false');
});

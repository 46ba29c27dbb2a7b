import { request } from 'node:http';
import { axeFindings } from '../support/axe.ts';
import { layerNodes } from '../support/layer-nodes.ts';
import { Person } from '../support/person.ts';
import { pageWith } from '../support/pointing.ts';
import { expectStored, received, shareOf } from '../support/shots.ts';
import { replaceIn } from '../support/source.ts';
import { agreeToAll, test as base, expect, fakeMicrophone } from '../support/speech.ts';
import { offerPairing, Tablet } from '../support/tablet.ts';

const PAGE = pageWith(`<h1>Plans</h1>
<p style="margin: 80px"><button id="buy">Buy now</button><button id="help" style="margin-left: 260px">Help</button></p>
<div style="height: 600px; background: rgb(0, 120, 0)"></div>
<p style="margin: 150px 80px 900px"><button id="far">Far below</button></p>`);

const test = base.extend({
  desk: async ({ browser, review, sandbox, localEngine }, use) => {
    const path = sandbox.write('index.html', PAGE);
    const opened = await review(path);
    const tablet = await Tablet.open(browser, opened.surface);
    const errors = [];
    tablet.page.on('pageerror', (error) => errors.push(error.stack));
    const strokes = opened.surface.card
      .getByRole('list', { name: 'Strokes' })
      .getByRole('listitem');
    await use({ ...opened, path, tablet, strokes, localEngine });
    await tablet.page.context().close();
    expect(errors).toEqual([]);
  },
});

test.use({ launchOptions: fakeMicrophone() });

/** The status of a request to a listener, or the code of the error. */
function statusOf(url, { credential = '', method = 'GET', headers, body } = {}) {
  return new Promise((resolve) => {
    request(url, {
      method,
      agent: false,
      headers: { Authorization: `Bearer ${credential}`, ...headers },
    })
      .on('response', (response) => resolve(response.resume().statusCode))
      .on('error', ({ code }) => resolve(code))
      .end(body);
  });
}

test('a pen’s ink lands in the open note, a finger scrolls, and a palm does nothing', async ({
  desk: { agent, surface, strokes, tablet, url },
  sandbox,
}) => {
  const scrolled = () => surface.inArtifact(() => scrollY);
  await tablet.pair();
  expect(shareOf(sandbox, await tablet.picture.screenshot(), [0, 120, 0])).toBeGreaterThan(0.3);
  expect(await axeFindings(tablet.page)).toEqual([]);
  await surface.point('h1');
  await surface.write('Join these.');

  await tablet.swipe(200, 50);
  await tablet.pictureAfter(() =>
    tablet.boxOf('#buy').then((box) =>
      tablet.loop(box, async () => {
        const inked = async () =>
          (await layerNodes(surface)).some(({ localName }) => localName === 'path');
        await expect.poll(inked).toBe(true);
        await tablet.swipe(200);
      }),
    ),
  );
  await expect(strokes).toHaveText([/Buy now/]);
  await expect(surface.note).toBeFocused();
  expect(await scrolled()).toBe(0);

  await tablet.loop(await tablet.boxOf('#help'));
  await expect(strokes).toHaveText([/Buy now/, /Help/]);
  await tablet.pictureAfter(() => tablet.button('Undo').click());
  await expect(strokes).toHaveText([/Buy now/]);

  // A touch counts again once the pen has been away for a moment.
  await tablet.page.waitForTimeout(600);
  await tablet.swipe(500);
  await expect.poll(scrolled).toBeGreaterThan(500);
  await expect(tablet.picture.locator('..')).toHaveCSS('translate', '0px');
  // Only a picture from after the scroll has this colour.
  await surface.inArtifact(() => document.body.style.setProperty('background', 'rgb(0, 0, 200)'));
  await expect
    .poll(async () => shareOf(sandbox, await tablet.picture.screenshot(), [0, 0, 200]))
    .toBeGreaterThan(0.1);
  await tablet.loop(await tablet.boxOf('#far'));
  await expect(strokes).toHaveText([/Buy now/, /Far below/]);
  await surface.card.getByRole('button', { name: 'Queue' }).click();
  await surface.send();

  const { text } = await received(agent);
  expect(text).toMatch(/button "Buy now".*index\.html:\d+.*button "Far below"/s);
  const [{ turn }] = (await new Person(url).view()).annotations;
  const [line] = turn.log.find(({ type }) => type === 'stroke').ink.lines;
  expect([line[2], line.at(-1)]).toEqual([20, 90]);
});

test('the remote bar dictates, takes a shot, records and pauses on the desktop', async ({
  desk: { surface, tablet, url, localEngine },
}) => {
  const toggle = async (name, isOn) => {
    await tablet.button(name).click();
    await expect(tablet.button(name)).toHaveAttribute('aria-pressed', String(isOn));
  };
  await tablet.pair();
  await tablet.button('Dictate').click();
  await expect(tablet.status).toHaveText('Dictation needs your agreement on the desktop.');
  expect(localEngine.uploads).toEqual([]);
  await surface.page.keyboard.press('Escape');
  await agreeToAll(url);
  localEngine.say('Make it calmer.');
  await toggle('Dictate', true);
  await tablet.page.waitForTimeout(600);
  await toggle('Dictate', false);
  await expect(surface.note).toHaveValue(/Make it calmer/);

  await tablet.button('Shot').click();
  await expectStored(surface.card, 'Shot 1');
  await toggle('Record', true);
  await expect(surface.card).toBeHidden();
  await toggle('Pause', true);
  await expect(surface.card).toContainText('Paused');
  await toggle('Pause', false);
  await expect(surface.card).toBeHidden();
  await toggle('Record', false);

  // A second tab takes the device, and gives it back when it closes.
  const second = await surface.page.context().newPage();
  await tablet.pictureAfter(() => second.goto(url));
  await tablet.pictureAfter(() => second.close());
  await tablet.button('Shot').click();
  await expectStored(surface.card, 'Shot 2');
});

test('no stroke is lost or doubled, nor read on another page than it was drawn on', async ({
  desk: { surface, strokes, tablet, path },
  sandbox,
}) => {
  const network = tablet.page.context();
  await tablet.pair();
  const [buy, help] = [await tablet.boxOf('#buy'), await tablet.boxOf('#help')];

  // It is drawn with no connection, and the desktop scrolls meanwhile.
  await network.setOffline(true);
  await tablet.loop(buy);
  await surface.inArtifact(() => scrollTo(0, 500));
  await network.setOffline(false);
  await expect(strokes).toHaveText([/Buy now/]);
  expect(await surface.inArtifact(() => scrollY)).toBe(500);
  await surface.inArtifact(() => scrollTo(0, 0));
  await surface.note.fill('These two.');
  await surface.card.getByRole('button', { name: 'Queue' }).click();

  // The service stops, which ends the pairing, and the page is edited.
  await sandbox.run(['stop']);
  await tablet.loop(help);
  await expect(tablet.status).toContainText('1 stroke is kept here');
  replaceIn(path, '>Help<', '>Support<');
  await sandbox.open(path);
  await expect(surface.artifact.locator('#help')).toHaveText('Support');
  await tablet.pair();
  await expect(tablet.status).toContainText('The page has changed since this was drawn.');
  await tablet.page.reload();
  await tablet.button('Place as shown').click();
  await expect(strokes).toHaveText([/Support/]);
  await expect(tablet.status).toBeEmpty();
  await expect(surface.rows).toHaveCount(2);
});

test('a listener is open only from the person’s choice to its end @device-listener', async ({
  desk: { surface, tablet, url },
  sandbox,
}) => {
  const person = new Person(url);
  await expect(person.post('device-offer?address=0.0.0.0', '{}')).rejects.toThrow(
    'not a private address',
  );
  expect((await person.view()).session.device).toBeUndefined();

  let offer = await offerPairing(surface);
  expect(await axeFindings(surface.page)).toEqual([]);
  const { origin } = new URL(offer.url);
  expect(await statusOf(origin)).toBe(200);
  const code = await offer.dialog.getByRole('img', { name: 'QR code' }).screenshot();
  const card = `<div data-od-card="og-image" style="width: 1200px; height: 630px; display: grid; place-items: center">
    <img data-od-qr="another" src="data:image/png;base64,${code.toString('base64')}" alt="Code"></div>`;
  // A check reads a card's code, and quotes one that is not the one that was meant.
  const { stdout } = await sandbox.run([
    'check',
    '--file',
    sandbox.write('code/index.html', card),
    '--json',
  ]);
  expect(stdout).toContain(offer.url);
  await surface.page.keyboard.press('Escape');
  await expect.poll(() => statusOf(origin)).toBe('ECONNREFUSED');

  offer = await offerPairing(surface);
  await tablet.page.goto(offer.url);
  await offer.dialog.getByRole('button', { name: 'Refuse' }).click();
  await expect.poll(() => statusOf(new URL(offer.url).origin)).toBe('ECONNREFUSED');

  for (const end of [
    () => surface.rail.getByRole('button', { name: 'Unpair' }).click(),
    () => person.command({ type: 'end' }),
  ]) {
    const paired = new URL(await tablet.pair()).origin;
    await expect(surface.rail).toContainText('The device at 127.0.0.1 sees this page.');
    await end();
    await expect.poll(() => statusOf(paired)).toBe('ECONNREFUSED');
    await expect(tablet.status).toContainText('has unpaired this device');
  }
});

test('a code works once, and its credential only draws @device-code @device-scope', async ({
  desk: { surface, url, sessionId },
}) => {
  const person = new Person(url);
  await surface.annotate('h1', 'A private note.');
  const offer = await offerPairing(surface);
  const { origin, hash } = new URL(offer.url);
  const pair = (code) =>
    fetch(`${origin}/pair`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${code}`, Connection: 'close' },
    });
  expect((await pair('guess')).status).toBe(403);
  const credential = await (await pair(hash.slice(1))).json();
  expect((await pair(hash.slice(1))).status).toBe(403);
  const act = (given, headers) =>
    statusOf(`${origin}/act`, {
      credential,
      method: 'POST',
      headers,
      body: JSON.stringify({ id: 'act_1', ...given }),
    });
  expect(await act({ kind: 'pause' })).toBe(403);
  expect(await statusOf(`${origin}/picture`, { credential })).toBe(403);
  await expect(person.post('device-confirmation?number=none', '{}')).rejects.toThrow(
    'No device with that number',
  );

  await offer.dialog.getByRole('button', { name: 'Pair', exact: true }).click();
  await expect.poll(() => act({ kind: 'pause' })).toBe(200);
  for (const kind of ['send', 'approve', 'write', 'end']) {
    expect(await act({ kind }), kind).toBe(400);
  }
  expect(await act({ kind: 'line', points: [2, 0, 0] })).toBe(400);
  expect(await act({ kind: 'line', points: Array(200_000).fill(0) })).toBe(413);
  expect(await act({ kind: 'pause' }, { Origin: 'http://localhost:1' })).toBe(403);
  expect(await act({ kind: 'pause' }, { Host: 'rebound.test' })).toBe(403);
  const view = `/api/sessions/${sessionId}/view`;
  for (const path of [
    view,
    `/review/${sessionId}`,
    '/control/sessions',
    '/index.html',
    '/assets/shell.js',
    '/assets/../index.html',
  ]) {
    for (const secret of [credential, person.capability]) {
      expect(await statusOf(origin + path, { credential: secret }), path).toBe(404);
    }
  }
  expect(await statusOf(person.origin + view, { credential })).toBe(403);
  const update = await fetch(`${origin}/update`, {
    headers: { Authorization: `Bearer ${credential}`, Connection: 'close' },
  });
  expect(await update.text()).not.toMatch(RegExp(`private note|${person.capability}`));
  expect(await person.states()).toEqual(['queued']);
});

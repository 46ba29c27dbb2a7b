import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { freePort, Vite } from '../support/apps.ts';
import { axeFindings } from '../support/axe.ts';
import { expect, test } from '../support/extension.ts';
import { Images, isNear } from '../support/images.ts';
import { RequestCard } from '../support/requests.ts';
import { REPOSITORY } from '../support/sandbox.ts';
import { expectStored, filesHolding, received, shareOf } from '../support/shots.ts';
import { curve } from '../support/sketches.ts';
import { positionOf, replaceIn } from '../support/source.ts';
import { LocalEngine } from '../support/speech.ts';

const ORANGE = [255, 165, 0];
const GREY = [128, 128, 128];
const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" width="120" height="60"><rect width="120" height="60" fill="orange"/></svg>`;
const STYLES =
  'body { font: 16px sans-serif; margin: 40px }\n.pay { background: green; color: white }';
const ORDERS = `<!doctype html><title>Orders</title><link rel="stylesheet" href="styles.css">
<h1>Orders</h1>
<p><button class="pay">Pay now</button></p>
<p id="total">Total: $12</p>
<p><a href="more.html">More</a> <input aria-label="Search"></p>
<script>
  window.keys = '';
  addEventListener('keydown', ({ key }) => { keys += key; }, true);
  document.modelContext?.registerTool({ name: 'whoami', description: 'Who is signed in.', execute: () => 'Ada' });
</script>`;
const FILES = { 'index.html': ORDERS, 'styles.css': STYLES, 'more.html': '<h1>More</h1>' };

const button = ({ page }, name) => page.getByRole('button', { name, exact: true });
const pairingOf = (person) => JSON.parse(readFileSync(join(person.folder, 'pairing.json'), 'utf8'));

async function targetsOf(agent, envelopeId) {
  const { annotations } = await agent.json('get_intent_status', { envelopeId });
  return annotations.map(({ targets: [target] }) => target);
}

test('a site that refuses frames and signs in elsewhere is reviewed for two rounds', async ({
  person,
  sandbox,
  site,
}) => {
  const { tab } = person;
  site.needsSignIn = true;
  site.deploy(FILES);
  const agent = await sandbox.agent();
  await agent.text('check_in');
  await tab.goto(site.remote);
  await tab.getByRole('link', { name: 'Sign in as Ada' }).click();
  await expect(tab.locator('h1')).toHaveText('Orders');

  const panel = await person.openPanel();
  const folder = panel.page.getByRole('textbox', { name: 'Project folder' });
  await expect(
    panel.page.getByRole('radio', { name: /Claude Code is running there/ }),
  ).toBeChecked();
  expect(await axeFindings(panel.page)).toEqual([]);
  await folder.fill('/no/such/folder');
  await folder.press('Enter');
  await expect(panel.page.getByRole('alert')).toHaveText('There is no folder "/no/such/folder".');
  await folder.fill(sandbox.project);
  await panel.start();

  // The tab keeps the keyboard, and the page hears none of the note.
  await panel.point('.pay');
  await tab.keyboard.type('Make it bluue');
  for (const key of ['ArrowLeft', 'Backspace', 'End']) {
    await tab.keyboard.press(key);
  }
  await tab.keyboard.type(', please');
  await expect(panel.note).toHaveValue('Make it blue, please');
  expect(await axeFindings(panel.page)).toEqual([]);
  await tab.keyboard.press('Enter');
  await panel.expectState('Make it blue', 'Queued');
  expect(await tab.evaluate(() => window.keys)).toBe('');
  const card = new RequestCard(panel);
  await card.adjust('#total', { 'font-size': '24' });
  await expect(tab.locator('#total')).toHaveCSS('font-size', '24px');
  await panel.queue();
  await panel.send();

  const { text, picture } = await received(agent);
  expect(text).toContain(
    `index.html:${positionOf(join(sandbox.project, 'index.html'), '<button').line}:`,
  );
  expect(text).toContain('at styles.css:2');
  expect(shareOf(sandbox, picture('picture'), [0, 128, 0])).toBeGreaterThan(0.005);
  const envelopeId = text.match(/env_\w+/)[0];
  expect(await targetsOf(agent, envelopeId)).toMatchObject([{ changed: null }, { changed: null }]);
  expect(await agent.text('get_intent_status', { envelopeId })).not.toContain(
    'Nothing has changed',
  );

  // An edit that is not deployed changes nothing, and the tab is not reloaded unasked.
  await tab.evaluate(() => {
    window.isSameLoad = true;
  });
  replaceIn(join(sandbox.project, 'styles.css'), 'green', 'blue');
  expect(await agent.text('get_intent_status', { envelopeId })).toContain(
    'has not loaded this page since',
  );
  expect(await tab.evaluate(() => window.isSameLoad)).toBe(true);
  await button(panel, 'Reload the tab').click();
  await expect
    .poll(() => targetsOf(agent, envelopeId))
    .toMatchObject([{ changed: false }, { changed: false }]);

  site.deploy();
  await tab.reload();
  await expect
    .poll(() => targetsOf(agent, envelopeId))
    .toMatchObject([
      { changed: true, changes: [{ property: 'background-color', after: '#0000ff' }] },
      { changed: false },
    ]);
  await expect(panel.row('Make it blue').getByRole('img')).toHaveCount(2);
  await panel.press('Make it blue', 'Approve');
  site.deploy({ 'styles.css': STYLES.replace('green', 'red') });
  await tab.reload();
  await expect.poll(() => agent.text('check_in')).toMatch(/REGRESSION.*#0000ff.*#ff0000/s);

  // The second round comes from another page, by a link.
  await panel.pointTile.click();
  await tab.getByRole('link', { name: 'More' }).click();
  await expect(tab.locator('h1')).toHaveText('More');
  site.deploy({ 'styles.css': `${STYLES.replace('green', 'blue')}\n#total { font-size: 24px }` });
  await expect(button(panel, 'Reload the tab')).toBeVisible();
  await panel.row('font-size').click();
  await expect
    .poll(async () => (await agent.json('get_intent_status', { envelopeId })).annotations)
    .toMatchObject([{ state: 'approved' }, { requests: [{ status: 'met' }] }]);
});

test('the tab supplies files and masked pixels, and the service asks for none @site-unfetched @site-masked', async ({
  person,
  sandbox,
  site,
}) => {
  const { tab } = person;
  site.deploy({
    'logo.svg': LOGO,
    'open.css': 'h1 { color: rgb(0, 0, 200) }',
    'index.html': `<link rel="stylesheet" href="${site.other}/open/open.css"><h1>Account</h1>
<img src="${site.other}/logo.svg" alt="Logo"><p><input id="password" type="password"> <b id="echo"></b></p>
<iframe src="${site.other}/logo.svg"></iframe>
<script>password.oninput = () => { password.type = 'text'; echo.textContent = password.value; };</script>`,
  });
  const agent = await sandbox.agent();
  // The person's browser is told from the service's by its name.
  const devTools = await person.context.newCDPSession(tab);
  await devTools.send('Emulation.setUserAgentOverride', { userAgent: 'The person' });
  const panel = await person.review(site.local);
  await tab.locator('#password').pressSequentially('hunter2-secret');
  await panel.point('img');
  await panel.note.fill('A larger logo.');
  await panel.card.getByRole('button', { name: 'Shot' }).click();
  await panel.page.getByRole('menuitem', { name: /viewport/i }).click();
  await expectStored(panel.card, 'Shot 1');
  await panel.queue();
  await panel.send();

  const { text, picture } = await received(agent);
  expect(text).toContain("The picture has the tab's own pixels");
  expect(shareOf(sandbox, picture('picture'), ORANGE)).toBeGreaterThan(0.05);
  const shot = new Images(sandbox.folder).read(picture('[Ss]hot 1[^/]*'));
  const scale = shot.width / (await tab.evaluate(() => innerWidth));
  const isAll = async (selector, colour) => {
    const { x, y, width, height } = await tab.locator(selector).boundingBox();
    const across = curve(40, (share) => [x + 6 + (width - 12) * share, y + height / 2]);
    return across.every(([left, top]) => isNear(shot.colourAt(left * scale, top * scale), colour));
  };
  expect(await isAll('img', ORANGE)).toBe(true);
  for (const selector of ['#password', '#echo', 'iframe']) {
    expect(await isAll(selector, GREY), selector).toBe(true);
  }
  expect(filesHolding(sandbox, ['hunter2'])).toEqual([]);

  replaceIn(join(sandbox.project, 'index.html'), 'alt="Logo"', 'alt="Logo" width="240"');
  site.deploy();
  await tab.reload();
  const envelopeId = text.match(/env_\w+/)[0];
  await expect.poll(() => targetsOf(agent, envelopeId)).toMatchObject([{ changed: true }]);
  const after = (await agent.text('get_intent_status', { envelopeId })).match(/after: (\S+jpg)/)[1];
  expect(shareOf(sandbox, readFileSync(after), ORANGE)).toBeGreaterThan(0.1);
  expect(site.requests.filter(({ agent: name }) => name !== 'The person')).toEqual([]);
});

test('a file that only one copy has makes no change, and a still outlasts its panel', async ({
  person,
  sandbox,
  site,
}) => {
  const { tab } = person;
  const font = readFileSync(
    join(REPOSITORY, 'node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2'),
  );
  const pageWith = (sheet) => `<link rel="stylesheet" href="${site.other}/${sheet}"><h1>Plans</h1>
<style>@font-face { font-family: Own; src: url(${site.other}/open/own-font) } h1 { font-family: Own }</style>`;
  site.deploy({
    'own-font': font,
    'blue.css': 'h1 { color: blue }',
    'index.html': pageWith('open/blue.css'),
  });
  let panel = await person.review(site.remote);
  await sandbox.killService();
  await panel.annotate('h1', 'Bolder.');
  const jobs = () =>
    navigator.locks
      .query()
      .then(({ held }) => held.filter(({ name }) => name.includes(':job:')).length);
  await expect.poll(() => panel.page.evaluate(jobs)).toBe(1);
  await panel.page.evaluate(() => setTimeout(close, 200));
  await panel.page.waitForEvent('close');
  await sandbox.run(['extension']);
  panel = await person.openPanel();
  await panel.expectState('Bolder', 'Queued');
  await expect.poll(() => panel.page.evaluate(jobs)).toBe(0);
  await panel.send();
  const agent = await sandbox.agent();
  const { text } = await received(agent);
  expect(text).toMatch(/picture: \S+jpg/);
  expect(text).not.toContain('lacks a');

  site.deploy({ 'index.html': pageWith('blue.css') });
  await tab.reload();
  await expect
    .poll(() => targetsOf(agent, text.match(/env_\w+/)[0]))
    .toMatchObject([{ changed: null, reason: expect.stringContaining('lacks a stylesheet') }]);
});

test('only the tab where it was invoked is touched, until that leaves the site @extension-invoked', async ({
  person,
  sandbox,
  site,
}) => {
  const { tab } = person;
  const isTouched = (page) => page.evaluate(() => 'modelContext' in document);
  site.deploy(FILES);
  const agent = await sandbox.agent();
  await agent.text('check_in');
  const manifest = JSON.parse(readFileSync(join(person.folder, 'manifest.json'), 'utf8'));
  expect(
    Object.keys(manifest).filter((key) => /host|content_scripts|web_accessible/.test(key)),
  ).toEqual([]);
  await tab.goto(site.remote);
  expect(await isTouched(tab)).toBe(false);
  let panel = await person.review(site.remote);
  expect(await isTouched(tab)).toBe(true);
  const other = await person.context.newPage();
  await other.goto(`${site.remote}/index.html`);
  expect(await isTouched(other)).toBe(false);
  await other.close();

  await expect(agent.text('call_page_tool', { name: 'whoami' })).rejects.toThrow('has not allowed');
  await button(panel, 'Allow for this review').click();
  expect(await agent.json('call_page_tool', { name: 'whoami' })).toEqual({ result: 'Ada' });

  // The panel can call nothing but loopback.
  const asked = site.requests.length;
  expect(
    await panel.page.evaluate((url) => fetch(url, { mode: 'no-cors' }).catch(String), site.remote),
  ).toContain('Failed');
  expect(site.requests).toHaveLength(asked);

  // Closing the panel gives the page back, and opening it again needs no reload.
  await panel.point('h1');
  await panel.note.fill('Kept as a draft.');
  await expect(panel.row('Kept as a draft')).toBeVisible();
  await panel.page.evaluate(() => setTimeout(close));
  await expect(tab.locator(':root')).not.toHaveCSS('cursor', 'crosshair');
  await tab.getByRole('textbox').pressSequentially('pb');
  await expect(tab.getByRole('textbox')).toHaveValue('pb');
  panel = await person.openPanel();
  await panel.ready();
  await panel.annotate('.pay', 'After reopening.');
  await expect(panel.rows).toHaveCount(2);
  await expect(tab.getByRole('textbox')).toHaveValue('pb');

  await tab.goto(`${site.other}/sign-in?back=${site.remote}`);
  await expect(panel.page.getByText('The tab has left staging.test')).toBeVisible();
  expect(await isTouched(tab)).toBe(false);
  await tab.getByRole('link').click();
  await expect(tab.locator('h1')).toHaveText('Orders');
  await person.invoke();
  await button(panel, 'Reload the tab').click();
  await expect(button(panel, 'Reload the tab')).toBeHidden();
  await panel.ready();
  await panel.annotate('#total', 'After signing in again.');
});

test('no note is lost when the service moves or the pairing is revoked @extension-credential', async ({
  person,
  sandbox,
  site,
}) => {
  site.deploy(FILES);
  const panel = await person.review(site.remote);
  const first = pairingOf(person);
  expect(statSync(join(person.folder, 'pairing.json')).mode & 0o077).toBe(0);
  const address = new URL(panel.page.url());
  const call = (port, path, credential, headers) =>
    fetch(`http://127.0.0.1:${port}/${path}`, {
      headers: { Authorization: `Bearer ${credential}`, Connection: 'close', ...headers },
    }).then(({ status }) => status);
  const view = `api/sessions/${address.searchParams.get('session')}/view`;
  const own = { Origin: `chrome-extension://${person.id}` };
  expect(await call(first.port, view, address.hash.slice(1), own)).toBe(200);
  expect(
    await call(first.port, view, address.hash.slice(1), {
      Origin: `chrome-extension://${'a'.repeat(32)}`,
    }),
  ).toBe(403);
  expect(await call(first.port, 'api/extension/projects', 'guess', own)).toBe(403);
  expect(await call(first.port, 'control/sessions', first.credential)).toBe(403);
  const page = new URL(await sandbox.open(join(sandbox.project, 'more.html')));
  expect(
    await call(first.port, `api/sessions/${page.pathname.split('/').pop()}/view`, first.credential),
  ).toBe(403);

  // Another program takes the port, and is sent neither a credential nor a note.
  await sandbox.killService();
  const heard = [];
  const stranger = createServer((request, response) => {
    heard.push(`${request.method} ${request.headers.authorization}`);
    response.writeHead(200, { 'Access-Control-Allow-Origin': '*' }).end('{}');
  }).listen(first.port, '127.0.0.1');
  try {
    await panel.annotate('h1', 'Written while it was away.');
    await expect.poll(() => heard.length).toBeGreaterThan(1);
    await sandbox.run(['extension'], { env: { VISUAL_INTENT_PORT: `${await freePort()}` } });
    expect(pairingOf(person)).toMatchObject({ credential: first.credential });
    await panel.expectState('while it was away', 'Queued');
    await expect.poll(async () => (await sandbox.status()).sessions[0].unsent).toBe(1);
    expect([...new Set(heard)]).toEqual(['GET undefined']);
  } finally {
    stranger.closeAllConnections();
    stranger.close();
  }

  const { port } = pairingOf(person);
  expect((await sandbox.run(['extension', '--unpair'])).stderr).toContain('Revoked');
  await expect(panel.page.getByText('The extension is not paired')).toBeVisible();
  await sandbox.run(['extension']);
  expect(await call(port, view, address.hash.slice(1))).toBe(403);
  expect(await call(port, 'api/extension/projects', first.credential)).toBe(403);
  await panel.ready();
  await panel.send();
  const { text } = await received(await sandbox.agent());
  expect(text).toContain('Written while it was away.');
  expect(text).toMatch(/picture: \S+jpg/);
});

test('a dev server’s tab gives source lines, ink and speech, and follows a hot update', async ({
  person,
  sandbox,
}) => {
  const { tab } = person;
  const engine = await new LocalEngine().start();
  sandbox.env.VISUAL_INTENT_STT_URL = engine.url;
  await sandbox.run(['stop']);
  const vite = await Vite.of(sandbox, 'react');
  const agent = await sandbox.agent();
  await agent.json('open_visual_review', { url: vite.url, waitMs: 0 });
  await (await sandbox.agent()).text('check_in');
  await tab.goto(vite.url);
  await expect(tab.locator('[data-mark=lead]')).toBeVisible();
  const panel = await person.review(vite.url);

  await tab.locator('[data-mark=counter]').click();
  await panel.point('[data-mark=lead]');
  engine.say('Say it shorter.');
  await button(panel, 'Dictate').click();
  await panel.page.getByRole('button', { name: /^Agree|^Allow/ }).click();
  await button(panel, 'Dictate').click();
  await expect(panel.page.getByText('Listening')).toBeVisible();
  await tab.waitForTimeout(600);
  await button(panel, 'Dictate').click();
  await expect(panel.note).toHaveValue(/Say it shorter/);
  engine.stop();

  await button(panel, 'Draw').click();
  await expect(tab.locator(':root')).toHaveCSS('touch-action', 'pinch-zoom');
  const { x, y, width, height } = await tab.locator('[data-mark=counter]').boundingBox();
  const loop = curve(24, (share) => [
    x + width / 2 + width * 0.7 * Math.cos(share * 7),
    y + height / 2 + height * 0.9 * Math.sin(share * 7),
  ]);
  await tab.mouse.move(...loop[0]);
  await tab.mouse.down();
  for (const point of loop) {
    await tab.mouse.move(...point);
  }
  await tab.mouse.up();
  await expect(panel.card.getByRole('list', { name: 'Strokes' })).toContainText('Watered');
  await button(panel, 'Queue').click();
  await panel.send();

  // The agent that opened the app gets it, though another works in the project too.
  const { text } = await received(agent);
  const { line } = positionOf(join(sandbox.project, 'src/Home.jsx'), 'data-mark="lead"');
  expect(text).toMatch(RegExp(`src/Home.jsx:${line}:\\d+ \\(exact`));
  const envelopeId = text.match(/env_\w+/)[0];
  vite.edit('src/Home.jsx', 'data-mark="lead"', 'data-mark="lead" style={{ fontSize: 30 }}');
  await expect.poll(() => targetsOf(agent, envelopeId)).toMatchObject([{ changed: true }]);
  await expect(tab.locator('[data-mark=counter]')).toHaveText('Watered 1 times');
  await expect(button(panel, 'Reload the tab')).toBeHidden();
});

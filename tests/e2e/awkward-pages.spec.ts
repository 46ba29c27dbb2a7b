import { disarm } from '../support/app-review.ts';
import { test } from '../support/own-app.ts';
import { pageWith } from '../support/pointing.ts';
import { received } from '../support/shots.ts';
import { expect } from '../support/surface.ts';

test.use({ evidence: false });

test('what an app aims at the top window stays on the stage', async ({ serve, reviewApp }) => {
  const server = await serve({
    '/two': '<h1>Second</h1>',
    '/inner': '<a href="two" target="_top">Inner link</a>',
    '/data': (_, response) => {
      response.setHeader('Content-Type', 'application/json').write('{}');
    },
    '/': `<h1>First</h1><form action="two" target="_top"><button>Form</button>
        <button type="button" onclick="form.submit()">Call</button></form>
      <form action="two"><button formtarget="_parent">Button</button></form>
      <button onclick="top.location.href = 'two'">Script</button>
      <button onclick="Promise.resolve().then(() => parent.location.replace('two'))">Later</button>
      <button onclick="window.open('two', '_top')">Open</button>
      <button onclick="top.location.assign('two')">Assign</button>
      <a href="data">Data</a><iframe src="inner"></iframe>`,
  });
  const app = await reviewApp(server.url);
  const ways = ['Form', 'Call', 'Button', 'Script', 'Later', 'Open'];
  const inner = app.find('iframe').contentFrame().getByRole('link');
  for (const way of [...ways.map((name) => app.find(`text="${name}"`)), inner]) {
    await way.click();
    await expect(app.find('h1')).toHaveText('Second');
    await expect(app.address).toHaveValue(/^\/two/);
    await app.button('Back').click();
    await expect(app.find('h1')).toHaveText('First');
  }
  await app.find('text=Assign').click();
  await expect(app.notices).toContainText('cannot use the top one');

  await app.find('text=Data').click();
  await expect(app.address).toHaveValue('/data');
  await app.button('Back').click();
  await expect(app.find('h1')).toHaveText('First');
  expect(app.page.url()).toBe(app.url);
});

test('a click that is refused the top window is told while the page still loads', async ({
  serve,
  reviewApp,
}) => {
  const server = await serve({
    '/late.png': () => new Promise(() => {}),
    '/': '<a href="slow">Slow</a>',
    '/slow': `<button onclick="top.location.assign('/')">Assign</button><img src="late.png">`,
  });
  const app = await reviewApp(server.url);
  await app.find('text=Slow').click();
  await app.find('text=Assign').click();
  await expect(app.notices).toContainText('cannot use the top one');
});

test('a page works on the stage, or the stage says why not', async ({
  serve,
  reviewApp,
  faults,
}) => {
  const server = await serve({
    '/': `<style id="guard">body { display: none }</style><h1>Guarded</h1>
      <script>if (self === top) guard.remove(); else top.location = self.location</script>`,
    '/rewritten': `<script>onload = () => {
        document.open();
        document.write('<h1>Rewritten</h1>');
        document.close();
      }</script>`,
    '/empty': '<div id="root"></div>',
    '/meddling': `<h1>Old</h1><script>CSSStyleSheet = () => {}</script>`,
  });
  const app = await reviewApp(server.url);
  await expect(app.notices).toContainText('hides itself when it is in a frame');
  await expect(app.notices).toContainText('visual-intent extension');
  await app.enter('/empty');
  await expect(app.notices).toContainText('Nothing on this page is visible');

  await app.enter('/rewritten');
  await expect(app.find('h1')).toHaveText('Rewritten');
  await app.surface.annotate('h1', 'Still works.');
  await expect(app.notices).toHaveCount(0);
  await disarm(app.surface);

  await app.enter('/meddling');
  await expect(app.find('h1')).toHaveText('Old');
  await app.surface.pointTile.click();
  await expect(app.notices).toContainText('Pointing may not work on this page');
  await faults.expect(/not a constructor/);
  await app.surface.pointTile.click();

  await app.surface.inArtifact(() => {
    MessagePort.prototype.postMessage = () => {};
  });
  await expect(app.notices).toContainText('The page does not answer');
});

for (const kind of ['a saved page', 'an app']) {
  test(`a recording of ${kind} follows a link to a missing page`, async ({
    sandbox,
    serve,
    openSurface,
  }) => {
    sandbox.withEvidence();
    const markup = '<h1>Shop</h1><a href="gone.html">Onward</a>';
    const server = await serve({
      '/': markup,
      '*': (_, response) => {
        response.removeHeader('Content-Type');
        response.statusCode = 404;
      },
    });
    const agent = await sandbox.agent();
    const path = sandbox.write('index.html', pageWith(markup));
    const artifact = kind === 'an app' ? { url: server.url } : { path };
    const { reviewUrl } = await agent.json('open_visual_review', { ...artifact, waitMs: 0 });
    const surface = await openSurface(reviewUrl);
    const bar = surface.page.getByRole('group', { name: 'Recording' });
    await surface.point('h1');
    await surface.write('Dead link');
    await surface.card.getByRole('button', { name: 'Record' }).click();
    await expect(bar).toContainText('1 of 12 frames');
    await surface.artifact.getByText('Onward').click();
    await expect(surface.page.getByText('gives an error instead of a page')).toBeVisible();
    await expect(bar).toContainText(/[23] of 12 frames/);
    await surface.page.keyboard.press('Escape');
    await surface.note.press('ControlOrMeta+Enter');
    await expect(surface.row('Dead link').locator('.pill')).toHaveText('Sent', { timeout: 60_000 });
    const { text } = await received(agent);
    expect(text).toMatch(/the route became "\/gone.html"\n +frame \d/);
  });
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { disarm, reviewWithAgent } from '../support/app-review.ts';
import { Vite } from '../support/apps.ts';
import { redirect, test } from '../support/own-app.ts';
import { Pointing } from '../support/pointing.ts';
import { sendAndFollow } from '../support/resolution.ts';
import { positionOf, replaceIn } from '../support/source.ts';
import { expect, Surface } from '../support/surface.ts';

const SIGN_IN = `<h1>Welcome back</h1>
  <form method="post" action="/login"><input type="password"><button>Go on</button></form>`;
const ACCOUNT = `<link rel="stylesheet" href="/account.css"><h1>Your account</h1>
  <p>Member since spring.</p><p id="plan">Plan: Seedling</p><p>Parcels go to the side door.</p>
  <a href="/bills">Bills</a>`;

const served = (path) => () => readFileSync(path, 'utf8');

/** The page needs the cookie that /login sets. */
const behindSignIn = (page) => ({
  '/': ({ headers }, response) =>
    headers.cookie?.includes('member=1') ? served(page)() : redirect(response, '/login'),
  '/login': ({ method }, response) =>
    method === 'POST' ? redirect(response, '/', { 'Set-Cookie': 'member=1' }) : SIGN_IN,
  '/account.css': ({ headers }, response) => {
    response.setHeader('Content-Type', 'text/css');
    response.write(headers.cookie?.includes('member=1') ? 'h1 { color: green }' : '');
  },
});

const unresolved = (words) => ({ resolution: null, reason: expect.stringContaining(words) });
const changeOf = (property) => expect.arrayContaining([expect.objectContaining({ property })]);

test('with no tab, the headless browser looks at the route', async ({ sandbox, context }) => {
  const vite = await Vite.of(sandbox, 'react');
  const review = await reviewWithAgent({ sandbox, context }, vite.url);
  const { surface } = review;
  await surface.annotate('h1', 'Shorter');
  await surface.annotate('text=Turn the pots', 'Drop this');
  await surface.annotate('text=Ready to plant', 'Bolder');
  await disarm(surface);
  await surface.artifact.getByRole('button', { name: 'Order seeds' }).click();
  await surface.annotate('text=Three packets', 'Say Tuesday');
  const sent = await sendAndFollow(review);
  await surface.page.close();

  vite.edit('src/Home.jsx', 'Grow something', 'Grow something new');
  vite.edit('src/Tips.jsx', /<li.*Turn the pots.*/.exec(vite.read('src/Tips.jsx'))[0], '');
  vite.edit('src/Order.jsx', 'Monday', 'Tuesday');
  expect(await sent.targets()).toMatchObject([
    { resolution: 'matched', changed: true, changes: changeOf('text') },
    { resolution: 'deleted' },
    { resolution: 'matched', changed: false },
    unresolved('a state that the page does not load in'),
  ]);

  vite.edit('src/Home.jsx', '</main>', '</mian>');
  expect(await sent.targets()).toMatchObject(Array(4).fill({ resolution: null }));
  expect((await sent.targets())[0]).toMatchObject(unresolved('Home.jsx'));
  const briefing = await review.agent.text('check_in');
  expect(briefing.match(/BROKEN.*report of an error.*Home.jsx/g)).toHaveLength(1);
  expect(briefing).not.toMatch(/[\u2500-\u257f]|node_modules/);
  expect((await sent.briefing()).match(/report of an error/g)).toHaveLength(1);

  await vite.stop();
  expect(await sent.targets()).toMatchObject(Array(4).fill(unresolved(vite.url)));
});

test("an Area is not changed by its closed dialog, nor deleted by the app's crash", async ({
  sandbox,
  context,
}) => {
  const vite = await Vite.of(sandbox, 'react');
  const review = await reviewWithAgent({ sandbox, context }, vite.url);
  const hand = new Pointing(review);
  await hand.boxTile.click();
  await hand.settled();
  await hand.dragAround('.controls');
  await review.surface.write('Left-align these');
  await review.surface.queue();
  const { line } = positionOf(join(sandbox.project, 'src/Home.jsx'), '<div className="controls"');
  await expect(review.surface.rows.locator('.source-location')).toHaveText(`Home.jsx:${line}`);
  const sent = await sendAndFollow(review);
  await review.surface.page.close();

  vite.edit('src/Order.jsx', 'Monday', 'Tuesday');
  expect(await sent.targets()).toMatchObject([{ resolution: 'matched', changed: false }]);
  vite.edit('src/Home.jsx', 'percent={40}', 'percent={window.missing.share}');
  expect(await sent.targets()).toMatchObject([unresolved("reading 'share'")]);
  expect(await review.agent.text('check_in')).toMatch(
    /On "\/", the script "\/src\/Home.jsx" throws "TypeError: .*'share'/,
  );
});

test('with the wrong source root, nothing is said to be unchanged', async ({
  sandbox,
  context,
}) => {
  const vite = await Vite.of(sandbox, 'react');
  const sourceRoot = join(sandbox.write('../other/main.js', 'start();'), '..');
  const agent = await sandbox.agent({ cwd: sourceRoot });
  const { reviewUrl } = await agent.json('open_visual_review', { url: vite.url, waitMs: 0 });
  const surface = await Surface.open(context, reviewUrl);
  await surface.annotate('h1', 'Shorter');
  const sent = await sendAndFollow({ surface, agent });

  vite.edit('src/Home.jsx', 'Grow something', 'Grow more');
  await expect(surface.artifact.locator('h1')).toHaveText('Grow more');
  const warning = `It was not traced to a file under ${sourceRoot}`;
  expect(await sent.targets()).toMatchObject([{ ...unresolved(warning), changed: null }]);
  expect(await agent.text('check_in')).toContain(warning);
  await expect(surface.row('Shorter')).toContainText(warning);
});

test('a dialog is followed through hot updates, and closing it deletes nothing', async ({
  sandbox,
  context,
}) => {
  const vite = await Vite.of(sandbox, 'react');
  const review = await reviewWithAgent({ sandbox, context }, vite.url);
  const { surface } = review;
  const press = (name) => surface.artifact.getByRole('button', { name }).click();
  await press('Order seeds');
  await surface.annotate('text=Three packets', 'Say Tuesday');
  await disarm(surface);
  const sent = await sendAndFollow(review);

  vite.edit(
    'src/Order.jsx',
    '<p>Three packets, sent on Monday',
    '\n<p>Three packets, sent on Tuesday',
  );
  const moved = { provenanceConfidence: 'exact', sourceProvenance: { line: 18 } };
  await expect.poll(sent.targets).toMatchObject([{ changed: true, ...moved }]);
  await expect(surface.row('Say Tuesday').getByRole('img')).toHaveCount(2);

  await press('Close');
  vite.edit('src/Order.jsx', '<p>Three packets, sent on Tuesday.</p>', '');
  expect(await sent.targets()).toMatchObject([unresolved('an open dialog')]);
  await press('Order seeds');
  await expect.poll(sent.targets).toMatchObject([{ resolution: 'deleted' }]);
});

test('behind a sign-in the tab looks, and the headless browser says what it met', async ({
  sandbox,
  context,
  serve,
}) => {
  const page = sandbox.write('account.html', ACCOUNT);
  const review = await reviewWithAgent({ sandbox, context }, (await serve(behindSignIn(page))).url);
  const { surface } = review;
  await surface.artifact.getByRole('button', { name: 'Go on' }).click();
  await expect(surface.artifact.locator('h1')).toHaveText('Your account');
  await surface.annotate('h1', 'Friendlier');
  await surface.annotate('#plan', 'Drop this');
  const sent = await sendAndFollow(review);
  expect(await sent.briefing()).toContain('color: green');

  sandbox.write(
    'account.html',
    ACCOUNT.replace(/<p id.*?<\/p>/, '').replace('account<', 'account, friend<'),
  );
  await expect(surface.artifact.locator('h1')).toHaveText('Your account, friend');
  await expect
    .poll(sent.targets)
    .toMatchObject([{ changed: true, changes: changeOf('text') }, { resolution: 'deleted' }]);
  await expect(surface.row('Friendlier').getByRole('img')).toHaveCount(2);

  await surface.page.close();
  sandbox.write('account.html', ACCOUNT);
  replaceIn(page, 'spring', 'summer');
  expect(await sent.targets()).toMatchObject(Array(2).fill(unresolved('a sign-in page')));
});

test('a sign-in that an edit puts in the way deletes nothing', async ({
  sandbox,
  context,
  serve,
}) => {
  const page = sandbox.write('account.html', ACCOUNT);
  const { url } = await serve({ '/': served(page) });
  const review = await reviewWithAgent({ sandbox, context }, url);
  await review.surface.annotate('h1', 'Friendlier');
  await review.surface.annotate('#plan', 'Bolder');
  const sent = await sendAndFollow(review);
  await review.surface.page.close();
  sandbox.write('account.html', SIGN_IN);
  expect(await sent.targets()).toMatchObject(Array(2).fill(unresolved('a sign-in page')));
});

test('data that comes late is waited for, and data that fails deletes nothing', async ({
  sandbox,
  context,
  serve,
}) => {
  let status = 200;
  const api = await serve({
    '/': async (_request, response) => {
      await setTimeout(700);
      response.writeHead(status, { 'Access-Control-Allow-Origin': '*' }).write('Fern');
    },
  });
  const page = sandbox.write(
    'index.html',
    `${ACCOUNT}<div id="pick"></div><script>
      fetch('${api.url}').then(async (response) => {
        pick.innerHTML = response.ok ? '<h2>Our pick: ' + (await response.text()) + '</h2>' : '';
      })</script>`,
  );
  const { url } = await serve({ '/': served(page) });
  const review = await reviewWithAgent({ sandbox, context }, url, 'h2');
  await review.surface.annotate('h2', 'Say plant');
  const sent = await sendAndFollow(review);
  await review.surface.page.close();
  replaceIn(page, 'Our pick', 'Our plant pick');
  expect(await sent.targets()).toMatchObject([{ changed: true, changes: changeOf('text') }]);
  status = 500;
  replaceIn(page, 'Our plant pick', 'Our top pick');
  expect(await sent.targets()).toMatchObject([unresolved('requests failed')]);
});

const virtualList = (key) => `import { useState } from 'react';
export function Home() {
  const [top, setTop] = useState(0);
  const first = Math.floor(top / 40);
  const rows = Array.from({ length: 8 }, (_, index) => first + index);
  return (
    <main>
      <h1>Beds</h1>
      <div id="list" style={{ height: 280, overflow: 'auto' }} onScroll={(event) => setTop(event.target.scrollTop)}>
        <div style={{ height: 40000, position: 'relative' }}>
          {rows.map((row, index) => (
            <div key={${key}} className="bed" style={{ position: 'absolute', top: row * 40 }}>Bed number {row}</div>
          ))}
        </div>
      </div>
    </main>
  );
}`;

for (const [rows, key] of [
  ['are removed', 'row'],
  ['are used again', 'index'],
]) {
  test(`a row scrolled out of a virtual list whose rows ${rows} is not deleted`, async ({
    sandbox,
    context,
  }) => {
    const vite = await Vite.of(sandbox, 'react', { files: { 'src/Home.jsx': virtualList(key) } });
    const review = await reviewWithAgent({ sandbox, context }, vite.url, '#list');
    const { surface } = review;
    const scrollTo = async (row) => {
      await surface.artifact
        .locator('#list')
        .evaluate((list, top) => list.scrollTo(0, top), row * 40);
      await expect(surface.artifact.locator('.bed').first()).toHaveText(`Bed number ${row}`);
    };
    await scrollTo(500);
    await surface.annotate('text=Bed number 501', 'Make this red');
    const sent = await sendAndFollow(review);

    await scrollTo(502);
    vite.edit('src/styles.css', 'body {', '.bed { color: red; }\nbody {');
    await expect(surface.artifact.locator('.bed').first()).toHaveCSS('color', 'rgb(255, 0, 0)');
    expect(await sent.targets()).toMatchObject([unresolved('a scrolled list')]);
    await scrollTo(500);
    await expect
      .poll(sent.targets)
      .toMatchObject([{ resolution: 'matched', changes: changeOf('color') }]);
  });
}

const BOOKS = `import { useState } from 'react';
export function Home() {
  const [open, setOpen] = useState();
  return (
    <main>
      <h1>Books</h1>
      <p>Second hand, and sent in paper.</p>
      {['Emma', 'Dune', 'Shipping', 'Returns'].map((name) => (
        <button key={name} type="button" onClick={() => setOpen(name)}>Show {name}</button>
      ))}
      {(open === 'Emma' || open === 'Dune') && (
        <aside key={open}>
          <h2>About {open}</h2>
          <p>A worn paperback.</p>
          <p className="stock">Only a few left</p>
          <a href="#buy">Buy it</a>
        </aside>
      )}
      {open === 'Shipping' && <section><h3>Shipping times</h3><p>Orders ship in two days.</p></section>}
      {open === 'Returns' && <section><h3>Changed your mind</h3><p>Send it back within 14 days.</p></section>}
    </main>
  );
}`;

test('a like dialog or panel is not taken for the one that was pointed at', async ({
  sandbox,
  context,
}) => {
  const vite = await Vite.of(sandbox, 'react', { files: { 'src/Home.jsx': BOOKS } });
  const review = await reviewWithAgent({ sandbox, context }, vite.url);
  const { surface } = review;
  const show = async (name) => {
    await disarm(surface);
    await surface.artifact.getByRole('button', { name: `Show ${name}` }).click();
  };
  await show('Emma');
  await surface.annotate('text=Only a few left', 'Only for Emma');
  await surface.annotate('text=Buy it', 'Bolder');
  await show('Returns');
  await surface.annotate('text=Send it back', 'Say 30');
  const sent = await sendAndFollow(review);

  await show('Dune');
  const stock = '<p className="stock">Only a few left</p>';
  sandbox.write(
    'src/Home.jsx',
    BOOKS.replace(stock, `{open === 'Emma' && ${stock}}`).replace('14 days', '30 days'),
  );
  await expect(surface.artifact.getByText('Only a few left')).toBeHidden();
  const unsure = { resolution: expect.not.stringMatching(/matched|recovered|deleted/) };
  await expect.poll(sent.targets).toMatchObject([unsure, { resolution: 'ambiguous' }, unsure]);

  await show('Emma');
  const matched = { resolution: 'matched' };
  await expect.poll(sent.targets).toMatchObject([matched, matched, unsure]);
  await show('Returns');
  const reworded = {
    changes: [expect.objectContaining({ after: 'Send it back within 30 days.' })],
  };
  await expect.poll(sent.targets).toMatchObject([matched, matched, reworded]);

  await show('Shipping');
  vite.edit('src/styles.css', 'body {', 'h3 { color: red; }\nbody {');
  await expect(surface.artifact.locator('h3')).toHaveCSS('color', 'rgb(255, 0, 0)');
  expect((await sent.targets())[2]).toMatchObject({ resolution: null });
});

test('two edits to an open dialog are both seen', async ({ sandbox, context }) => {
  const vite = await Vite.of(sandbox, 'react', { files: { 'src/Home.jsx': BOOKS } });
  const review = await reviewWithAgent({ sandbox, context }, vite.url);
  const { surface } = review;
  await surface.artifact.getByRole('button', { name: 'Show Emma' }).click();
  await surface.annotate('h2', 'Longer');
  await surface.annotate('text=A worn paperback', 'Kinder');
  const sent = await sendAndFollow(review);
  sandbox.write('src/Home.jsx', BOOKS.replace('About', 'All about').replace('worn', 'loved'));
  await expect.poll(sent.targets).toMatchObject(Array(2).fill({ changes: changeOf('text') }));
});

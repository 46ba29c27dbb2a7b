import { test as base, expect, pageWith } from '../support/pointing.ts';
import { askProbe, serving, watchPosts } from '../support/stills.ts';

const test = base.extend(serving);

const kindsOf = (posts) => posts.map(({ kind }) => kind);

test('a still is posted before the first command on its target, which it can find', async ({
  stage,
  context,
  serve,
}) => {
  const hand = await stage(`<style>nav:hover a { color: red }</style>
    <input type="password"><nav><input type="hidden"><a>One</a> <a>Two</a></nav><div style="margin-top: 500px"></div>
    <script>document.querySelector('div').attachShadow({ mode: 'open' }).innerHTML = '<b>Deep</b><b>Deeper</b>'</script>`);
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const posts = await watchPosts(hand.page, (route) => held.then(() => route.continue()));
  await hand.find('input[type=password]').fill('hunter2');
  await hand.find('input[type=password]').evaluate((field) => field.setAttribute('type', 'text'));
  await hand.surface.point('text=Two');
  await hand.click('text=Deeper', { shift: true });
  await expect.poll(() => kindsOf(posts)).toEqual(['stills', 'stills']);
  release();
  await hand.note('Both.');
  await hand.surface.expectState('Both.', 'Queued');

  await expect.poll(() => kindsOf(posts)).toContain('commands');
  const { targets, revision, route } = JSON.parse(posts[2].body).subject;
  expect(targets).toHaveLength(2);
  for (const [index, target] of targets.entries()) {
    const { body, ...address } = posts[index];
    expect(address).toEqual({ kind: 'stills', target: target.targetId, revision, route });
    expect(body).not.toMatch(
      /hunter2|visual-intent-layer|crosshair|:where|data-vi-stamp|localhost/,
    );

    const drawn = await context.newPage();
    await drawn.goto(await serve({ '/': '' }));
    await askProbe(drawn, 'draw', body);
    const { anchor } = await askProbe(drawn, 'find', target);
    await askProbe(drawn, 'visit', anchor);
    const { description, stamp } = await askProbe(drawn, 'describe');
    expect({ description, stamp }).toEqual({
      description: target.description,
      stamp: target.stamp,
    });
  }
});

const TROUBLES = {
  'is refused': (route) => route.fulfill({ status: 403, body: '' }),
  'breaks off': (route) => route.abort(),
  'is never answered': () => {},
};

for (const [trouble, answer] of Object.entries(TROUBLES)) {
  test(`a note arrives though its still ${trouble}`, async ({ stage }) => {
    const hand = await stage('<h1>Title</h1>');
    const posts = await watchPosts(hand.page, answer);
    await hand.annotate('h1', 'Larger.');
    expect((await hand.received()).annotations[0].note).toBe('Larger.');
    expect(posts[0].kind).toBe('stills');
  });
}

test('a note arrives though no still can be taken', async ({ stage }) => {
  const hand = await stage(`<h1 id="title">Title</h1>
    <script>Element.prototype.getAttributeNames = () => { throw new Error('No'); }</script>`);
  const posts = await watchPosts(hand.page);
  await hand.annotate('h1', 'Larger.');
  expect((await hand.received()).annotations[0].note).toBe('Larger.');
  expect(kindsOf(posts)).not.toContain('stills');
});

test('a still taken while the service is away goes first when it is back', async ({ stage }) => {
  const hand = await stage('<h1>Title</h1><p>Words</p>');
  await hand.page.route('**/api/**', (route) => route.abort());
  await hand.annotate('p', 'Earlier.');
  await expect(hand.surface.rail).toContainText('The service is away.');
  await hand.annotate('h1', 'Larger.');
  const posts = await watchPosts(hand.page);
  await hand.page.unroute('**/api/**');
  const isNote = ({ body, kind }) => kind === 'commands' && /Larger/.test(body);
  await expect.poll(() => posts.some(isNote)).toBe(true);

  const command = posts.findIndex(isNote);
  const [{ targetId }] = JSON.parse(posts[command].body).subject.targets;
  expect(posts.slice(0, command).map(({ target }) => target)).toContain(targetId);
});

test('a glimpse settles a target that only the tab can reach', async ({ stage, sandbox }) => {
  const bodyWith = (label) => `<button id="opener">Open</button><script>
    document.querySelector('#opener').onclick = () => setTimeout(() => document.body.insertAdjacentHTML(
      'beforeend', '<form><h2>Delete it?</h2><p>This cannot be undone.</p><button>${label}</button></form>'), 500);
  </script>`;
  const hand = await stage(bodyWith('Keep'));
  const posts = await watchPosts(hand.page);
  const glimpses = () => posts.filter(({ kind, target }) => kind === 'stills' && !target);
  await hand.find('#opener').click();
  await hand.annotate('form button', 'Say what is kept.');
  await hand.surface.send();
  const [{ envelope }] = (await hand.agent.json('check_in')).deliveries;
  const status = () => hand.agent.text('get_intent_status', { envelopeId: envelope.envelopeId });
  await hand.surface.pointTile.click();

  sandbox.write('index.html', pageWith(bodyWith('Keep the plant')));
  await expect(hand.find('form')).toHaveCount(0);
  await expect.poll(() => glimpses().at(-1)?.body ?? 'form').not.toContain('form');
  expect(await status()).not.toContain('Keep the plant');

  await hand.find('#opener').click();
  await expect.poll(status).toContain('Keep the plant');
  const bodies = glimpses().map(({ body }) => body);
  expect(bodies.at(-1)).toContain('Keep the plant');
});

import { reviewWithAgent } from '../support/app-review.ts';
import { Vite } from '../support/apps.ts';
import { expect, test } from '../support/origins.ts';

const SHOP = {
  'index.html':
    '<!doctype html><div id="root"></div><script type="module" src="/src/main.jsx"></script>',
  'src/main.jsx': `import { createRoot } from 'react-dom/client';
import { Shop } from './Shop.jsx';
import './theme.css';
createRoot(document.getElementById('root')).render(<Shop />);`,
  'src/theme.css': `:root { --primary: navy }
@layer utilities { .bg-primary { background-color: var(--primary) } .px-4 { padding-inline: 1rem } }`,
  'src/button.jsx': `export function Button(props) {
  return <button className="bg-primary px-4" {...props} />;
}`,
  'src/links.js': `export const LINKS = [
  { label: 'Orders' },
  { label: 'Returns' },
];`,
  'src/Shop.jsx': `import { Button } from './button.jsx';
import { LINKS } from './links.js';
export const Shop = () => (
  <main><h1>Shop</h1>
    <Button>Save</Button>
    <Button>Share</Button>
    {LINKS.map(({ label }) => <a key={label} href="#">{label}</a>)}
  </main>
);`,
};

test('a target leads with its own use or its own words, and opens in the editor', async ({
  sandbox,
  context,
}) => {
  const vite = await Vite.of(sandbox, 'react', { files: SHOP });
  const { agent, surface } = await reviewWithAgent({ sandbox, context }, vite.url);
  await surface.point('text=Share');
  await expect(surface.card.getByRole('link')).toHaveText(['Shop.jsx:6', 'button.jsx:2']);
  await expect(surface.card).toContainText('In Button, shared by about 2');
  await surface.write('Outline.');
  await surface.queue();
  await surface.annotate('text=Returns', 'Refunds.');
  await expect(surface.row('Refunds.').getByRole('link')).toHaveText([
    'near links.js:3',
    'Shop.jsx:7',
  ]);
  await surface.send();
  const text = await agent.text('check_in');
  expect(text).toContain('at src/Shop.jsx:6:5 (exact), where "Button" is used');
  expect(text).toContain(
    'its own tag is at src/button.jsx:2:10 (exact), in "Button", shared by about 2 uses',
  );
  expect(text).toContain('classes "bg-primary px-4" at src/button.jsx:2');
  expect(text).toMatch(/--primary.* at src\/theme\.css:1/);
  expect(text).toContain(
    'with its words at src/links.js:3:13 (inferred), shown at src/Shop.jsx:7:31 (exact)',
  );

  vite.edit('src/Shop.jsx', '<Button>Share', '\n    <Button disabled>Share');
  const envelopeId = text.match(/env_\w+/)[0];
  const usedAt = async () =>
    (await agent.json('get_intent_status', { envelopeId, maxImages: 0 })).annotations[0].targets[0]
      .usedAt?.[0];
  await expect.poll(usedAt).toMatchObject({ file: 'src/Shop.jsx', line: 7, confidence: 'exact' });

  const { page } = surface;
  await page.evaluate(() =>
    navigation.addEventListener('navigate', (event) => {
      window.opened = event.destination.url;
      event.preventDefault();
    }),
  );
  await surface.arm();
  await surface.artifact.getByText('Save').click({ force: true, modifiers: ['ControlOrMeta'] });
  await page.getByRole('button', { name: 'Choose editor' }).click();
  await page
    .getByRole('dialog', { name: 'Open source in' })
    .getByRole('button', { name: 'Zed' })
    .click();
  expect(await page.evaluate(() => opened)).toBe(`zed://file${sandbox.project}/src/Shop.jsx:5:5`);

  await surface.arm();
  const title = surface.artifact.getByRole('heading');
  await title.click({ force: true, modifiers: ['ControlOrMeta'] });
  await expect.poll(() => page.evaluate(() => opened)).toMatch(/Shop\.jsx:4:9$/);

  // The shell sees no key here, as when a page forges the click.
  await page.keyboard.press('x');
  const { x, y } = await surface.artifact.getByText('Save').boundingBox();
  const mouse = await context.newCDPSession(page);
  for (const type of ['mousePressed', 'mouseReleased']) {
    const press = { type, x: x + 5, y: y + 5, button: 'left', clickCount: 1, modifiers: 2 };
    await mouse.send('Input.dispatchMouseEvent', press);
  }
  await expect(page.getByRole('button', { name: 'Open in Zed' })).toBeVisible();
  expect(await page.evaluate(() => opened)).toMatch(/Shop\.jsx:4:9$/);
  await expect(surface.rows).toHaveCount(2);

  vite.edit('src/Shop.jsx', '<Button>Save', '<Button style={{ color: "navy" }}>Save');
  const report = await agent.json('check_artifact', { url: vite.url, sweep: false, maxImages: 0 });
  expect(report.findings.find(({ check }) => check === 'contrast').source).toMatchObject({
    file: 'src/button.jsx',
    usedAt: [{ file: 'src/Shop.jsx', line: 5, component: 'Button' }, {}],
  });
});

test.describe(() => {
  test.use({ evidence: false });

  test('a static file behind a server is exact, and a template is searched', async ({
    sandbox,
    context,
    cdn,
  }) => {
    const about =
      '<!doctype html>\n<h1>About</h1>\n<p>Us</p>\n<p>Us</p>\n<a href="/list.html">List</a>';
    sandbox.write('public/about.html', about);
    sandbox.write('views/list.ejs', '<h1 id="title"><%= title %></h1>\n<%- include("row") %>');
    for (const name of ['row', 'old-row']) {
      sandbox.write(`views/${name}.ejs`, '<p class="row"><%= row.name %></p>');
    }
    cdn.files['/about.html'] = about;
    cdn.files['/list.html'] = '<!doctype html><h1 id="title">Today</h1><p class="row">Tea</p>';
    const { agent, surface } = await reviewWithAgent(
      { sandbox, context },
      `${cdn.origin}/about.html`,
    );
    await surface.annotate('p >> nth=1', 'Remove.');
    await surface.pointTile.click();
    await surface.artifact.getByRole('link').click();
    await expect(surface.artifact.locator('h1')).toHaveText('Today');
    await surface.ready();
    await surface.annotate('h1', 'Larger.');
    await surface.annotate('p', 'Bold.');
    await surface.send();
    const text = await agent.text('check_in');
    expect(text).toContain('at public/about.html:4:1 (exact)');
    expect(text).toContain('at views/list.ejs:1:1 (inferred: the likeliest tag in the project)');
    expect(text).toContain('a tie: its tag may as well be at views/row.ejs:1:1');
  });

  test('a page is called incomplete on both sides, until one click allows its CDN', async ({
    sandbox,
    review,
    cdn,
  }) => {
    cdn.files['/chart.js'] = 'document.querySelector("h1").textContent = "Drawn"';
    const html = `<!doctype html><h1>Empty</h1><script src="${cdn.origin}/chart.js"></script>`;
    const { agent, surface } = await review(sandbox.write('index.html', html));
    await expect(
      surface.page.getByText('This page is incomplete without the scripts'),
    ).toBeVisible();
    await surface.annotate('h1', 'Where is the chart?');
    await surface.send();
    expect(await agent.text('check_in')).toContain(
      `shown without what is blocked from "${cdn.origin}"`,
    );
    expect(cdn.connections).toBe(0);
    await surface.page.getByRole('button', { name: 'Allow these' }).click();
    await expect(surface.artifact.locator('h1')).toHaveText('Drawn');
    expect(await agent.text('check_in')).not.toContain('blocked');
  });

  test('a context contains its target and can be seen, and a selector has no generated id', async ({
    sandbox,
    review,
  }) => {
    const html = `<!doctype html><div style="position: absolute; width: 1px; height: 1px; overflow: hidden"><h2>Command Palette</h2></div>
<div><a href="#a">Tasks</a></div>
<table><thead><tr><th>Title</th><th>Task</th></tr></thead></table><form><input name="children"><button id="radix-_r_1f_">Menu</button></form>`;
    const { agent, surface } = await review(sandbox.write('index.html', html));
    for (const target of ['a', 'th >> nth=1', 'button']) {
      await surface.annotate(target, 'Change this.');
    }
    await surface.send();
    const text = await agent.text('check_in');
    expect(text).toContain('link "Tasks" at');
    expect(text).toMatch(/"Task" at/);
    expect(text).not.toContain('radix');
  });
});

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { reviewWithAgent } from '../support/app-review.ts';
import { freePort, openApp, Vite, WATCHER_REST_MS } from '../support/apps.ts';
import { Person } from '../support/person.ts';
import { sendAndFollow } from '../support/resolution.ts';
import { positionOf } from '../support/source.ts';
import { expect, test } from '../support/surface.ts';

const APPS = [
  {
    name: 'react',
    file: 'src/Home.jsx',
    title: 'Grow something',
    button: 'Watered 0 times',
    counted: 'Watered 1 times',
  },
  {
    name: 'vue',
    file: 'src/App.vue',
    title: 'Trail Log',
    button: 'Log a walk',
    counted: 'Walks: 1',
  },
  {
    name: 'svelte',
    file: 'src/TeaCard.svelte',
    title: '{name}',
    tag: 'h3',
    button: 'Add a cup',
    counted: 'Cups: 1',
  },
];

for (const { name, file, title, tag = 'h1', button, counted } of APPS) {
  test(`the whole loop on ${name}, in one page load`, async ({ sandbox, context }) => {
    const vite = await Vite.of(sandbox, name);
    const review = await reviewWithAgent({ sandbox, context }, vite.url);
    const { surface, agent, opened } = review;
    expect(opened.artifact).toMatchObject({ kind: 'react-vite-app', sourceUri: vite.url });
    await surface.artifact.getByRole('button', { name: button }).click();
    await surface.inArtifact(() => {
      window.isFirstLoad = true;
    });

    await surface.annotate(`${tag} >> nth=0`, 'Make this red');
    const sent = await sendAndFollow(review);
    const path = join(sandbox.project, file);
    const { line } = positionOf(path, `<${tag}`);
    const first = await agent.call('get_intent_status', { envelopeId: sent.envelopeId });
    expect(first.content[0].text).toContain(`${file}:${line}:`);
    expect(first.content.filter(({ type }) => type === 'image')).toHaveLength(1);

    // Vue keeps state only through an edit to the file that was saved last.
    vite.edit('src/styles.css', 'body {', '#asked { color: red; }\nbody {');
    await expect.poll(() => surface.artifact.locator('head').textContent()).toContain('#asked');
    const start = `<hr />\n<${tag} id="asked"`;
    sandbox.write(file, vite.read(file).replace(`<${tag}`, start).replace(title, `${title} now`));
    const [target] = await sent.targets();
    expect(target).toMatchObject({ changed: true, sourceProvenance: { file, line: line + 1 } });
    expect(target.changes).toContainEqual(expect.objectContaining({ property: 'color' }));

    await expect(surface.artifact.locator(tag).first()).toHaveCSS('color', 'rgb(255, 0, 0)');
    await expect(surface.row('Make this red').getByRole('img')).toHaveCount(2);
    await expect(surface.artifact.getByText(counted)).toBeVisible();
    expect(await surface.inArtifact(() => window.isFirstLoad)).toBe(true);

    await surface.press('Make this red', 'Approve');
    await expect
      .poll(async () => (await agent.json('check_in')).annotations)
      .toMatchObject([{ state: 'approved' }]);
  });
}

test('a session belongs to an origin and a project', async ({ sandbox }) => {
  const url = `http://localhost:${await freePort()}`;
  sandbox.write('web/main.js', '');
  execFileSync('git', ['init', '-q'], { cwd: sandbox.project, env: sandbox.env });
  const first = await sandbox.run(['open', '--app', url]);
  expect(first.stderr).toContain('as soon as');
  expect(first.stderr).toContain(`source in ${sandbox.project}.`);

  const again = await openApp(sandbox, `${url}/settings?tab=2`, '--root', 'web');
  expect(again).toBe(first.stdout.trim());
  const { session } = await new Person(again).view();
  expect(session).toMatchObject({ route: '/settings?tab=2', sourceRoot: 'web' });

  const other = join(sandbox.write('../other/main.js', ''), '..');
  expect((await sandbox.run(['open', '--app', url], { cwd: other })).stdout).not.toBe(first.stdout);
  expect((await sandbox.status()).sessions).toHaveLength(2);
});

test('a root in another project says where the open Annotations stay', async ({
  sandbox,
  context,
}) => {
  const vite = await Vite.of(sandbox, 'react');
  const { surface, agent } = await reviewWithAgent({ sandbox, context }, vite.url);
  await surface.annotate('h1', 'Shorter');
  await surface.send();
  const sourceRoot = join(sandbox.write('../other/main.js', ''), '..');
  const open = (more) => agent.text('open_visual_review', { url: vite.url, waitMs: 0, ...more });
  expect(await open({ sourceRoot })).toContain('The earlier one keeps its 1 open Annotation,');
  expect(await open({ sourceRoot })).not.toContain('The earlier one');
  expect(await open()).toContain('Shorter');
});

test('a mended build keeps its state, unless an edit was lost while it was broken', async ({
  sandbox,
  context,
}) => {
  const vite = await Vite.of(sandbox, 'react');
  const { surface } = await reviewWithAgent({ sandbox, context }, vite.url);
  const { artifact } = surface;
  const report = artifact.locator('vite-error-overlay');
  const editTips = async (from, to) => {
    await surface.page.waitForTimeout(WATCHER_REST_MS);
    vite.edit('src/Tips.jsx', from, to);
  };
  await artifact.getByRole('button', { name: 'Watered 0 times' }).click();

  await editTips('</ol>', '</lo>');
  await expect(report).toBeAttached();
  await editTips('</lo>', '<li>Mist daily.</li></ol>');
  await expect(artifact.getByText('Mist daily.')).toBeVisible();
  await artifact.getByRole('button', { name: 'Watered 1 times' }).click();
  await expect(artifact.getByRole('button', { name: 'Watered 2 times' })).toBeVisible();

  await editTips('</ol>', '</lo>');
  await expect(report).toBeAttached();
  const failed = surface.page.waitForEvent('console', (each) => /reload \S*Home/.test(each.text()));
  vite.edit('src/Home.jsx', 'Grow something', 'Grow herbs');
  await failed;
  await editTips('</lo>', '</ol>');
  await expect(artifact.locator('h1')).toHaveText('Grow herbs');
});

test('what cannot be opened as an app is refused, and nothing is stored', async ({ sandbox }) => {
  const url = `http://localhost:${await freePort()}`;
  for (const [flags, reason] of [
    [[], '--file FILE'],
    [['--app', url, '--html', 'index.html'], 'either'],
    [['--app', sandbox.write('page.html', '')], '--file'],
    [['--app', 'ftp://localhost/'], 'http'],
    [['--app', url, '--root', 'missing'], 'not a folder'],
  ]) {
    const { code, stderr } = await sandbox.run(['open', ...flags]);
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(reason) });
  }
  const agent = await sandbox.agent();
  await expect(agent.text('open_visual_review', { url, kind: 'saved-html' })).rejects.toThrow(
    'react-vite-app',
  );
  expect((await sandbox.status()).sessions).toEqual([]);
});

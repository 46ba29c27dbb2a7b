import { checkFile, faultsIn } from '../support/check.ts';
import { findChromium } from '../support/chromium.ts';
import { compareFiles } from '../support/compare.ts';
import { Images } from '../support/images.ts';
import { Pencil } from '../support/pencil.ts';
import { expect, Pointing, test } from '../support/pointing.ts';
import { sendAndFollow } from '../support/resolution.ts';

const PLAN = `---
title: Launch
---
# Launch plan

We ship on Monday,
after the [last review](next.md) is done.

| Step | Owner |
|---|---|
| Build | Kim |

- [x] Write tests
- [ ] Tell customers

![The flow](flow.svg)
`;

const shapes = (fill) => `<rect width="100%" height="100%" fill="white"/>
<rect x="40" y="40" width="200" height="100" fill="${fill}"/>
<text x="40" y="260" font-family="DejaVu Sans" font-size="40">Free trial</text>`;
const drawing = (fill) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300">\n${shapes(fill)}</svg>`;

async function standings(sandbox, path, claims, env) {
  const flags = claims.flatMap((claim) => ['--expect', `must: shows "${claim}"`]);
  const run = await sandbox.run(['check', '--file', path, ...flags, '--json'], { env });
  expect(run.code, run.stderr).toBe(0);
  const report = JSON.parse(run.stdout);
  expect(report).toMatchObject({ mode: 'picture', findings: [] });
  return report.claims.map(({ status }) => status);
}

test('Markdown is rendered, has exact lines, and shows reworded text', async ({
  sandbox,
  review,
}) => {
  sandbox.write('flow.svg', drawing('red'));
  sandbox.write('next.md', '# Next\n\n```mermaid\ngraph LR\n  Draft --> Sent\n```\n');
  const opened = await review(sandbox.write('plan.md', PLAN));
  const { surface, agent } = opened;
  await expect(surface.artifact.getByAltText('The flow')).toHaveJSProperty('naturalWidth', 400);
  expect(await surface.inArtifact(() => 'mermaid' in window)).toBe(false);
  for (const target of ['h1', 'a', 'td >> text=Kim', 'li >> text=Tell']) {
    await surface.annotate(target, `Change ${target}.`);
  }
  await surface.send();
  const text = await agent.text('check_in');
  expect(text.match(/plan\.md:\d+(?=:\d+ \(exact\))/g)).toEqual(
    [4, 7, 11, 14].map((line) => `plan.md:${line}`),
  );

  sandbox.write('plan.md', PLAN.replace('Launch plan', 'Release plan').replace('Monday', 'Friday'));
  await expect(surface.row('Change h1.')).toContainText('Text changed');
  const status = await agent.text('get_intent_status', { envelopeId: text.match(/env_\w+/)[0] });
  expect(status).toContain('"Launch plan" to "Release plan"');

  await surface.pointTile.click();
  await surface.artifact.locator('a').click();
  await expect(surface.artifact.locator('svg').getByText('Draft')).toBeVisible();
});

test('a shape in an SVG file has its line, and is found again after an edit', async ({
  sandbox,
  review,
}) => {
  const opened = await review(sandbox.write('logo.svg', drawing('red')));
  await opened.surface.annotate('rect[x]', 'Blue.');
  const follow = await sendAndFollow(opened);
  sandbox.write('logo.svg', drawing('blue'));
  await expect.poll(follow.targets).toMatchObject([
    {
      resolution: 'matched',
      changed: true,
      provenanceConfidence: 'exact',
      sourceProvenance: { file: 'logo.svg', line: 3 },
    },
  ]);
  expect(await standings(sandbox, 'logo.svg', ['Free trial'])).toEqual(['satisfied']);
  sandbox.write('bare.svg', drawing('red').replace('Free', 'R&D'));
  expect((await checkFile(sandbox, 'bare.svg')).findings).toContainEqual(
    expect.objectContaining({ severity: 'error', message: expect.stringContaining('well-formed') }),
  );
});

test('points, Areas and ink are in the pixels of an image that is scaled', async ({
  sandbox,
  review,
}) => {
  const draw = (fill) => new Images(sandbox.folder).draw('png', 2400, 900, shapes(fill));
  const opened = await review(sandbox.write('banner.png', draw('red')));
  const { surface, agent } = opened;
  const hand = new Pointing(opened);
  const box = await hand.find('img').boundingBox();
  expect(box.width).toBeLessThan(1200);
  const at = (x, y) => ({ x: box.x + (x * box.width) / 2400, y: box.y + (y * box.height) / 900 });
  await surface.arm();
  await surface.page.mouse.click(at(140, 90).x, at(140, 90).y);
  await hand.note('Blue.');
  await hand.armBox();
  await hand.drag(at(1200, 400), at(1800, 700));
  const pencil = new Pencil(hand);
  await pencil.pickUp();
  await pencil.draw([200, 300, 400, 500, 600].map((x) => at(x, 800)));
  await expect(pencil.readings).toHaveCount(1);
  await surface.note.fill('Leave this.');
  await surface.queue();
  await surface.send();
  const text = await agent.text('check_in');
  for (const place of ['point at 140,90', 'area 600x300 at 1200,400', 'in 400x0 at 200,800']) {
    expect(text).toContain(`${place} of the picture's 2400x900 px`);
  }
  const envelopeId = text.match(/env_\w+/)[0];

  sandbox.write('banner.png', draw('blue'));
  const changed = async () => {
    const { annotations } = await agent.json('get_intent_status', { envelopeId, maxImages: 0 });
    return annotations.map(({ targets }) => targets[0].changed);
  };
  await expect.poll(changed).toEqual([true, false]);
});

test('an image of each format is checked and compared, and its words are read', async ({
  sandbox,
}) => {
  const images = new Images(sandbox.folder);
  const write = (name, fill) =>
    sandbox.write(name, images.draw(name.split('.')[1], 400, 300, shapes(fill)));
  expect(await standings(sandbox, write('a.avif', 'red'), ['free trial', 'Buy now'])).toEqual([
    'satisfied',
    'uncertain',
  ]);
  const changes = async (before, after) => (await compareFiles(sandbox, before, after)).changes;
  expect(await changes(write('a.jpg', 'red'), write('b.jpg', 'red'))).toEqual([]);
  expect(await changes(write('a.webp', 'red'), write('b.gif', 'blue'))).toHaveLength(1);

  // With no PATH there is no Tesseract, and Chromium must be named.
  const env = { PATH: sandbox.folder, VISUAL_INTENT_CHROMIUM: findChromium() };
  expect(await standings(sandbox, 'a.avif', ['Free trial'], env)).toEqual(['uncertain']);
});

test('Markdown is compared in words, and checked as it is rendered', async ({ sandbox }) => {
  const write = (name, day) => sandbox.write(name, PLAN.replace('Monday', day));
  const { changes } = await compareFiles(sandbox, write('a.md', 'Monday'), write('b.md', 'Friday'));
  expect(changes).toMatchObject([{ changes: [{ after: expect.stringContaining('on Friday') }] }]);
  const code = (name, last) => sandbox.write(name, `~~~\nif a:\n    b()\n${last}\n~~~`);
  expect(
    (await compareFiles(sandbox, code('c.md', '    c()'), code('d.md', 'c()'))).changes,
  ).toMatchObject([{ changes: [{ property: 'indentation' }] }]);
  expect(faultsIn(await checkFile(sandbox, 'a.md', '--no-sweep'))).toMatchObject([
    { check: 'broken-asset', source: { file: 'a.md', line: 16 } },
  ]);
});

test('any other file is refused by name', async ({ sandbox }) => {
  for (const [name, content] of [
    ['report.pdf', '%PDF-1.7'],
    ['notes.txt', '<h1>Notes</h1>'],
    ['App.tsx', '<h1>App</h1>'],
    ['photo.png', '<h1>No image</h1>'],
    ['logo.svg', '<h1>No drawing</h1>'],
    ['cut.png', new Images(sandbox.folder).draw('png', 400, 300, shapes('red')).subarray(0, 900)],
  ]) {
    const path = sandbox.write(name, content);
    for (const command of [
      ['open', '--file', path],
      ['check', '--file', path],
      ['compare', path, path],
    ]) {
      const { code, stderr } = await sandbox.run(command);
      expect([code, stderr]).toEqual([2, expect.stringContaining(name)]);
    }
  }
});

test('a page shows the data that it fetches from beside it, and follows its edits', async ({
  sandbox,
  review,
}) => {
  sandbox.write('data.json', '{"count": 12}');
  sandbox.write('.env', 'KEY=1');
  const script = `fetch('data.json').then((r) => r.json()).then((d) => { document.querySelector('h1').textContent = d.count; })`;
  const opened = await review(
    sandbox.write('index.html', `<!doctype html><h1>Loading</h1><script>${script}</script>`),
  );
  const { surface } = opened;
  await expect(surface.artifact.locator('h1')).toHaveText('12');
  const statuses = await surface.inArtifact(() =>
    Promise.all(
      [fetch('.env'), fetch('data.json', { method: 'PUT', body: '' })].map(
        async (sent) => (await sent).ok,
      ),
    ),
  );
  expect(statuses).toEqual([false, false]);
  await surface.annotate('h1', 'One more.');
  const follow = await sendAndFollow(opened);
  sandbox.write('data.json', '{"count": 13}');
  await expect.poll(follow.briefing).toContain('"12" to "13"');
  expect(await follow.briefing()).not.toContain('Nothing has changed');
});

test('a click in a canvas gives the point', async ({ stage }) => {
  const hand = await stage(
    '<canvas width="400" height="200" style="width: 200px; background: tan"></canvas>',
  );
  await hand.surface.annotate('canvas', 'This bar.');
  await hand.surface.send();
  expect(await hand.agent.text('check_in')).toContain(
    "canvas at 200,100 of the picture's 400x200 px",
  );
});

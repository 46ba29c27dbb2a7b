import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { copyApp, freePort, openApp, Vite } from '../support/apps.ts';
import { Person } from '../support/person.ts';
import { revise, sourcesByNote } from '../support/provenance.ts';
import { positionOf } from '../support/source.ts';
import { test as base, expect } from '../support/surface.ts';

/** Each is a selector, the file that its tag is in, and the text that the tag starts with. */
const SVELTE = [
  ['h1', 'App', '<h1'],
  ['header em', 'App', '<em'],
  ['small', 'App', '<small'],
  ['ol li:nth-child(1)', 'App', '<li>Warm'],
  ['ol li:nth-child(2)', 'App', '<li>Add'],
  ['ol li:nth-child(3)', 'App', '<li>Wait'],
  ['footer a:nth-child(1)', 'App', '<a href="#hours'],
  ['footer a:nth-child(2)', 'App', '<a href="#visit'],
  ['.panel:nth-child(1) h2', 'Panel', '<svelte:element'],
  ['.panel:nth-child(3) h2', 'Panel', '<svelte:element'],
  ['.counter button', 'Counter', '<button'],
  ['output', 'Counter', '<output'],
  ['.card:nth-child(1) h3', 'TeaCard', '<h3'],
  ['.card:nth-child(2) p', 'TeaCard', '<p'],
  ['.badge', 'TeaCard', '<span'],
];

const VUE = [
  ['h1', 'App', '<h1'],
  ['header em', 'App', '<em'],
  ['small', 'App', '<small'],
  ['ol li:nth-child(1)', 'App', '<li>A paper'],
  ['ol li:nth-child(3)', 'App', '<li>A dry'],
  ['footer a:nth-child(2)', 'App', '<a href="#buses'],
  ['.panel:nth-child(2) h2', 'Panel', '<h2'],
  ['.counter button', 'Counter', '<button'],
  ['output', 'Counter', '<output'],
  ['.card:nth-child(2) h3', 'TrailCard', '<h3'],
  ['.card:nth-child(3) span', 'TrailCard', '<span v-else'],
  ['.badge', 'TrailCard', '<span v-if'],
];

/** What an agent has of each Annotation's one target, by its note. */
async function receive(agent) {
  const { deliveries } = await agent.json('check_in', { waitMs: 0 });
  const briefing = () => agent.text('check_in', { waitMs: 0 });
  return { sources: sourcesByNote(deliveries.at(-1).envelope), briefing };
}

const test = base.extend({
  /** `reviewApp(url)` opens a review, and gives the ways to use it. */
  reviewApp: async ({ sandbox, openSurface }, use) => {
    await use(async (url, ...flags) => {
      const agent = await sandbox.agent();
      const reviewUrl = await openApp(sandbox, url, ...flags);
      const surface = await openSurface(reviewUrl);
      const ask = async (...selectors) => {
        for (const selector of selectors) {
          await surface.annotate(selector, selector);
        }
        await surface.send();
        return receive(agent);
      };
      return { agent, surface, person: new Person(reviewUrl), ask };
    });
  },

  /** `serveHtml(html)` gives the address of a server that answers everything with it. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here.
  serveHtml: async ({}, use) => {
    const server = createServer();
    await use(async (html) => {
      server.on('request', (_, response) => {
        response.setHeader('Content-Type', 'text/html; charset=utf-8').end(html);
      });
      await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
      return `http://127.0.0.1:${server.address().port}`;
    });
    server.closeAllConnections();
    server.close();
  },
});

/** Serves a fixture once `prepare` has changed it. */
async function changedApp(sandbox, name, prepare) {
  copyApp(sandbox, name);
  const vite = new Vite(sandbox, 'localhost', await freePort());
  prepare(vite);
  await vite.start();
  return vite;
}

test.use({ evidence: false });

for (const { name, cases, item } of [
  { name: 'svelte', cases: SVELTE, item: '<li>Warm' },
  { name: 'vue', cases: VUE, item: '<li>A paper' },
]) {
  test(`${name}: every location is right and exact, also after hot updates`, async ({
    sandbox,
    reviewApp,
  }) => {
    test.slow();
    const vite = await Vite.of(sandbox, name);
    const { surface, person, ask } = await reviewApp(vite.url);
    const measure = async (isInferred = () => false) => {
      const { sources } = await ask(...cases.map(([selector]) => selector));
      const truth = cases.map(([selector, component, tag]) => {
        const file = `src/${component}.${name}`;
        const position = positionOf(join(sandbox.project, file), tag);
        const confidence = isInferred(selector) ? 'inferred' : 'exact';
        return [selector, { confidence, file, ...position, component, adapter: name }];
      });
      expect(sources).toMatchObject(Object.fromEntries(truth));
      return sources;
    };

    const sources = await measure();
    const list = name === 'vue' ? 'TrailList' : 'TeaList';
    expect(sources['.badge'].chain).toEqual([list, 'App']);
    expect(sources['.badge'].key).toBe(name === 'vue' ? 'ridge' : undefined);
    expect(sources.small.chain).toBeUndefined();

    await revise(person, () => {
      for (const component of new Set(cases.map(([, one]) => one))) {
        // One write to a file: Vite's watcher drops a second that follows within 50 ms.
        const file = `src/${component}.${name}`;
        const moved = vite.read(file).replace('</script>\n', '</script>\n\n<!-- Moved. -->\n\n');
        expect(moved).toContain('Moved.');
        const added = component === 'App' ? `<li hidden>New</li>\n${item}` : item;
        sandbox.write(file, moved.replace(item, added));
      }
    });
    await expect(surface.artifact.locator('li[hidden]')).toBeAttached();
    // The selectors count items.
    await surface.inArtifact((root) => root.querySelector('li[hidden]').remove());
    // Without that item, the places of Vue's others do not fit its template.
    await measure((selector) => name === 'vue' && selector.startsWith('ol li'));
  });
}

test("svelte: a library's element leads to where the project uses it", async ({
  sandbox,
  reviewApp,
}) => {
  const vite = await changedApp(sandbox, 'svelte', (app) => {
    sandbox.write('node_modules/kit/Chip.svelte', '<mark>Organic</mark>');
    const imported = "import Chip from '../node_modules/kit/Chip.svelte';";
    app.edit('src/Counter.svelte', '<script>', `<script>\n${imported}`);
    app.edit('src/Counter.svelte', '</div>', "<Chip /><p>{@html '<b>Raw</b>'}</p></div>");
  });
  const { sources, briefing } = await (await reviewApp(vite.url)).ask('mark', 'b');
  const file = join(sandbox.project, 'src/Counter.svelte');
  expect(sources).toMatchObject({
    mark: { confidence: 'exact', ...positionOf(file, '<Chip'), drawnBy: 'Chip', chain: ['App'] },
    b: { confidence: 'inferred', ...positionOf(file, '<b>Raw') },
  });
  expect(await briefing()).toContain(
    `drawn by a library's component "Chip", used there\n  "Counter" is used at src/App.svelte:17:5`,
  );
});

test("vue: libraries, unchanging runs, twins and the inspector's marks", async ({
  sandbox,
  reviewApp,
}) => {
  const run = Array.from({ length: 24 }, (_, index) => `<kbd class="k${index}">${index}</kbd>`);
  const vite = await changedApp(sandbox, 'vue', (app) => {
    sandbox.write('node_modules/kit/KitChip.vue', '<template><mark>Dry</mark></template>');
    const imported = "import KitChip from '../node_modules/kit/KitChip.vue';";
    const twins = '<i>{{ walks }}</i><i>{{ walks }}</i>';
    app.edit('src/Counter.vue', '<script setup>', `<script setup>\n${imported}`);
    app.edit('src/Counter.vue', '</div>', `<kit-chip />${twins}</div>`);
    app.edit('src/App.vue', '<Counter />', `<Counter />${run.join('\n')}`);
    app.edit('src/Panel.vue', '<h2>', '<h2 data-v-inspector="src/Panel.vue:7:5">');
  });
  const { ask } = await reviewApp(vite.url);
  const { sources, briefing } = await ask('mark', '.k7', 'i >> nth=1', 'h2 >> nth=0', '.badge');
  const at = (name, tag) => ({
    file: `src/${name}.vue`,
    ...positionOf(join(sandbox.project, `src/${name}.vue`), tag),
  });
  expect(sources).toMatchObject({
    mark: { confidence: 'exact', ...at('Counter', '<kit-chip'), drawnBy: 'kit-chip' },
    '.k7': { confidence: 'exact', ...at('App', '<kbd class="k7"') },
    'i >> nth=1': { confidence: 'exact', ...at('Counter', '<i>{{ walks }}</i></div>') },
    'h2 >> nth=0': { confidence: 'exact', ...at('Panel', '<h2') },
  });
  const text = await briefing();
  expect(text).toContain('key "ridge"');
  expect(text).toContain('component "TrailCard" in "TrailList" in "App"');
});

test('a note that is written after an edit has the location that was pointed at', async ({
  sandbox,
  reviewApp,
}) => {
  const vite = await Vite.of(sandbox, 'svelte');
  const { agent, surface, person } = await reviewApp(vite.url);
  const pointed = positionOf(join(sandbox.project, 'src/App.svelte'), '<li>Add');
  const kept = surface.page.waitForResponse((response) => response.url().includes('target='));
  await surface.point('ol li:nth-child(2)');
  await kept;
  await revise(person, () => vite.edit('src/App.svelte', '<ol>', '<ol>\n<li>Boil water</li>'));
  await expect(surface.artifact.locator('ol li')).toHaveCount(4);
  await surface.note.fill('Late');
  await surface.queue();
  await surface.send();
  const { sources, briefing } = await receive(agent);
  expect(sources.Late).toMatchObject({ confidence: 'exact', ...pointed });
  expect(await briefing()).toContain('written before the last edit');
});

test('data-insp-path stamps count once the file bears them out', async ({
  sandbox,
  reviewApp,
  serveHtml,
}) => {
  const lines = [
    '\ufeff<h1>Title</h1>',
    '{/* 🙂 */}<p>Words</p>',
    '<Card />',
    '<b>A</b>',
    '<b>B</b>',
  ];
  sandbox.write('apps/web/package.json', '{}');
  sandbox.write('apps/web/src/Page.jsx', lines.join('\r\n'));
  const url = await serveHtml(`<!doctype html>
    <h1 data-insp-path="src/Page.jsx:1:1:h1">Title</h1>
    <p data-insp-path="src\\Page.jsx:2:11:p">Words</p>
    <aside data-insp-path="src/Page.jsx:3:1:Card">Card</aside>
    <b data-insp-path="src/Page.jsx:4:1:b">B</b>
    <i data-insp-path="C:\\work\\src\\Page.jsx:1:1:i">Elsewhere</i>`);
  const { sources } = await (await reviewApp(url)).ask('h1', 'p', 'aside', 'b', 'i');
  const file = 'apps/web/src/Page.jsx';
  expect(sources).toMatchObject({
    h1: { confidence: 'exact', file, line: 1, column: 0, adapter: 'code-inspector' },
    p: { confidence: 'exact', file, line: 2, column: 10 },
    aside: { confidence: 'inferred', file, line: 3 },
    b: { confidence: 'inferred', file, line: 5, doubt: 'searched' },
    i: { confidence: 'unavailable' },
  });
});

test.describe('stamps that reach the service without a still', () => {
  const HEADING = '<h1>Title</h1>\n';

  /** A write whose targets claim a heading at the start of each of those files. */
  async function claiming(person, ...documents) {
    const write = await person.writing('Note', { targets: documents.length });
    for (const [index, document] of documents.entries()) {
      const stamp = { document, line: 1, column: 0, tag: 'h1', relation: 'own' };
      write.subject.targets[index].stamp = stamp;
    }
    return write;
  }

  async function stored(person, write) {
    const { annotationId, update } = await person.command(write);
    return update.annotations.find((one) => one.annotationId === annotationId).targets;
  }

  async function confidences(person, ...documents) {
    const targets = await stored(person, await claiming(person, ...documents));
    return targets.map((target) => target.provenanceConfidence);
  }

  test("only the project's own components are read @checked-source @root-only", async ({
    sandbox,
    serveHtml,
  }) => {
    const outside = sandbox.write('../outside.jsx', HEADING);
    const unreadable = ['.hidden.jsx', 'node_modules/kit/index.jsx', 'notes.txt'];
    for (const name of [...unreadable, 'App.jsx']) {
      sandbox.write(name, HEADING);
    }
    sandbox.write('Other.jsx', '<h2>Title</h2>');
    symlinkSync(outside, join(sandbox.project, 'link.jsx'));
    execFileSync('mkfifo', [join(sandbox.project, 'pipe.jsx')]);
    const person = new Person(await openApp(sandbox, await serveHtml(HEADING)));
    const forged = [outside, '../outside.jsx', 'link.jsx', 'pipe.jsx', 'Other.jsx', ...unreadable];
    expect(await confidences(person, 'App.jsx', ...forged)).toEqual([
      'exact',
      ...forged.map(() => 'unavailable'),
    ]);
  });

  test('in a monorepo, the source root says which file is meant', async ({
    sandbox,
    serveHtml,
  }) => {
    for (const app of ['web', 'admin']) {
      sandbox.write(`apps/${app}/package.json`, '{}');
      sandbox.write(`apps/${app}/src/App.jsx`, HEADING);
    }
    const url = await serveHtml(HEADING);
    const whole = new Person(await openApp(sandbox, url));
    expect(await confidences(whole, '/src/App.jsx')).toEqual(['unavailable']);
    const web = new Person(await openApp(sandbox, url, '--root', 'apps/web'));
    const [target] = await stored(web, await claiming(web, '/src/App.jsx'));
    expect(target.sourceProvenance.file).toBe('apps/web/src/App.jsx');
  });

  test('after an edit a first check is not exact, and an earlier one stands', async ({
    sandbox,
    serveHtml,
  }) => {
    const file = sandbox.write('App.jsx', HEADING);
    const person = new Person(await openApp(sandbox, await serveHtml(HEADING)));
    const early = await claiming(person, file);
    const late = await claiming(person, file);
    await stored(person, early);
    sandbox.write(file, `<h1>Another</h1>\n${readFileSync(file, 'utf8')}`);
    expect(await stored(person, late)).toMatchObject([
      { provenanceConfidence: 'inferred', sourceContext: { doubt: 'changed' } },
    ]);
    expect(await stored(person, { ...early, sequence: 2, note: 'More' })).toMatchObject([
      { provenanceConfidence: 'exact', sourceProvenance: { line: 1 } },
    ]);
  });
});

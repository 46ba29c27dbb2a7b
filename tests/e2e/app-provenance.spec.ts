import { Vite } from '../support/apps.ts';
import { Pointing } from '../support/pointing.ts';
import { expect, markedTags, test } from '../support/provenance.ts';
import { measureReactApp } from '../support/react-app.ts';
import { askProbe, preloadProbe } from '../support/stills.ts';

/** The React app, with another component as its page. */
async function appWith(sandbox, source) {
  const vite = await Vite.of(sandbox, 'react', { files: { 'src/Home.jsx': source } });
  return vite.url;
}

test.use({ evidence: false });

test('React 19 under Vite has the line in the source file, also after hot updates', async ({
  sandbox,
  reviewMarked,
}) => {
  test.setTimeout(400_000);
  await measureReactApp(await reviewMarked((await Vite.of(sandbox, 'react')).url));
});

test('a reused element has the tag that drew it last, and an old one is not exact', async ({
  sandbox,
  reviewMarked,
}) => {
  const source = `import { useState } from 'react';

function Branch({ isReady }) {
  if (!isReady) {
    return <p data-mark="waiting">Waiting</p>;
  }
  return <p data-mark="ready">Ready</p>;
}

export function Home() {
  const [kept, setKept] = useState();
  function keep() {
    setKept(
      <ul>
        <li data-mark="one">More</li>
        <li data-mark="two">More</li>
      </ul>,
    );
  }
  return (
    <main>
      <button data-mark="keep" onClick={keep}>Keep</button>
      <Branch isReady={Boolean(kept)} />
      <h2 data-mark="title">Kept</h2>
      {kept}
    </main>
  );
}
`;
  const app = await reviewMarked(await appWith(sandbox, source));
  await app.use('keep');
  await app.measure(['ready', 'one']);

  await app.edit('src/Home.jsx', '<ul>', '<ul>\n        <li data-mark="zero">More</li>');
  await app.addTwin('src/Home.jsx', 'h2', 'title', 'subtitle');
  await expect(app.find('zero')).toHaveCount(0);
  const { two } = await app.ask('two');
  expect(two).toMatchObject({ confidence: 'inferred', file: 'src/Home.jsx' });
});

test("past React's limit on stacks, a location is inferred from what lies around", async ({
  sandbox,
  reviewMarked,
}) => {
  const source = `function Late() {
  Array.from({ length: 10_000 }, () => <i />);
  return <p data-mark="late">Late</p>;
}

export function Home() {
  return <main data-mark="around"><Late /></main>;
}
`;
  const app = await reviewMarked(await appWith(sandbox, source));
  const { late } = await app.ask('late');
  expect(late.confidence).not.toBe('exact');
  expect(late.drawnBy).toBeUndefined();
});

test('a slow source map holds up no card, and a failing one loses no note', async ({
  sandbox,
  context,
  reviewMarked,
}) => {
  const app = await reviewMarked((await Vite.of(sandbox, 'react')).url);
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await context.route('**/src/*', async (route) => {
    await released;
    await (route.request().url().includes('Counter') ? route.continue() : route.abort());
  });

  await app.surface.point(app.find('counter'));
  await app.surface.note.fill('counter');
  release();
  await expect(app.surface.card).toContainText('Counter.jsx:6');
  await app.surface.queue();

  const { counter, title } = await app.ask('title');
  expect(counter).toMatchObject({ confidence: 'exact', ...markedTags(sandbox.project).counter });
  expect(title).toMatchObject({ confidence: 'inferred', adapter: 'search' });
});

test("an Area's elements have their lines, whatever is in React's property on another", async ({
  sandbox,
  reviewMarked,
}) => {
  const app = await reviewMarked((await Vite.of(sandbox, 'react')).url);
  await app.find('brand').evaluate((element) => {
    const loop = { tag: 5, key: 7 };
    Object.assign(loop, { return: loop, child: loop, sibling: loop, _debugOwner: loop });
    // Under React's own name for it, the loop would hang React too.
    delete element[Object.keys(element).find((key) => key.startsWith('__reactFiber'))];
    element.__reactFiber$other = loop;
  });
  const pointing = new Pointing(app);
  await pointing.armBox();
  await pointing.dragAround(app.find('tip-turn'), app.find('tip-pinch'));
  await pointing.note('tips');
  const { brand } = await app.ask('brand');
  expect(brand).toMatchObject({ confidence: 'inferred', file: 'src/App.jsx' });

  const briefing = await app.agent.text('get_intent_status', { envelopeId: app.envelopeId });
  const truth = markedTags(sandbox.project);
  expect(briefing).toContain(`Tips.jsx:${truth['tip-turn'].line}`);
  expect(briefing).toContain(`Tips.jsx:${truth['tip-pinch'].line}`);
});

test('the probe has the same stamp in a loaded app and in its drawn still', async ({
  sandbox,
  context,
}) => {
  const { url } = await Vite.of(sandbox, 'react');
  async function describeIn(page) {
    const { node } = await askProbe(page, 'select', '.card:nth-child(2) button');
    await askProbe(page, 'visit', { kind: 'element', node, enclosed: [] });
    const { stamp, description } = await askProbe(page, 'describe');
    return { stamp, key: description.key };
  }

  const loaded = await context.newPage();
  await preloadProbe(loaded);
  await loaded.goto(url);
  await askProbe(loaded, 'settle');
  const described = await describeIn(loaded);
  const { file, ...position } = markedTags(sandbox.project)['card-add'];
  expect(described).toMatchObject({
    stamp: { document: `${sandbox.project}/${file}`, ...position, relation: 'own', key: 'mint' },
    key: 'mint',
  });

  const drawn = await context.newPage();
  await drawn.route(`${url}/`, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await drawn.goto(url);
  await askProbe(drawn, 'draw', await askProbe(loaded, 'still'));
  expect(await describeIn(drawn)).toEqual(described);
});

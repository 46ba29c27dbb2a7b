import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { positionOf, replaceIn } from '../support/source.ts';
import { expect, Surface, test } from '../support/surface.ts';

async function statesFor(agent) {
  const { annotations } = await agent.json('check_in');
  return Object.fromEntries(annotations.map(({ note, state }) => [note, state]));
}

test.use({ evidence: false });

test.describe('unsent text', () => {
  test('survives a service restart under the open card', async ({ sandbox, review, browser }) => {
    const path = sandbox.copyFixture('sample');
    const { surface, url } = await review(path);
    await surface.point('h1');
    await surface.write('Before,');
    expect((await sandbox.run(['stop'])).code).toBe(0);
    await expect(surface.rail).toContainText('The service is away.');
    await surface.write(' during');
    expect(await sandbox.open(path)).toBe(url);
    await expect(surface.rail).not.toContainText('The service is away.');
    await surface.write(' and after.');

    // A browser with no storage of its own can only have it from the service.
    const elsewhere = await browser.newContext();
    await (await Surface.open(elsewhere, url)).expectState('Before, during and after.', 'Draft');
    await elsewhere.close();
  });

  test('survives a browser restart, even unstored', async ({
    sandbox,
    playwright,
    launchOptions,
    faults,
  }) => {
    const path = sandbox.copyFixture('sample');
    const url = await sandbox.open(path);
    const inBrowser = async (use) => {
      const profile = join(sandbox.folder, 'profile');
      const context = await playwright.chromium.launchPersistentContext(profile, launchOptions);
      faults.watch(context);
      await Surface.open(context, url)
        .then(use)
        .finally(() => context.close());
    };

    await inBrowser(async (surface) => {
      await surface.annotate('h1', 'Queued earlier.');
      await sandbox.killService();
      await surface.point('.brand');
      await surface.write('Only the browser has this.');
    });
    await sandbox.open(path);
    await inBrowser(async (surface) => {
      await surface.expectState('Queued earlier.', 'Queued');
      await surface.expectState('Only the browser has this.', 'Draft');
    });
  });

  test('comes back when a discard is undone', async ({ sandbox, review }) => {
    const { surface } = await review(sandbox.copyFixture('sample'));
    await surface.point('h1');
    await surface.write('On second thoughts.');
    await surface.card.getByRole('button', { name: 'Discard' }).click();
    await expect(surface.rows).toHaveCount(0);
    await surface.page.getByRole('button', { name: 'Undo' }).click();
    await surface.reload();
    await surface.expectState('On second thoughts.', 'Draft');
  });

  test('past the limit is kept, and the limit is named', async ({ sandbox, review }) => {
    const { agent, surface } = await review(sandbox.copyFixture('sample'));
    const longest = 'x'.repeat(20_000);
    await surface.point('h1');
    await surface.note.fill(`${longest}y`);
    await expect(surface.card).toContainText('the limit is 20,000');
    await expect(surface.card.getByRole('button', { name: 'Queue' })).toBeDisabled();
    await surface.reload();
    await expect(surface.note).toHaveValue(`${longest}y`);

    await surface.note.press('Backspace');
    await surface.queue();
    await surface.send();
    expect(await statesFor(agent)).toEqual({ [longest]: 'delivered' });
  });
});

test.describe('the stage', () => {
  test('is operated until Point is armed, which keeps clicks from it', async ({
    sandbox,
    review,
  }) => {
    const html = '<button onclick="this.textContent = ++window.n">0</button><script>n = 0</script>';
    const { agent, surface } = await review(sandbox.write('counter.html', html));
    const button = surface.artifact.getByRole('button');
    await button.click();
    await expect(button).toHaveText('1');

    await surface.page.keyboard.press('p');
    await expect(surface.pointTile).toHaveAttribute('aria-pressed', 'true');
    await surface.point(button);
    await surface.write('Sent by keyboard.');
    await surface.page.keyboard.press('ControlOrMeta+Enter');
    await surface.expectState('Sent by keyboard.', 'Sent');
    await expect(button).toHaveText('1');
    expect(await statesFor(agent)).toEqual({ 'Sent by keyboard.': 'delivered' });
  });

  test('reloads when the page or an asset changes, keeping its scroll', async ({
    sandbox,
    review,
  }) => {
    const path = sandbox.copyFixture('sample');
    const { surface } = await review(path);
    await surface.inArtifact(async () => {
      scrollTo(0, 420);
      await new Promise((resolve) => addEventListener('scroll', resolve));
    });

    replaceIn(path, 'Packed in paper', 'Packed in straw');
    await expect(surface.artifact.getByText('Packed in straw')).toBeVisible();
    await expect.poll(() => surface.inArtifact(() => scrollY)).toBe(420);

    replaceIn(join(sandbox.project, 'styles.css'), '--ink: #1d2b22', '--ink: #102030');
    await expect(surface.artifact.locator('body')).toHaveCSS('color', 'rgb(16, 32, 48)');
    await expect.poll(() => surface.inArtifact(() => scrollY)).toBe(420);
  });

  test('never reloads under an open card', async ({ sandbox, review }) => {
    const path = sandbox.copyFixture('sample');
    const pointedAt = positionOf(path, '<h1>');
    const { agent, surface } = await review(path);
    await surface.point('h1');
    await surface.write('About the old');
    replaceIn(path, '<h1>Plants that forgive you', '\n\n<h1>Forgiving plants');
    await expect(surface.card).toContainText('It reloads when this card closes.');
    await surface.write(' heading.');
    await expect(surface.artifact.locator('h1')).toHaveText('Plants that forgive you');

    await surface.queue();
    await expect(surface.artifact.locator('h1')).toHaveText('Forgiving plants');
    await surface.send();
    const [{ envelope }] = (await agent.json('check_in')).deliveries;
    expect(envelope.annotations).toMatchObject([
      {
        note: 'About the old heading.',
        revisionRelation: 'advanced',
        targets: [{ sourceProvenance: pointedAt }],
      },
    ]);
  });

  test('stays while the file is missing, and follows its return', async ({ sandbox, review }) => {
    const path = sandbox.write('page.html', '<h1>Here</h1>');
    const { surface } = await review(path);
    rmSync(path);
    await expect(surface.rail.getByRole('status')).toContainText('page.html');
    await expect(surface.artifact.locator('h1')).toHaveText('Here');
    sandbox.write('page.html', '<h1>Back</h1>');
    await expect(surface.artifact.locator('h1')).toHaveText('Back');
    await expect(surface.rail.getByRole('status')).toBeHidden();
  });

  test('names an asset outside the root, with a remedy that works', async ({ sandbox, review }) => {
    sandbox.write('common.css', 'h1 { color: rgb(1, 2, 3) }');
    const html = '<link rel="stylesheet" href="../common.css"><h1>Nested</h1>';
    const path = sandbox.write('site/index.html', html);
    const root = dirname(dirname(path));
    const { surface } = await review(path);
    await expect(surface.artifact.locator('h1')).toHaveCSS('color', 'rgb(0, 0, 0)');
    await surface.rail.getByRole('button', { name: /^Needs attention/ }).click();
    await expect(surface.rail.getByText('../common.css', { exact: true })).toBeVisible();
    await expect(surface.rail.getByText(`--root ${root} `)).toBeVisible();

    await sandbox.open(path, '--root', root);
    await expect(surface.artifact.locator('h1')).toHaveCSS('color', 'rgb(1, 2, 3)');
    await expect(surface.rail).not.toContainText('not served');
  });
});

test.describe('verdicts', () => {
  test('Approve and Obsolete close an Annotation, and can be undone', async ({
    sandbox,
    review,
  }) => {
    const { agent, surface } = await review(sandbox.copyFixture('sample'));
    await surface.annotate('h1', 'Good.');
    await surface.annotate('.brand', 'Moot.');
    await expect(surface.rows.getByRole('button', { name: 'Approve' })).toHaveCount(0);
    await surface.send();

    await surface.press('Good.', 'Approve');
    await surface.press('Moot.', 'Obsolete');
    await surface.expectState('Good.', 'Approved');
    await surface.expectState('Moot.', 'Obsolete');
    await expect.poll(() => statesFor(agent)).toEqual({ 'Good.': 'approved', 'Moot.': 'obsolete' });

    await surface.press('Moot.', 'Undo');
    await expect(surface.row('Moot.').getByRole('button', { name: 'Approve' })).toBeVisible();
    expect(await statesFor(agent)).toEqual({ 'Good.': 'approved', 'Moot.': 'delivered' });
  });

  test('Another pass rejects, and opens a successor on the same target', async ({
    sandbox,
    review,
  }) => {
    const { agent, surface } = await review(sandbox.copyFixture('sample'));
    await surface.annotate('h1', 'Larger.');
    await surface.send();
    const [first] = (await agent.json('check_in')).deliveries[0].envelope.annotations;

    await surface.press('Larger.', 'Another pass');
    await surface.expectState('Larger.', 'Rejected');
    await expect(surface.card).toContainText('“Plants that forgive you”');
    await surface.write('Bigger still.');
    await surface.queue();
    await expect(surface.row('Bigger still.')).toContainText('Another pass at Annotation 1.');
    await surface.send();

    const { deliveries } = await agent.json('check_in');
    expect(deliveries).toHaveLength(1);
    const { annotations, extensions } = deliveries[0].envelope;
    expect(annotations).toMatchObject([{ note: 'Bigger still.', targets: first.targets }]);
    const { follows } = extensions.visualIntent.annotations[annotations[0].annotationId];
    expect(follows).toBe(first.annotationId);
  });
});

test.describe('the agent', () => {
  test('has its position said in a sentence', async ({ sandbox, openSurface }) => {
    const surface = await openSurface(await sandbox.open(sandbox.copyFixture('sample')));
    await expect(surface.rail).toContainText('No agent has checked in yet, so none can be woken.');

    const agent = await sandbox.agent({ name: 'codex' });
    const held = agent.json('check_in', { waitMs: 55_000 });
    await expect(surface.rail).toContainText('Codex is listening');

    await surface.annotate('h1', 'Go on.');
    await surface.send();
    await held;
    await expect(surface.rail).toContainText(
      /Codex cannot be woken.*last checked in (just now|\d+\ss ago)/,
    );

    await agent.close();
    await expect(surface.rail).toContainText('Codex is away and cannot be woken.');
  });

  test('has its message shown as its own words, and as text', async ({ sandbox, review }) => {
    const { agent, surface } = await review(sandbox.copyFixture('sample'));
    await surface.annotate('h1', 'Answered.');
    await surface.annotate('.brand', 'Passed over.');
    await surface.send();
    const [{ envelopeId, envelope }] = (await agent.json('check_in')).deliveries;
    const { annotationId } = envelope.annotations[0];
    const message = 'Wrapped it in <em>emphasis</em>.';
    await agent.json('acknowledge_intent', { envelopeId, annotationId, message });

    const words = surface.row('Answered.').getByRole('figure', { name: 'Claude Code says' });
    await expect(words.getByRole('blockquote')).toHaveText(message);
    await expect(surface.row('Passed over.').getByRole('figure')).toHaveCount(0);
  });
});

test('provenance is exact, inferred or unavailable', async ({ sandbox, review }) => {
  const path = sandbox.write(
    'made.html',
    `<!doctype html>
<style>p, h1 { margin: 40px }</style>
<h1>Parsed</h1>
  <div id="host"></div>
<template><p id="copy">Cloned</p></template>
<script>
  host.innerHTML = '<p id="made">Made by a script</p>';
  host.after(document.querySelector('template').content.cloneNode(true));
  document.body.insertAdjacentHTML('beforeend', '<p id="loose">Nowhere in the source</p>');
</script>`,
  );
  const { agent, surface } = await review(path);
  const cases = [
    ['h1', 'made.html:3', 'exact', { line: 3, column: 0 }],
    ['#made', 'near made.html:4', 'inferred', { line: 4, column: 2 }],
    ['#copy', 'near made.html:5', 'inferred', { line: 5, column: 10 }],
    ['#loose', 'no source line', 'unavailable', undefined],
  ];
  for (const [selector, shown] of cases) {
    await surface.point(selector);
    await expect(surface.card.getByRole('code')).toHaveText(shown);
    await surface.write(selector);
    await surface.queue();
  }
  await surface.send();

  const [{ envelope }] = (await agent.json('check_in')).deliveries;
  const targets = envelope.annotations.map(({ targets: [target] }) => target);
  expect(targets.map((target) => [target.provenanceConfidence, target.sourceProvenance])).toEqual(
    cases.map(([, , confidence, position]) => [
      confidence,
      position && expect.objectContaining({ file: 'made.html', ...position }),
    ]),
  );
});

test('the surface follows the system’s theme', async ({ sandbox, review }) => {
  const { surface } = await review(sandbox.copyFixture('sample'));
  const body = surface.page.locator('body');
  await expect(body).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await surface.page.emulateMedia({ colorScheme: 'dark' });
  await expect(body).toHaveCSS('background-color', 'rgb(25, 28, 33)');
});

test.describe('a surface that cannot start', () => {
  test('says that its capability is wrong, and shows no artifact', async ({ sandbox, page }) => {
    const url = await sandbox.open(sandbox.copyFixture('sample'));
    await page.goto(url.replace(/#.*/, '#not-the-capability'));
    await expect(page.getByRole('heading')).toHaveText('This address does not open a review');
    await expect(page.locator('iframe')).toHaveCount(0);
  });

  for (const [script, words] of [
    ['shell.js', 'The Review Surface has not started'],
    ['layer.js', 'What is on the stage cannot be pointed at.'],
  ]) {
    test(`without ${script} says so, and counts as a fault`, async ({ sandbox, page, faults }) => {
      await page.route(`**/${script}*`, (route) => route.fulfill({ status: 404 }));
      await page.goto(await sandbox.open(sandbox.copyFixture('sample')));
      await expect(page.getByText(words)).toBeVisible();
      await faults.expect(new RegExp(script));
    });
  }
});

test('an uncaught error in either frame counts as a fault', async ({ sandbox, review, faults }) => {
  const { surface } = await review(sandbox.copyFixture('sample'));
  const throwLater = () => {
    setTimeout(() => {
      throw new Error(window === top ? 'In the shell' : 'On the stage');
    });
  };
  await surface.page.evaluate(throwLater);
  await faults.expect(/In the shell/);
  await surface.inArtifact(throwLater);
  await faults.expect(/On the stage/);
});

for (const [name, recover] of [
  ['the service restarts unnoticed', (_, socket) => socket.close()],
  ['the network is back', (page) => page.evaluate(() => dispatchEvent(new Event('online')))],
]) {
  test(`a stage that failed to load loads when ${name}`, async ({ sandbox, review, context }) => {
    const sockets = [];
    await context.routeWebSocket(/./, (socket) => {
      socket.connectToServer();
      sockets.push(socket);
    });
    const path = sandbox.write('index.html', '<h1>Menu</h1>');
    const { surface } = await review(path);
    await context.route('**', (route) =>
      route.request().isNavigationRequest() ? route.abort() : route.continue(),
    );
    replaceIn(path, 'Menu', 'Prices');
    await expect(surface.page.getByText('cannot be pointed at')).toBeVisible();
    await context.unroute('**');
    await recover(surface.page, sockets.at(-1));
    await expect(surface.artifact.locator('h1')).toHaveText('Prices');
  });
}

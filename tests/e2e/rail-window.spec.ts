import { notesIn, Person } from '../support/person.ts';
import { envelopesFor, expectFrameWidth, openDrawer, railButton } from '../support/rail.ts';
import { expect, test } from '../support/surface.ts';

test.use({ evidence: false });

test('the stage has three widths, and a row restores its own', async ({ sandbox, review }) => {
  const { agent, surface } = await review(sandbox.copyFixture('sample'));
  const full = await surface.inArtifact(() => innerWidth);
  await surface.annotate('h1', 'Wide.');
  await railButton(surface, /^Phone width/).click();
  await expectFrameWidth(surface, 390);
  await surface.annotate('h1', 'Narrow.');
  await expect(surface.row('Wide.')).toContainText(`Written at a width of ${full} px.`);
  await expect(surface.row('Narrow.')).not.toContainText('Written at');

  await railButton(surface, /^Tablet width/).click();
  await surface.reload();
  await expectFrameWidth(surface, 820);
  await expect(surface.row('Narrow.')).toContainText('Written at phone width, 390 px.');
  await surface.rows.getByText('Narrow.').click();
  await expectFrameWidth(surface, 390);
  await railButton(surface, 'Show 1 on the page').press('Enter');
  await expectFrameWidth(surface, full);

  await surface.send();
  const [{ extensions }] = await envelopesFor(agent);
  const widths = Object.values(extensions.visualIntent.annotations).map(
    ({ viewport }) => viewport.width,
  );
  expect(widths.sort()).toEqual([full, 390].sort());
});

test.describe('in a 900 px window', () => {
  test.use({ viewport: { width: 900, height: 700 } });

  test('every control of the rail is whole, and verdicts take one line', async ({
    sandbox,
    review,
  }) => {
    const { surface } = await review(sandbox.copyFixture('sample'));
    await surface.page.setViewportSize({ width: 900, height: 800 });
    await surface.annotate('h1', 'Unbroken'.repeat(20));
    await surface.send();
    await surface.annotate('.brand', 'Queued.');
    for (const button of await surface.rail.getByRole('button').all()) {
      await expect(button).toBeInViewport({ ratio: 0.99 });
    }
    const top = async (name) => (await railButton(surface, name).boundingBox()).y;
    expect(await top('Obsolete')).toBe(await top('Approve'));
  });

  test('a tablet is scaled to fit, and the card still sits by its target', async ({
    sandbox,
    review,
  }) => {
    const html =
      '<body style="margin:0"><p style="margin:400px 0 0 100px;width:100px;height:40px">Low</p>';
    const { surface } = await review(sandbox.write('low.html', html));
    await railButton(surface, /^Tablet width/).click();
    await expectFrameWidth(surface, 820);
    await expect(surface.page.getByText('820 px, shown at 68%')).toBeVisible();
    const scale = (await surface.frame.boundingBox()).width / 820;

    await surface.arm();
    await surface.page.mouse.click(150 * scale, 420 * scale);
    await expect(surface.card).toContainText('“Low”');
    const gap = async () => (await surface.card.boundingBox()).y - 440 * scale;
    await expect.poll(gap).toBeGreaterThan(0);
    expect(await gap()).toBeLessThan(30);
  });
});

test('eight tabs stay in step, and the last can still send', async ({
  sandbox,
  review,
  openSurface,
}) => {
  const { agent, surface, url } = await review(sandbox.copyFixture('sample'));
  const tabs = [surface];
  while (tabs.length < 8) {
    tabs.push(await openSurface(url));
  }
  await tabs[7].annotate('h1', 'From the eighth.');
  await tabs[7].send();
  expect(notesIn(await agent.json('check_in'))).toEqual(['From the eighth.']);
  for (const tab of tabs) {
    await tab.expectState('From the eighth.', 'Delivered');
  }
});

test('the tab’s title shows when the agent waits', async ({ sandbox, review }) => {
  const { agent, surface, url } = await review(sandbox.copyFixture('sample'));
  await expect(surface.page).toHaveTitle('index.html · visual-intent');
  const held = agent.json('check_in', { waitMs: 55_000 });
  await expect(surface.page).toHaveTitle('● Waiting for you · index.html · visual-intent');
  await new Person(url).send('Go on.');
  await held;
  await expect(surface.page).toHaveTitle('index.html · visual-intent');
});

test('? lists the keys from either frame, but not while typing', async ({ sandbox, review }) => {
  const { surface } = await review(sandbox.copyFixture('sample'));
  const keys = surface.page.getByRole('dialog', { name: 'Keys' });
  await surface.artifact.locator('h1').click();
  await surface.page.keyboard.press('?');
  await expect(keys).toContainText('Gather several targets');
  await surface.page.keyboard.press('Escape');
  await expect(keys).toBeHidden();

  await surface.point('h1');
  await surface.write('Why?');
  await expect(surface.note).toHaveValue('Why?');
  await railButton(surface, 'Keys').click();
  await expect(keys).toBeVisible();
  await surface.page.keyboard.press('Escape');
  await expect(keys).toBeHidden();
  await expect(surface.card).toBeVisible();
});

test('markup, emoji and right-to-left text stay text', async ({ sandbox, review }) => {
  sandbox.withEvidence();
  const words = '<b id=leak>שלום</b> 👩‍👩‍👧';
  const note = 'مرحبا <img id=leak src=x onerror=alert(1)> &amp; 🎉';
  const html = `<meta charset="utf-8"><h1>${words.replaceAll('<', '&lt;')}</h1>`;
  const path = sandbox.write('<i id=leak>.html', html);
  const { agent, surface } = await review(path);
  const leaks = surface.page.locator('#leak');
  await expect(surface.rail.getByRole('heading', { level: 1 })).toHaveText('<i id=leak>.html');

  await surface.point('h1');
  await surface.note.fill(note);
  await expect(surface.card).toContainText(words);
  await expect(leaks).toHaveCount(0);
  await surface.queue();
  await expect(surface.rows).toContainText(words);
  await expect(surface.rows.getByText(note, { exact: true })).toHaveCSS('direction', 'rtl');

  await surface.send();
  await expect(surface.rows).toContainText('Nothing changed here');
  sandbox.write(path, `${html.replace('</h1>', ' again</h1>')}<p>&lt;u id=leak>New</p>`);
  await expect(await openDrawer(surface)).toContainText('<u id=leak>New');
  await railButton(surface, 'Compare before and after').click();
  await expect(surface.page.getByRole('table', { name: 'Changes' })).toContainText(words);
  await expect(leaks).toHaveCount(0);
  expect(notesIn(await agent.json('check_in'))).toEqual([note]);
});

test('a row and its mark highlight and scroll to each other', async ({ sandbox, review }) => {
  const html = '<h1 style="margin: 100px 100px 3000px">Top</h1>';
  const { surface, url } = await review(sandbox.write('long.html', html));
  await surface.annotate('h1', 'Marked.');
  await surface.pointTile.click();
  const absent = { description: { noun: 'heading', words: 'Elsewhere' } };
  for (let count = 0; count < 12; count += 1) {
    const command = await new Person(url).writing('Filler.', absent);
    command.subject.route = '/other.html';
    await new Person(url).command(command);
  }
  const [row, heading] = [surface.row('Marked.'), surface.artifact.locator('h1')];
  await expect(surface.rows).toHaveCount(13);
  await surface.rows.last().scrollIntoViewIfNeeded();
  await expect(row).not.toBeInViewport();

  // The mark is at its target's top left corner.
  const { x, y } = await heading.boundingBox();
  await surface.page.mouse.move(x - 6, y - 6);
  await expect(row).toHaveAttribute('data-highlighted');
  await surface.page.mouse.click(x - 6, y - 6);
  await expect(row).toBeInViewport();

  await surface.inArtifact(() => scrollTo(0, 2000));
  await expect(heading).not.toBeInViewport();
  await row.getByText('Marked.').click();
  await expect(heading).toBeInViewport();
});

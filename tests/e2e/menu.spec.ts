import { Person } from '../support/person.ts';
import { chooseFromMenu, envelopesFor, openDrawer, railButton } from '../support/rail.ts';
import { replaceIn } from '../support/source.ts';
import { expect, test } from '../support/surface.ts';

test.use({ evidence: false });

test.describe('the drawer', () => {
  test('is hidden until it has something to report, and counts it', async ({ sandbox, review }) => {
    sandbox.withEvidence();
    const path = sandbox.copyFixture('sample');
    const { surface } = await review(path);
    const button = railButton(surface, /^Needs attention/);
    await expect(button).toBeHidden();

    await surface.annotate('h1', 'Shorter.');
    await expect(button).toHaveText('1');
    const drawer = await openDrawer(surface);
    await expect(drawer).toContainText(
      /Send hands this to Claude Code.*1 note.*1 target.*styles.*Pictures.*except passwords.*index\.html/,
    );
    await surface.send();
    await expect(button).toBeHidden();

    await surface.point('.brand');
    replaceIn(path, 'Packed in paper', 'Packed in straw');
    await openDrawer(surface);
    await expect(drawer.getByRole('heading')).toHaveText(['The artifact has moved on']);
    await surface.page.keyboard.press('Escape');
    await expect(drawer).toBeHidden();
    await expect(button).toBeFocused();
    await expect(surface.card).toBeVisible();

    await surface.page.keyboard.press('Escape');
    await openDrawer(surface);
    await expect(drawer.getByRole('heading')).toHaveText(['1 change outside the targets']);
    await surface.press('Shorter.', 'Approve');
    await expect(button).toBeHidden();
  });
});

test.describe('the More menu', () => {
  test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

  test('holds only the rare actions, and works by keyboard', async ({ sandbox, review }) => {
    const { surface } = await review(sandbox.copyFixture('sample'));
    const menu = surface.page.getByRole('menu');
    await surface.arm();
    await railButton(surface, 'More').press('Enter');
    await expect(menu.getByRole('menuitem')).toHaveText([
      'Reload artifact',
      'Check this page',
      'Copy artifact path',
      'Copy evidence for the queue',
      'Open the disclosure',
      'Choose editor',
      'Pair a device',
      'End session',
    ]);
    await expect(menu.getByText('Copy evidence for the queue')).toBeDisabled();
    await surface.page.keyboard.press('ArrowUp');
    await expect(menu.getByText('End session')).toBeFocused();
    await surface.page.keyboard.press('Escape');
    await expect(menu).toBeHidden();
    await expect(railButton(surface, 'More')).toBeFocused();
    await expect(surface.pointTile).toHaveAttribute('aria-pressed', 'true');

    await surface.pointTile.click();
    await railButton(surface, 'More').click();
    await surface.artifact.locator('h1').click();
    await expect(menu).toBeHidden();
  });

  test('reloads the artifact', async ({ sandbox, review }) => {
    const { surface } = await review(sandbox.write('page.html', '<input>'));
    await surface.artifact.getByRole('textbox').fill('Typed');
    await chooseFromMenu(surface, 'Reload artifact');
    await expect(surface.artifact.getByRole('textbox')).toHaveValue('');
  });

  test('copies the path, and the queue’s briefing without sending it', async ({
    sandbox,
    review,
  }) => {
    const path = sandbox.copyFixture('sample');
    const { agent, surface } = await review(path);
    const clipboard = () => surface.page.evaluate(() => navigator.clipboard.readText());
    await chooseFromMenu(surface, 'Copy artifact path');
    await expect.poll(clipboard).toBe(path);

    await surface.annotate('h1', 'For an agent with no MCP.');
    await chooseFromMenu(surface, 'Copy evidence for the queue');
    await expect.poll(clipboard).toContain('For an agent with no MCP.');
    expect(await clipboard()).toMatch(/index\.html:\d+/);
    expect(await envelopesFor(agent)).toEqual([]);
  });

  test('opens the disclosure, with what leaves with the queue', async ({ sandbox, review }) => {
    const { surface } = await review(sandbox.copyFixture('sample'));
    await surface.annotate('h1', 'Disclosed.');
    await chooseFromMenu(surface, 'Open the disclosure');
    await expect(surface.page.getByRole('dialog')).toContainText(/Send hands this.*1 note/);
  });

  test('sets the theme for every tab, and remembers it', async ({
    sandbox,
    review,
    openSurface,
  }) => {
    const { surface, url } = await review(sandbox.copyFixture('sample'));
    const [light, dark] = ['rgb(255, 255, 255)', 'rgb(25, 28, 33)'];
    const body = surface.page.locator('body');
    await chooseFromMenu(surface, 'Dark');
    await expect(body).toHaveCSS('background-color', dark);
    const other = await openSurface(url);
    await expect(other.page.locator('body')).toHaveCSS('background-color', dark);

    await surface.page.emulateMedia({ colorScheme: 'dark' });
    await chooseFromMenu(other, 'Light');
    await expect(body).toHaveCSS('background-color', light);
    await other.page.getByRole('menuitemradio', { name: 'Auto' }).click();
    await expect(body).toHaveCSS('background-color', dark);
  });

  test('ends the session in every tab, and keeps its Annotations', async ({
    sandbox,
    review,
    openSurface,
  }) => {
    const path = sandbox.copyFixture('sample');
    const { agent, surface, url } = await review(path);
    const other = await openSurface(url);
    const held = agent.json('check_in', { waitMs: 55_000 });
    await surface.annotate('h1', 'Queued at the end.');
    await surface.point('.brand');
    await surface.write('Half writ');
    const question = surface.page.getByRole('dialog', { name: 'End this session?' });
    await chooseFromMenu(surface, 'End session');
    await expect(question.getByRole('button', { name: 'Cancel' })).toBeFocused();
    await surface.page.keyboard.press('Enter');
    await expect(surface.note).toHaveValue('Half writ');
    await chooseFromMenu(surface, 'End session');
    await question.getByRole('button', { name: 'End session' }).click();
    for (const { page } of [surface, other]) {
      await expect(page.getByRole('heading')).toHaveText('This session has ended');
      await expect(page.locator('iframe')).toHaveCount(0);
    }
    expect((await held).reason).toBe('ended');
    expect((await new Person(url).request('view')).status).toBe(410);

    const reopened = await openSurface(await sandbox.open(path));
    await reopened.expectState('Queued at the end.', 'Queued');
    await reopened.expectState('Half writ', 'Draft');
  });
});

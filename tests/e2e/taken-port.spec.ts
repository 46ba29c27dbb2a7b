import { Images } from '../support/images.ts';
import { occupyPort } from '../support/occupied-port.ts';
import { notesIn } from '../support/person.ts';
import { cardButton } from '../support/rail.ts';
import { expect, test } from '../support/surface.ts';

test.use({ evidence: false });

test("a stranger on the service's port gets nothing, and the note arrives once it has gone @proof", async ({
  context,
  sandbox,
  review,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const path = sandbox.write('index.html', '<!doctype html><h1>Title</h1>');
  const { agent, surface, url } = await review(path);
  const { port, hash } = new URL(url);
  await sandbox.run(['stop']);
  const stranger = await occupyPort(Number(port));
  await surface.point('h1');
  await surface.note.fill('Waits for the service.');
  const chooser = surface.page.waitForEvent('filechooser');
  await cardButton(surface, 'Attach image').click();
  const buffer = new Images(sandbox.folder).draw('png', 40, 30);
  await (await chooser).setFiles({ name: 'idea.png', mimeType: 'image/png', buffer });
  await surface.queue();
  await surface.sendButton.click();
  await surface.rail.getByRole('button', { name: 'Copy the waiting notes' }).click();
  await expect
    .poll(() => surface.page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^Note: Waits for the service.\nTarget: heading "Title"/);

  const moved = await sandbox.open(path);
  expect(new URL(moved).port).not.toBe(port);
  await expect.poll(() => stranger.requests.length).toBeGreaterThan(1);
  await stranger.close();
  expect(stranger.requests.join()).not.toContain(hash.slice(1));

  expect(notesIn(await agent.open(path, { waitMs: 30_000 }))).toEqual(['Waits for the service.']);
  await expect(surface.page).toHaveURL(moved);
  await expect(surface.rows.getByAltText('idea.png')).toBeVisible();
  await expect(surface.artifact.locator('h1')).toBeVisible();
});

import { basename } from 'node:path';
import { axeFindings } from '../support/axe.ts';
import { chooseFromMenu } from '../support/rail.ts';
import { expect, test } from '../support/surface.ts';

/** Notes where the tab is sent, and keeps the system from opening it. */
function catchEditors(page) {
  return page.evaluate(() => {
    window.opened = [];
    navigation.addEventListener('navigate', (event) => {
      opened.push(event.destination.url);
      event.preventDefault();
    });
  });
}

test.use({ evidence: false });

test('a source location opens in the editor chosen at first use', async ({ sandbox, review }) => {
  const path = sandbox.write('my page #1.html', '<!doctype html>\n  <h1>Title</h1>');
  const file = `${sandbox.project}/my%20page%20%231.html`;
  const { surface } = await review(path);
  const { page } = surface;
  const choice = page.getByRole('dialog', { name: 'Open source in' });
  await catchEditors(page);
  await surface.point('h1');
  await surface.write('Larger.');
  await surface.card.getByRole('link', { name: 'my page #1.html:2' }).press('Enter');
  await expect(choice.getByRole('button', { name: 'VS Code' })).toBeFocused();
  expect(await axeFindings(page)).toEqual([]);
  await choice.getByRole('button', { name: 'Cursor' }).click();
  expect(await page.evaluate(() => opened)).toEqual([`cursor://file${file}:2:3`]);
  await expect(surface.note).toHaveValue('Larger.');
  await surface.queue();

  await surface.reload();
  await catchEditors(page);
  const link = surface.row('Larger.').getByRole('link');
  await link.click();
  expect(await page.evaluate(() => opened)).toEqual([`cursor://file${file}:2:3`]);

  const jetBrains =
    process.platform === 'darwin'
      ? `webstorm://open?file=${file}&line=2&column=3`
      : `jetbrains://web-storm/navigate/reference?project=${basename(sandbox.project)}&path=${file}:1:2`;
  for (const [name, url] of [
    ['VS Code', `vscode://file${file}:2:3`],
    ['Zed', `zed://file${file}:2:3`],
    ['JetBrains WebStorm', jetBrains],
  ]) {
    await chooseFromMenu(surface, 'Choose editor');
    await choice.getByRole('button', { name }).click();
    await expect(link).toHaveAttribute('href', url);
  }
  expect(await page.evaluate(() => opened)).toHaveLength(1);
});

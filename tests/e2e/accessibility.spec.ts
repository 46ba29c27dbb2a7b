import { axeFindings, COLOUR_RULES } from '../support/axe.ts';
import { expect, test } from '../support/surface.ts';

for (const colorScheme of ['light', 'dark']) {
  test(`axe-core finds nothing on the ${colorScheme} surface`, async ({ sandbox, review }) => {
    const { agent, surface } = await review(sandbox.copyFixture('sample'));
    const { page } = surface;
    await page.emulateMedia({ colorScheme });
    const options = colorScheme === 'dark' ? COLOUR_RULES : {};
    const expectClean = async (state) =>
      expect.soft(await axeFindings(page, options), state).toEqual([]);
    await expectClean('empty');

    await surface.annotate('h1', 'Warmer');
    await surface.annotate('.tag', 'Quieter');
    await surface.send();
    const [{ envelopeId }] = (await agent.json('check_in')).deliveries;
    await agent.json('acknowledge_intent', { envelopeId, message: 'On it' });
    await surface.expectState('Warmer', 'Acknowledged');
    await surface.press('Quieter', 'Approve');
    await surface.annotate('.brand', 'Larger');
    await page.getByRole('button', { name: 'Ask agent to stop' }).click();
    await page.getByRole('button', { name: /^Needs attention/ }).click();
    await surface.point('.hero p');
    await surface.write('Shorter');
    await expectClean('card, rows and drawer');

    await page.getByRole('button', { name: 'More' }).click();
    await expectClean('menu');
    await page.getByRole('menuitem', { name: 'Open the disclosure' }).click();
    await expectClean('disclosure');
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Keys' }).click();
    await expectClean('keys');
  });
}

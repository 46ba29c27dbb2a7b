import { Pencil } from '../support/pencil.ts';
import { expect, test } from '../support/pointing.ts';
import { envelopesFor } from '../support/rail.ts';

test.use({ evidence: false });

test('while a card is open, typing goes to its note', async ({ stage }) => {
  const hand = await stage(`<h1 style="width: 200px">Shop</h1>
    <p style="margin: 400px 0 0 600px; width: 100px">Ferns <input></p>`);
  const { surface, page } = hand;
  const { keyboard } = page;
  const stageItself = page.getByRole('main');
  await surface.point('h1');

  const pencil = new Pencil(hand);
  await pencil.pickUp();
  await pencil.loop('p');
  await expect(pencil.readings).toHaveCount(1);
  await expect(stageItself).toBeFocused();
  await keyboard.type('should be red');
  await keyboard.press('Escape');

  await surface.card.click({ position: { x: 4, y: 60 } });
  await expect(stageItself).toBeFocused();
  await keyboard.type('? pale, bold');
  await expect(surface.pointTile).toHaveAttribute('aria-pressed', 'true');

  await surface.pointTile.click();
  await expect(hand.find(':root')).not.toHaveCSS('cursor', 'crosshair');
  await surface.card.click({ position: { x: 4, y: 60 } });
  await keyboard.type(' and');
  await hand.find('input').click();
  await keyboard.type('pbv');
  await expect(hand.find('input')).toHaveValue('pbv');
  await hand.click({ x: 900, y: 200 });
  await surface.write(' vivid');
  await expect(surface.note).toHaveValue('should be red? pale, bold and vivid');
  await expect(surface.card).not.toContainText('Shot 1');
});

test('a second Enter opens no card, and Ctrl+Enter leads from the page to Send', async ({
  stage,
}) => {
  const hand = await stage('<h1>Shop</h1><p>Ferns</p>');
  const { surface, page } = hand;
  await surface.point('h1');
  await new Pencil(hand).pickUp();
  await page.keyboard.type('Larger');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  // The layer answers keys in order, so a card would be open by the time that this is announced.
  await page.keyboard.press('ArrowUp');
  await expect(hand.voice).toContainText('page');
  await expect(surface.card).toBeHidden();

  await page.keyboard.press('v');
  await expect(hand.find(':root')).not.toHaveCSS('cursor', 'crosshair');
  await hand.click('p');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByText('Enter again to send')).toBeVisible();
  expect(await envelopesFor(hand.agent)).toEqual([]);
  await page.keyboard.press('ControlOrMeta+Enter');
  await surface.expectState('Larger', 'Sent');
});

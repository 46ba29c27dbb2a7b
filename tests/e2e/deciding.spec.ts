import { axeFindings } from '../support/axe.ts';
import { expect, test } from '../support/evidence-surface.ts';
import { expectNotes, railButton } from '../support/rail.ts';

const NAMES = ['fern', 'palm', 'ivy', 'moss', 'aloe', 'fig', 'yucca'];
const SHOP = `<style>p { width: 200px }</style>${NAMES.map((name) => `<p id="${name}">The ${name}</p>`).join('\n')}`;

/** Seven notes, of which the first is left undone, and the last is asked about. */
async function afterEdits(edited) {
  const hand = await edited(SHOP);
  await hand.sendNotes(Object.fromEntries(NAMES.map((name) => [`#${name}`, name])));
  const { annotations } = await hand.agent.json('check_in');
  const { annotationId } = annotations.at(-1);
  await hand.agent.text('acknowledge_intent', { annotationId, question: 'This green?' });
  hand.edit('</style>', 'p:not(#fern) { color: green }</style>');
  await expectNotes(hand.surface, ['yucca', 'palm', 'ivy', 'moss', 'aloe', 'fig', 'fern']);
  await expect(railButton(hand.surface, 'Approve all 5 that changed')).toBeVisible();
  return hand;
}

const expectStates = (surface, states) => expect(surface.rows.locator('.pill')).toHaveText(states);

test('seven rows fit, and one undoable action approves those that plainly changed', async ({
  edited,
}) => {
  const { surface, agent, page } = await afterEdits(edited);
  expect((await surface.row('ivy').boundingBox()).height).toBeLessThan(90);
  await expect(surface.row('ivy').getByRole('img')).toHaveCount(2);
  expect(await axeFindings(page)).toEqual([]);

  await railButton(surface, /^Approve all/).click();
  await expectStates(surface, ['Answer wanted', ...Array(5).fill('Approved'), 'Delivered']);
  await expect.poll(() => agent.text('check_in')).toMatch(/Approved: #2 .*#6/);
  expect(await agent.text('check_in')).not.toContain('Approved');

  await page.getByRole('status').getByRole('button', { name: 'Undo' }).click();
  await expectStates(surface, ['Answer wanted', ...Array(6).fill('Delivered')]);
  expect((await agent.json('check_in')).resumed).toHaveLength(5);
});

test('the keys walk through before and after, and decide', async ({ edited }) => {
  const { surface, page, comparison } = await afterEdits(edited);
  const press = async (keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
    }
  };
  await press('ajj');
  await expect(surface.row('palm')).toHaveAttribute('aria-current', 'true');
  await expect(surface.row('palm').getByRole('link')).toBeVisible();
  await press('ac');
  await expect(comparison.locator('.note')).toHaveText('ivy');
  await press('a');
  await expect(comparison.locator('.note')).toHaveText('moss');
  await press('kc');
  await expect(surface.row('ivy').getByRole('button').first()).toBeFocused();
  await press('ujr');
  await expect(surface.row('moss').getByRole('textbox', { name: 'Reply' })).toBeFocused();
  await press(['Escape', 'j', 'n']);
  await expect(surface.note).toBeFocused();
  await expectStates(surface, [
    ...['Answer wanted', 'Approved', 'Delivered', 'Delivered'],
    ...['Rejected', 'Delivered', 'Delivered'],
  ]);
});

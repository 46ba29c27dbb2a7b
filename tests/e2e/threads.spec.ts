import { axeFindings } from '../support/axe.ts';
import { expect, test } from '../support/evidence-surface.ts';

const SHOP = `<style>#buy { color: rgb(0, 0, 0) !important; transition: all 9s }</style>
<h1>Plants</h1><p class="lead">Potted by hand.</p><button id="buy">Buy now</button>`;
const OPTIONS = [
  { label: 'Red', css: 'color: rgb(200, 0, 0); font-size: 30px' },
  { label: 'Blue', css: 'color: rgb(0, 0, 200) !important;' },
  { label: '<b>Neither</b>' },
];

async function withNotes(edited, notes) {
  const hand = await edited(SHOP);
  await hand.sendNotes(notes);
  const { annotations } = await hand.agent.json('check_in');
  return { hand, ...hand, annotations };
}

test('an option is previewed, stays out of the evidence, and is picked @inert-preview', async ({
  edited,
}) => {
  const { hand, surface, agent, page, annotations } = await withNotes(edited, {
    '#buy': 'Louder.',
  });
  const [{ annotationId }] = annotations;
  await agent.text('acknowledge_intent', { annotationId, question: 'Which?', options: OPTIONS });
  await surface.expectState('Louder', 'Answer wanted');
  await expect(page).toHaveTitle(/^● Answer wanted/);
  expect(await axeFindings(page)).toEqual([]);

  const option = (name) => surface.row('Louder').getByRole('button', { name, exact: true });
  const buy = hand.find('#buy');
  await option('Blue').focus();
  await expect(buy).toHaveCSS('color', 'rgb(0, 0, 200)');
  await option('<b>Neither</b>').focus();
  await expect(buy).toHaveCSS('color', 'rgb(0, 0, 0)');
  await option('Red').hover();
  await expect(buy).toHaveCSS('font-size', '30px');
  await expect(page.getByText('A preview of “Red”')).toBeVisible();

  hand.edit('Potted by hand', 'Potted with care');
  await expect(hand.find('.lead')).toHaveText('Potted with care.');
  const status = async () =>
    (await agent.json('get_intent_status', { annotationId })).annotations[0];
  expect((await status()).targets).toMatchObject([{ changed: false }]);

  const held = agent.json('check_in', { waitMs: 60_000 });
  await option('Red').click();
  const replies = [{ annotationId, text: 'Red', option: 'Red' }];
  expect(await held).toMatchObject({ reason: 'reply', replies });
  await expect(buy).toHaveCSS('color', 'rgb(0, 0, 0)');
  await expect(page).not.toHaveTitle(/Answer wanted/);
  expect(await agent.text('check_in')).toContain('The person picked your option: Red');
  await agent.text('acknowledge_intent', { annotationId });
  expect((await agent.json('check_in')).replies).toEqual([]);
  expect((await status()).thread).toMatchObject([
    { by: 'agent', text: 'Which?', at: expect.stringMatching(/^\d{4}-/) },
    { by: 'person', text: 'Red' },
  ]);
});

test('a reply survives a reload as a draft, and a stopped service once sent', async ({
  edited,
  sandbox,
}) => {
  const { surface, agent, page } = await withNotes(edited, { '#buy': 'Louder.' });
  const box = surface.row('Louder').getByRole('textbox', { name: 'Reply' });
  await surface.press('Louder', 'Reply');
  await page.keyboard.type('Keep a jolly blue');
  await page.keyboard.press('Shift+Enter');
  await surface.reload();
  await expect(box).toHaveValue('Keep a jolly blue\n');

  await sandbox.run(['stop']);
  await box.press('Enter');
  await expect(box).toBeHidden();
  await expect(surface.row('Louder')).toContainText('not stored yet');
  const { replies } = await agent.json('check_in', { waitMs: 60_000 });
  expect(replies).toMatchObject([{ text: 'Keep a jolly blue\n' }]);
  await expect(surface.row('Louder').locator('figcaption')).toHaveText('You replied');
});

test('a message shows on its note, or once for the envelope, and a bad question is refused @inert-preview', async ({
  edited,
}) => {
  const notes = { '#buy': 'Louder.', h1: 'Shorter.' };
  const { surface, agent, annotations } = await withNotes(edited, notes);
  const [, { annotationId, envelopeId }] = annotations;
  await agent.text('acknowledge_intent', { envelopeId, message: 'On it.' });
  await agent.text('acknowledge_intent', { annotationId, message: '<i>Cut</i>' });
  await expect(surface.row('Louder').locator('blockquote')).toHaveText(['On it.']);
  await expect(surface.row('Shorter').locator('blockquote')).toHaveText(['<i>Cut</i>']);

  const styled = (css) => ({ annotationId, options: [{ label: 'One', css }] });
  for (const [args, reason] of [
    [{ envelopeId, question: 'Why?' }, 'annotationId'],
    [{ annotationId, options: [...'abcde'].map((label) => ({ label })) }, 'limit of 4'],
    [{ annotationId, options: [{ label: 'A' }, { label: 'A ' }] }, 'the same'],
    [styled('body { color: red }'), 'only declarations'],
    [styled('background: URL(/a.png)'), 'may not load'],
    [styled('background: \\75rl(/a.png)'), 'may not load'],
    [styled('background: -webkit-image-set("/a.png" 1x)'), 'may not load'],
  ]) {
    await expect(agent.text('acknowledge_intent', args)).rejects.toThrow(reason);
  }
  await surface.press('Shorter', 'Obsolete');
  await expect(surface.row('Shorter').getByRole('button', { name: 'Undo' })).toBeVisible();
  await expect.poll(() => agent.text('check_in')).toContain('Obsolete');
  await expect(
    agent.text('acknowledge_intent', { annotationId, question: 'Why?' }),
  ).rejects.toThrow('has closed');
});

test('the rail says whether a Send wakes the agent, and when a wake brings nothing', async ({
  review,
  sandbox,
}) => {
  const { surface, agent } = await review(sandbox.write('index.html', SHOP));
  const sentence = surface.rail.getByText(/paste this to it: .*check_in/);
  await expect(surface.rail).toContainText('Claude Code cannot be woken');
  await expect(sentence).toBeVisible();

  const waiter = sandbox.run(['wait', '--for', 'plugin']);
  await expect(surface.rail).toContainText('Claude Code will be woken when you send');
  await expect(sentence).toBeHidden();
  await surface.annotate('h1', 'Shorter.');
  await surface.send();
  expect((await waiter).code).toBe(0);
  await expect(surface.rail).toContainText('Waking Claude Code');

  await surface.page.clock.setSystemTime(Date.now() + 20_000);
  await expect(surface.rail).toContainText('has not checked in since the wake');
  await expect(sentence).toBeVisible();
  await agent.json('check_in');
  await expect(surface.rail).not.toContainText('since the wake');
});

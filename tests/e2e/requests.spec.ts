import { axeFindings } from '../support/axe.ts';
import { expect, showsColour, test } from '../support/evidence-surface.ts';
import { RequestCard } from '../support/requests.ts';

const SHOP = `<style>
:root { --brand: #c81e5a }
h1 { font-size: 32px; transition: all 9s }
.row { display: flex; gap: 10px; margin: 20px }
.buy { width: 100px; color: #000000 !important }
.lead { width: 300px; margin-left: 500px }
</style>
<h1>Plants that <em>forgive</em></h1>
<p class="lead">Potted by hand.</p>
<div class="row"><button class="buy">Fern</button><button class="buy">Ivy</button><button class="buy">Moss</button></div>`;

async function shop(edited) {
  const hand = await edited(SHOP);
  const { surface, agent } = hand;
  let envelopeId = '';
  const send = async () => {
    await surface.send();
    await hand.page.keyboard.press('v');
    const [delivery] = (await agent.json('check_in')).deliveries;
    envelopeId = delivery.envelopeId;
    return delivery.envelope;
  };
  const requests = async () =>
    (await agent.json('get_intent_status', { envelopeId, maxImages: 0 })).annotations.flatMap(
      (one) => one.requests,
    );
  return { ...hand, hand, card: new RequestCard(surface), send, requests };
}

async function approve({ surface, agent }) {
  await surface.rows.getByRole('button', { name: 'Approve', exact: true }).click();
  await expect
    .poll(async () => (await agent.json('check_in')).annotations[0].state)
    .toBe('approved');
}

test('an adjustment is previewed, briefed and measured until it is met', async ({ edited }) => {
  const { hand, card, surface, agent, page, send, requests } = await shop(edited);
  await card.adjust('h1', { 'font-size': '2.5rem', color: '--brand', Text: 'Ferns that forgive' });
  const heading = hand.find('h1');
  await expect(heading).toHaveCSS('font-size', '40px');
  await expect(heading).toHaveText('Ferns that forgive');
  await expect(hand.find('h1 em')).toHaveText('forgive');
  await expect(card.field('gap')).toHaveCount(0);
  expect(await axeFindings(page)).toEqual([]);
  await card.queue();

  const envelope = await send();
  await expect(heading).toHaveCSS('font-size', '32px');
  await expect(heading).toHaveText('Plants that forgive');
  expect(JSON.stringify(envelope.annotations[0].targets)).not.toContain('Ferns');
  const briefing = await agent.text('check_in');
  expect(briefing).toMatch(/UNMET: font-size .* is to be "40px", and is "32px": 8px too little/);
  expect(briefing).toMatch(/set by "h1 \{ font-size: 32px \}".*index\.html:\d+/);
  expect(briefing).toContain('variable "--brand"');
  expect(briefing).toContain('wanted look');
  await expect(surface.rows).toContainText('Nothing changed here');

  hand.edit('font-size: 32px', 'font-size: 39px; color: hsl(339 74% 45%)');
  hand.edit('Plants that', 'Ferns that');
  expect(await requests()).toMatchObject([
    { kind: 'edit', status: 'unmet', wanted: '40px', actual: '39px', reason: '1px too little' },
    { status: 'met' },
    { status: 'met' },
  ]);
  await expect(surface.rows).toContainText(/Unmet.*font-size.*is 39px: 1px too little/);
  const { todo } = (await agent.json('check_artifact', { path: hand.path, sweep: false })).handoff;
  expect(JSON.stringify(todo)).toMatch(/font-size.*1px too little/);

  hand.edit('39px', '2.5rem');
  expect((await requests()).map(({ status }) => status)).toEqual(['met', 'met', 'met']);
  await expect(surface.rows.getByText('Met', { exact: true })).toHaveCount(3);
  await surface.rows.getByRole('button', { name: 'Compare before and after' }).click();
  await expect(hand.comparison.getByText('Met', { exact: true })).toHaveCount(3);
  await page.keyboard.press('Escape');
  await surface.rows.getByRole('button', { name: 'Amend' }).click();
  await expect(surface.note).toHaveValue('');
  await page.keyboard.press('Escape');
  await expect(surface.rows).toHaveCount(1);
  await approve(hand);

  hand.edit('2.5rem', '2rem');
  await expect
    .poll(() => agent.text('check_in'))
    .toMatch(/REGRESSION.*font-size "40px" to "32px"/s);
});

test('the preview outlasts a reload and an edit, and is in no baseline', async ({ edited }) => {
  const { hand, card, surface, page, send, requests } = await shop(edited);
  await card.adjust('.lead', { 'background-color': 'lime', Text: 'Potted with care.' });
  await card.queue();
  await page.reload();
  const lead = hand.find('.lead');
  await expect(lead).toHaveText('Potted with care.');
  hand.edit('Moss', 'Lichen');
  await expect(hand.find('text=Lichen')).toBeVisible();
  await expect(lead).toHaveCSS('background-color', 'rgb(0, 255, 0)');

  const toggle = page.getByRole('button', { name: 'Preview', exact: true });
  await toggle.click();
  await expect(lead).toHaveText('Potted by hand.');
  await toggle.click();
  await expect(lead).toHaveText('Potted with care.');

  await surface.annotate('.lead', 'And shorter.');
  const envelope = await send();
  expect(JSON.stringify(envelope.annotations[1])).toContain('Potted by hand.');
  expect(JSON.stringify(envelope.annotations[1])).not.toContain('with care');
  expect(await requests()).toMatchObject([
    { actual: 'transparent' },
    { actual: 'Potted by hand.' },
  ]);
  hand.edit('Potted by hand', 'Potted by us');
  const before = surface.row('And shorter').getByAltText('Before, re-rendered');
  expect(await showsColour(before, [0, 255, 0])).toBe(false);
});

test('values are stepped, scrubbed, dragged and undone, and nonsense is refused', async ({
  edited,
}) => {
  const { hand, card, page } = await shop(edited);
  const fern = hand.find('text=Fern');
  await card.adjust('text=Fern');
  await card.field('width').press('Shift+ArrowUp');
  await expect(fern).toHaveCSS('width', '110px');
  await card.field('width').press('Control+z');
  await expect(fern).toHaveCSS('width', '100px');

  await expect(page.locator('.handles')).toHaveCSS('width', '100px');
  const dragBy = async (locator, across) => {
    const { x, y, width, height } = await locator.boundingBox();
    const from = { x: x + width / 2, y: y + height / 2 };
    await hand.drag(from, { ...from, x: from.x + across });
  };
  await dragBy(page.locator('.handle.width'), 20);
  await expect(card.field('width')).toHaveValue('120px');
  await dragBy(card.card.getByText('width', { exact: true }), -15);
  await expect(fern).toHaveCSS('width', '115px');

  await card.field('width').selectText();
  await page.keyboard.type('50%');
  await expect(fern).toHaveCSS('width', '115px');
  await card.field('width').fill('115');
  await card.field('color').fill('url(http://127.0.0.1:1/)');
  await expect(card.card.getByRole('status')).toContainText('color takes a colour');
  await card.field('color').fill('');
  await card.button('--brand: #c81e5a').click();
  await expect(fern).toHaveCSS('color', 'rgb(200, 30, 90)');
  await expect(hand.find('text=Ivy')).toHaveCSS('color', 'rgb(0, 0, 0)');
  await card.button('All 3 like it').click();
  await expect(hand.find('text=Ivy')).toHaveCSS('color', 'rgb(200, 30, 90)');

  await dragBy(page.locator('.handles'), 250);
  await expect.poll(async () => (await fern.boundingBox()).x).toBeGreaterThan(250);
  await expect(hand.find('.row')).toHaveText('FernIvyMoss');
  await card.queue();
  await expect(hand.surface.rows).toContainText('Move to place 3 of 3');
});

test('a relation says how far off it is, and is measured', async ({ edited }) => {
  const { hand, card, page, send, requests } = await shop(edited);
  await card.relate(['text=Fern', '.lead']);
  await expect(card.card).toContainText(/Reference.*Potted by hand/);
  await expect(card.relation('Same width')).toHaveAccessibleDescription('200 px off');
  await card.relation('Same width').click();
  await card.relation('Align bottom').hover();
  await expect(page.locator('.guide.line')).toHaveCount(1);
  expect(await axeFindings(page)).toEqual([]);

  const [from, to] = [
    await hand.find('text=Fern').boundingBox(),
    await hand.find('.lead').boundingBox(),
  ];
  await hand.drag({ x: from.x + 10, y: from.y + 5 }, { x: to.x + 13, y: from.y + 5 });
  await expect(card.card.getByRole('group', { name: 'Requests' })).toContainText('Align left');
  await card.queue();

  const [{ relationships, targets }] = (await send()).annotations;
  const targetIds = targets.map(({ targetId }) => targetId);
  expect(relationships).toMatchObject([
    { type: 'comparative-size', operator: 'same-width', targetIds },
    { type: 'alignment', operator: 'align-left', targetIds },
  ]);
  hand.edit('width: 300px; margin-left: 500px', 'width: 6.25rem; margin-left: 23px');
  expect(await requests()).toMatchObject([
    { kind: 'relation', status: 'met' },
    { status: 'unmet', reason: '3px too far left' },
  ]);
  hand.edit('<p class="lead">Potted by hand.</p>', '');
  expect(await requests()).toMatchObject([{ status: 'unknown' }, { status: 'unknown' }]);
});

test('a request about an Ambiguous target is unknown', async ({ edited }) => {
  const { hand, card, surface, send, requests } = await shop(edited);
  await card.adjust('.lead', { opacity: '50%' });
  await card.queue();
  await send();
  const lead = '<p class="lead">Potted by hand.</p>';
  hand.edit(lead, lead.replace('>', ' style="opacity: 0.5">').repeat(2));
  expect(await requests()).toMatchObject([
    { status: 'unknown', reason: expect.stringContaining('Ambiguous') },
  ]);
  await expect(surface.rows).toContainText('Unknown');
});

test('an approved relation that fails later is a regression, though its targets are the same', async ({
  edited,
}) => {
  const { hand, card, surface, agent, send, requests } = await shop(edited);
  await card.relate(['text=Fern', 'h1'], 'Align left');
  await card.queue();
  await send();
  hand.edit('margin: 20px', 'margin: 0');
  expect(await requests()).toMatchObject([{ status: 'met' }]);
  await expect(surface.rows.getByText('Met', { exact: true })).toBeVisible();
  await approve(hand);
  hand.edit('margin: 0 }', 'margin: 0 6px }');
  await expect.poll(() => agent.text('check_in')).toMatch(/REGRESSION.*6px too far right/s);
});

test('the controls start from the look at rest, and the wheel scrolls through the handles', async ({
  edited,
}) => {
  const hand = await edited(
    `<style>p { height: 3000px; transition: 0.2s } p:hover { opacity: 0.5 }</style><p>Tall</p>`,
  );
  const card = new RequestCard(hand.surface);
  await hand.surface.arm();
  await hand.click({ x: 700, y: 300 });
  await card.button('Adjust').press('Enter');
  await expect(hand.page.locator('.handles')).toBeVisible();
  await expect(card.field('opacity')).toHaveValue('1');
  await hand.page.locator('.handles').hover({ position: { x: 400, y: 300 } });
  await hand.page.mouse.wheel(0, 200);
  await expect.poll(() => hand.surface.inArtifact(() => scrollY)).toBe(200);
});

test('auto margins, a ratio of line height and a border are met as an agent would write them', async ({
  edited,
}) => {
  const { hand, card, send, requests } = await shop(edited);
  await card.adjust('.lead', {
    margin: '0 auto',
    'line-height': '2',
    'border-width': '2',
    'border-color': 'teal',
  });
  await card.queue();
  await send();
  const statuses = async () => (await requests()).map(({ status }) => status);
  expect(await statuses()).toEqual(Array(4).fill('unmet'));
  hand.edit('margin-left: 500px', 'margin: 0 auto; line-height: 200%; border: 2px solid teal');
  expect(await statuses()).toEqual(Array(4).fill('met'));
});

import { expect, overlaps, test } from '../support/pointing.ts';

const PROSE = '<p>Plants that <b>forgive</b> you, <a href="#">shipped in paper</a> every week.</p>';
const SHOP = `<h1 style="width: 300px">Shop</h1>
<section style="display: flex; gap: 30px; padding: 20px; width: 500px" aria-label="Plants">
  <article><h3>Fern</h3><button>Buy</button></article>
  <article><h3>Ivy</h3><button>Buy</button></article>
  <article><h3>Moss</h3><button>Buy</button></article>
</section>
<div style="height: 300px"></div>${PROSE}`;

test.use({ evidence: false });

test('dragging takes exactly those words, with their context', async ({ stage }) => {
  const hand = await stage(`${PROSE}<br><div dir="rtl">שלום עולם יפה</div>`);
  await hand.surface.arm();
  for (const [target, first, last] of [
    ['p', 'every'],
    ['p', 'that', 'shipped'],
    ['p', 'week', 'paper'],
    ['div', 'עולם'],
  ]) {
    await hand.dragWords(target, first, last);
    await hand.note(first);
  }
  const { targets, briefing } = await hand.received();
  expect(targets.map(({ kind }) => kind)).toEqual(Array(4).fill('text-range'));
  expect(targets.map(({ renderedGrounding }) => renderedGrounding.textEvidence)).toMatchObject([
    { exactText: 'every', suffix: ' week.', startOffset: 42, endOffset: 47 },
    { exactText: 'that forgive you, shipped', prefix: 'Plants ', suffix: ' in paper every week.' },
    { exactText: 'paper every week', suffix: '.' },
    { exactText: 'עולם', prefix: 'שלום ', suffix: ' יפה' },
  ]);
  expect(briefing).toContain('words "that forgive you, shipped" at index.html:2:1 (exact)');
});

test('Box draws an Area, with what it encloses and where the page was', async ({ stage }) => {
  const hand = await stage(
    `<div style="height: 300px"></div>${SHOP}<div style="height: 2000px"></div>`,
  );
  await hand.surface.inArtifact(() => scrollTo(0, 200));
  await hand.page.keyboard.press('b');
  await expect(hand.find(':root')).toHaveCSS('cursor', 'crosshair');
  await hand.dragAround('article >> nth=0', 'article >> nth=1');
  await hand.note('Closer together.');
  const { targets, extras, briefing } = await hand.received();
  expect(targets).toMatchObject([
    { kind: 'region', label: 'area in "Plants"', regionEvidence: { scrollY: 200 } },
  ]);
  expect(Object.values(extras[0].encloses)).toEqual([
    ['article:nth-of-type(1)', 'article:nth-of-type(2)'],
  ]);
  expect(briefing).toMatch(/enclosing 2 elements\n {2}article "Fern" at .*\n {2}article "Ivy" at/);
});

test('Shift gathers targets of any kind, and takes them out again', async ({ stage }) => {
  const hand = await stage(SHOP);
  const shift = { shift: true };
  await hand.surface.arm();
  await hand.dragWords('p', 'forgive');
  await hand.surface.write('Match');
  await hand.click('button >> nth=0', shift);
  await hand.expectDrawn('outline', 1);
  await hand.click('h1', shift);
  await hand.expectDrawn('outline', 2);
  await hand.click('button >> nth=0', shift);
  await hand.expectDrawn('outline', 1);
  await hand.armBox();
  await hand.dragAround('article >> nth=2', undefined, shift);
  await hand.expectDrawn('area', 1);
  await hand.surface.write(' these.');
  const card = await hand.surface.card.boundingBox();
  for (const target of ['h1', 'b', 'article >> nth=2']) {
    expect(overlaps(card, await hand.find(target).boundingBox()), target).toBe(false);
  }
  await hand.surface.queue();

  const { annotations, labels } = await hand.received();
  expect(annotations).toMatchObject([{ note: 'Match these.' }]);
  expect(labels).toEqual(['words "forgive" in "Shop"', 'heading "Shop"', 'area in "Plants"']);
});

test('the card gives way to Shift, so what it covers can be gathered', async ({ stage }) => {
  const hand = await stage(SHOP);
  await hand.surface.point('h1');
  const covered = await hand.middleOf('h3 >> nth=1');
  expect(overlaps(await hand.surface.card.boundingBox(), { ...covered, width: 1, height: 1 })).toBe(
    true,
  );
  await hand.page.keyboard.down('Shift');
  await hand.mouse.move(covered.x, covered.y);
  await expect(hand.surface.card).toHaveCSS('pointer-events', 'none');
  await hand.settled();
  await hand.click(covered, { shift: true });
  await hand.expectDrawn('outline', 2);
  await expect(hand.surface.card).toHaveCSS('pointer-events', 'auto');
  await hand.note('Same font.');
  expect((await hand.received()).labels).toEqual(['heading "Shop"', 'heading "Ivy" in "Plants"']);
});

test('a stored draft can gather more, and keeps its last target', async ({ stage }) => {
  const hand = await stage(SHOP);
  await hand.surface.point('p b');
  await hand.surface.write('Both.');
  await hand.surface.reload();
  await hand.surface.arm();
  await hand.expectDrawn('outline', 1);
  await hand.click('p b', { shift: true });
  await expect(hand.page.getByText('A note needs a target.')).toBeVisible();
  await hand.click('h3 >> nth=0', { shift: true });
  await hand.expectDrawn('outline', 2);
  await hand.surface.queue();
  const { annotations } = await hand.received();
  expect(annotations).toMatchObject([
    { note: 'Both.', targets: [{}, { provenanceConfidence: 'exact' }] },
  ]);
});

test('Escape unwinds card, selection and tool, and keeps the writing', async ({ stage }) => {
  const hand = await stage(SHOP);
  const { surface, page } = hand;
  await surface.point('h1');
  await surface.write('Half a');
  await page.keyboard.press('Escape');
  await expect(surface.card).toBeHidden();
  await hand.settled();
  await hand.expectDrawn('outline', 1);
  await hand.click('h1');
  await surface.write(' note');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await hand.expectDrawn('outline', 0);
  await expect(surface.pointTile).toHaveAttribute('aria-pressed', 'true');
  await page.keyboard.press('Escape');
  await expect(surface.pointTile).toHaveAttribute('aria-pressed', 'false');
  await expect(surface.rows).toHaveCount(1);
  await surface.expectState('Half a note', 'Draft');
});

test('pointing elsewhere keeps the card’s text as a draft', async ({ stage }) => {
  const hand = await stage(SHOP);
  await hand.surface.point('h1');
  await hand.surface.write('Not finished');
  await hand.click('p b');
  await expect(hand.surface.note).toHaveValue('');
  await hand.surface.expectState('Not finished', 'Draft');
});

test('the loop can be done by keyboard alone', async ({ stage }) => {
  const hand = await stage(SHOP);
  const { keyboard } = hand.page;
  await keyboard.press('p');
  for (const [key, said] of [
    ['ArrowDown', 'heading · Shop'],
    ['ArrowLeft', 'No further. heading · Shop'],
    ['ArrowRight', 'section · Plants'],
    ['ArrowDown', 'article · Fern'],
    ['ArrowRight', 'article · Ivy'],
    ['ArrowUp', 'section · Plants'],
    ['ArrowDown', 'article · Ivy'],
    ['Shift+Enter', '1 gathered. Enter writes the note.'],
    ['ArrowRight', 'article · Moss'],
  ]) {
    await keyboard.press(key);
    await expect(hand.voice).toHaveText(said);
  }
  await keyboard.press('Enter');
  await hand.surface.write('Swap these.');
  await keyboard.press('Enter');
  await keyboard.press('b');
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await hand.surface.write('More room.');
  await keyboard.press('ControlOrMeta+Enter');

  const { deliveries } = await hand.agent.json('check_in', { waitMs: 30_000 });
  const [{ envelopeId, envelope }] = deliveries;
  expect(envelope.annotations).toMatchObject([
    {
      note: 'Swap these.',
      targets: [{ label: 'article "Ivy" in "Plants"' }, { label: 'article "Moss" in "Plants"' }],
    },
    { note: 'More room.', targets: [{ kind: 'region' }] },
  ]);

  await hand.surface.expectState('Swap these.', 'Delivered');
  const approve = hand.surface.row('Swap these.').getByRole('button', { name: 'Approve' });
  const hasFocus = () => approve.evaluate((button) => button === document.activeElement);
  for (let tabs = 0; tabs < 40 && !(await hasFocus()); tabs += 1) {
    await keyboard.press('Tab');
  }
  await keyboard.press('Enter');
  const status = async () =>
    (await hand.agent.json('get_intent_status', { envelopeId })).annotations;
  await expect.poll(status).toMatchObject([{ state: 'approved' }, { state: 'delivered' }]);
});

test('the card stays in the stage, clear of its target and the island', async ({ stage }) => {
  const places = [
    'top: 0; left: 0',
    'top: 0; right: 0',
    'bottom: 0; left: 0',
    'bottom: 0; right: 0',
    'bottom: 200px; left: 45%',
    'top: 0; bottom: 0; left: 25%; height: 100%',
  ];
  const hand = await stage(
    places.map((place) => `<button style="position: fixed; ${place}">Go</button>`).join(''),
  );
  await hand.page.setViewportSize({ width: 900, height: 600 });
  await hand.surface.arm();
  const room = await hand.page.getByRole('main').boundingBox();
  const island = await hand.page.getByRole('toolbar', { name: 'Tools' }).boundingBox();
  for (const [index, place] of places.entries()) {
    const button = hand.find('button').nth(index);
    await hand.click(button);
    await hand.surface.note.fill('A long note.\n'.repeat(8));
    await expect(async () => {
      const card = await hand.surface.card.boundingBox();
      expect(Math.min(card.x - room.x, card.y - room.y)).toBeGreaterThanOrEqual(0);
      expect(card.x + card.width).toBeLessThanOrEqual(room.x + room.width);
      expect(card.y + card.height).toBeLessThanOrEqual(room.y + room.height);
      expect(overlaps(card, await button.boundingBox())).toBe(false);
      expect(overlaps(card, island)).toBe(false);
    }, place).toPass({ timeout: 15_000 });
    await hand.surface.queue();
  }
  expect((await hand.received()).targets).toHaveLength(places.length);
});

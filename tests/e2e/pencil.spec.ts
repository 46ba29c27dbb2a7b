import { reviewWithAgent } from '../support/app-review.ts';
import { Vite } from '../support/apps.ts';
import { axeFindings } from '../support/axe.ts';
import { Images } from '../support/images.ts';
import { Pencil } from '../support/pencil.ts';
import { expect, Pointing, test } from '../support/pointing.ts';
import { expectStored, received } from '../support/shots.ts';
import { curve, through } from '../support/sketches.ts';

const PAGE = `<h1>Plans</h1>
<p id="terms">Billed monthly with no hidden fees at all</p>
<p id="old">Old offer</p>
<p><button id="buy">Buy now</button><button id="help" style="margin-left: 260px">Help</button></p>
<div id="photo" role="img" aria-label="Team" style="width: 160px; height: 90px; background: #123"></div>
<div id="list" style="margin-top: 30px; height: 150px; width: 300px; overflow: auto">
<p style="margin: 60px 40px 400px"><b id="item">Second item</b></p></div>
<p style="margin: 1200px 0 600px"><button id="far">Far below</button></p>
<script>
  window.presses = 0;
  for (const type of ['pointerdown', 'mousedown', 'touchstart', 'click']) {
    addEventListener(type, () => presses++, true);
  }
</script>`;

async function begin(stage, body = PAGE) {
  const hand = await stage(body);
  await hand.surface.point('h1');
  const pencil = new Pencil(hand);
  await pencil.pickUp();
  return { hand, pencil, surface: hand.surface };
}

/** How many pixels of a box of the stage have ink in a picture of it. */
function inkIn(sandbox, picture, frame, box) {
  const { width, colourAt } = new Images(sandbox.folder).read(picture);
  const scale = width / frame.width;
  let count = 0;
  for (let y = box.y - frame.y; y < box.y - frame.y + box.height; y++) {
    for (let x = box.x - frame.x; x < box.x - frame.x + box.width; x++) {
      const [red, green] = colourAt(x * scale, y * scale);
      count += red - green > 100 ? 1 : 0;
    }
  }
  return count;
}

function around({ x, y, width, height }, by = 20) {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

test('mouse, touch and pen reach the agent as words and an inked picture', async ({
  sandbox,
  stage,
}) => {
  const { hand, pencil, surface } = await begin(stage);
  const [frame, card] = [await surface.frame.boundingBox(), await surface.card.boundingBox()];
  expect(card.x).toBeGreaterThanOrEqual(frame.x + frame.width);
  const latest = pencil.readings.last();

  await pencil.loop('#buy', 'touch');
  await expect(latest).toHaveText('Loop around “Buy now”');
  await pencil.across('#terms', ['hidden', 'fees'], 0.55);
  await expect(latest).toHaveText('Crosses out “hidden fees”');
  await pencil.across('#old', ['Old', 'offer'], 1);
  await expect(latest).toHaveText('Stroke over “Old offer”');

  const [buy, help] = [await hand.middleOf('#buy'), await hand.find('#help').boundingBox()];
  const tip = { x: help.x - 10, y: buy.y };
  const barb = (side) => ({ x: tip.x - 18, y: tip.y + side * 11 });
  await pencil.draw(through([{ x: buy.x + 40, y: buy.y }, tip]));
  await pencil.draw(through([barb(1), tip], 3));
  await pencil.draw(through([barb(-1), tip], 3));
  await expect(latest).toHaveText('Arrow from “Buy now” to “Help”');

  const photo = await hand.find('#photo').boundingBox();
  const corner = (x, y) => ({ x: photo.x + x * photo.width, y: photo.y + y * photo.height });
  await pencil.draw(through([corner(0.1, 0.1), corner(0.9, 0.9)]));
  await pencil.draw(through([corner(0.9, 0.1), corner(0.1, 0.9)]));
  await expect(latest).toHaveText('Crosses out “Team”');

  await pencil.loop('#item');
  await expect(latest).toHaveText(/Loop around “Second item”/);
  await surface.page.keyboard.press('ControlOrMeta+Z');
  await expect(latest).toHaveText('Crosses out “Team”');
  expect(await surface.inArtifact(() => window.presses)).toBe(0);

  // Send follows the last stroke at once.
  const item = await hand.find('#item').boundingBox();
  const pressed = (share) => ({ x: 600 + 300 * share, y: 400, force: 0.05 + 0.95 * share });
  await pencil.draw(curve(20, pressed), 'pen');
  await surface.send();
  const { text, picture, images } = await received(hand.agent);
  expect(text).toMatch(/Stroke 1: a loop around button "Buy now".* at \S*index.html:5/);
  expect(text).toMatch(/Stroke 2: a stroke that crosses out words "hidden fees"/);
  expect(text).toMatch(/Stroke 3: a stroke over paragraph "Old offer"/);
  expect(text).toMatch(/Stroke 4: an arrow from button "Buy now".* to button "Help"/);
  expect(text).toMatch(/Stroke 5: a stroke that crosses out image "Team"/);
  expect(text).toContain('Stroke 6: a stroke\n');
  expect(text).not.toMatch(/Second item|ink 2/i);
  expect(images.length).toBeGreaterThan(1);

  const inked = (box) => inkIn(sandbox, picture('[Ii]nk 1'), frame, box);
  expect(inked(photo)).toBeGreaterThan(300);
  expect(inked(around(item))).toBe(0);
  const [light, heavy] = [610, 840].map((x) => inked({ x, y: 385, width: 50, height: 30 }));
  expect(heavy).toBeGreaterThan(Math.max(100, light * 1.5));
});

test('ink follows its element through scrolls and a reload, and goes with it', async ({
  stage,
}) => {
  const { hand, pencil, surface } = await begin(stage);
  await pencil.loop('#item');
  await pencil.expectAround('#item');
  await hand.find('#list').evaluate((list) => list.scrollBy(0, 30));
  await pencil.expectAround('#item');
  await hand.mouse.move(700, 300);
  await hand.mouse.wheel(0, 120);
  await expect.poll(() => surface.inArtifact(() => scrollY)).toBe(120);
  await pencil.expectAround('#item');
  await hand.find('#list').evaluate((list) => list.scrollBy(0, 200));
  await expect.poll(() => pencil.painted()).toEqual([]);

  await surface.page.keyboard.press('Escape');
  await expect(pencil.button).toHaveAttribute('aria-pressed', 'false');
  await surface.write('Rename it.');
  await surface.reload();
  await expect(pencil.readings).toHaveText(['Loop around “Second item”']);
  await pencil.expectAround('#item');

  await surface.queue();
  await expect.poll(() => pencil.painted()).toEqual([]);
  await surface.row('Rename it.').getByText('Rename it.').click();
  await pencil.expectAround('#item');
  await hand.find('#item').evaluate((item) => item.parentElement.remove());
  await expect.poll(() => pencil.painted()).toEqual([]);
});

test('a stroke that was scrolled away is pictured again after an undo', async ({
  sandbox,
  stage,
}) => {
  const { hand, pencil, surface } = await begin(stage);
  const frame = await surface.frame.boundingBox();
  const [buy, help] = await Promise.all(['#buy', '#help'].map((id) => hand.find(id).boundingBox()));
  await pencil.loop('#buy');
  await pencil.loop('#help');
  await expect(pencil.readings).toHaveCount(2);
  await hand.find('#far').evaluate((far) => far.scrollIntoView({ block: 'center' }));
  const scrolled = await surface.inArtifact(() => scrollY);
  await pencil.undo.click();
  await pencil.loop('#far');
  await expect(pencil.readings).toHaveText(['Loop around “Buy now”', 'Loop around “Far below”']);
  const far = await hand.find('#far').boundingBox();
  await surface.send();

  const { text, picture } = await received(hand.agent);
  expect(text).not.toMatch(/"Help"|ink 3/i);
  const pictures = [1, 2].map((number) => picture(`[Ii]nk ${number}`));
  const showing = (box) => pictures.filter((one) => inkIn(sandbox, one, frame, around(box)) > 200);
  expect([buy, help, far].map((box) => showing(box).length)).toEqual([1, 0, 1]);
  expect(await surface.inArtifact(() => scrollY)).toBe(scrolled);
});

const CARDS = `<style>
  article { display: inline-block; width: 160px; margin: 30px; padding: 20px; border: 1px solid }
  li { margin: 14px 0 }
</style><h1>Plans</h1>
<article id="basic"><h2>Basic</h2><p>For one</p></article>
<article id="team"><h2>Team</h2><p>For many</p></article>
<ul><li>Alpha</li><li id="beta">Beta</li><li>Gamma</li><li>Delta</li></ul>
<p id="small">Prices <b>include</b> tax where it applies</p>`;

test('a reading names just what the ink means, and Escape keeps a half-drawn line', async ({
  stage,
}) => {
  const { hand, pencil, surface } = await begin(stage, CARDS);
  const expectRead = (words) => expect(pencil.readings.last()).toHaveText(words);
  await pencil.loop('#basic');
  await expectRead('Loop around “Basic”');

  const beta = await hand.boxOfWord('#beta', 'Beta');
  const [left, right, top, bottom] = [beta.x - 12, beta.x + 80, beta.y - 44, beta.y + 64];
  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
    [left, top],
  ];
  await pencil.draw(
    through(
      corners.map(([x, y]) => ({ x, y })),
      4,
    ),
  );
  await expectRead('Loop around “Alpha” and 2 more');

  const [first, last] = await Promise.all(
    ['Prices', 'tax'].map((one) => hand.boxOfWord('#small', one)),
  );
  const zigzag = curve(14, (share) => ({
    x: first.x + (last.x + last.width - first.x) * share,
    y: first.y + (Math.round(share * 14) % 2 ? 24 : -4),
  }));
  await pencil.draw(through(zigzag, 2));
  await expectRead('Crosses out “Prices include tax”');

  const [basic, team] = await Promise.all(
    ['#basic', '#team'].map((id) => hand.find(id).boundingBox()),
  );
  const [tail, tip] = [basic.x + basic.width - 8, team.x + 4].map((x) => ({ x, y: team.y + 14 }));
  await pencil.draw(through([tail, tip]));
  await expectRead('Stroke');
  const barb = (side) => ({ x: tip.x - 14, y: tip.y + side * 9 });
  await pencil.undo.click();
  await pencil.draw(through([tail, tip, barb(1), tip, barb(-1)], 4));
  await expectRead('Arrow from “Basic” to “Team”');
  expect(await axeFindings(surface.page)).toEqual([]);

  await hand.mouse.move(700, 400);
  await hand.mouse.down();
  await hand.mouse.move(800, 450, { steps: 3 });
  await surface.page.keyboard.press('Escape');
  await hand.mouse.up();
  await expectRead('Stroke');
  await expect(surface.note).toBeFocused();
});

test('in an app, what a stroke touches has its source line', async ({ sandbox, context }) => {
  const vite = await Vite.of(sandbox, 'react');
  const hand = new Pointing(await reviewWithAgent({ sandbox, context }, vite.url));
  await hand.surface.point('h1');
  const pencil = new Pencil(hand);
  await pencil.pickUp();
  await pencil.loop(hand.surface.artifact.getByRole('button', { name: 'Watered 0 times' }));
  await expect(pencil.readings).toHaveCount(1);
  await hand.surface.send();
  const { text } = await received(hand.agent);
  expect(text).toMatch(/Stroke 1: a loop around button "Watered 0 times".* at src\/\w+\.jsx:\d+/);
  expect(text).toContain('ink 1: ');
});

test('a stroke past the limit is refused, with the reason', async ({ stage }) => {
  const { pencil, surface } = await begin(stage);
  for (let count = 0; count <= 50; count++) {
    await pencil.draw([{ x: 450 + 10 * count, y: 300 }]);
  }
  await expect(surface.card.getByRole('alert')).toContainText('at most 50 strokes');
  await expect.poll(() => pencil.painted()).toHaveLength(50);
  await expectStored(surface.card, 'Ink 1');
  await expect(surface.card.getByRole('alert')).toContainText('at most 50 strokes');
});

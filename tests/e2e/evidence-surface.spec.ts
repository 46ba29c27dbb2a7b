import { axeFindings } from '../support/axe.ts';
import { expect, showsColour, test } from '../support/evidence-surface.ts';
import { openDrawer } from '../support/rail.ts';
import { positionOf } from '../support/source.ts';

const GREY = [120, 120, 120];
const RED = [200, 40, 20];
const paint = (colour) => `background: rgb(${colour.join(', ')})`;
const BUY = `<button id="buy" style="padding: 12px 40px; border: 0; ${paint(GREY)}">Buy now</button>`;
const OFFER = '<aside><h2>Winter offer</h2><p>Two ferns for the price of one.</p></aside>';
const SHOP = `<h1>Plants that forgive you</h1>
<p class="lead">Grown slowly and potted by hand.</p>
${BUY}
${OFFER}
<footer style="margin-top: 1500px">Posted on Mondays</footer>`;

const TWIN = '<li><button>Add to cart</button></li>\n';
const TWINS = `<h1>Plants that forgive you</h1>\n<ul>\n${TWIN.repeat(3)}</ul>\n<p>Posted on Mondays</p>`;

async function withOneTwinRemoved(edited) {
  const hand = await edited(TWINS);
  await hand.sendNotes({ 'li:nth-child(2) button': 'Make it warmer.' });
  hand.edit(TWIN, '');
  await expect(hand.tags('warmer')).toHaveText(['Ambiguous']);
  await expect(hand.find('li')).toHaveCount(2);
  await hand.surface.ready();
  return hand;
}

test('rows say what changed, what did not and what is gone, and close nothing', async ({
  edited,
}) => {
  const hand = await edited(SHOP);
  const { surface } = hand;
  await hand.sendNotes({ '#buy': 'Make it warmer.', h1: 'Shorter.', 'aside h2': 'Drop this.' });
  await expect(hand.tags('Shorter')).toHaveClass(/neutral/);
  await expect(hand.tags('Shorter')).toHaveAttribute('title', /its pixels are the same/);

  hand.edit(`${BUY}\n${OFFER}`, BUY.replace(paint(GREY), paint(RED)));
  await expect(hand.tags('warmer')).toHaveText(['Matched']);
  await expect(surface.row('warmer')).toContainText(/(background|colour).* changed/i);
  const picture = (side) => surface.row('warmer').getByAltText(`${side}, re-rendered`);
  expect(await showsColour(picture('Before'), GREY)).toBe(true);
  expect(await showsColour(picture('Before'), RED)).toBe(false);
  expect(await showsColour(picture('After'), RED)).toBe(true);
  // The row shows the target close up, so the rest of the picture overflows its frame.
  const widthOf = async (locator) => (await locator.boundingBox()).width;
  const frame = picture('After').locator('..');
  expect(await widthOf(picture('After'))).toBeGreaterThan(await widthOf(frame));

  await expect(hand.tags('Shorter')).toHaveText(['Matched', 'Nothing changed here']);
  await expect(hand.tags('Shorter').last()).toHaveClass(/warning/);
  await expect(hand.tags('Drop')).toHaveText(['Deleted']);
  await expect.poll(() => hand.drawn('mark')).toMatchObject([{ text: '1' }, { text: '2' }]);
  await expect(surface.rows.locator('.pill')).toHaveText(['Sent', 'Sent', 'Sent']);
  expect(await axeFindings(hand.page)).toEqual([]);

  await surface.press('Drop', 'Approve');
  await surface.expectState('Drop', 'Approved');
});

test('a row gives reworded text in words', async ({ edited }) => {
  const hand = await edited(SHOP);
  await hand.sendNotes({ '.lead': 'Say who.' });
  hand.edit('by hand', 'by us');
  const row = hand.surface.row('Say who.');
  await expect(row.getByRole('deletion')).toHaveText('Grown slowly and potted by hand.');
  await expect(row.getByRole('insertion')).toHaveText('Grown slowly and potted by us.');
});

test('the comparison wipes by keyboard and pointer, and lists values', async ({ edited }) => {
  const hand = await edited(SHOP);
  await hand.sendNotes({ '#buy': 'Make it warmer.' });
  hand.edit(paint(GREY), paint(RED));
  await expect(hand.tags('warmer')).toHaveText(['Matched']);
  await hand.surface.press('warmer', 'Compare before and after');
  await expect(hand.comparison.getByRole('table', { name: 'Changes' })).toContainText(
    /(120, 120, 120|#787878).*(200, 40, 20|#c82814)/,
  );
  expect(await showsColour(hand.comparison.getByAltText('After'), RED)).toBe(true);
  expect(await axeFindings(hand.page)).toEqual([]);

  const wipe = hand.comparison.getByRole('slider', { name: 'Wipe' });
  const before = hand.comparison.locator('.wipe-before');
  await expect(wipe).toBeFocused();
  await hand.page.keyboard.press('Home');
  await expect(before).toHaveCSS('clip-path', /100%/);
  const { x, y, width, height } = await wipe.boundingBox();
  await hand.drag({ x: x + 5, y: y + 5 }, { x: x + width * 0.8, y: y + height / 2 });
  await expect(before).toHaveCSS('clip-path', /20%/);

  await hand.page.keyboard.press('Escape');
  await expect(hand.comparison).toBeHidden();
  await expect(hand.surface.rows.getByRole('button', { name: /^Compare/ })).toBeFocused();
});

test('a finding for other files is not shown, and its row keeps its height', async ({ edited }) => {
  const hand = await withOneTwinRemoved(edited);
  const row = hand.surface.row('warmer');
  const { height } = await row.boundingBox();
  // This holds the moment between an edit and its finding, which otherwise passes too quickly.
  await hand.page.route('**/view?*', async (route) => {
    const update = await (await route.fetch()).json();
    update.session.evidence.currentArchives = [];
    await route.fulfill({ json: update });
  });
  hand.edit('Mondays', 'Fridays');
  await expect(row).toContainText('Looking at the page');
  await expect(hand.tags('warmer')).toHaveCount(0);
  await expect(hand.candidates('warmer')).toHaveCount(0);
  expect((await row.boundingBox()).height).toBe(height);
  await hand.page.unrouteAll({ behavior: 'ignoreErrors' });
});

test('only the pictures of rows near the view are fetched', async ({ edited }) => {
  const numbers = Array.from({ length: 9 }, (_, index) => index + 1);
  const lines = numbers.map((number) => `<p id="line${number}">This is line ${number}</p>`);
  const hand = await edited(`<style>p { color: black }</style>${lines.join('')}`);
  await hand.page.setViewportSize({ width: 900, height: 700 });
  await hand.sendNotes(Object.fromEntries(numbers.map((at) => [`#line${at}`, `Note ${at}.`])));
  await hand.surface.row('Note 1.').scrollIntoViewIfNeeded();
  const fetched = new Set();
  hand.page.on(
    'request',
    (request) => request.url().includes('/picture?') && fetched.add(request.url()),
  );
  hand.edit('color: black', 'color: teal');
  await expect(hand.surface.rows.locator('.tag')).toHaveText(numbers.map(() => 'Matched'));
  const pictures = (note) => hand.surface.row(note).getByAltText('re-rendered');
  await expect(pictures('Note 1.')).toHaveCount(2);
  await expect(pictures('Note 9.')).toHaveCount(0);
  const fetchedAtFirst = fetched.size;

  await hand.surface.row('Note 9.').scrollIntoViewIfNeeded();
  await expect(pictures('Note 9.')).toHaveCount(2);
  expect(fetched.size).toBeGreaterThan(fetchedAtFirst);
});

test.describe('an Ambiguous target', () => {
  test('has no mark until the person picks a candidate', async ({ edited }) => {
    const hand = await withOneTwinRemoved(edited);
    const button = (at) => hand.find('button').nth(at);
    await expect(hand.candidates('warmer')).toHaveText([/1 of 2/, /2 of 2/]);
    const drawer = await openDrawer(hand.surface);
    await expect(drawer).toContainText('1 Annotation with an Ambiguous target');
    // A Check-In waits for the side effects, which may push the row from under the pointer.
    await hand.agent.json('check_in');
    await hand.surface.expectState('warmer', 'Delivered');

    await hand.candidates('warmer').first().hover();
    await hand.expectOutlineAt(button(0));
    await hand.expectDrawn('mark', 0);
    await hand.candidates('warmer').last().focus();
    await hand.expectOutlineAt(button(1));
    await hand.page.keyboard.press('Enter');
    await expect(hand.tags('warmer').first()).toHaveAttribute('title', 'You said that this is it');
    await hand.expectMarkAt(() => button(1).boundingBox());
    await expect(hand.page.getByText('with an Ambiguous target')).toBeHidden();
  });

  test('can be pointed at again, which Escape cancels', async ({ edited }) => {
    const hand = await withOneTwinRemoved(edited);
    const { surface } = hand;
    const prompt = hand.page.getByText('Point at what Annotation 1 is about now');
    await surface.press('warmer', 'Point again');
    await expect(prompt).toBeVisible();
    await hand.page.keyboard.press('Escape');
    await expect(prompt).toBeHidden();
    await expect(surface.pointTile).toHaveAttribute('aria-pressed', 'false');
    await surface.point('h1');
    await hand.page.keyboard.press('Escape');
    await expect(hand.tags('warmer')).toHaveText(['Ambiguous']);

    await surface.press('warmer', 'Point again');
    await hand.settled();
    await hand.click(hand.find('button').first());
    await expect(hand.tags('warmer').first()).toHaveAttribute('title', 'You said that this is it');
    await expect(surface.card).toBeHidden();
    await expect(surface.rows).toHaveCount(1);
    await hand.expectMarkAt(() => hand.find('button').first().boundingBox());
  });
});

test('marks and cards follow a target that was rewritten and moved', async ({ edited }) => {
  const hand = await edited(SHOP);
  const { surface } = hand;
  await hand.sendNotes({ '#buy': 'Say what it costs.' });
  await surface.annotate('.lead', 'Still queued.');
  hand.edit('>Buy now<', '>Yours for $22<');
  hand.edit('<h1>', '<nav>Home</nav>\n\n<h1>');
  await expect(hand.find('nav')).toBeVisible();
  await expect(surface.row('costs')).toContainText(/text.* changed/i);
  await surface.ready();
  await hand.expectMarkAt(() => hand.find('#buy').boundingBox());

  const source = surface.card.locator('code');
  await surface.press('Still queued.', 'Edit');
  await expect(source).toHaveText(`index.html:${positionOf(hand.path, '<p class="lead"').line}`);
  await surface.queue();

  await surface.press('costs', 'Another pass');
  await expect(surface.card).toContainText('Yours for $22');
  await expect(source).toHaveText(`index.html:${positionOf(hand.path, '<button').line}`);
  await hand.click('h1', { shift: true });
  await expect(surface.card).toContainText('Plants that forgive you');
  await expect(surface.card).toContainText('Yours for $22');
});

test('a target in a closed dialog waits until that is open again', async ({ edited }) => {
  const hand = await edited(`<h1>Plants that forgive you</h1>
    <button onclick="document.body.insertAdjacentHTML('beforeend', basket)">Basket</button>
    <script>const basket = '<dialog open><h2>Your basket</h2><p>It is empty.</p></dialog>'</script>`);
  await hand.find('button').click();
  await hand.sendNotes({ 'dialog p': 'Be kinder.' });
  hand.edit('It is empty.', 'It is empty for now.');
  await expect(hand.tags('kinder')).toHaveText(['Not looked for yet']);
  await expect(hand.surface.row('kinder')).toContainText('dialog');
  await expect(await openDrawer(hand.surface)).toContainText('1 Annotation not looked for yet');

  await expect(hand.find('dialog')).toHaveCount(0);
  await hand.find('button').click();
  await expect(hand.tags('kinder')).toHaveText([/Matched|Recovered/]);
  await expect(hand.page.getByText('1 Annotation not looked for yet')).toBeHidden();
});

test('the drawer lists what changed outside the targets, and outlines it', async ({ edited }) => {
  const hand = await edited(SHOP);
  await hand.sendNotes({ '#buy': 'Make it warmer.' });
  hand.edit(paint(GREY), paint(RED));
  hand.edit('Mondays', 'Fridays');
  await expect(hand.find('footer')).toContainText('Fridays');
  const drawer = await openDrawer(hand.surface);
  await expect(drawer.getByRole('heading')).toHaveText(['1 change outside the targets']);
  await drawer.getByRole('button', { name: /Fridays/ }).click();
  await expect(hand.find('footer')).toBeInViewport();
  await hand.expectOutlineAt('footer');
  await hand.page.keyboard.press('Escape');
  await hand.expectDrawn('outline', 0);
});

test('the stage switches to the earlier revision, for looking only', async ({ edited }) => {
  const hand = await edited(`${SHOP}<a href="other.html">Other</a><input>`);
  const scrollOf = (frame) => frame.locator(':root').evaluate(() => scrollY);
  await hand.sendNotes({ footer: 'Say Fridays.' });
  await expect(hand.revisions).toBeHidden();
  hand.edit('Mondays', 'Fridays');
  await expect(hand.find('footer')).toContainText('Fridays');
  await hand.find('input').fill('Kept');
  const scroll = await scrollOf(hand.surface.artifact);
  expect(scroll).toBeGreaterThan(0);

  await hand.switchTo('Earlier');
  await expect(hand.earlier.locator('footer')).toHaveText('Posted on Mondays');
  await expect(hand.page.getByText('For looking only')).toBeVisible();
  await expect.poll(() => scrollOf(hand.earlier)).toBe(scroll);
  await hand.earlier.getByRole('link').click();
  await hand.mouse.wheel(0, -300);
  await expect.poll(() => scrollOf(hand.earlier)).toBe(scroll - 300);
  await expect(hand.earlier.locator('footer')).toHaveText('Posted on Mondays');

  await hand.page.keyboard.press('p');
  await expect(hand.earlierFrame).toBeHidden();
  await expect(hand.surface.pointTile).toHaveAttribute('aria-pressed', 'true');
  await expect.poll(() => scrollOf(hand.surface.artifact)).toBe(scroll - 300);
  await expect(hand.find('input')).toHaveValue('Kept');

  await hand.switchTo('Earlier');
  await expect(hand.surface.pointTile).toHaveAttribute('aria-pressed', 'false');
  await hand.page.keyboard.press('Escape');
  await expect(hand.earlierFrame).toBeHidden();
  hand.edit('Fridays', 'Mondays');
  await expect(hand.revisions).toBeHidden();
});

test('with no browser to draw them, a row says why it has no pictures', async ({
  sandbox,
  edited,
}) => {
  sandbox.env.VISUAL_INTENT_CHROMIUM = `${sandbox.folder}/no-such-browser`;
  const hand = await edited(SHOP);
  await hand.sendNotes({ '#buy': 'Make it warmer.' });
  await expect(hand.surface.row('warmer')).toContainText(/No picture\..*no-such-browser/);
  hand.edit(paint(GREY), paint(RED));
  await expect(hand.tags('warmer')).toHaveText(['Not looked for yet']);
  await hand.surface.press('warmer', 'Approve');
  await hand.surface.expectState('warmer', 'Approved');
});

import { Images, isNear } from '../support/images.ts';
import { expect, pageWith, test } from '../support/pointing.ts';
import { expectFrameWidth, railButton } from '../support/rail.ts';

const ROWS = Array.from(
  { length: 40 },
  (_, index) => `<p style="width: 120px">Row ${index} here</p>`,
);
const SCROLLER = `<div id="list" style="margin: 60px auto; width: 400px; height: 300px; padding: 20px; overflow: auto">
  ${ROWS.join('')}</div>`;
const ROW = 'p:text-is("Row 3 here")';

const WAYS = {
  'an element': async (hand) => {
    await hand.surface.point(ROW);
    return () => hand.find(ROW).boundingBox();
  },
  words: async (hand) => {
    await hand.surface.arm();
    await hand.dragWords(ROW, 'here');
    return () => hand.boxOfWord(ROW, 'here');
  },
  'an Area': async (hand) => {
    await hand.armBox();
    await hand.dragAround(ROW);
    return async () => {
      const { x, y } = await hand.find(ROW).boundingBox();
      return { x: x - 6, y: y - 6 };
    };
  },
};

test.use({ evidence: false });

for (const [kind, take] of Object.entries(WAYS)) {
  test(`the mark of ${kind} follows it, and hides when it is clipped`, async ({ stage }) => {
    const hand = await stage(SCROLLER);
    const scrollList = (top) =>
      hand.find('#list').evaluate((list, to) => list.scrollTo(0, to), top);
    const locate = await take(hand);
    await hand.note('Follow me.');
    await hand.expectMarkAt(locate);
    await scrollList(70);
    await hand.expectMarkAt(locate);
    await hand.page.setViewportSize({ width: 1100, height: 700 });
    await hand.expectMarkAt(locate);
    await scrollList(200);
    await hand.expectDrawn('mark', 0);
    await hand.surface.reload();
    await scrollList(30);
    await hand.expectMarkAt(locate);
  });
}

test('a mark can be hovered, and clicked without the page seeing it', async ({ stage }) => {
  const hand = await stage(`<h1>Marked</h1><script>
    window.seen = [];
    for (const type of ['pointerdown', 'mouseup', 'click']) {
      addEventListener(type, () => seen.push(type), true);
    }
  </script>`);
  await hand.annotate('h1');
  await hand.page.keyboard.press('v');
  await expect(hand.find(':root')).not.toHaveCSS('cursor', 'crosshair');
  const [mark] = await hand.expectDrawn('mark', 1);
  await hand.surface.inArtifact(() => seen.splice(0));
  await hand.click({ x: mark.x + 10, y: mark.y + 10 });
  await expect.poll(() => hand.drawn('mark')).toMatchObject([{ tone: 'lit' }]);
  await hand.expectDrawn('outline', 1);
  expect(await hand.surface.inArtifact(() => seen)).toEqual([]);

  await hand.click('h1');
  await hand.expectDrawn('outline', 0);
  expect(await hand.surface.inArtifact(() => seen)).toContain('click');
});

test('each note keeps its route, and choosing one goes there', async ({ stage, sandbox }) => {
  sandbox.write('b.html', pageWith('<h1>Page B</h1>'));
  const hand = await stage('<a href="b.html">On</a><h1 style="margin: 3000px 0">Page A</h1>');
  await hand.surface.annotate('h1', 'About A.');
  await hand.page.keyboard.press('v');
  await expect(hand.find(':root')).not.toHaveCSS('cursor', 'crosshair');
  await hand.find('a').click();
  await expect(hand.find('h1')).toHaveText('Page B');
  await hand.surface.annotate('h1', 'About B.');
  await expect.poll(() => hand.drawn('mark')).toMatchObject([{ text: '2' }]);

  await hand.surface.row('About A.').getByText('Page A').click();
  await expect(hand.find('h1')).toHaveText('Page A');
  await expect(hand.find('h1')).toBeInViewport();
  await expect.poll(() => hand.drawn('mark')).toMatchObject([{ text: '1' }]);
  const { extras } = await hand.received();
  expect(extras.map(({ route }) => route)).toEqual(['/index.html', '/b.html']);
});

test('animations pause, and only those that were running resume', async ({ stage }) => {
  const hand = await stage(`<style>@keyframes turn { to { rotate: 1turn } }</style>
    <p style="animation: turn 9s infinite">CSS</p>
    <p style="animation: turn 9s infinite paused">Still</p>
    <svg><circle r="9"><animate attributeName="cx" to="99" dur="9s" repeatCount="indefinite"/></circle></svg>
    <canvas></canvas><video muted></video>
    <script>
      document.body.animate({ opacity: [1, 0.9] }, { duration: 9000, iterations: Infinity });
      const canvas = document.querySelector('canvas');
      const video = document.querySelector('video');
      video.srcObject = canvas.captureStream();
      canvas.getContext('2d').fillRect(0, 0, 9, 9);
      video.play().catch(() => {});
    </script>`);
  const moving = () =>
    hand.surface.inArtifact(() => ({
      animations: document.getAnimations().filter(({ playState }) => playState === 'running')
        .length,
      smil: !document.querySelector('svg').animationsPaused(),
      video: !document.querySelector('video').paused,
    }));
  const pause = hand.page.getByRole('button', { name: /(Pause|Resume) animations/ });
  await expect.poll(moving).toEqual({ animations: 2, smil: true, video: true });
  await pause.click();
  await expect.poll(moving).toEqual({ animations: 0, smil: false, video: false });
  await expect(hand.page.getByText('Animated images, motion that a script draws')).toBeVisible();
  await pause.click();
  await expect.poll(moving).toEqual({ animations: 2, smil: true, video: true });
});

test('choosing the row of a hidden target says so', async ({ sandbox, review }) => {
  const { surface } = await review(sandbox.write('index.html', '<h1>Title</h1><p>Folded away</p>'));
  await surface.annotate('p', 'Shorter');
  await surface.inArtifact((root) => root.querySelector('p').toggleAttribute('hidden'));
  await surface.row('Shorter').getByRole('button', { name: /^Show/ }).click();
  await expect(surface.page.getByText('That target is not on screen')).toBeVisible();
});

test('a mark keeps to a zoomed page, hides under what opens, and closes no menu', async ({
  stage,
  sandbox,
}) => {
  const hand = await stage(`<style>
      html { zoom: 1.3 }
      nav { position: relative; width: 300px; height: 30px }
      ul { display: none; position: absolute; top: 30px; left: -30px; margin: 0; width: 300px; height: 200px; background: #eee }
      nav:hover ul { display: block }
      aside { position: fixed; inset: 0; background: #0008; pointer-events: auto }
    </style>
    <nav>Menu<ul onclick="this.append('Chosen')"></ul></nav>
    <h1 style="margin-top: 60px">Shop</h1><aside hidden></aside>`);
  const { surface, mouse } = hand;
  await hand.annotate('h1');
  await hand.page.keyboard.press('v');
  await expect(hand.find(':root')).not.toHaveCSS('cursor', 'crosshair');
  const heading = await hand.find('h1').evaluate((one) => one.getBoundingClientRect().toJSON());
  await hand.expectMarkAt(() => heading);
  const [mark] = await hand.drawn('mark');
  const onMark = { x: mark.x + 10, y: mark.y + 10 };
  // Its style is not enough to go by, since zoom would scale that.
  const painted = new Images(sandbox.folder).read(await hand.page.screenshot());
  expect(isNear(painted.colourAt(mark.x + 4, mark.y + 10), [36, 86, 224])).toBe(true);

  await mouse.move(100, 70);
  await hand.expectDrawn('mark', 0);
  await mouse.move(onMark.x, onMark.y, { steps: 4 });
  await hand.click(onMark);
  await expect(hand.find('ul')).toHaveText('Chosen');
  await mouse.move(900, 600);
  await hand.expectDrawn('mark', 1);

  await surface.inArtifact(() => {
    document.querySelector('aside').hidden = false;
    document.body.style.pointerEvents = 'none';
  });
  await hand.expectDrawn('mark', 0);
});

test('a list that closes on blur closes once the page is given back', async ({ stage }) => {
  const hand =
    await stage(`<button onfocus="list.hidden = false" onblur="list.hidden = true">Fruit</button>
    <ul id="list" hidden><li>Pear</li><li>Plum</li></ul>`);
  const { surface, page } = hand;
  await hand.find('button').click();
  await page.keyboard.press('p');
  await surface.point('text=Pear');

  await railButton(surface, /^Phone/).click();
  await expectFrameWidth(surface, 390);
  await hand.click('button', { shift: true });
  await expect(page.getByText('targets at another width cannot join it')).toBeVisible();
  await expect(surface.card).not.toContainText('1 more');

  await hand.note('Riper.');
  await expect(hand.find('ul')).toBeVisible();
  await page.keyboard.press('v');
  await expect(hand.find('ul')).toBeHidden();
});

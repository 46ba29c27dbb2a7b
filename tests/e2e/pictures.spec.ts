import { readFileSync } from 'node:fs';
import { filesUnder } from '../support/data-directory.ts';
import { Images, isNear } from '../support/images.ts';
import { expect, Pointing, pageWith, test } from '../support/pointing.ts';
import { sendAndFollow } from '../support/resolution.ts';
import { positionOf, replaceIn } from '../support/source.ts';

const [RED, GREEN, ACCENT] = [
  [255, 0, 0],
  [0, 128, 0],
  [36, 86, 224],
];

/** How many of a picture's pixels have about this colour. */
function count(sandbox, picture, colour) {
  const { width, height, colourAt } = new Images(sandbox.folder).read(picture);
  let found = 0;
  for (let pixel = 0; pixel < width * height; pixel++) {
    found += isNear(colourAt(pixel % width, pixel / width), colour) ? 1 : 0;
  }
  return found;
}

async function checkIn(hand, args) {
  await hand.surface.send();
  const [{ text }, ...pictures] = (await hand.agent.call('check_in', args)).content;
  return { text, pictures };
}

test('the agent gets a marked crop, and the rule that styles it', async ({ sandbox, review }) => {
  const css = sandbox.write(
    'css/site.css',
    'h1 { color: gray }\n\n.buy {\n  padding: 30px;\n  background: red;\n}\n',
  );
  const page = pageWith(`<link rel="stylesheet" href="css/site.css"><h1>Shop</h1>
    <p style="height: 1500px"></p><button class="buy">Buy</button><p style="height: 900px"></p>`);
  const hand = new Pointing(await review(sandbox.write('index.html', page)));
  await hand.surface.annotate('.buy', 'Green');
  const { text, pictures } = await checkIn(hand);
  expect(pictures).toHaveLength(1);
  expect(count(sandbox, pictures[0], RED)).toBeGreaterThan(2000);
  expect(count(sandbox, pictures[0], ACCENT)).toBeGreaterThan(50);
  expect(text).toMatch(RegExp(`background: red.* at css/site.css:${positionOf(css, '.buy').line}`));
  expect(readFileSync(text.match(/picture: (.*)/)[1], 'base64')).toBe(pictures[0].data);
  expect(Buffer.byteLength(text.match(/^#1.*?\n\n/ms)[0])).toBeLessThan(1000);
  const lean = await hand.agent.text('check_in', { maxImages: 0 });
  expect(lean).not.toContain('.jpg');
  expect(Buffer.byteLength(lean.match(/^#1.*?\n\n/ms)[0])).toBeLessThan(500);

  replaceIn(css, 'red', 'green');
  const envelopeId = text.match(/env_\w+/)[0];
  const [, before, after] = (await hand.agent.call('get_intent_status', { envelopeId })).content;
  expect(before.data).toBe(pictures[0].data);
  expect(count(sandbox, after, GREEN)).toBeGreaterThan(2000);
  expect(count(sandbox, after, RED)).toBe(0);
});

test('a picture shows what the person saw, though the file has moved on', async ({
  sandbox,
  stage,
}) => {
  const hand = await stage(`<button onclick="document.querySelector('dialog').showModal()">Open
    </button><dialog style="background: red; padding: 40px"><p>Are you sure?</p></dialog>`);
  await hand.find('button').click();
  await hand.surface.point('dialog p');
  await hand.surface.write('Softer');
  await expect(hand.surface.row('Softer')).toContainText('1');
  sandbox.write('index.html', pageWith('<h1>Something else</h1>'));
  await hand.surface.queue();
  const { pictures } = await checkIn(hand);
  expect(count(sandbox, pictures[0], RED)).toBeGreaterThan(2000);
});

test('a menu that shows on hover is open in its picture', async ({ sandbox, stage }) => {
  const hand = await stage(`<style>nav:not(:hover) ul { display: none }</style>
    <nav style="width: 200px"><b>Account</b><ul style="margin: 0; background: red">
    <li><a href="#">Sign out</a></li><li>Settings</li></ul></nav>`);
  await hand.surface.arm();
  await hand.find('b').hover();
  await hand.surface.annotate('a', 'Log out');
  const { pictures } = await checkIn(hand);
  expect(count(sandbox, pictures[0], RED)).toBeGreaterThan(2000);
});

test('more crops than maxImages come on one sheet', async ({ sandbox, stage }) => {
  const colours = ['red', 'green', 'red', 'green', 'red'];
  const block = (colour) => `<p style="width: 200px; padding: 20px; background: ${colour}">Go</p>`;
  const hand = await stage(colours.map(block).join(''));
  for (const index of colours.keys()) {
    await hand.annotate(`p >> nth=${index}`);
  }
  const { text, pictures } = await checkIn(hand);
  expect(text).toContain('a labelled sheet with 5 of the 5 pictures');
  expect(text.match(/^ {2}picture: .*\.jpg$/gm)).toHaveLength(5);
  expect(pictures).toHaveLength(1);
  const { width, height } = new Images(sandbox.folder).read(pictures[0]);
  expect(Math.max(width, height)).toBeLessThanOrEqual(1568);
  expect(count(sandbox, pictures[0], RED)).toBeGreaterThan(20_000);
  expect(count(sandbox, pictures[0], GREEN)).toBeGreaterThan(20_000);
});

test("a queue's sheet is composed before it is sent", async ({ sandbox, stage }) => {
  const words = ['One', 'Two', 'Three', 'Four'];
  const hand = await stage(words.map((word) => `<p>${word}</p>`).join(''));
  for (const index of words.keys()) {
    await hand.annotate(`p >> nth=${index}`);
  }
  const pictures = () => filesUnder(sandbox.dataDir).filter((path) => path.endsWith('.jpg'));
  await expect.poll(pictures).toHaveLength(words.length + 1);
  const ready = pictures();
  const { text } = await checkIn(hand);
  expect(ready).toContain(text.match(/sheet with 4 of the 4 pictures, (.*)/)[1]);
});

test('a replaced image is a change, and the before picture keeps the old one', async ({
  sandbox,
  stage,
}) => {
  const logo = (fill) => `<svg xmlns="http://www.w3.org/2000/svg" width="80" height="80">
    <rect width="80" height="80" fill="${fill}"/></svg>`;
  sandbox.write('logo.svg', logo('red'));
  const hand = await stage('<h1>Shop</h1><img src="logo.svg" alt="Logo">');
  await hand.annotate('img');
  const sent = await sendAndFollow(hand);
  sandbox.write('logo.svg', logo('green'));
  expect(await sent.targets()).toMatchObject([{ resolution: 'matched', changed: true }]);
  const { content } = await hand.agent.call('get_intent_status', { envelopeId: sent.envelopeId });
  expect(count(sandbox, content[1], RED)).toBeGreaterThan(4000);
  expect(count(sandbox, content[2], GREEN)).toBeGreaterThan(4000);
});

const DECLARATIONS = 'border: var(--edge); border-top-width: 9px; padding: var(--room)';

test('a shorthand with a variable is drawn and cited, however it is set', async ({
  sandbox,
  stage,
}) => {
  const ways = ['written', 'inline', 'inserted', 'adopted'];
  // The gaps keep each tile out of its neighbours' pictures.
  const hand = await stage(`<style>:root { --edge: 20px solid red; --room: 30px }
      div { margin: 600px 0 } .written { ${DECLARATIONS} }</style><style id="made"></style>
    ${ways.map((way) => `<div class="${way}">Ferns</div>`).join('')}<script>
    Object.assign(document.querySelector('.inline').style,
      { border: 'var(--edge)', borderTopWidth: '9px', padding: 'var(--room)' });
    made.sheet.insertRule('.inserted { ${DECLARATIONS} }');
    made.sheet.insertRule('@media print { .inserted { ${DECLARATIONS.replace('edge', 'ink')} } }', 1);
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync('.adopted { ${DECLARATIONS} }');</script>`);
  for (const way of ways) {
    await hand.surface.annotate(`.${way}`, way);
  }
  const { text, pictures } = await checkIn(hand, { maxImages: ways.length });
  const notes = text.split(/^#\d/m).slice(1);
  for (const [index, way] of ways.entries()) {
    expect(count(sandbox, pictures[index], RED), way).toBeGreaterThan(2000);
    expect(notes[index], way).toContain(DECLARATIONS);
  }
});

test('a WebGL canvas is in its pictures, before and after an edit', async ({ sandbox, stage }) => {
  const painted = (colour) => `<canvas></canvas><p>${colour}</p><script>
    const gl = document.querySelector('canvas').getContext('webgl2');
    gl.clearColor(${colour}, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);</script>`;
  const hand = await stage(`<section>${painted('1, 0, 0')}</section>`);
  await hand.surface.annotate('p', 'Green');
  const { text, pictures } = await checkIn(hand);
  expect(count(sandbox, pictures[0], RED)).toBeGreaterThan(2000);

  sandbox.write('index.html', pageWith(`<section>${painted('0, 0.5, 0')}</section>`));
  const envelopeId = text.match(/env_\w+/)[0];
  const [, , after] = (await hand.agent.call('get_intent_status', { envelopeId })).content;
  expect(count(sandbox, after, GREEN)).toBeGreaterThan(2000);
});

test('a font that a script loads is in the picture', async ({ sandbox, stage }) => {
  const files = 'node_modules/@fontsource-variable/jetbrains-mono/files';
  sandbox.write('mono.woff2', readFileSync(`${files}/jetbrains-mono-latin-wght-normal.woff2`));
  // The letters are red on red, so only the font's size decides how much red there is.
  const hand = await stage(`<p style="font: 4px/30px Mono; width: fit-content; color: red;
    background: red">iiiii</p><script>
    document.fonts.add(new FontFace('Mono', 'url(mono.woff2)', { sizeAdjust: '1500%' }));</script>`);
  await expect.poll(async () => (await hand.find('p').boundingBox()).width).toBeGreaterThan(150);
  await hand.surface.annotate('p', 'Smaller');
  const { pictures } = await checkIn(hand);
  expect(count(sandbox, pictures[0], RED)).toBeGreaterThan(4000);
});

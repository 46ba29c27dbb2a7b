import { renderSVG } from 'uqr';
import { expect, faultsIn, test } from '../support/check.ts';

const ADDRESS = 'https://example.com/menü';
const STYLE = `<style>
  body { display: flex; gap: 20px; padding: 30px; background: #222 }
  [data-od-card] { box-sizing: border-box; position: relative; padding: 80px; background: white; font: 40px sans-serif }
  .square { width: 1080px; height: 1080px }
  .a4 { width: 216mm; height: 303mm }
  [data-od-fluid] { width: calc(var(--od-w) + 2 * var(--od-bleed)); height: calc(var(--od-h) + 2 * var(--od-bleed)) }
  [data-od-qr] { width: 200px }
</style>`;

const code = (meant, svg = renderSVG(ADDRESS)) => `<div data-od-qr="${meant}">${svg}</div>`;

/** Fills each `img[data-pixels]` with a PNG of that many pixels a side. */
const RASTERS = `<script>
  for (const image of document.querySelectorAll('[data-pixels]')) {
    const canvas = document.createElement('canvas');
    canvas.width = canvas.height = image.dataset.pixels;
    canvas.getContext('2d').fillRect(0, 0, 900, 900);
    image.src = canvas.toDataURL();
  }
</script>`;
const raster = (pixels) => `<img alt="" data-pixels="${pixels}" style="width: 2in">`;

const briefly = (report) =>
  faultsIn(report)
    .map(({ card, check, severity }) => `${card} ${check} ${severity}`)
    .sort();

test('well-made cards pass at the format that they name or whose size they have', async ({
  checks,
}) => {
  const inverted = renderSVG(ADDRESS, { blackColor: 'white', whiteColor: 'black', border: 4 });
  const report = await checks.page(
    `${STYLE}
    <div data-od-card class="square" style="transform: scale(0.3)">Spring sale © 2026 ${code(ADDRESS)}</div>
    <div data-od-card class="a4">Opening night ${raster(300)} ${code(ADDRESS, inverted)}</div>
    <div data-od-card="og-image" data-od-fluid>A link's preview</div>
    <div data-od-card data-od-format="A0" data-od-fluid>A poster ${code('')}</div>
    ${RASTERS}`,
    { maxImages: 3, expect: ['must: shows "Opening night"'] },
  );

  expect(report.mode).toBe('cards');
  expect(report.findings).toEqual([]);
  expect(report.handoff).toMatchObject({ next_action: 'done', matches_intent: true });
  expect(report.images).toHaveLength(1);
});

test('each fault of a card is found on its card', async ({ checks }) => {
  const at = (left) => `<p style="position: absolute; left: ${left}; top: 400px">Near the edge</p>`;
  const report = await checks.page(
    `${STYLE}
    <div data-od-card="ig-portrait" class="square">Too short</div>
    <div data-od-card style="width: 210mm; height: 297mm">No bleed</div>
    <div data-od-card class="square">${at('20px')}</div>
    <div data-od-card class="a4">${at('1mm')}</div>
    <div data-od-card class="square"><p style="font-size: 12px">Terms apply</p></div>
    <div data-od-card class="a4">${raster(250)} ${raster(100)}</div>
    <div data-od-card class="square">Launch day 🚀</div>
    <div data-od-card class="square">${code('https://example.com/other')}</div>
    <div data-od-card class="square">${code(ADDRESS, 'No code')}</div>
    <div data-od-card class="square"></div>
    <div data-od-card class="square" style="white-space: nowrap">${'Far too long '.repeat(9)}</div>
    ${RASTERS}`,
  );

  expect(briefly(report)).toEqual([
    '1 card-size error',
    '10 blank error',
    '11 overflow error',
    '2 bleed-size error',
    '3 safe-area warning',
    '4 safe-area error',
    '5 min-type warning',
    '6 image-ppi error',
    '6 image-ppi warning',
    '7 emoji warning',
    '8 qr error',
    '9 qr warning',
  ]);
  const messages = report.findings.map(({ message }) => message).join('\n');
  expect(messages).toContain('210x297 mm, and a4 is 216x303 mm');
  expect(messages).toContain('2 mm past the left trim line');
  expect(messages).toContain('prints at 125 ppi');
  expect(messages).toContain(`says "${ADDRESS}"`);
});

test('a card of no known format is an open question until one is given', async ({ checks }) => {
  const html = `${STYLE}<div data-od-card style="width: 700px; height: 500px">Odd</div>`;

  const { handoff } = await checks.page(html);
  expect(handoff.next_action).toBe('review');
  expect(handoff.open_questions.join()).toContain('No format is 700x500 px');

  expect(briefly(await checks.page(html, { cardFormat: 'story' }))).toEqual(['1 card-size error']);
  expect(await checks.refusal(html, { cardFormat: 'a9' })).toContain('ig-square');
});

test("a card's mark is doubted as a format only when its size names none", async ({ checks }) => {
  const questionsOf = async (mark, size) => {
    const { handoff } = await checks.page(
      `${STYLE}<div data-od-card="${mark}" style="${size}"></div>`,
    );
    return handoff.open_questions.join();
  };

  const mistyped = await questionsOf('a44', 'width: 700px; height: 500px');
  expect(mistyped).toContain('"a44" is not a card format. No format is 700x500 px');
  expect(await questionsOf('cover', 'width: 1080px; height: 1080px')).not.toContain('format');
});

test('a page with no marker is one card only if a format is given', async ({ checks }) => {
  const html = '<body style="padding: 80px; font-size: 40px">A preview';

  const report = await checks.page(html, { cardFormat: 'og-image' });

  expect(report).toMatchObject({ mode: 'cards', findings: [] });
  expect(await checks.refusal(html, { mode: 'cards' })).toContain('data-od-card');
});

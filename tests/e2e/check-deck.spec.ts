import { expect, faultsIn, test } from '../support/check.ts';

const FURNITURE = `<nav class="deck-nav" style="position: fixed; left: 50%; top: 50%">Next</nav>
  <div class="progress-bar" style="position: fixed; top: 50%; width: 50%; height: 9px; background: red"></div>`;

/** White on the stage's dark background. The second slide is empty, and the third has faint text. */
function slides(firstAttributes = 'class="slide active"', otherAttributes = 'class="slide"') {
  return `<section ${firstAttributes}><h1>Plans</h1><aside class="notes" style="color: #222">Smile</aside></section>
    <section ${otherAttributes}></section>
    <section ${otherAttributes}><h1>Costs</h1><p class="fragment" style="color: #555">Faint</p></section>
    <section ${otherAttributes}><h1>Thanks</h1></section>`;
}

function deck(style, stage = `<div class="deck-stage">${slides()}</div>`) {
  return `<style>
    body { margin: 0 }
    .deck-stage, deck-stage { display: block; position: relative; width: 640px; height: 360px; overflow: hidden; background: #111; color: white }
    section { box-sizing: border-box; width: 640px; height: 360px; padding: 40px }
    .fragment { opacity: 0; transition: opacity 5s }
    ${style}
  </style>${stage}${FURNITURE}`;
}

const STACKED = '.slide { position: absolute; inset: 0; transition: all 5s }';
const SLOTTED = `<deck-stage width="640" height="360"><template shadowrootmode="open">
    <style>::slotted(*) { position: absolute; visibility: hidden } ::slotted([data-deck-active]) { visibility: visible }</style>
    <div style="transform: scale(0.5)"><slot></slot></div><button style="position: absolute; inset: 50%">Next</button>
  </template>${slides('data-deck-active', '')}</deck-stage>`;

const DECKS = {
  display: deck('.slide:not(.active) { display: none !important }'),
  'opacity, on a scaled stage': deck(
    `${STACKED} .slide:not(.active) { opacity: 0; transform: translateX(80px) } .deck-stage { transform: scale(0.4) }`,
  ),
  'the hidden attribute': deck(
    '',
    `<div class="deck-stage">${slides('class="slide"', 'class="slide" hidden')}</div>`,
  ),
  'a translated track': deck(
    '.track { display: flex; width: 400%; transform: translateX(-25%) }',
    `<div class="deck-stage"><div class="track">${slides()}</div></div>`,
  ),
  'scroll snapping': deck(
    '.deck-stage { overflow-y: auto; scroll-snap-type: y mandatory } .slide { scroll-snap-align: start }',
  ),
  'a custom element with slots': deck('', SLOTTED),
};

const briefly = (report) =>
  faultsIn(report).map(({ slide, check, severity }) => `${slide} ${check} ${severity}`);

for (const [way, html] of Object.entries(DECKS)) {
  test(`every slide is judged in a deck that hides them by ${way}`, async ({ checks }) => {
    const report = await checks.page(html);

    expect(report.mode).toBe('deck');
    expect(briefly(report)).toEqual(['2 blank error', '3 contrast warning']);
    expect(report.findings[1].message).toContain('#111111');
    expect(report.findings.map(({ selector }) => selector).join()).not.toMatch(/active|visible/);
  });
}

test('chosen slides are checked alone, and make one sheet', async ({ checks }) => {
  const report = await checks.page(DECKS.display, {
    slides: [1, 4],
    maxImages: 3,
    expect: ['must: shows "Thanks"'],
  });

  expect(report.findings).toEqual([]);
  expect(report.handoff).toMatchObject({ next_action: 'done', matches_intent: true });
  expect(report.images).toHaveLength(1);
  expect(await checks.refusal(DECKS.display, { slides: [5] })).toContain('the deck has 4 slides');
});

test('a slide whose text does not fit overflows', async ({ checks }) => {
  const report = await checks.page(deck('h1 { margin-top: 300px }'), { slides: [4] });

  expect(briefly(report)).toEqual(['4 overflow error']);
});

test('slides with no stage are a deck only when asked', async ({ checks }) => {
  const carousel = deck('.slide { background: #111; color: white }', slides());

  expect((await checks.page(carousel)).mode).toBe('page');
  expect(briefly(await checks.page(carousel, { mode: 'deck' }))).toEqual([
    '2 blank error',
    '3 contrast warning',
  ]);
  expect(await checks.refusal('<h1>Prose</h1>', { mode: 'deck' })).toContain('no slides');
});

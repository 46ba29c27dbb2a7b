import { expect, test } from '../support/check.ts';
import { expectedIn, idOf, layoutFaultsIn, layoutFixture } from '../support/layout.ts';

const viewports = [{ name: 'tablet', width: 800, height: 900 }];

async function faultsOf(checks, html, args = { viewports }) {
  return layoutFaultsIn(await checks.page(html, args));
}

test('each kind of failure is found once, on the element to mend', async ({ checks }) => {
  const path = layoutFixture('failures.html');
  const faults = layoutFaultsIn(await checks.report({ path, viewports }));
  const found = faults.map((fault) => `${idOf(fault)} ${fault.check} ${fault.severity}`);
  expect(found.sort()).toEqual(expectedIn(path));

  const on = (id) => faults.find((fault) => idOf(fault) === id);
  expect(on('tile').repeats).toBe(2);
  expect(on('bar').otherSelector).toBe('h1');
  expect(on('left').message).toContain('44 px past the left edge of the page');
  expect(on('across').message).toContain('(white-space: nowrap)');
  expect(on('short').message).toContain('height: 30px');
  expect(on('gone').message).toContain('"Catalogue" is wholly out of sight');
});

test('what overlaps or is hidden on purpose is no failure', async ({ checks }) => {
  const report = await checks.report({ path: layoutFixture('intended.html') });
  expect(layoutFaultsIn(report)).toEqual([]);
  expect(report.handoff.open_questions).toEqual([]);
});

test('sideways scroll is blamed on the outermost element that is too wide', async ({ checks }) => {
  const wide = '<main><div id="wide" style="width: 1200px"><p>Seeds</p></div></main>';
  const drawer = '<p style="position: fixed; left: 2000px">Drawer</p>';
  const scroller = '<div style="overflow: auto"><p style="width: 3000px">Bulbs</p></div>';
  expect(await faultsOf(checks, wide + drawer + scroller)).toMatchObject([
    {
      check: 'horizontal-scroll',
      severity: 'error',
      selector: 'div#wide',
      message: expect.stringMatching(/by 408 px.* right edge \(width: 1200px\)/),
    },
  ]);
  expect(await faultsOf(checks, `<body dir="rtl">${wide}`)).toMatchObject([
    { selector: 'div#wide', message: expect.stringContaining('408 px past the left edge') },
  ]);
});

test('sideways scroll with no box too wide is traced to its text or holder', async ({ checks }) => {
  expect(
    await faultsOf(checks, `<p id="long">See <a href="#">${'w'.repeat(120)}</a></p>`),
  ).toMatchObject([
    { selector: 'p#long', message: expect.stringContaining('a word that cannot break') },
  ]);
  const generated =
    '<style>h1::after { content: ""; display: block; width: 900px; height: 2px }</style>';
  expect(await faultsOf(checks, `${generated}<main><h1>Seeds</h1></main>`)).toMatchObject([
    { check: 'horizontal-scroll', selector: 'h1' },
  ]);
});

test('text that leaves a card is an overflow, and never a sideways scroll', async ({ checks }) => {
  const card = (style) => `<div data-od-card style="width: 600px; height: 200px; ${style}">
    <p style="margin: 0; padding: 40px 0 0 500px; font-size: 40px">Chrysanthemums</p></div>`;
  expect(await faultsOf(checks, card('overflow: hidden') + card(''), {})).toMatchObject([
    { check: 'overflow', severity: 'error', card: 1 },
    { check: 'overflow', severity: 'error', card: 2 },
  ]);
});

test('suspects that were not looked at become an open question', async ({ checks }) => {
  const kinds = [...'abcdefghijklmnopqrstuvwxyz'];
  const clipped = (kind) =>
    `<p class="${kind}" style="width: 30px; margin: 0; overflow: hidden">Rhododendron</p>`;
  const report = await checks.page(kinds.map(clipped).join(''), { viewports });
  expect(report.handoff.open_questions).toContainEqual(
    expect.stringContaining('2 are unconfirmed'),
  );
});

import { expect, faultsIn, test } from '../support/check.ts';

const ONE_VIEWPORT = { viewports: [{ name: 'desktop', width: 1000, height: 800 }] };
const CODES = ['contrast', 'min-type', 'blank'];

function picture(colour) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40" fill="${colour}"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** Text over an image that is its sibling. */
function overPicture(id, ink, paper) {
  return `<div style="position: relative">
    <img src="${picture(paper)}" alt="" style="position: absolute; width: 100%; height: 100%">
    <p id="${id}" style="position: relative; color: ${ink}">Words on a picture</p></div>`;
}

function shadowed(id, style) {
  return `<div id="${id}"><template shadowrootmode="open"><p style="${style}">In a shadow root</p></template></div>`;
}

const briefly = (findings) =>
  findings
    .map(
      ({ selector, check, severity }) => `${selector.replace(/^\w+#/, '#')} ${check} ${severity}`,
    )
    .sort();

test('legible, hidden and decorative text is not reported', async ({ checks }) => {
  const report = await checks.page(
    `<style>
      .scrim { position: relative; color: white; z-index: 0 }
      .scrim::before { content: ''; position: absolute; inset: 0; background: #123; z-index: -1 }
      .pale { color: #eee }
    </style>
    <p style="color: #767676">Just enough</p>
    <p style="color: #949494; font-size: 24px">Large</p>
    <p style="color: #949494; font-size: 19px; font-weight: 700">Bold</p>
    <p style="color: white; background: oklch(0.35 0.1 250)">Modern colours</p>
    <p style="color: white; background: linear-gradient(navy, darkred)">On a gradient</p>
    <p style="color: white; background: url('${picture('#222')}')">On a background image</p>
    <p style="color: white; box-shadow: inset 0 0 0 50px black">On a shadow</p>
    <p class="scrim">On a pseudo-element</p>
    ${overPicture('hero', 'white', '#222')}
    <p style="background: linear-gradient(red, blue) text; color: transparent">Gradient letters</p>
    <p style="color: white; text-shadow: 0 0 2px black">With a halo</p>
    <button class="pale" disabled>Disabled</button>
    <span class="pale">|</span><span class="pale" aria-hidden="true">01</span>
    <p class="pale" hidden>Hidden</p><p class="pale" style="opacity: 0">Faded out</p>
    <p class="pale" style="position: absolute; left: -9999px">Off the page</p>
    <p class="pale" style="position: absolute; width: 1px; height: 1px; overflow: hidden">Spoken</p>
    <details><summary>More</summary><p class="pale">Folded</p></details>
    <p style="font-size: 11px">A caption<sup>1</sup></p>
    <svg viewBox="0 0 50 10" width="200"><rect width="50" height="10"/><text y="7" font-size="5" fill="white">Drawn</text></svg>`,
    ONE_VIEWPORT,
  );

  expect(report.findings.filter(({ check }) => CODES.includes(check))).toEqual([]);
});

test('faint and tiny text is reported once for each cause', async ({ checks }) => {
  const report = await checks.page(
    `<p id="grey" style="color: #777">Just too faint</p><p style="color: #777">And again</p>
    <p id="lost" style="color: #fafafa">Hardly there</p>
    <div style="opacity: 0.4"><p id="faded">Faded by its parent</p></div>
    <div style="background: rgb(0 0 0 / 0.4)"><p id="tinted" style="color: white">On a tint</p></div>
    <p id="mixed" style="color: color-mix(in oklch, blue 40%, white)">Mixed</p>
    <p id="ramp" style="color: #00f; background: linear-gradient(90deg, #55a, #558)">On a gradient</p>
    ${overPicture('photo', 'black', '#111')}
    ${shadowed('host', 'color: #aaa')}
    <p id="tiny" style="font-size: 8px">Small print</p><p style="font-size: 8px">More of it</p>
    <p id="shrunk" style="transform: scale(0.4); transform-origin: 0 0">Scaled down</p>
    <div style="height: 2000px"></div>
    ${overPicture('below', 'white', '#aaa')}`,
    ONE_VIEWPORT,
  );

  expect(briefly(faultsIn(report, ...CODES))).toEqual([
    '#below contrast warning',
    '#faded contrast warning',
    '#grey contrast warning',
    '#host contrast warning',
    '#lost contrast error',
    '#mixed contrast warning',
    '#photo contrast error',
    '#ramp contrast error',
    '#shrunk min-type warning',
    '#tinted contrast warning',
    '#tiny min-type warning',
  ]);
  const of = (id) => report.findings.find(({ selector }) => selector.endsWith(id));
  expect(of('#grey').message).toContain('4.47:1 (#777777 on #ffffff), and needs 4.5:1');
  expect(of('#grey').repeats).toBe(1);
  expect(of('#faded').message).toContain('#999999 on #ffffff');
  expect(of('#shrunk').message).toContain('6.4 px (16 px, scaled down)');
  expect(of('#tiny').repeats).toBe(1);
});

test('text behind a dialog is not read against its scrim', async ({ checks }) => {
  const behind = overPicture('behind', 'black', 'white');
  for (const html of [
    `${behind}<style>::backdrop { background: #000d }</style><dialog>Sure?</dialog>
      <script>document.querySelector('dialog').showModal()</script>`,
    `<div style="pointer-events: none">${behind}</div>
      <div style="position: fixed; inset: 0; padding: 200px; background: #000d; color: white">Sure?</div>`,
  ]) {
    expect(faultsIn(await checks.page(html, ONE_VIEWPORT), ...CODES)).toEqual([]);
  }
});

test('text on more screens of pictures than are captured is counted', async ({ checks }) => {
  const screens = [1, 2, 3, 4, 5].map(
    (number) => `${overPicture(`on${number}`, 'white', '#222')}<div style="height: 1500px"></div>`,
  );

  const report = await checks.page(screens.join(''), ONE_VIEWPORT);

  expect(report.findings).toMatchObject([{ check: 'contrast', severity: 'info', repeats: 1 }]);
  expect(report.verdict).toBe('pass');
});

test('a page that shows nothing is blank, and says why', async ({ checks }) => {
  const causes = {
    'no text and no picture':
      '<body style="background: linear-gradient(red, blue) fixed"><div id="root"></div>',
    'an opaque element covers':
      '<h1>Shop</h1><div style="position: fixed; inset: 0; background: teal"></div>',
    'cannot be told from its background': '<h1 style="color: white">Shop</h1>',
  };
  for (const [cause, html] of Object.entries(causes)) {
    expect(faultsIn(await checks.page(html, ONE_VIEWPORT), 'blank')).toMatchObject([
      { severity: 'error', message: expect.stringContaining(cause) },
    ]);
  }
});

test('a page of only a canvas, an image or text on a backdrop is not blank', async ({ checks }) => {
  for (const html of [
    `<canvas></canvas><script>document.querySelector('canvas').getContext('2d').fillRect(9, 9, 50, 50)</script>`,
    `<img alt="" src="${picture('teal')}">`,
    '<div style="position: fixed; inset: 0; background: #eee; z-index: -1"></div><h1>Shop</h1>',
  ]) {
    const report = await checks.page(html, ONE_VIEWPORT);
    expect(report.findings).toEqual([]);
    expect(report.handoff.next_action).toBe('done');
  }
});

import { expect, pageWith, test } from '../support/pointing.ts';

const LOG_PRESSES = `<script>
  window.seen = [];
  for (const type of ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'click', 'blur']) {
    addEventListener(type, () => seen.push(type), true);
  }
</script>`;

test.use({ evidence: false });

test('a modal dialog stays open, under the card and the mark', async ({ stage }) => {
  const hand = await stage(`<h1>Behind</h1>
    <dialog closedby="any" style="padding: 40px"><h2>Delete it?</h2><button>Keep</button></dialog>
    <script>document.querySelector('dialog').showModal()</script>`);
  await hand.surface.point('button');
  await hand.surface.note.click();
  await hand.surface.write('Typed over a dialog.');
  await hand.surface.queue();
  const [mark] = await hand.expectDrawn('mark', 1);
  const pixel = { x: Math.round(mark.x + 3), y: Math.round(mark.y + 10), width: 1, height: 1 };
  const blank = await hand.page.screenshot({ clip: { ...pixel, x: pixel.x - 10 } });
  expect(await hand.page.screenshot({ clip: pixel })).not.toEqual(blank);

  await hand.annotate({ x: 20, y: 400 }, 'The backdrop.');
  await expect(hand.find('dialog')).toBeVisible();
  const { annotations, labels } = await hand.received();
  expect(annotations[0].note).toBe('Typed over a dialog.');
  expect(labels).toEqual(['button "Keep" in "Delete it?"', 'dialog "Delete it?"']);
});

test('a popover stays open, and the page sees no review press', async ({ stage }) => {
  const hand = await stage(`<button popovertarget="menu">Open</button><h1>Outside</h1>
    <div id="menu" popover><button>Rename</button></div>${LOG_PRESSES}
    <script>menu.addEventListener('beforetoggle', (event) => seen.push(event.newState))</script>`);
  await hand.find('text=Open').click();
  await expect(hand.find('#menu')).toBeVisible();
  await hand.surface.inArtifact(() => seen.splice(0));

  await hand.surface.point('text=Rename');
  await hand.surface.note.click();
  await hand.note('Inside.');
  await hand.annotate('h1');
  await expect(hand.find('#menu')).toBeVisible();
  expect(await hand.surface.inArtifact(() => seen)).toEqual([]);
  expect((await hand.received()).labels).toEqual([
    expect.stringContaining('button "Rename"'),
    'heading "Outside"',
  ]);
});

test('a focus trap gets no key of the note', async ({ stage }) => {
  const hand = await stage(`<input autofocus><h1>Trapped</h1><script>
    const field = document.querySelector('input');
    field.addEventListener('blur', () => setTimeout(() => field.focus()));
    setInterval(() => field.focus(), 5);
  </script>`);
  await hand.find('input').click();
  await hand.surface.point('h1');
  await hand.page.keyboard.type('Every key lands here.', { delay: 15 });
  await hand.surface.queue();
  await expect(hand.find('input')).toHaveValue('');
  expect((await hand.received()).annotations[0].note).toBe('Every key lands here.');
});

test('the page and the surface never see each other’s keys', async ({ stage }) => {
  const hand = await stage(`<h1>Shortcuts</h1><div contenteditable style="height: 40px"></div>
    <iframe srcdoc="<textarea></textarea><button>Framed</button>"></iframe>
    <script>window.keys = ''; addEventListener('keydown', ({ key }) => { keys += key }, true)</script>`);
  const framed = hand.find('iframe').contentFrame();
  for (const editor of [hand.find('[contenteditable]'), framed.locator('textarea')]) {
    await editor.click();
    await hand.page.keyboard.type('pbv');
  }
  await expect(hand.find('[contenteditable]')).toHaveText('pbv');
  await expect(framed.locator('textarea')).toHaveValue('pbv');
  await expect(hand.page.locator('.tile[aria-pressed="true"]')).toHaveCount(0);

  await framed.locator('button').click();
  await hand.page.keyboard.press('b');
  await expect(hand.boxTile).toHaveAttribute('aria-pressed', 'true');
  await hand.surface.point('h1');
  await hand.surface.write('pave the verb');
  await expect(hand.surface.pointTile).toHaveAttribute('aria-pressed', 'true');
  await hand.surface.queue();
  await hand.page.keyboard.press('Delete');
  await hand.page.keyboard.press('Backspace');
  expect(await hand.surface.inArtifact(() => keys)).toBe('pbv');
  expect((await hand.received()).annotations[0].note).toBe('pave the verb');
});

test('Enter during IME composition only commits the composition', async ({ stage }) => {
  const hand = await stage('<h1>見出し</h1>');
  await hand.surface.point('h1');
  const input = await hand.page.context().newCDPSession(hand.page);
  await input.send('Input.imeSetComposition', {
    text: 'おおきく',
    selectionStart: 4,
    selectionEnd: 4,
  });
  await input.send('Input.dispatchKeyEvent', {
    type: 'rawKeyDown',
    key: 'Enter',
    windowsVirtualKeyCode: 229,
  });
  await input.send('Input.insertText', { text: '大きく' });
  await hand.surface.write('して');
  await hand.surface.queue();
  expect((await hand.received()).annotations[0].note).toBe('大きくして');
});

test('disabled and untouchable elements are taken themselves', async ({ stage }) => {
  const hand = await stage(`<p><button disabled>Pay</button></p>
    <p><a href="#" style="pointer-events: none">Terms</a></p>
    <p><button style="pointer-events: none !important">Busy</button></p>
    <div style="position: relative; margin-top: 40px">
      <img alt="Photo" width="300" height="100" style="background: gray">
      <b style="position: absolute; left: 120px; top: 40px; pointer-events: none">Sale</b>
    </div>`);
  for (const text of ['Pay', 'Terms', 'Busy', 'Sale']) {
    await hand.annotate(`text=${text}`);
  }
  const { labels } = await hand.received();
  expect(labels).toEqual(['button "Pay"', 'link "Terms"', 'button "Busy"', 'b "Sale"']);
});

test('text comes before a decoration over it, which keys can reach', async ({ stage }) => {
  const hand =
    await stage(`<section aria-label="Hero"><h1 style="width: fit-content">Read me</h1></section>
    <div id="glow" style="position: fixed; inset: 0; background: linear-gradient(#00f2, transparent)"></div>`);
  await hand.annotate('h1');
  for (const [key, said] of [
    ['ArrowRight', 'div'],
    ['ArrowUp', 'section · Hero'],
  ]) {
    const { x, y } = await hand.middleOf('h1');
    await hand.mouse.move(x + 20, y);
    await hand.mouse.move(x, y);
    await hand.settled();
    await hand.page.keyboard.press(key);
    await expect(hand.voice).toHaveText(said);
    await hand.page.keyboard.press('Enter');
    await hand.note(key);
  }
  const { targets } = await hand.received();
  const selectors = targets.map(({ renderedGrounding }) => renderedGrounding.selectors[0]);
  expect(selectors).toEqual(['h1', 'div#glow', 'section']);
});

for (const [how, opener] of [
  ['`:hover`', '<style>ul { display: none } nav:hover ul { display: block }</style>'],
  [
    'a script',
    `<style>nav:not(.open) ul { display: none }</style><script>
    const nav = document.querySelector('nav');
    nav.onmouseenter = () => nav.classList.add('open');
    nav.onmouseleave = () => nav.classList.remove('open');
  </script>`,
  ],
]) {
  test(`a menu shown by ${how} stays open while it is written about`, async ({ stage }) => {
    const hand = await stage(`<nav style="width: 200px"><b>Account</b>
      <ul style="margin: 0"><li><a href="#">Sign out</a></li></ul></nav>${opener}`);
    await hand.surface.arm();
    await hand.find('b').hover();
    await hand.surface.point('a');
    await hand.mouse.move(700, 600);
    await hand.surface.note.click();
    await hand.settled();
    await expect(hand.find('a')).toBeVisible();
    await expect(hand.surface.card).toContainText('Sign out');
    await hand.note('Call it Log out.');
    await expect(hand.find('a')).toBeHidden();
    expect((await hand.received()).labels).toEqual(['link "Sign out"']);
  });
}

test('shadow roots and frames give the inner element, with its path', async ({
  stage,
  sandbox,
}) => {
  sandbox.write('inner.html', pageWith('\n<button>Served</button>'));
  const hand = await stage(`<x-card></x-card>
    <iframe id="served" src="inner.html" style="border: 8px solid; padding: 6px"></iframe>
    <iframe id="inline" srcdoc="<p><button>Inline</button>"></iframe>
    <iframe title="Advert" sandbox srcdoc="<button>Foreign</button>"></iframe>
    <script>document.querySelector('x-card').attachShadow({ mode: 'open' }).innerHTML = '<p><button>Shadowed</button>'</script>`);
  await hand.annotate('text=Shadowed');
  for (const frame of ['#served', '#inline']) {
    await hand.annotate(hand.find(frame).contentFrame().locator('button'));
  }
  await hand.annotate('[title=Advert]');
  await hand.surface.reload();
  await hand.expectDrawn('mark', 4);

  const { targets, labels, extras, briefing } = await hand.received();
  expect(labels).toEqual([
    'button "Shadowed"',
    'button "Served"',
    'button "Inline"',
    'frame "Advert" (cross-origin, so taken whole)',
  ]);
  expect(extras.map(({ paths = {} }) => Object.values(paths).flat())).toEqual([
    [{ into: 'shadow', selector: 'x-card' }],
    [{ into: 'frame', selector: 'iframe#served' }],
    [{ into: 'frame', selector: 'iframe#inline' }],
    [],
  ]);
  expect(targets.slice(0, 3)).toMatchObject([
    { provenanceConfidence: 'inferred', sourceProvenance: { file: 'index.html', line: 2 } },
    { provenanceConfidence: 'exact', sourceProvenance: { file: 'inner.html', line: 3 } },
    { provenanceConfidence: 'inferred', sourceProvenance: { file: 'index.html', line: 4 } },
  ]);
  expect(briefing).toContain('in shadow root of "x-card"');
});

test('a diagram gives its node or edge, named by its label', async ({ stage }) => {
  const hand = await stage(`<svg width="800" height="300" text-anchor="middle">
    <g><rect id="a" x="20" y="40" width="140" height="80" fill="#ddd"/><text x="90" y="60">Gateway</text></g>
    <rect x="400" y="40" width="140" height="80" fill="#ddd"/><text id="b" x="470" y="85">Store</text>
    <line id="c" x1="160" y1="80" x2="400" y2="80" stroke="black"/><text x="280" y="72">writes</text>
    <g><title>Store to Gateway</title><path id="d" d="M160 200 H400" fill="none" stroke="black"/></g>
  </svg>`);
  await hand.annotate('#a');
  await hand.annotate('#b');
  for (const edge of ['#c', '#d']) {
    const { x, y } = await hand.middleOf(edge);
    await hand.annotate({ x: x + 70, y: y + 3 });
  }
  expect((await hand.received()).labels).toEqual([
    'node "Gateway"',
    'node "Store"',
    'edge "writes"',
    'edge "Store to Gateway"',
  ]);
});

test('identical buttons are told apart by their card and list key', async ({ stage }) => {
  const cards = ['Fern', 'Ivy', 'Moss', 'Palm'].map(
    (name, index) =>
      `<li data-key="sku-${index}"><h3>${name}</h3><button>Add to cart</button></li>`,
  );
  const hand = await stage(`<ul>${cards.join('')}</ul>`);
  await hand.annotate('li:has-text("Moss") button');
  const { briefing } = await hand.received();
  expect(briefing).toContain('button "Add to cart" in "Moss", key "sku-2" (3 of 4 alike)');
});

test('the layer is in no selector, Area or description', async ({ stage }) => {
  const hand = await stage('<div><p style="width: 200px">Alone</p></div>');
  await hand.annotate('p');
  await hand.expectDrawn('mark', 1);
  await hand.annotate({ x: 600, y: 500 });
  await hand.armBox();
  await hand.drag({ x: 700, y: 300 }, { x: 1, y: 1 });
  await hand.note('All of it.');
  const received = await hand.received();
  expect(received.labels.slice(0, 2)).toEqual(['paragraph "Alone"', 'page "Alone"']);
  expect(Object.values(received.extras[2].encloses)).toEqual([['p']]);
  expect(JSON.stringify(received)).not.toMatch(/visual-intent-layer|data-vi-|nth-child/);
});

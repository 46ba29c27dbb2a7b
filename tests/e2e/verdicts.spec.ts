import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, showsColour, test } from '../support/evidence-surface.ts';
import { sendAndFollow } from '../support/resolution.ts';
import { changeOf, UNCHANGED } from '../support/verdicts.ts';

const FOOTER = '<footer>Open on Mondays</footer>';

async function annotateAll(hand, selectors) {
  for (const selector of selectors) {
    await hand.surface.annotate(selector, `About ${selector}.`);
  }
  const sent = await sendAndFollow(hand);
  await hand.page.keyboard.press('v');
  return sent;
}

const picture = (hand, selector, side) =>
  hand.surface.row(`About ${selector}.`).getByAltText(`${side}, re-rendered`);

const THEMES = {
  'a class on the root': ['html.night', "document.documentElement.classList.toggle('night')"],
  'an attribute on the body': ['[data-theme=dusk]', "document.body.dataset.theme = 'dusk'"],
  'a class on a wrapper': ['#app.dark', "app.classList.toggle('dark')"],
};

for (const [name, [selector, script]] of Object.entries(THEMES)) {
  test(`a theme that is switched by ${name} is kept on both sides`, async ({ edited }) => {
    const hand = await edited(`<style>
        p { color: #333 } h1 { color: #111 }
        ${selector} main { background: #102030 }
        ${selector} p { color: #556677 }
      </style>
      <div id="app"><main><h1>Tides</h1><p>High water at noon.</p><i>Chart</i>
      <button onclick="${script}">Night</button></main></div>`);
    await hand.find('button').click();
    const sent = await annotateAll(hand, ['p', 'h1']);
    const briefing = await sent.briefing();
    expect(briefing).toMatch(/Seen with the (class|setting) "(night|data-theme=dusk|dark)"/);
    expect(briefing).toContain(`${selector} p { color: #556677 }`);

    hand.edit('#556677', '#ddeeff');
    expect(await sent.targets()).toMatchObject([
      changeOf('color', { before: '#556677', after: '#ddeeff' }),
      UNCHANGED,
    ]);
    for (const side of ['Before', 'After']) {
      expect(await showsColour(picture(hand, 'p', side), [0x10, 0x20, 0x30])).toBe(true);
    }
    hand.edit('#ddeeff', '#556677');
    hand.edit('p { color: #333 }', 'p { color: #900 }');
    expect(await sent.targets()).toMatchObject([UNCHANGED, UNCHANGED]);
  });
}

test('the media features of the tab are those of both sides', async ({ edited, context }) => {
  const hand = await edited(`<style>
      aside { display: none }
      @media (prefers-reduced-motion: reduce) { aside { display: block; color: #005500 } }
    </style><h1>Tides</h1><aside>Motion is off.</aside>`);
  await context.pages().at(-1).emulateMedia({ reducedMotion: 'reduce' });
  const sent = await annotateAll(hand, ['aside']);
  const briefing = await sent.briefing();
  expect(briefing).toContain('Seen with "prefers-reduced-motion: reduce".');
  expect(briefing).toContain('color: #005500');
  expect(briefing).not.toContain('No picture');

  await hand.page.close();
  hand.edit('#005500', '#000055');
  expect(await sent.targets()).toMatchObject([changeOf('color')]);
});

test('a change under hover, focus or active is one, and is pictured so', async ({ edited }) => {
  const hand = await edited(`<style>
      button, a { background: #eee; padding: 12px; transition: background 2s }
      #save:hover { background: #dddddd }
      #name:focus-visible { outline: 2px solid navy }
      a:active { color: maroon }
    </style>
    <button id="save">Save</button> <input id="name"> <a href="#top">Top</a>
    <button id="quit">Quit</button>`);
  const sent = await annotateAll(hand, ['#save', '#name', 'a', '#quit']);
  hand.edit('#dddddd', 'gold');
  hand.edit('2px solid navy', '2px solid red');
  hand.edit('maroon', 'teal');

  expect(await sent.targets()).toMatchObject([
    changeOf('background-color', { state: 'hover', before: '#dddddd', after: '#ffd700' }),
    changeOf('outline-color', { state: 'focus' }),
    changeOf('color', { state: 'active' }),
    UNCHANGED,
  ]);
  expect(await sent.briefing()).toContain('background-color on hover "#dddddd" to "#ffd700"');
  await expect(hand.surface.row('About #save.')).toContainText('colour changed on hover');
  expect(await showsColour(picture(hand, '#save', 'After'), [255, 215, 0])).toBe(true);
  expect(await showsColour(picture(hand, '#save', 'Before'), [255, 215, 0])).toBe(false);
});

test('a state’s rule counts on plain text, however its selector is written', async ({ edited }) => {
  const rules = {
    '#nested': '.nested { &:hover { @media (hover: hover) { color: $ } } }',
    '#grouped': '.group\\:hover:is(:where(.group):hover *) { color: $ }',
    '#negated': '#negated:not(:not(:hover)) { color: $ }',
    '#marked': '#marked::after { content: "&" } #marked:hover::after { color: $ }',
    '#scoped': '#around:has(:hover) { --ink: $ } #scoped { color: var(--ink, black) }',
  };
  const sheet = (colour) => Object.values(rules).join('\n').replaceAll('$', colour);
  const hand = await edited(`<style>${sheet('navy')}</style>
    <p id="nested" class="nested">One</p><div class="group"><p id="grouped" class="group:hover">Two</p></div>
    <p id="negated">Three</p><p id="marked">Four</p><div id="around"><p id="scoped">Five</p></div>`);
  const sent = await annotateAll(hand, Object.keys(rules));
  hand.edit(sheet('navy'), sheet('maroon'));

  const onHover = { changed: true, changes: [expect.objectContaining({ state: 'hover' })] };
  expect(await sent.targets()).toMatchObject(Object.keys(rules).map(() => onHover));
});

test('what only the pixels show is a change, and being pushed along is none', async ({
  edited,
}) => {
  const hand = await edited(`<style>
      header { height: 40px } section { opacity: 1 }
      em::after { content: ''; display: inline-block; width: 20px; height: 20px;
        background: navy; clip-path: circle(50%) }
    </style><header></header>
    <canvas id="chart" width="120" height="60"></canvas>
    <section><b>Faded with its section</b></section><em>Marked</em>
    <p>Plain words, which only move down the page.</p><canvas id="flag" width="60" height="40"></canvas>
    <script>
      const paint = (canvas, fillStyle) =>
        Object.assign(canvas.getContext('2d'), { fillStyle }).fillRect(10, 10, 40, 20);
      paint(chart, 'blue');
      paint(flag, 'green');
    </script>`);
  const sent = await annotateAll(hand, ['#chart', 'b', 'em', 'p', '#flag']);
  hand.edit("'blue'", "'orange'");
  hand.edit('opacity: 1', 'opacity: 0.5');
  hand.edit('circle(50%)', 'none');
  hand.edit('height: 40px', 'height: 47.4px');

  expect(await sent.targets()).toMatchObject([
    changeOf('pixels'),
    { changed: true },
    { changed: true },
    UNCHANGED,
    UNCHANGED,
  ]);
  await expect(hand.surface.row('About #chart.')).toContainText('Only its pixels changed');
});

test('what differs between two loads is neither a change nor a side effect', async ({ edited }) => {
  const hand = await edited(`<h1>Queue</h1><p id="clock"></p><p id="ticket"></p><p id="uuid"></p>
    <p id="fare"></p>${FOOTER}
    <script>
      const tick = () => { clock.textContent = 'It is ' + new Date().toLocaleTimeString(); };
      tick();
      setInterval(tick, 1000);
      ticket.textContent = 'Ticket ' + Math.floor(Math.random() * 1e6);
      uuid.textContent = crypto.randomUUID();
      fare.textContent = 'Fare 4 euros, number ' + Math.floor(Math.random() * 1e6);
    </script>`);
  const sent = await annotateAll(hand, ['#clock', '#ticket', '#fare']);
  hand.edit('Mondays', 'Fridays');
  expect(await sent.targets()).toMatchObject([UNCHANGED, UNCHANGED, UNCHANGED]);
  expect(await sent.briefing()).toMatch(/shown 1 change outside the targets:\n.*Fridays/);

  hand.edit('Fare 4', 'Fare 5');
  hand.edit("'It is '", "'Now '");
  expect(await sent.targets()).toMatchObject([changeOf('text'), UNCHANGED, changeOf('text')]);
});

test('a canvas that draws something else on each load cannot be told', async ({ edited }) => {
  const hand = await edited(`<canvas id="stars" width="200" height="80"></canvas>${FOOTER}
    <script>
      for (let count = 0; count < 30; count += 1) {
        stars.getContext('2d').fillRect(Math.random() * 200, Math.random() * 80, 9, 9);
      }
    </script>`);
  const sent = await annotateAll(hand, ['canvas']);
  hand.edit('Mondays', 'Fridays');
  expect(await sent.targets()).toMatchObject([{ resolution: 'matched', changed: null }]);
  await expect(hand.tags('About canvas.')).toContainText(['Matched', 'Change not known']);
});

test('what the person did to a target is not the edit', async ({ edited }) => {
  const hand = await edited(`<style>.on { color: green }</style>
    <button id="like" onclick="this.classList.toggle('on')">Like</button>
    <button id="more" onclick="count.textContent++">More</button> <b id="count">0</b>${FOOTER}`);
  await hand.find('#like').click();
  await hand.find('#more').click();
  const sent = await annotateAll(hand, ['#like', '#count']);
  hand.edit('Mondays', 'Fridays');
  const untold = { changed: null, reason: expect.stringContaining('as it was pointed at') };
  expect(await sent.targets()).toMatchObject([untold, untold]);

  hand.edit('color: green', 'color: purple');
  await expect(hand.find('footer')).toHaveText('Open on Fridays');
  await expect.poll(() => hand.find('style').last().textContent()).toContain('purple');
  await hand.find('#like').click();
  await hand.find('#more').click();
  await expect.poll(sent.targets).toMatchObject([changeOf('color'), UNCHANGED]);
});

test('a script that crashes before it draws the target has not deleted it', async ({
  edited,
  faults,
}) => {
  const hand = await edited(`<h1>Fares</h1><ul id="list"></ul><p id="total">…</p>
    <script>const fares = { day: 4 }; list.innerHTML = '<li>Day pass ' + fares.day.toFixed(2);
    total.textContent = 'A week costs ' + 7 * fares.day;</script>`);
  const sent = await annotateAll(hand, ['li', '#total', 'h1']);
  hand.edit('{ day: 4 }', '{ daily: 4 }');
  const broken = { resolution: null, changed: null, reason: expect.stringContaining('toFixed') };
  expect(await sent.targets()).toMatchObject([broken, broken, UNCHANGED]);
  await expect(hand.tags('About li.')).toHaveText(['Broken']);
  await faults.expect(/toFixed/);
});

test('a picture says what it lacks, and so proves nothing', async ({ edited }) => {
  const hand = await edited(`<h1>Map</h1><button onclick="map.showModal()">Open</button>
    <dialog id="map"><figure style="padding: 0 0 200px"><iframe sandbox srcdoc="Harbour"></iframe><br>The harbour</figure></dialog>`);
  await hand.find('button').click();
  const sent = await annotateAll(hand, ['figure']);
  expect(await sent.briefing()).toContain('The picture lacks what a frame shows');
  hand.edit('Harbour', 'Beach');
  await expect(hand.find('iframe')).toHaveAttribute('srcdoc', 'Beach');
  await hand.find('button').click();
  await expect
    .poll(sent.targets)
    .toMatchObject([
      { resolution: 'matched', changed: null, reason: expect.stringContaining('a frame') },
    ]);
});

test('a page whose copy would be too large names the limit', async ({ edited }) => {
  const hand = await edited(`<h1>Ledger</h1><p hidden id="bulk"></p>
    <script>bulk.textContent = 'entry '.repeat(12e6);</script>`);
  const sent = await annotateAll(hand, ['h1']);
  expect(await sent.briefing()).toContain('over the limit of 64 MB');
  hand.edit('Ledger', 'Accounts');
  expect(await sent.targets()).toMatchObject([
    { changed: null, reason: expect.stringContaining('64 MB') },
  ]);
});

test('when evidence cannot be stored, both sides are told why', async ({ edited, sandbox }) => {
  const hand = await edited(`<h1>Tides</h1>${FOOTER}`);
  const sent = await annotateAll(hand, ['h1']);
  const blobs = join(sandbox.dataDir, 'blobs');
  renameSync(blobs, `${blobs}-aside`);
  writeFileSync(blobs, '');
  hand.edit('Tides', 'Currents');
  const [{ changed, reason }] = await sent.targets();
  expect({ changed, reason }).toMatchObject({
    changed: null,
    reason: expect.stringContaining('blobs'),
  });
  await expect(hand.surface.row('About h1.')).toContainText('blobs');

  rmSync(blobs);
  renameSync(`${blobs}-aside`, blobs);
  expect(await sent.targets()).toMatchObject([changeOf('text')]);
});

test('a theme whose colours a script sets is judged by the stage', async ({ edited }) => {
  const hand = await edited(`<p style="color: var(--ink, black)">High water at noon.</p>
    <button onclick="document.documentElement.style.setProperty('--ink', 'blue')">Night</button>`);
  await hand.find('button').click();
  const sent = await annotateAll(hand, ['p']);
  hand.edit("'blue'", "'red'");
  expect(await sent.targets()).toMatchObject([{ changed: null }]);
  await hand.find('button').click();
  await expect.poll(sent.targets).toMatchObject([changeOf('color', { after: '#ff0000' })]);
});

test('an edit to the keyframes of its animation changes a target', async ({ edited }) => {
  const hand = await edited(`<style>
      @keyframes glow { 50% { color: blue } } @keyframes fade { 50% { opacity: 0.5 } }
      p { animation: glow 2s infinite } h1 { animation: fade 2s infinite }
    </style><h1>Tides</h1><p>High water at noon.</p>`);
  const sent = await annotateAll(hand, ['p', 'h1']);
  hand.edit('color: blue', 'color: red');
  expect(await sent.targets()).toMatchObject([changeOf('pixels'), UNCHANGED]);
});

test('an edit that hides in the noise is not called no change', async ({ edited }) => {
  const hand = await edited(`<h1>Desk</h1><p id="clock"></p><p id="clerk"></p><p id="uuid"></p>
    <script>
      clock.textContent = new Date().toLocaleTimeString('en-GB', { timeZone: 'UTC' });
      const clerks = Array.from({ length: 500 }, (_, at) => 'Clerk' + 'abcdefghij'[at % 10] + 'klmnopq'[at % 7]);
      clerk.textContent = clerks[Math.floor(Math.random() * 500)];
      uuid.textContent = crypto.randomUUID();
    </script>`);
  const sent = await annotateAll(hand, ['#clock', '#clerk', '#uuid']);
  hand.edit('Desk', 'Counter');
  expect(await sent.targets()).toMatchObject([UNCHANGED, UNCHANGED, UNCHANGED]);

  hand.edit("'UTC'", "'Asia/Tokyo'");
  hand.edit('* 500)]', '* 500)].toUpperCase()');
  const untold = { changed: null, reason: expect.stringContaining('changes by itself') };
  expect(await sent.targets()).toMatchObject([untold, untold, UNCHANGED]);
});

test('a target that a new bar covers has changed, and is pictured so', async ({ edited }) => {
  const hand = await edited(`<h1>Tides</h1><p style="margin: 200px 0">High water at noon.</p>
    <button onclick="help.showModal()">Help</button><dialog id="help">Ask at the desk</dialog>
    ${FOOTER}`);
  const sent = await annotateAll(hand, ['h1', 'p']);
  const bar = '<nav style="position: fixed; inset: 0 0 auto; height: 90px; background: teal">';
  hand.edit(FOOTER, `${FOOTER}${bar}Menu</nav>`);
  expect(await sent.targets()).toMatchObject([changeOf('cover'), { changed: false }]);
  await expect(hand.surface.row('About h1.')).toContainText('Now covered');
  expect(await showsColour(picture(hand, 'h1', 'After'), [0, 128, 128])).toBe(true);

  await hand.surface.artifact.getByText('Help').click();
  hand.edit('teal', 'navy');
  await hand.surface.artifact.locator('nav[style*=navy]').waitFor();
  await hand.surface.artifact.getByText('Help').click();
  await expect(hand.surface.artifact.getByText('Ask at the desk')).toBeVisible();
  expect((await sent.targets())[0]).toMatchObject(changeOf('cover'));
});

test('a canvas outside the targets that is drawn otherwise is a side effect', async ({
  edited,
}) => {
  const hand = await edited(`<h1>Tides</h1><canvas id="chart" aria-label="Levels"></canvas>
    <script>Object.assign(chart.getContext('2d'), { fillStyle: 'blue' }).fillRect(9, 9, 80, 40);</script>`);
  const sent = await annotateAll(hand, ['h1']);
  hand.edit("'blue'", "'orange'");
  expect(await sent.briefing()).toMatch(/1 change outside the targets:\n.*Levels.*pixels/);
});

test('the earlier picture of a file that is too large to keep is of the earlier file', async ({
  sandbox,
  edited,
}) => {
  const drawing = (fill) =>
    `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40"><rect width="90" height="40" fill="${fill}"/></svg>${' '.repeat(26 << 20)}`;
  sandbox.write('map.svg', drawing('teal'));
  const hand = await edited('<h1>Tides</h1><img src="map.svg" alt="Map">');
  const sent = await annotateAll(hand, ['img']);
  sandbox.write('map.svg', drawing('gold'));
  expect(await sent.targets()).toMatchObject([{ changed: true }]);
  expect(await showsColour(picture(hand, 'img', 'Before'), [0, 128, 128])).toBe(true);
});

import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { compareFiles, compareMarkup } from '../support/compare.ts';
import { expect, test } from '../support/sandbox.ts';

const HANGS = '<h1>Title</h1><script>for (;;) {}</script>';
const image = (fill) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><rect width="20" height="20" fill="${fill}"/></svg>`;

const inWords = ({ changes }) =>
  changes.map(
    (one) => `${one.property}: ${one.before} → ${one.after}${one.on ? ` on ${one.on}` : ''}`,
  );
const properties = ({ changes }) => changes.map((one) => one.property);

/** Compares pages made of [before, after] parts, each of whose targets has an id. */
async function compareParts(sandbox, parts, ids) {
  const page = (side) => parts.map((part) => `<section>${part[side]}</section>`).join('\n');
  const compared = await compareMarkup(
    sandbox,
    page(0),
    page(1),
    ids.map((id) => `#${id}`),
  );
  const byId = Object.fromEntries(ids.map((id, at) => [id, compared.targets[at]]));
  return { ...byId, elsewhere: compared.changes };
}

/** The same markup with two values in place of `$`. */
const either = (markup, before, after) => [markup.replace('$', before), markup.replace('$', after)];

test('a label has no words that are hidden', async ({ sandbox }) => {
  const offer = '<aside>Two for one<dialog>Terms apply</dialog></aside>';
  const { changes } = await compareMarkup(sandbox, '<p>Ferns</p>', `<p>Ferns</p>${offer}`);
  expect(changes).toMatchObject([{ kind: 'added', label: 'aside "Two for one"' }]);
});

test('a page compared with itself has no change, and nothing is left behind', async ({
  sandbox,
}) => {
  const page = sandbox.copyFixture('sample');
  const TMPDIR = sandbox.temporaryFolder();
  const run = await sandbox.run(['compare', page, page, '--target', 'h1', '--json'], {
    env: { TMPDIR },
  });
  expect(run).toMatchObject({ code: 0, stderr: '' });
  const unchanged = { resolution: 'matched', candidates: [], changed: false, changes: [] };
  expect(JSON.parse(run.stdout)).toEqual({
    targets: [{ target: 'h1', selector: expect.stringMatching(/h1$/), ...unchanged }],
    changes: [],
  });
  expect(readdirSync(TMPDIR)).toEqual([]);
  expect(existsSync(sandbox.dataDir)).toBe(false);
});

test('each kind of change is named once, without what follows from it', async ({ sandbox }) => {
  const parts = {
    text: either('<p id="text">Posted on $</p>', 'Monday', 'Friday'),
    colour: either(
      '<div id="colour" style="color: $; border: 1px solid">A <b>warning</b></div>',
      'red',
      'blue',
    ),
    type: either(
      '<p id="type" style="font-size: $; line-height: 1.5; padding: 1em">Small print</p>',
      '10px',
      '20px',
    ),
    border: either(
      '<p id="border" style="height: 40px; box-sizing: border-box; $">Framed</p>',
      '',
      'border: 2px solid #ccc',
    ),
    width: either(
      '<div id="width"><div style="width: $; height: 9px"></div></div>',
      '50px',
      '80px',
    ),
    link: either('<a id="link" href="$">Terms of sale</a>', '#terms', '/terms.html'),
    linked: [
      '<b id="linked">Our story</b>',
      '<a href="#story" style="color: inherit; cursor: auto; text-decoration: none"><b id="linked">Our story</b></a>',
    ],
    bold: either('<p id="bold" style="height: 20px">Do $ overwater</p>', 'not', '<b>not</b>'),
    hidden: either('<div id="hidden" $><p>Sold out</p></div>', '', 'hidden'),
    list: either('<ul id="list" style="height: 60px"><li>Soil</li>$</ul>', '', '<li>Grit</li>'),
    picture: either('<img id="picture" src="pot.svg" alt="A pot">', '', ''),
    centred: either(
      '<div style="display: flex; $"><button id="centred">Pay</button></div>',
      '',
      'justify-content: center',
    ),
    animated: either(
      '<style>@keyframes fade { from { opacity: 0 } }</style><p id="animated" style="$">Fades in</p>',
      '',
      'animation: fade 1s',
    ),
    hint: either(
      '<style>::placeholder { color: $ }</style><input id="hint" placeholder="Name">',
      'gray',
      'red',
    ),
    nudged: either('<p id="nudged" style="position: relative; left: $">Sale</p>', '0', '30px'),
  };
  sandbox.write('before/pot.svg', image('red'));
  sandbox.write('after/pot.svg', image('green'));
  const found = await compareParts(sandbox, Object.values(parts), Object.keys(parts));

  expect(inWords(found.text)).toEqual(['text: Posted on Monday → Posted on Friday']);
  expect(inWords(found.colour)).toEqual(['color: #ff0000 → #0000ff']);
  expect(properties(found.type)).toEqual(['font-size', 'size']);
  expect(inWords(found.border)).toEqual(['border: none → 2px solid #cccccc']);
  expect(inWords(found.width)).toEqual(['size: 50 × 9 px → 80 × 9 px on div']);
  expect(inWords(found.link)).toEqual(['link: #terms → /terms.html']);
  expect(inWords(found.linked)).toEqual(['link: none → #story']);
  expect(inWords(found.bold)).toEqual(['font-weight: 400 → 700 on b "not"']);
  expect(inWords(found.hidden)).toEqual(['visibility: shown → hidden']);
  expect(inWords(found.list)).toEqual(['presence: absent → added on list item "Grit"']);
  expect(inWords(found.picture)).toEqual(['image: /pot.svg → /pot.svg (new content)']);
  expect(properties(found.centred)).toEqual(['position', 'justify-content']);
  expect(inWords(found.animated)).toEqual(['animation-name: none → fade']);
  expect(inWords(found.hint)).toEqual(['placeholder-color: #808080 → #ff0000']);
  expect(properties(found.nudged)).toEqual(['position']);
});

test('what cannot be seen, or is only pushed along, has not changed', async ({ sandbox }) => {
  const parts = {
    down: either('$<p id="down">Pushed down</p>', '', '<h2>A new heading</h2>'),
    roomier: either('<div style="width: $"><p id="roomier">Short</p></div>', '200px', '300px'),
    along: either(
      '<div style="display: flex"><span>$</span><b id="along">Pushed along</b></div>',
      'Hi',
      'Good morning',
    ),
    auto: either(
      '<div style="display: flex"><i>$</i><b id="auto" style="margin-left: auto">Log in</b></div>',
      'Shop',
      'The shop',
    ),
    renamed: either(
      '<style>.a, .b { color: red }</style><p id="renamed" class="$">Renamed</p>',
      'a',
      'b',
    ),
    wrapped: [
      '<p id="wrapped">Wrapped up</p>',
      '<div><p id="wrapped">Wrapped <span>up</span></p></div>',
    ],
    unused: either(
      '<div id="unused" style="color: $"><p style="color: black">Own colour</p></div>',
      'red',
      'blue',
    ),
    realigned: [
      '<div><img id="realigned" alt="" width="9" height="9" style="display: block"></div>',
      '<div style="text-align: right; padding-top: 9px"><img id="realigned" alt="" width="9" height="9" style="display: block"></div>',
    ],
    respelled: either(
      '<p id="respelled" style="color: $">Respelled</p>',
      '#ff0000',
      'oklch(0.62796 0.25768 29.234)',
    ),
    spaced: either('<p id="spaced">Set$out</p>', ' ', '\n    '),
  };
  const found = await compareParts(sandbox, Object.values(parts), Object.keys(parts));
  for (const id of Object.keys(parts)) {
    expect(found[id], id).toMatchObject({ selector: `#${id}`, changed: false, changes: [] });
  }
  expect(found.elsewhere.map((entry) => entry.kind)).toEqual([
    'added',
    'changed',
    'changed',
    'changed',
    'changed',
  ]);
});

test('a target that moved or went has changed, and those that made room have not', async ({
  sandbox,
}) => {
  const items = (ids) => ids.map((id) => `<p id="${id}">The ${id} of the plant</p>`).join('');
  const spring = '<h2>Spring</h2><p>Repot as soon as the days grow longer.</p>';
  const summer = '<h2>Summer</h2><p>Water in the evening, and feed every month.</p>';
  const parts = [
    [items(['root', 'stem', 'leaf', 'bud']), items(['bud', 'root', 'stem', 'leaf'])],
    [items(['seed', 'pod']), items(['pod', 'seed'])],
    [spring + items(['petal', 'thorn']), spring],
    [summer, summer + items(['petal'])],
  ];
  const found = await compareParts(sandbox, parts, ['bud', 'stem', 'seed', 'petal', 'thorn']);
  expect(inWords(found.bud)).toEqual(['order: 4 of 4 → 1 of 4']);
  expect(found.stem.changed).toBe(false);
  expect(inWords(found.seed)).toEqual(['order: 1 of 2 → 2 of 2']);
  expect(inWords(found.petal)).toEqual(['position: in section "Spring" → in section "Summer"']);
  expect(found.thorn).toMatchObject({ resolution: 'deleted', selector: null, changed: true });
  expect(found.elsewhere).toEqual([]);
});

test('without a target it lists each cause once', async ({ sandbox }) => {
  const cards = ['Fern', 'Ivy', 'Palm'].map(
    (name) => `<div><h3>${name}</h3><button>Buy</button></div>`,
  );
  const page = (colour, rest) =>
    `<style>button { color: ${colour} }</style><main>${cards.join('')}</main><footer><div><p>Est. 1990</p>${rest}</div></footer>`;
  const { targets, changes } = await compareMarkup(
    sandbox,
    page('red', ''),
    page('blue', '<h4>Find us</h4>'),
  );
  expect(targets).toEqual([]);
  expect(changes).toMatchObject([
    {
      kind: 'changed',
      label: 'button "Buy" in "Fern" and 2 more like it',
      changes: [{ property: 'color', before: '#ff0000', after: '#0000ff' }],
    },
    { kind: 'added', label: 'heading "Find us"', changes: [] },
  ]);
});

test('the viewport decides which rules apply', async ({ sandbox }) => {
  const pages = either(
    '<style>@media (max-width: 500px) { h1 { color: $ } }</style><h1>Title</h1>',
    'red',
    'blue',
  );
  expect((await compareMarkup(sandbox, ...pages)).changes).toEqual([]);
  expect(
    (await compareMarkup(sandbox, ...pages, [], ['--viewport', '390x844'])).changes,
  ).toHaveLength(1);
});

test('the text is readable, and passes on no escape code', async ({ sandbox }) => {
  const page = (text) =>
    `<meta charset="utf-8"><h1>${text}</h1><h2>Same</h2><a href="#${text}">Link</a>`;
  const before = sandbox.write('before.html', page('Plain'));
  const after = sandbox.write('after.html', page('Plain\u001b[2J\u009b31m\u202e'));
  const { code, stdout } = await sandbox.run([
    'compare',
    before,
    after,
    '--target',
    'h1',
    '--target',
    'h2',
  ]);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /^h1: \w+ at body > h1\n {2}Text.* changed\.\n {4}text: "Plain" → "Plain /,
  );
  expect(stdout).toContain('h2: matched at body > h2\n  Nothing changed here.\n\nElsewhere:\n');
  expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
});

test('it contacts no other origin, and says what it drew without', async ({ sandbox }) => {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const page = sandbox.write(
    'index.html',
    `<link rel="stylesheet" href="${origin}/a.css"><img src="${origin}/a.png"><script>fetch('${origin}/a')</script>`,
  );
  const run = await sandbox.run(['compare', page, page]);
  server.close();
  expect(run).toEqual({
    code: 0,
    stdout: 'Nothing changed.\n',
    stderr: expect.stringContaining(origin),
  });
  expect(requests).toEqual([]);
});

test('bad input exits with 2 and its cause', async ({ sandbox }) => {
  const page = sandbox.write('index.html', '<p>One</p><p>Two</p>');
  for (const [args, cause, env] of [
    [[page, 'missing.html'], /missing\.html does not exist/],
    [[page], /AFTER is required/],
    [[page, page, '--target', 'p >'], /"p >" is not a valid CSS selector/],
    [[page, page, '--target', 'h1'], /"h1" matches no element/],
    [[page, page, '--target', 'p'], /"p" matches 2 elements/],
    [[page, page, '--viewport', '1280'], /viewport "1280" must be a width and a height/],
    [[page, page, '--viewport', '0x800'], /viewport "0x800"/],
    [
      [page, page],
      /VISUAL_INTENT_CHROMIUM/,
      { VISUAL_INTENT_CHROMIUM: join(sandbox.folder, 'none') },
    ],
  ]) {
    const run = await sandbox.run(['compare', ...args], { env });
    expect(run).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(cause) });
  }
  expect((await compareFiles(sandbox, page, page, ['p + p'])).targets).toHaveLength(1);
});

test('Ctrl+C clears the browser away', async ({ sandbox }) => {
  const TMPDIR = sandbox.temporaryFolder();
  const page = sandbox.write('hangs.html', HANGS);
  const child = sandbox.spawn(['compare', page, page], { env: { TMPDIR } });
  const profiles = () => readdirSync(TMPDIR).flatMap((name) => readdirSync(join(TMPDIR, name)));
  await expect.poll(profiles).not.toEqual([]);
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([null, 'SIGINT']);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test("the root's background is the page's, and a card is not named by its neighbour", async ({
  sandbox,
}) => {
  const card = (name) => `<article><h3>${name}</h3><p>All about the ${name}</p></article>`;
  const { changes } = await compareMarkup(
    sandbox,
    `<main>${card('Fern')}${card('Ivy')}</main>`,
    `<style>html { background: black }</style><main>${card('Fern')}</main>`,
    [],
  );
  expect(changes).toMatchObject([
    { label: 'page', changes: [{ property: 'background-color' }] },
    { label: 'article "Ivy"', kind: 'removed' },
  ]);
});

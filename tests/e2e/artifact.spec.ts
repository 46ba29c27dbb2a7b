import { readFileSync, renameSync } from 'node:fs';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { visitArtifact, withServer } from '../support/gateway.ts';
import { expect, REPOSITORY, test } from '../support/sandbox.ts';

const LAYER = '**/.visual-intent/layer.js';
const FONT = 'node_modules/@fontsource-variable/inter/files/inter-latin-wght-italic.woff2';
const WORDS = 'Le café où l’été dernier nous avons dégusté une crème brûlée à 5 €';
const BODY = `<h1>${WORDS}</h1><table><tr><td>Quirks reset this size</table>`;
const LINKS = '<link rel="stylesheet" href="style.css"><script defer src="script.js"></script>';
const STYLE = 'body { font-size: 24px } h1::after { content: " → é" }';
const SCRIPT = 'document.body.append("Scripted é");';
const SQUARE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><path d="M0 0h40v40z"/></svg>';

const wholePage = (head = '', body = BODY) =>
  `<!doctype html>\n<html lang="fr">\n<head id="h">\n${head}${LINKS}\n</head>\n<body class="b">\n${body}\n</body>\n</html>\n`;
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const bytes = (text) => Buffer.from(text, 'latin1');
const windows1252 = (text) => bytes(text.replaceAll('’', '\x92').replaceAll('€', '\x80'));
/** 表示するソースの日本語, in Shift_JIS. Two of its trail bytes are backslashes. */
const JAPANESE =
  '\x95\x5c\x8e\xa6\x82\xb7\x82\xe9\x83\x5c\x81\x5b\x83\x58\x82\xcc\x93\xfa\x96\x7b\x8c\xea';

const PAGES = {
  'UTF-8 with a charset tag': wholePage('<meta charset="utf-8">'),
  'UTF-8 with a BOM': `\ufeff${wholePage()}`,
  'UTF-8 with neither': wholePage(),
  'plain ASCII with assets in UTF-8': wholePage('', '<h1>Plain</h1>'),
  'UTF-16 LE': utf16(wholePage()),
  'UTF-16 BE': utf16(wholePage()).swap16(),
  'Windows-1252, declared': windows1252(wholePage('<meta charset="iso-8859-1">')),
  'Windows-1252, undeclared': windows1252(wholePage()),
  'Shift_JIS, declared': bytes(wholePage('<meta charset="shift_jis">', `<h1>${JAPANESE}</h1>`)),
  'Shift_JIS, undeclared': bytes(wholePage('', `<h1>${JAPANESE.repeat(3)}</h1>`)),
  'a charset tag that the stamps push past 1024 bytes': bytes(
    `<!doctype html><body>${'<i></i>'.repeat(100)}<meta charset="koi8-r"><h1>\xe4\xc1</h1>`,
  ),
  CRLF: wholePage('', `<pre>\na\nb</pre>${BODY}`).replaceAll('\n', '\r\n'),
  'lone CR': wholePage('', `<pre>\na\nb</pre>${BODY}`).replaceAll('\n', '\r'),
  'quirks mode': wholePage().replace('<!doctype html>', ''),
  'a fragment': `Text first ${BODY}${LINKS}`,
  'a body with no head': `<!doctype html><body bgcolor="tan">${BODY}`,
  'a comment and an XML declaration first': `<?xml version="1.0"?>\n<!-- <head> -->${wholePage()}`,
  'a content policy of its own': wholePage(
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'">`,
  ),
  'unclosed formatting tags': '<p><big>Larger'.repeat(8),
};

/** The whole parsed document, and how it is drawn. */
async function appearance(page) {
  await page.evaluate(() => document.fonts.ready);
  const facts = await page.evaluate(() => ({
    mode: document.compatMode,
    charset: document.characterSet,
    html: document.documentElement.outerHTML,
  }));
  return { facts, picture: await page.screenshot() };
}

function expectAlike(served, alone) {
  expect(served.facts).toEqual(alone.facts);
  expect(served.picture.equals(alone.picture), 'the same pixels').toBe(true);
}

async function expectSameAsAlone(page, sandbox, path) {
  await page.goto(pathToFileURL(path).href);
  const alone = await appearance(page);
  const layer = page.waitForResponse(LAYER);
  await visitArtifact(page, sandbox, path);
  expect((await layer).status()).toBe(200);
  expectAlike(await appearance(page), alone);
}

test.use({ viewport: { width: 800, height: 500 } });

for (const [kind, content] of Object.entries(PAGES)) {
  test(`looks as it does alone: ${kind}`, async ({ page, sandbox }) => {
    sandbox.write('style.css', STYLE);
    sandbox.write('script.js', SCRIPT);
    const path = sandbox.write('index.html', content);
    await expectSameAsAlone(page, sandbox, path);
    expect(readFileSync(path).equals(Buffer.from(content))).toBe(true);
  });
}

test('looks as it does alone: spaces, accents and signs in paths', async ({ page, sandbox }) => {
  sandbox.write('mon été/images à moi/carré #1 100%.svg', SQUARE);
  const path = sandbox.write(
    'mon été/page ü?.html',
    '<meta charset="utf-8"><img src="images à moi/carré %231 100%25.svg">',
  );
  await expectSameAsAlone(page, sandbox, path);
  await expect(page.locator('img')).toHaveJSProperty('naturalWidth', 40);
});

/** Root-relative addresses and modules need a server even alone. This is the plainest one. */
function filesOf(root) {
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.svg': 'image/svg+xml' };
  return (request, response) => {
    const file = join(root, request.url.replace(/\/$/, '/index.html'));
    response.setHeader('Content-Type', types[extname(file)] ?? 'application/octet-stream');
    response.end(request.url === '/favicon.ico' ? '' : readFileSync(file));
  };
}

test('looks as it does alone: root-relative assets, modules, fonts and sibling pages', async ({
  page,
  sandbox,
}) => {
  sandbox.write('images/square.svg', SQUARE);
  sandbox.write('js/main.js', 'import { word } from "./word.js"; document.body.append(word);');
  sandbox.write('js/word.js', 'export const word = "Modulé";');
  sandbox.write('fonts/face.woff2', readFileSync(join(REPOSITORY, FONT)));
  sandbox.write('about/index.html', '<h1>About</h1><img src="../images/square.svg">');
  const path = sandbox.write(
    'docs/index.html',
    `<style>@font-face { font-family: f; src: url(../fonts/face.woff2) } a { font-family: f }</style>
     <script type="module" src="/js/main.js"></script>
     <img src="/images/square.svg"><a href="../about/">About us</a>`,
  );
  const tour = async () => {
    const first = await appearance(page);
    await expect(page.locator('body')).toContainText('Modulé');
    await expect(page.locator('img')).toHaveJSProperty('naturalWidth', 40);
    expect(await page.evaluate(() => [...document.fonts][0].status)).toBe('loaded');
    await page.getByRole('link').press('Enter');
    await page.waitForURL('**/about/');
    return [first, await appearance(page)];
  };

  await visitArtifact(page, sandbox, path, '--root', sandbox.project);
  const siblingsLayer = page.waitForResponse(LAYER);
  const served = await tour();
  expect((await siblingsLayer).status()).toBe(200);
  await withServer(filesOf(sandbox.project), async ({ origin }) => {
    await page.goto(`${origin}/docs/`);
    for (const [index, alone] of (await tour()).entries()) {
      expectAlike(served[index], alone);
    }
  });
});

test('stamps land on elements alone, and name their start tags', async ({ page, sandbox }) => {
  const lines = [
    '<!doctype html><html><head><title><b>Title</b></title></head><body>',
    '😀 <dialog><search><my-card></my-card></search></dialog><noscript><p>Off</p></noscript>',
    '<select><option><b>One</b></option></select><textarea><p></textarea><!-- <p> -->',
    '<svg><style>a{}</style><title/><text><![CDATA[ > <p> ]]></text>',
    '<foreignObject><xmp><p></xmp></foreignObject></svg><math><mi><i>x</i></mi></math>',
    '<script>/* <!-- <script></script> <p> --> */</script><hr title="<p>">',
  ];
  await page.route(LAYER, (route) => route.fulfill({ body: 'document.currentScript.remove()' }));
  await visitArtifact(page, sandbox, sandbox.write('index.html', lines.join('\r\n')));

  const { stamps, html } = await page.evaluate(() => ({
    stamps: [...document.querySelectorAll('*')].map((element) => [
      element.localName.toLowerCase(),
      element.getAttribute('data-vi-stamp'),
    ]),
    html: document.documentElement.outerHTML,
  }));
  expect(html.match(/data-vi-stamp/g)).toHaveLength(stamps.length);
  for (const [name, stamp] of stamps) {
    const [line, column, tag] = stamp.split(':');
    expect(tag).toBe(name);
    expect(lines[line - 1].slice(column).toLowerCase()).toMatch(new RegExp(`^<${name}\\b`));
  }
});

test('an edit to an asset advances the revision, and a reload shows it', async ({
  page,
  sandbox,
}) => {
  sandbox.write('style.css', 'h1 { width: 100px }');
  const path = sandbox.write('index.html', '<link rel="stylesheet" href="style.css"><h1>Hi</h1>');
  const session = await visitArtifact(page, sandbox, path);
  const { revision } = await session();

  sandbox.write('style.css', 'h1 { width: 200px }');
  await page.reload();
  await expect(page.getByRole('heading')).toHaveCSS('width', '200px');
  const advanced = (await session()).revision;
  expect(advanced).toMatch(/^blake3:[0-9a-f]{64}$/);
  expect(advanced).not.toBe(revision);
});

test('the stage follows an editor that saves by renaming', async ({ page, sandbox }) => {
  const html = (words) => `<html><body><h1>${words}</h1></body></html>`;
  const path = sandbox.write('index.html', html('First'));
  await page.goto(await sandbox.open(path));
  const heading = page.frameLocator('[title="Artifact"]').getByRole('heading');
  await expect(heading).toHaveText('First');

  for (const words of ['Second', 'Third']) {
    renameSync(path, `${path}~`);
    renameSync(sandbox.write('index.html.new', html(words)), path);
    await expect(heading).toHaveText(words);
  }
});

test('an asset outside the root is reported, and the remedy works', async ({ page, sandbox }) => {
  sandbox.write('common.css', 'h1 { width: 100px }');
  const path = sandbox.write(
    'site/index.html',
    '<link rel="stylesheet" href="../common.css"><h1>Hi</h1>',
  );
  const session = await visitArtifact(page, sandbox, path);
  await expect(page.getByRole('heading')).not.toHaveCSS('width', '100px');
  const { refusedAssets } = await session();
  expect(refusedAssets).toHaveLength(1);
  const [, root] = refusedAssets[0].remedy.match(/--root (\S+)/);

  await visitArtifact(page, sandbox, path, '--root', root);
  await expect(page.getByRole('heading')).toHaveCSS('width', '100px');
  expect((await session()).refusedAssets).toEqual([]);
});

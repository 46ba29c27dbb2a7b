import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import * as zlib from 'node:zlib';
import { expect, HTML, LAYER_TAG, NAVIGATION, routes, SCRIPT, test } from '../support/relay.ts';
import { Surface } from '../support/surface.ts';

const PAGE = '<!doctype html><html lang="en"><head><title>Shop</title></head><body><h1>Shop</h1>';
const withLayer = (html) => html.replace('<head>', '<head>[layer]');
const marked = (html) => html.replace(LAYER_TAG, '[layer]');

/** A Zstandard frame of one block that is stored as it is. Node 18 has no encoder. */
function zstdFrame(content) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, content.length, 0, 0, 0]);
  header.writeUIntLE(content.length * 8 + 1, 6, 3);
  return Buffer.concat([header, Buffer.from(content)]);
}

test.use({ evidence: false });

test('only a navigation to HTML gets the layer, and is never cached', async ({ relayed }) => {
  const cached = { ...HTML, ETag: '"a"', 'Cache-Control': 'max-age=999' };
  const app = await relayed(
    routes({
      '/': (request, response) => {
        response.writeHead(request.headers['if-none-match'] ? 304 : 200, cached).end(PAGE);
      },
      '/error': (_, response) => response.writeHead(500, HTML).end(PAGE),
      '/flight': [{ 'Content-Type': 'text/x-component' }, PAGE],
      '/download': [{ ...HTML, 'Content-Disposition': 'attachment' }, PAGE],
    }),
  );
  const page = await app.navigate('/', { 'If-None-Match': '"a"' });
  expect(marked(page.text)).toBe(withLayer(PAGE));
  expect(page.text).toContain(`data-revision="${app.session.revision}"`);
  expect(page.text).toContain(`data-app="${app.origin}"`);
  expect(page.headers).toMatchObject({ 'cache-control': 'no-store', 'origin-agent-cluster': '?1' });
  expect(page.headers).not.toHaveProperty('etag');

  const posted = await app.ask('/error', { method: 'POST', headers: NAVIGATION, body: 'a=1' });
  expect([posted.status, marked(posted.text)]).toEqual([500, withLayer(PAGE)]);
  expect(await app.ask('/')).toMatchObject({ text: PAGE, headers: { vary: 'Sec-Fetch-Mode' } });
  expect((await app.navigate('/flight')).text).toBe(PAGE);
  expect((await app.navigate('/download')).text).toBe(PAGE);
});

test('a document that is compressed unasked still gets the layer', async ({ relayed }) => {
  const long = PAGE + '<p>Fern</p>'.repeat(100_000);
  const cases = [
    ['gzip', long, zlib.gzipSync(long)],
    ['deflate', long, zlib.deflateSync(long)],
    ['deflate', long, zlib.deflateRawSync(long)],
    ['br', long, zlib.brotliCompressSync(long)],
    ['zstd', PAGE, zstdFrame(PAGE)],
    ['gzip, br', PAGE, zlib.brotliCompressSync(zlib.gzipSync(PAGE))],
  ];
  const served = cases.map(([encoding, , bytes], index) => [
    `/${index}`,
    [{ ...HTML, 'Content-Encoding': encoding, 'Content-Length': bytes.length }, bytes],
  ]);
  const corrupt = [{ ...HTML, 'Content-Encoding': 'gzip' }, PAGE];
  const app = await relayed(routes({ ...Object.fromEntries(served), '/corrupt': corrupt }));
  for (const [index, [encoding, html]] of cases.entries()) {
    const answer = await app.navigate(`/${index}`);
    expect(marked(answer.text) === withLayer(html), encoding).toBe(true);
    expect(answer.headers).not.toHaveProperty('content-encoding');
  }
  expect((await app.navigate('/corrupt')).text).toContain('not valid gzip');
});

test('a streamed page is passed on as it comes, even compressed', async ({ relayed }) => {
  const packer = zlib.createGzip({ flush: zlib.constants.Z_SYNC_FLUSH });
  const stream = (_, response) => {
    packer.pipe(response.writeHead(200, { ...HTML, 'Content-Encoding': 'gzip' }));
    packer.write(PAGE);
  };
  const app = await relayed(routes({ '/slow': stream }));
  const response = await app.open('/slow', { headers: NAVIGATION });
  expect(marked(String((await once(response, 'data'))[0]))).toBe(withLayer(PAGE));
  const rest = text(response);
  packer.end('<p>Later');
  expect(await rest).toBe('<p>Later');
});

test('a document keeps its mode, its charset and its own nodes', async ({ relayed, page }) => {
  const late = `<!doctype html><!--${'-'.repeat(900)} --><h1>\xe0\xe1\xe2</h1><meta charset=koi8-r>`;
  const wide = Buffer.from('\ufeff<!doctype html><h1>ЮАБ</h1>', 'utf16le');
  const documents = {
    '/late': Buffer.from(late, 'latin1'),
    '/marked': '\ufeff<!-- a --><!DOCTYPE html><h1>ЮАБ</h1>',
    '/little': wide,
    '/big': Buffer.from(wide).swap16(),
  };
  const app = await relayed((request, response) => {
    response.writeHead(200, { 'Content-Type': 'text/html' }).end(documents[request.url]);
  });
  const describe = () => [
    document.compatMode,
    document.characterSet,
    document.documentElement.outerHTML,
  ];
  for (const path of Object.keys(documents)) {
    await page.goto(app.origin + path);
    const direct = await page.evaluate(describe);
    const layer = page.waitForResponse(/layer\.js$/);
    await page.goto(`${app.session.entryUrl}&route=${path}`);
    await layer;
    expect(await page.evaluate(describe), path).toEqual(direct);
    await expect(page.locator('h1')).toHaveText('ЮАБ');
  }
});

const STRICT =
  "default-src 'none'; script-src 'nonce-own' 'strict-dynamic'; require-trusted-types-for 'script'; trusted-types 'none'";
const POLICIES = {
  'nonces and Trusted Types': { header: `${STRICT}; frame-ancestors 'none'` },
  'several policies': { header: ["default-src 'nonce-own'", `${STRICT}, style-src 'none'`] },
  'a policy in the markup': {
    meta: `<meta http-equiv="Content-Security-Policy" content="${STRICT}">`,
  },
};

for (const [name, { header = [], meta = '' }] of Object.entries(POLICIES)) {
  test(`under ${name} the layer draws, and the policy holds @app-policy`, async ({
    relayed,
    context,
  }) => {
    const html = `<!doctype html><head>${meta}<style>h1 { color: red }</style></head><h1>Shop</h1>
      <script nonce="own">
        window.ran = ['own'];
        window.blocked = [];
        addEventListener('securitypolicyviolation', (event) => blocked.push(event.sourceFile));
      </script>
      <script>ran.push('inline')</script><script src="/other.js"></script>`;
    const headers = {
      ...HTML,
      'Content-Security-Policy': header,
      'X-Frame-Options': 'DENY',
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
      'Cross-Origin-Resource-Policy': 'same-origin',
    };
    const app = await relayed(
      routes({ '/': [headers, html], '/other.js': [SCRIPT, 'ran.push(1)'] }),
    );
    const surface = await Surface.open(context, app.reviewUrl);
    expect(await surface.inArtifact(() => window.ran)).toEqual(['own']);
    const heading = surface.artifact.locator('h1');
    await expect(heading).toHaveCSS('color', 'rgb(0, 0, 0)');

    const clip = await heading.boundingBox();
    const bare = await surface.page.screenshot({ clip });
    await surface.annotate('h1', 'Larger.');
    await surface.page.keyboard.press('Escape');
    await surface.page.mouse.move(0, 0);
    await expect.poll(async () => bare.equals(await surface.page.screenshot({ clip }))).toBe(false);
    expect((await surface.inArtifact(() => window.blocked)).join()).not.toContain('layer.js');
  });
}

test("a policy that names the app's origin takes in the gateway @app-policy", async ({
  relayed,
  context,
}) => {
  const app = await relayed((request, response) => {
    const { host } = request.headers;
    const policy = `default-src 'none'; script-src 'unsafe-inline'; connect-src http://${host}/api/ ws://${host}`;
    const meta = `<meta http-equiv=content-security-policy content="${policy}">`;
    response.writeHead(200, { ...HTML, 'Content-Security-Policy': policy });
    response.end(`<!doctype html>${meta}<script>window.ran = true</script>`);
  });
  const upgraded = once(app.server, 'upgrade');
  const surface = await Surface.open(context, app.reviewUrl);
  const outcome = await surface.inArtifact(async () => {
    window.socket = new WebSocket(`ws://${location.host}/hot`);
    const reaches = (path) => fetch(path).then(Boolean, () => false);
    return [window.ran, await reaches('/api/plants'), await reaches('/private')];
  });
  expect(outcome).toEqual([true, true, false]);
  expect((await upgraded)[0].url).toBe('/hot');
});

for (const options of [{ host: 'localhost' }, { host: '127.0.0.1' }, { secure: true }]) {
  test.describe(JSON.stringify(options), () => {
    test.use({ ignoreHTTPSErrors: true });

    test('a cookie sign-in carries over, and forms work', async ({ relayed, context, page }) => {
      const flags = `Path=/; HttpOnly; SameSite=Strict${options.secure ? '; Secure' : ''}`;
      const signIn = (request, response) => {
        const own = `${options.secure ? 'https' : 'http'}://${request.headers.host}`;
        const name = request.headers.origin === own ? 'by%20form' : 's%3Aab%2Bc%3Bd';
        response
          .writeHead(303, { 'Set-Cookie': `sid=${name}; ${flags}`, Location: `${own}/` })
          .end();
      };
      const home = (request, response) => {
        const form = '<form method="post" action="/sign-in"><button>Again</button></form>';
        response
          .writeHead(200, HTML)
          .end(`<!doctype html><h1>${request.headers.cookie}</h1>${form}`);
      };
      const app = await relayed(routes({ '/': home, '/sign-in': signIn }), options);
      await page.goto(`${app.origin}/sign-in`);

      const surface = await Surface.open(context, app.reviewUrl);
      await expect(surface.artifact.locator('h1')).toHaveText('sid=s%3Aab%2Bc%3Bd');
      await surface.artifact.getByRole('button').click();
      await expect(surface.artifact.locator('h1')).toHaveText('sid=by%20form');
      expect(await surface.inArtifact(() => location.origin)).toBe(app.gateway.origin);
    });
  });
}

for (const type of ['classic', 'module']) {
  test(`a ${type} service worker answers all but documents`, async ({ relayed, context }) => {
    const answer = `addEventListener('activate', (event) => event.waitUntil(clients.claim()));
      addEventListener('fetch', (event) => {
        const isStrict = (function () { return !this; })();
        event.respondWith(new Response('mocked, strict: ' + isStrict));
      });`;
    const worker = type === 'module' ? "import '/answer.js';" : `/* a */ 'use strict'; ${answer}`;
    const app = await relayed(
      routes({ '/': [HTML, PAGE], '/worker.js': [SCRIPT, worker], '/answer.js': [SCRIPT, answer] }),
    );
    const surface = await Surface.open(context, app.reviewUrl);
    await surface.inArtifact(async (_, type) => {
      const { serviceWorker } = navigator;
      const claimed = new Promise((resolve) =>
        serviceWorker.addEventListener('controllerchange', resolve),
      );
      await serviceWorker.register('/worker.js', { type });
      await claimed;
    }, type);
    await surface.reload();
    const mocked = await surface.inArtifact(async () => (await fetch('/api')).text());
    expect(mocked).toBe('mocked, strict: true');
    await surface.point('h1');
    await expect(surface.card).toContainText('Shop');
  });
}

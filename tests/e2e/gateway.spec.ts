import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { openSession, visitArtifact, withServer } from '../support/gateway.ts';
import { test as base, expect } from '../support/sandbox.ts';

const SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>';

const test = base.extend({
  /** Another origin, which answers everything with its `html`. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here.
  remote: async ({}, use) => {
    const content = { html: '' };
    await withServer(
      (_request, response) => response.setHeader('Content-Type', 'text/html').end(content.html),
      (server) => use(Object.assign(server, { content })),
    );
  },
});

/**
 * Nothing announces that a connection was not made. But the browser connects in the order asked, so
 * once a later visit to a third server has been answered, an earlier attempt would have shown.
 */
async function settle(page) {
  await page.waitForFunction(() => document.readyState === 'complete');
  const later = await page.context().newPage();
  await withServer(
    (_request, response) => response.end('Later'),
    ({ origin }) => later.goto(origin),
  );
  await later.close();
}

const CONTACTS = {
  assets: (url) => `
    <link rel="stylesheet" href="${url}/a.css"><script src="${url}/a.js"></script>
    <style>@import "${url}/b.css"; @font-face { font-family: f; src: url(${url}/f.woff) }</style>
    <p style="font-family: f; background: url(${url}/a.png)">Text</p><img src="${url}/b.png">
    <video src="${url}/a.mp4"></video><script type="module">import "${url}/b.js"</script>`,
  hints: (url) =>
    ['preconnect', 'dns-prefetch', 'prefetch', 'prerender', 'modulepreload']
      .map((relation) => `<link rel="${relation}" href="${url}/${relation}">`)
      .join(''),
  frames: (url) => `
    <iframe src="${url}/a"></iframe><object data="${url}/b"></object><embed src="${url}/c">
    <iframe srcdoc="<link rel=preconnect href=${url}><img src=${url}/a.png>"></iframe>`,
  'hints and frames that a script adds': (url) => `<body><script>
    document.body.innerHTML = '<link rel="preconnect" href="${url}/"><iframe src="${url}/">';
    </script>`,
  'a refresh': (url) => `<meta http-equiv="refresh" content="0; url=${url}/">`,
  'data requests': (url) => `<script>
    fetch("${url}/fetch").catch(() => {});
    navigator.sendBeacon("${url}/beacon", "a");
    new EventSource("${url}/events");
    const request = new XMLHttpRequest();
    request.open("GET", "${url}/xhr");
    request.send();
    new WebSocket("${url.replace('http', 'ws')}/socket");
    </script>`,
  'a form': (url) =>
    `<form method="post" action="${url}/"></form><script>document.forms[0].submit()</script>`,
};

for (const [kind, markup] of Object.entries(CONTACTS)) {
  test(`opens no connection to another origin: ${kind} @no-contact`, async ({
    page,
    sandbox,
    remote,
  }) => {
    const path = sandbox.write('index.html', markup(remote.origin));
    const session = await openSession(sandbox, path);
    await page.goto((await session()).entryUrl, { waitUntil: 'commit' });
    await settle(page);
    expect(remote.connections).toBe(0);

    await page.goto(pathToFileURL(path).href, { waitUntil: 'commit' });
    await expect.poll(() => remote.connections, 'alone, it connects').toBeGreaterThan(0);
  });
}

// The headless shell never connects ahead, so only a full Chromium shows this header's effect above.
test('the browser is told to connect nowhere else @no-contact', async ({ page, sandbox }) => {
  await visitArtifact(page, sandbox, sandbox.write('index.html', '<p>Hi'));
  const headers = (await page.reload()).headers();
  expect(headers['connection-allowlist']).toBe('(response-origin);redirects=allow');
});

const DEPARTURES = {
  'a link': (url) => `<a href="${url}/">Leave</a>`,
  'a link to a new tab': (url) => `<a href="${url}/" target="_blank">Leave</a>`,
  'a script': (url) => `<a onclick="location = '${url}/'">Leave</a>`,
  'a pop-up': (url) => `<a onclick="window.open('${url}/')">Leave</a>`,
};

for (const [kind, markup] of Object.entries(DEPARTURES)) {
  test(`on the stage, cannot leave by ${kind} @no-contact`, async ({ page, sandbox, remote }) => {
    const path = sandbox.write('index.html', markup(remote.origin));
    await page.goto(await sandbox.open(path));
    await page.frameLocator('[title="Artifact"]').getByText('Leave').click();
    await settle(page);
    expect(remote.connections).toBe(0);

    await page.goto(pathToFileURL(path).href);
    await page.getByText('Leave').click();
    await expect.poll(() => remote.connections, 'alone, it connects').toBeGreaterThan(0);
  });
}

test('only visible files inside the root are served @root-only', async ({ page, sandbox }) => {
  const script = (name) => `loaded.push(${JSON.stringify(name)})`;
  for (const name of ['outside.js', 'site/inside.js', 'site/.hidden.js', 'site/.git/hook.js']) {
    sandbox.write(name, script(name));
  }
  const link = (name, target) => symlinkSync(target, join(sandbox.project, 'site', name));
  link('alias.js', 'inside.js');
  link('escape.js', '../outside.js');
  link('unhide.js', '.hidden.js');
  link('up', '..');
  const allowed = ['inside.js', 'alias.js'];
  const refused = [
    ...['../outside.js', '/outside.js', 'escape.js', 'up/outside.js'],
    ...['.hidden.js', '.git/hook.js', 'unhide.js'],
  ];
  const respelled = ['%2e%2e/outside.js', '..%2foutside.js', '%2ehidden.js'];
  const tags = [...allowed, ...refused, ...respelled].map(
    (source) => `<script src="${source}"></script>`,
  );
  const path = sandbox.write('site/index.html', `<script>loaded = []</script>${tags.join('')}`);

  const session = await visitArtifact(page, sandbox, path);
  expect(await page.evaluate('loaded')).toEqual(['site/inside.js', 'site/inside.js']);
  const reported = (await session()).refusedAssets.map(({ reference }) => reference);
  expect(reported).toEqual(expect.arrayContaining(refused));
});

test('in a folder such as Downloads a page gets only what it names @root-only', async ({
  page,
  sandbox,
}) => {
  const folder = join(sandbox.env.HOME, 'Downloads');
  const write = (name, text) => sandbox.write(join(folder, name), text);
  const scripts = ['named.js', 'statement.txt', 'unnamed.js', 'saved_files/late.js'];
  for (const name of scripts) {
    write(name, `loaded.push(${JSON.stringify(name)})`);
  }
  const path = write(
    'saved.html',
    `<script>loaded = []</script><script src="named.js"></script><script src="statement.txt"></script>
    <script>for (const name of ['unnamed', 'saved_files/late']) document.write('<script src="' + name + '.js"><\\/script>')</script>`,
  );
  const session = await visitArtifact(page, sandbox, path);
  expect(await page.evaluate('loaded')).toEqual(['named.js', 'saved_files/late.js']);
  expect((await session()).refusedAssets).toMatchObject(
    Array(2).fill({ remedy: expect.stringContaining(`--root ${folder}`) }),
  );

  await visitArtifact(page, sandbox, path, '--root', folder);
  expect(await page.evaluate('loaded')).toEqual(scripts);
});

test("a browser holds only so many gateways' cookies", async ({ page, context, sandbox }) => {
  const cookie = (port) => ({
    name: `visual-intent-gateway-${port}`,
    value: 'x',
    url: 'http://localhost',
  });
  await context.addCookies(Array.from({ length: 60 }, (_, port) => cookie(port)));
  await visitArtifact(page, sandbox, sandbox.write('index.html', '<h1>Title</h1>'));
  await expect(page.locator('h1')).toHaveText('Title');
  expect(await context.cookies()).toHaveLength(16);
});

test('workers and SVG documents are held to the same policy @no-contact', async ({
  page,
  sandbox,
  remote,
}) => {
  const attempt = `fetch("${remote.origin}/").then(() => "reached", () => "blocked")`;
  sandbox.write('worker.js', `${attempt}.then(postMessage)`);
  sandbox.write(
    'drawing.svg',
    `<svg xmlns="http://www.w3.org/2000/svg"><script>
       ${attempt}.then((outcome) => parent.document.body.append("SVG " + outcome))
     </script></svg>`,
  );
  const path = sandbox.write(
    'index.html',
    `<iframe src="drawing.svg"></iframe><img src="${remote.origin}/a.png"><script>
       new Worker("worker.js").onmessage = ({ data }) => document.body.append("Worker " + data);
     </script>`,
  );
  const session = await visitArtifact(page, sandbox, path);
  await expect(page.locator('body')).toContainText('SVG blocked');
  await expect(page.locator('body')).toContainText('Worker blocked');
  expect(remote.connections).toBe(0);
  expect((await session()).remoteOrigins).toMatchObject([{ origin: remote.origin, use: 'image' }]);
});

test('what a page makes in memory or has beside it works; service workers do not', async ({
  page,
  sandbox,
}) => {
  sandbox.write('data.json', '{}');
  sandbox.write('worker.js', '');
  const path = sandbox.write(
    'index.html',
    `<script>
      const outcome = (promise) => promise.then(() => "works", () => "blocked");
      const blob = URL.createObjectURL(new Blob(["export {}"], { type: "text/javascript" }));
      const emptyModule = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
      window.outcomes = Promise.all([
        eval("'works'"),
        outcome(import(blob)),
        outcome(fetch("data:,a")),
        outcome(WebAssembly.compile(emptyModule)),
        outcome(fetch("data.json")),
        outcome(navigator.serviceWorker.register("worker.js")),
      ]);
    </script>`,
  );
  await visitArtifact(page, sandbox, path);
  expect(await page.evaluate('outcomes')).toEqual([
    ...['works', 'works', 'works', 'works', 'works'],
    'blocked',
  ]);
});

test('the page cannot learn the token @no-secrets', async ({ page, sandbox }) => {
  const session = await visitArtifact(page, sandbox, sandbox.write('index.html', '<p>Hi'));
  const token = new URL((await session()).entryUrl).searchParams.get('token');
  const known = await page.evaluate(() =>
    JSON.stringify([location.href, document.referrer, document.cookie, performance.getEntries()]),
  );
  expect(known).toContain('/index.html');
  expect(known).not.toContain(token);
});

test('another localhost page can neither embed nor frame the artifact @other-pages', async ({
  page,
  sandbox,
  remote,
}) => {
  sandbox.write('square.svg', SQUARE);
  const path = sandbox.write('index.html', '<h1>Private</h1><img src="square.svg">');
  await visitArtifact(page, sandbox, path);
  await expect(page.locator('img')).toHaveJSProperty('naturalWidth', 40);

  const { origin } = new URL(page.url());
  remote.content.html = `<img src="${origin}/square.svg"><iframe src="${origin}/index.html"></iframe>`;
  const refusal = page.waitForEvent('console', (line) => line.text().includes('frame-ancestors'));
  await page.goto(remote.origin);
  await expect(page.locator('img')).toHaveJSProperty('naturalWidth', 0);
  expect((await refusal).type()).toBe('error');
});

import { openSession } from '../support/gateway.ts';
import { Disclosure, expect, FONT, SQUARE, sound, test } from '../support/origins.ts';
import { Person } from '../support/person.ts';
import { sendAndFollow } from '../support/resolution.ts';

const GREEN = 'rgb(0, 128, 0)';
const BLACK = 'rgb(0, 0, 0)';

/** A page whose heading is green only with the origin's stylesheet. */
function styledBy(cdn, more = '') {
  cdn.files['/site.css'] = 'h1 { color: green }';
  return `<!doctype html><link rel="stylesheet" href="${cdn.origin}/site.css"><h1>Title</h1>${more}`;
}

const heading = (surface) => surface.artifact.locator('h1');

test('nothing is contacted until one click allows it, and scripts are left out @no-contact', async ({
  sandbox,
  review,
  cdn,
  other,
}) => {
  Object.assign(cdn.files, { '/a.svg': SQUARE, '/a.wav': sound(), '/a.js': 'window.ran = true' });
  sandbox.write('local.css', `body { background: url(${cdn.origin}/a.svg) }`);
  const html = styledBy(
    cdn,
    `<link rel="stylesheet" href="local.css"><link rel="preconnect" href="${other.origin}">
     <img src="${cdn.origin}/a.svg"><video src="${cdn.origin}/a.wav"></video>
     <script src="${cdn.origin}/a.js"></script><script src="${other.origin}/b.js"></script>
     <iframe src="${cdn.origin}/frame"></iframe>`,
  );
  const { surface } = await review(sandbox.write('index.html', html));
  const disclosure = new Disclosure(surface);
  await surface.annotate('h1', 'The prompt is not in the way');

  await disclosure.openOn(cdn);
  for (const use of ['Styles', 'Images', 'Video and audio']) {
    await expect(disclosure.box(cdn, use)).toBeChecked();
  }
  await expect(disclosure.box(cdn, 'Scripts')).not.toBeChecked();
  await expect(disclosure.box(other, 'Scripts')).not.toBeChecked();
  await expect(disclosure.row(cdn)).toContainText('Frames cannot be allowed');
  expect([cdn.connections, other.connections]).toEqual([0, 0]);

  await disclosure.press('Allow selected');
  await expect(heading(surface)).toHaveCSS('color', GREEN);
  await expect(surface.artifact.locator('img')).toHaveJSProperty('naturalWidth', 40);
  await expect(surface.artifact.locator('video')).toHaveJSProperty('duration', 1);
  await surface.ready();
  expect(new Set(cdn.requests)).toEqual(new Set(['/site.css', '/a.svg', '/a.wav']));
  expect(other.connections).toBe(0);
  await expect(disclosure.prompt).toBeHidden();

  await disclosure.openFromMenu();
  await disclosure.box(cdn, 'Styles').uncheck();
  await disclosure.press('Save');
  await expect(heading(surface)).toHaveCSS('color', BLACK);
  await expect(surface.artifact.locator('img')).toHaveJSProperty('naturalWidth', 40);
});

test('the font host of an allowed stylesheet is disclosed in turn', async ({
  sandbox,
  review,
  cdn,
  other,
}) => {
  const html = styledBy(cdn, `<link rel="preconnect" href="${other.origin}" crossorigin>`);
  cdn.files['/site.css'] = `@font-face { font-family: Web; src: url(${other.origin}/a.woff2) }
                            h1 { font-family: Web }`;
  other.files['/a.woff2'] = FONT;
  const { surface } = await review(sandbox.write('index.html', html));
  const disclosure = new Disclosure(surface);
  await disclosure.openOn(cdn);
  await disclosure.press('Allow selected');

  await disclosure.openOn(other);
  await expect(disclosure.box(other, 'Fonts')).toBeChecked();
  expect(other.connections).toBe(0);
  await disclosure.press('Allow selected');
  await expect.poll(() => other.requests).toContain('/a.woff2');
  await expect
    .poll(() => surface.inArtifact(() => [...document.fonts].map(({ status }) => status)))
    .toEqual(['loaded']);
});

test('what a module imports is disclosed, and data requests stay blocked', async ({
  sandbox,
  review,
  cdn,
  other,
}) => {
  cdn.files['/latest'] = { redirect: '/v3.js' };
  cdn.files['/v3.js'] = `import("${other.origin}/part.js").catch(() => {})`;
  other.files['/part.js'] = `
    const outcome = await fetch("${other.origin}/data").then(() => "reached", () => "blocked");
    document.querySelector("h1").textContent = "Data " + outcome;`;
  const html = `<h1>Title</h1><script type="module">import "${cdn.origin}/latest"</script>`;
  const { surface } = await review(sandbox.write('index.html', html));
  const disclosure = new Disclosure(surface);
  for (const remote of [cdn, other]) {
    await disclosure.openOn(remote);
    expect(remote.connections).toBe(0);
    await disclosure.box(remote, 'Scripts').check();
    await disclosure.press('Allow selected');
  }
  await expect(heading(surface)).toHaveText('Data blocked');
  expect(other.requests).toEqual(['/part.js']);
});

test('a redirect to another origin waits until that one is named', async ({
  sandbox,
  openSurface,
  cdn,
  other,
}) => {
  cdn.files['/photo'] = { redirect: `${other.origin}/a.svg` };
  other.files['/a.svg'] = SQUARE;
  const path = sandbox.write('index.html', `<img src="${cdn.origin}/photo">`);
  const surface = await openSurface(await sandbox.open(path, '--allow-origin', cdn.origin));
  const disclosure = new Disclosure(surface);
  await expect(disclosure.prompt).toContainText('redirected');
  await disclosure.openOn(cdn);
  await disclosure.row(cdn).getByRole('textbox').fill(`${other.origin}/a.svg`);
  await surface.page.keyboard.press('Enter');
  await expect(disclosure.box(other, 'Images')).toBeChecked();
  expect(other.connections).toBe(0);

  await disclosure.press('Allow selected');
  await expect(surface.artifact.locator('img')).toHaveJSProperty('naturalWidth', 40);
  await expect(disclosure.prompt).toBeHidden();
});

test('a decision reaches the whole project, waits for a card, lasts and is revocable', async ({
  sandbox,
  openSurface,
  cdn,
  other,
}) => {
  const show = async (name, html) => openSurface(await sandbox.open(sandbox.write(name, html)));
  const outsider = await show('../elsewhere/index.html', styledBy(cdn));
  const sibling = await show('docs/index.html', styledBy(cdn));
  await sibling.point('h1');
  await sibling.write('Still writing');
  const surface = await show('index.html', styledBy(cdn));
  const disclosure = new Disclosure(surface);
  await disclosure.openOn(cdn);
  await disclosure.press('Allow selected');
  await expect(heading(surface)).toHaveCSS('color', GREEN);

  await expect(new Disclosure(sibling).prompt).toBeHidden();
  await expect(heading(sibling)).toHaveCSS('color', BLACK);
  await sibling.queue();
  await expect(heading(sibling)).toHaveCSS('color', GREEN);
  await outsider.reload();
  await expect(heading(outsider)).toHaveCSS('color', BLACK);
  await expect(new Disclosure(outsider).prompt).toBeVisible();

  await sandbox.killService();
  await sandbox.open(sandbox.write('index.html', styledBy(cdn, `<img src="${other.origin}/a">`)));
  await surface.reload();
  await expect(heading(surface)).toHaveCSS('color', GREEN);

  await disclosure.openOn(other);
  await disclosure.press('Block all');
  await expect(heading(surface)).toHaveCSS('color', BLACK);
  await expect(heading(sibling)).toHaveCSS('color', BLACK);
  const before = cdn.requests.length;
  await surface.reload();
  await expect(disclosure.prompt).toBeHidden();
  expect([cdn.requests.length, other.connections]).toEqual([before, 0]);
});

test('a forged report only discloses, and cannot slip in under the click @person-allows', async ({
  sandbox,
  review,
  cdn,
  other,
}) => {
  const { surface, url } = await review(sandbox.write('index.html', styledBy(cdn)));
  const disclosure = new Disclosure(surface);
  await disclosure.openOn(cdn);
  await surface.inArtifact((_, origin) => {
    for (const blockedURI of ['http://a;b.test/', origin]) {
      const event = new Event('securitypolicyviolation');
      const originalPolicy = "connect-src 'self' data: blob:; form-action 'none'; frame-ancestors";
      const claims = { effectiveDirective: 'img-src', originalPolicy };
      dispatchEvent(Object.assign(event, claims, { blockedURI }));
    }
  }, other.origin);
  await expect(disclosure.box(other, 'Images')).not.toBeChecked();
  await expect(disclosure.dialog.getByRole('group')).toHaveCount(2);
  await disclosure.press('Allow selected');
  await expect(heading(surface)).toHaveCSS('color', GREEN);
  expect((await new Person(url).view()).session.remoteOrigins).toEqual([
    { origin: cdn.origin, use: 'style', standing: 'allowed', declared: true },
  ]);
});

test('Escape and Not now decide nothing', async ({ sandbox, review, cdn }) => {
  const { surface } = await review(sandbox.write('index.html', styledBy(cdn)));
  const disclosure = new Disclosure(surface);
  await disclosure.openOn(cdn);
  await surface.page.keyboard.press('Escape');
  await expect(disclosure.dialog).toBeHidden();
  await disclosure.prompt.getByRole('button', { name: 'Not now' }).click();
  await expect(disclosure.prompt).toBeHidden();
  await surface.reload();
  await expect(disclosure.prompt).toBeVisible();
  expect(cdn.connections).toBe(0);
});

test('--allow-origin allows every use, and remarks name what is still blocked', async ({
  sandbox,
  openSurface,
  cdn,
  other,
}) => {
  cdn.files['/a.js'] = 'document.querySelector("h1").textContent = "Ran"';
  const more = `<script src="${cdn.origin}/a.js"></script><img src="${other.origin}/a.svg">`;
  const path = sandbox.write('index.html', styledBy(cdn, more));
  const surface = await openSurface(await sandbox.open(path));
  const open = (...origins) =>
    sandbox.run(['open', ...origins.flatMap((one) => ['--allow-origin', one]), '--html', path]);

  const { stderr } = await open(`${cdn.origin.toUpperCase()}/`);
  expect(stderr).toContain(`blocked from "${other.origin}". Allow`);
  expect(stderr).toContain('--allow-origin');
  await expect(heading(surface)).toHaveText('Ran');
  await expect(heading(surface)).toHaveCSS('color', GREEN);

  const agent = await sandbox.agent();
  const told = await agent.text('open_visual_review', { path, waitMs: 0 });
  expect(told).toContain(other.origin);
  expect(told).toContain('The person can allow');
  expect(told).not.toContain(cdn.origin);
  expect(other.connections).toBe(0);

  expect((await open(cdn.origin, other.origin)).stderr).not.toContain('blocked');
});

test('a bad origin is refused, and nothing is stored @person-allows', async ({ sandbox, cdn }) => {
  const path = sandbox.write('index.html', '<h1>Title</h1>');
  const refusals = {
    'cdn.test': 'must start with https://',
    'https://cdn.test/lib.js': 'leave out the path',
    'https://*.cdn.test': 'no wildcard',
    'https://cdn.test; connect-src *': 'its host must be',
    'https://cdn.test:70000': 'its port must be',
  };
  for (const [origin, reason] of Object.entries(refusals)) {
    const flags = ['--allow-origin', cdn.origin, '--allow-origin', origin];
    const result = await sandbox.run(['open', '--html', path, ...flags]);
    expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(reason) });
  }
  expect((await sandbox.status()).sessions).toEqual([]);

  const person = new Person(await sandbox.open(path));
  const allow = (origins, use = 'script') => {
    const decisions = origins.map((origin) => ({ origin, use, allowed: true }));
    return person.command({ type: 'decide-origins', decisions });
  };
  const many = Array.from({ length: 41 }, (_, index) => `https://cdn${index}.test`);
  await expect(allow([cdn.origin, 'https://a.test\r\nX: y'])).rejects.toThrow('not an origin');
  await expect(allow([cdn.origin], 'frame')).rejects.toThrow('cannot be allowed');
  await expect(allow([cdn.origin], 'data')).rejects.toThrow('use');
  await expect(allow(many)).rejects.toThrow('at most 40');
  expect((await person.view()).session.remoteOrigins).toEqual([]);
});

test("the service's own ports cannot be allowed @person-allows", async ({ sandbox }) => {
  const neighbour = await openSession(sandbox, sandbox.write('neighbour.html', '<p>Private'));
  const { artifactOrigin } = await neighbour();
  const path = sandbox.write('index.html', `<script src="${artifactOrigin}/a.js"></script>`);
  const { service } = await sandbox.status();
  for (const origin of [artifactOrigin, `http://127.0.0.1:${service.port}`]) {
    const { code, stderr } = await sandbox.run(['open', '--html', path, '--allow-origin', origin]);
    expect(code).toBe(2);
    expect(stderr).toContain('own ports');
  }
  const session = await openSession(sandbox, path);
  expect((await session()).remoteOrigins).toMatchObject([{ standing: 'barred' }]);
});

test('headless Chromium keeps to the grants, and a grant is no change @headless-fence', async ({
  sandbox,
  review,
  cdn,
}) => {
  const path = sandbox.write('index.html', styledBy(cdn, '<p>One</p>'));
  const { agent, surface } = await review(path);
  await surface.annotate('h1', 'Larger');
  const sent = await sendAndFollow({ agent, surface });
  await surface.page.close();
  sandbox.write('index.html', styledBy(cdn, '<p>Two</p>'));
  expect(await sent.targets()).toMatchObject([{ resolution: 'matched', changed: false }]);
  expect(cdn.connections).toBe(0);

  await sandbox.open(path, '--allow-origin', cdn.origin);
  expect(await sent.targets()).toMatchObject([{ resolution: 'matched', changed: false }]);
  expect(await sent.briefing()).toContain('h1 { color: green }');
});

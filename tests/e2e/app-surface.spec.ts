import { chmodSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { openApp } from '../support/apps.ts';
import { axeFindings } from '../support/axe.ts';
import { redirect, test } from '../support/own-app.ts';
import { Person } from '../support/person.ts';
import { chooseFromMenu, openDrawer } from '../support/rail.ts';
import { expect } from '../support/surface.ts';

/** A single-page app that draws each page late, as one that fetches it does. */
function singlePageApp(prefix = '') {
  return `<nav><a href="${prefix}/a">To A</a> <a href="${prefix}/b">To B</a> <input></nav><main></main>
    <script>
      const main = document.querySelector('main');
      function draw() {
        const name = location.href.split('/').pop() || 'home';
        main.innerHTML = '<h1>Loading</h1>';
        clearTimeout(window.timer);
        window.timer = setTimeout(() => {
          main.innerHTML = '<h1>Page ' + name + '</h1><p style="margin: 3000px 0">Foot of ' + name + '</p>';
        }, window.delay);
      }
      addEventListener('click', (event) => {
        if (event.target.origin === location.origin) {
          event.preventDefault();
          history.pushState({}, '', event.target.href);
          draw();
        }
      });
      addEventListener('popstate', draw);
      draw();
    </script>`;
}

async function expectPage(app, name, route = `/${name}`) {
  await expect(app.find('h1')).toHaveText(`Page ${name}`);
  await expect(app.address).toHaveValue(route);
}

async function operate(app) {
  await app.page.keyboard.press('v');
  await expect(app.find(':root')).not.toHaveCSS('cursor', 'crosshair');
}

test.use({ evidence: false });

test.describe('the address field', () => {
  test('follows the app, and goes back and forth', async ({ serve, reviewApp }) => {
    const app = await reviewApp((await serve({ '*': singlePageApp() })).url);
    await expect(app.button('Back')).toBeDisabled();
    await app.find('input').fill('Kept');
    await app.find('text=To A').click();
    await expectPage(app, 'a');
    await app.find('text=To B').click();
    await expectPage(app, 'b');
    await app.button('Back').click();
    await expectPage(app, 'a');
    await app.button('Forward').press('Enter');
    await expectPage(app, 'b');
    await expect(app.button('Forward')).toBeDisabled();
    await expect(app.find('input')).toHaveValue('Kept');

    await app.button('Reload').click();
    await expect(app.find('input')).toHaveValue('');
    await expectPage(app, 'b');
    await app.button('Back').click();
    await expectPage(app, 'a');
    await app.surface.reload();
    await app.button('Back').click();
    await expectPage(app, 'home', '/');
    await expect(app.button('Back')).toBeDisabled();
    await app.button('Forward').click();
    await expectPage(app, 'a');
  });

  test('follows it without the Navigation API too', async ({ serve, reviewApp, context }) => {
    await context.addInitScript(() => {
      window.navigation = undefined;
    });
    const other = await serve({});
    const app = await reviewApp((await serve({ '*': singlePageApp() })).url);
    await app.find('text=To A').click();
    await expectPage(app, 'a');
    await app.button('Back').click();
    await expectPage(app, 'home', '/');
    await app.surface.inArtifact((_, url) => location.assign(url), other.url);
    await expect(app.button('Sign in in a tab')).toBeVisible();
    await app.button('Back').click();
    await expectPage(app, 'home', '/');
  });

  test('takes a path or a URL of the app, and no other', async ({ serve, reviewApp }) => {
    const moved = (_, response) => redirect(response, '/c');
    const server = await serve({ '*': singlePageApp(), '/old': moved });
    const other = await serve({});
    const app = await reviewApp(server.url);
    await app.enter('a');
    await expectPage(app, 'a');
    await app.enter(` ${server.url}/b?x=1#y`);
    await expectPage(app, 'b?x=1#y');
    await app.enter(`localhost:${server.port}/old`);
    await expectPage(app, 'c');

    const refusal = app.page.getByRole('alert');
    for (const [typed, reason] of [
      [`${other.url}/a`, `${other.url} is another origin`],
      [`//localhost:${other.port}`, 'is another origin'],
      ['javascript:alert(1)', `Only pages of ${server.url}`],
      ['http://', 'not an address'],
    ]) {
      await app.enter(typed);
      await expect(refusal).toContainText(reason);
    }
    expect(await axeFindings(app.page)).toEqual([]);
    await app.address.press('Escape');
    await expect(refusal).toBeHidden();
    await expectPage(app, 'c');
    await app.button('Back').click();
    await expectPage(app, 'b?x=1#y');
  });
});

for (const [router, prefix] of [
  ['history', ''],
  ['hash', '/#'],
]) {
  test(`notes keep their routes under a ${router} router`, async ({ serve, reviewApp }) => {
    const server = await serve({ '*': singlePageApp(prefix) });
    const app = await reviewApp(`${server.url}${prefix}/a`);
    await app.find('input').fill('Kept');
    await app.surface.annotate('text=Foot of a', 'About A.');
    await operate(app);
    await app.find('text=To B').click();
    await expectPage(app, 'b', `${prefix}/b`);
    await app.surface.annotate('h1', 'About B.');
    await expect.poll(() => app.drawn('mark')).toMatchObject([{ text: '2' }]);
    await expect(app.surface.row('About A.')).toContainText(`On another page: ${prefix}/a`);

    await app.surface.inArtifact(() => {
      window.delay = 2000;
    });
    await app.button('Show 1 on the page').click();
    await expect(app.find('text=Foot of a')).toBeInViewport();
    await expect.poll(() => app.drawn('mark')).toMatchObject([{ text: '1' }]);
    await expect(app.find('input')).toHaveValue('Kept');
    await expect(app.notices).toHaveCount(0);

    await app.surface.reload();
    await app.button('Show 2 on the page').click();
    await expectPage(app, 'b', `${prefix}/b`);
  });
}

test('what names the app’s own origin stays inside the review', async ({ serve, reviewApp }) => {
  const echo = async (request) => `<h1>${request.method} ${await text(request)}</h1>`;
  const server = await serve({
    '/echo': echo,
    '/a': '<h1>Page a</h1>',
    '*': () => `<h1>Page home</h1><a href="${server.url}/a">Link</a>
      <a href="${server.url}/a" target="_top">Top</a>
      <button onclick="location.href = '${server.url}/a'">Script</button>
      <form method="post" action="${server.url}/echo"><input name="plant" value="fern">
        <button>Post</button><button type="button" onclick="form.submit()">Call</button></form>`,
  });
  const app = await reviewApp(server.url);
  const origin = await app.origin();
  for (const [name, heading] of [
    ['Link', 'Page a'],
    ['Top', 'Page a'],
    ['Script', 'Page a'],
    ['Post', 'POST plant=fern'],
    ['Call', 'POST plant=fern'],
  ]) {
    await app.find(`text="${name}"`).click();
    await expect(app.find('h1')).toHaveText(heading);
    expect(await app.origin()).toBe(origin);
    await app.button('Back').click();
    await expectPage(app, 'home', '/');
  }
  const answers = await app.surface.inArtifact(async (_, url) => {
    const byUrl = await fetch(url, { method: 'PUT', body: 'one' });
    const byRequest = await fetch(new Request(url, { method: 'POST', body: 'two' }));
    const request = new XMLHttpRequest();
    request.open('PATCH', url, false);
    request.send('three');
    return (await byUrl.text()) + (await byRequest.text()) + request.responseText;
  }, `${server.url}/echo`);
  expect(answers).toMatch(/PUT one.*POST two.*PATCH three/);
});

test('an app works as it does alone, but cannot move the shell', async ({
  serve,
  reviewApp,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const provider = await serve({
    '*': `<script>
      let shell = 'moved';
      try { opener.top.location = 'about:blank'; } catch { shell = 'stayed'; }
      opener.postMessage('Signed in, and the shell ' + shell, '*');
    </script>`,
  });
  const server = await serve({
    '*': `<h1></h1><script>
        const say = (words) => { document.querySelector('h1').textContent = words; };
        onmessage = ({ data }) => say(data);
      </script>
      <button onclick="say(confirm('Sure?'))">Confirm</button>
      <button onclick="navigator.clipboard.writeText('fern').then(() => say('Copied'))">Copy</button>
      <button onclick="document.body.requestFullscreen().then(() => document.exitFullscreen()).then(() => say('Filled'))">Fill</button>
      <button onclick="window.open('${provider.url}', 'oauth', 'popup')">Popup</button>
      <button onclick="try { top.location = '/' } catch { say('Refused') }">Escape</button>
      <a href="data:text/plain,fern" download="plants.txt">Download</a>`,
  });
  const app = await reviewApp(server.url);
  app.page.on('dialog', (dialog) => dialog.accept());
  const download = app.page.waitForEvent('download');
  await app.find('text=Download').click();
  expect((await download).suggestedFilename()).toBe('plants.txt');
  for (const [name, said] of [
    ['Confirm', 'true'],
    ['Copy', 'Copied'],
    ['Escape', 'Refused'],
    ['Fill', 'Filled'],
    ['Popup', 'Signed in, and the shell stayed'],
  ]) {
    await app.find(`text="${name}"`).click();
    await expect(app.find('h1')).toHaveText(said);
  }
  expect(app.page.url()).toBe(app.url);
});

test('each app is allowed the clipboard on its own @app-permissions', async ({
  serve,
  reviewApp,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const routes = { '*': '<h1>Shop</h1>' };
  const features = (app) =>
    app.surface.inArtifact(() =>
      ['camera', 'clipboard-read', 'geolocation'].filter((name) =>
        document.featurePolicy.allowsFeature(name),
      ),
    );
  const read = async (app) => {
    await app.find('h1').click();
    return app.surface.inArtifact(() => navigator.clipboard.readText().catch(({ name }) => name));
  };
  const first = await reviewApp((await serve(routes)).url);
  await first.page.evaluate(() => navigator.clipboard.writeText('fern'));
  expect(await read(first)).toBe('NotAllowedError');
  await first.button('Allow and reload').click();
  await first.surface.ready();
  expect(await read(first)).toBe('fern');

  const second = await reviewApp((await serve(routes)).url);
  expect(await features(second)).toEqual([]);
  await first.surface.reload();
  expect(await features(first)).toEqual(['clipboard-read']);
  await chooseFromMenu(first.surface, 'Allow this app the clipboard');
  await first.surface.ready();
  expect(await features(first)).toEqual([]);
});

test('the stage waits for a dev server that is down', async ({ serve, reviewApp }) => {
  const server = await serve({ '*': singlePageApp() });
  const app = await reviewApp(`${server.url}/a`);
  await app.find('input').fill('Kept');
  await app.surface.point('h1');
  await app.surface.write('Half a');
  await server.stop();
  await expect(app.notices).toContainText('carries on when it is back');
  await expectPage(app, 'a');
  await server.start();
  await expect(app.notices).toHaveCount(0);
  await app.surface.write(' note.');
  await expect(app.surface.note).toHaveValue('Half a note.');
  await expect(app.find('input')).toHaveValue('Kept');

  await server.stop();
  await app.enter('/b');
  await expect(app.find('input')).toHaveCount(0);
  await expect(app.notices).toContainText('carries on when it is back');
  await server.start();
  await expectPage(app, 'b');
  await expect(app.notices).toHaveCount(0);
  await expect(app.surface.row('Half a note.')).toBeVisible();
});

test.describe('a sign-in through an origin that refuses frames', () => {
  async function servers(serve) {
    const provider = await serve({
      '*': (_, response) => {
        response.setHeader('X-Frame-Options', 'DENY');
        return `<a href="${server.url}/callback">Allow</a>`;
      },
    });
    const start = (_, response) => redirect(response, provider.url);
    const isKnown = (request) => request.headers.cookie?.includes('who=fern');
    const server = await serve({
      '/login': start,
      '/callback': (_, response) => redirect(response, '/', { 'Set-Cookie': 'who=fern; HttpOnly' }),
      '/private': (request, response) =>
        isKnown(request) ? '<h1>Welcome</h1>' : start(request, response),
      '*': (request) =>
        isKnown(request)
          ? '<h1>Welcome</h1>'
          : `<h1>Who are you?</h1><a href="${provider.url}">link</a> <a href="/login">redirect</a>
            <button onclick="location.href = '${provider.url}'">script</button>
            <form method="post" action="${provider.url}"><button>form</button></form>`,
    });
    return server;
  }

  async function openTab(app) {
    const opening = app.page.context().waitForEvent('page');
    await app.button('Sign in in a tab').click();
    return opening;
  }

  /** Under Playwright every tab believes that it has focus. */
  async function comeBack(app, tab) {
    await expect(tab.getByRole('heading')).toHaveText('Welcome');
    await tab.close();
    await app.page.evaluate(() => dispatchEvent(new Event('focus')));
    await expect(app.find('h1')).toHaveText('Welcome');
  }

  for (const way of ['link', 'script', 'form', 'redirect']) {
    test(`by a ${way} is done in a tab`, async ({ serve, reviewApp }) => {
      const server = await servers(serve);
      const app = await reviewApp(server.url);
      await app.find(`text="${way}"`).click();
      const tab = await openTab(app);
      await expect(tab).toHaveURL(server.url);
      await tab.getByText(way, { exact: true }).click();
      await tab.getByText('Allow').click();
      await comeBack(app, tab);
      await expect(app.notices).toContainText('repeat it once');
    });
  }

  test('is offered when the first page needs it', async ({ serve, reviewApp }) => {
    const app = await reviewApp(`${(await servers(serve)).url}/private`);
    const tab = await openTab(app);
    await tab.getByText('Allow').click();
    await comeBack(app, tab);
    await expect(app.address).toHaveValue('/private');
  });
});

test('a sign-in in the page’s storage outlives the service', async ({
  serve,
  reviewApp,
  sandbox,
  openSurface,
}) => {
  const server = await serve({
    '*': `<h1></h1><button onclick="localStorage.who = 'Fern'; location.reload()">Sign in</button>
      <script>document.querySelector('h1').textContent = localStorage.who ?? 'Nobody'</script>`,
  });
  const app = await reviewApp(server.url);
  await app.find('button').click();
  await expect(app.find('h1')).toHaveText('Fern');
  await app.surface.reload();
  await expect(app.find('h1')).toHaveText('Fern');
  await app.page.close();
  await sandbox.run(['stop']);
  const later = await openSurface(await openApp(sandbox, server.url));
  await expect(later.artifact.locator('h1')).toHaveText('Fern');
});

test.describe('calls to another origin', () => {
  const call = (app, url) =>
    app.surface.inArtifact((_, url) => fetch(url).then(({ status }) => status, String), url);

  test('that fail name the origin to add', async ({ serve, reviewApp, faults }) => {
    let allowed = 'http://localhost:1';
    let requests = 0;
    const api = await serve({
      '*': (_, response) => {
        requests += 1;
        response.setHeader('Access-Control-Allow-Origin', allowed);
      },
    });
    const down = await serve({});
    await down.stop();
    const app = await reviewApp((await serve({ '*': '<h1>Shop</h1>' })).url);
    const origin = await app.origin();
    await app.surface.inArtifact((_, url) => void fetch(url), api.url);
    await faults.expect(/Failed to fetch/);
    await expect(app.notices).toContainText(origin);
    await app.surface.inArtifact((_, url) => {
      const request = new XMLHttpRequest();
      request.open('GET', url);
      request.send();
    }, down.url);
    const drawer = await openDrawer(app.surface);
    await expect(drawer.locator('code')).toHaveText([api.url, down.url, origin]);
    await expect(drawer).toContainText('may be down');

    allowed = origin;
    expect(await call(app, api.url)).toBe(200);
    await expect(drawer.locator('code')).toHaveText([down.url, origin]);
    await expect(app.notices).toHaveCount(0);
    expect(requests).toBe(2);
  });

  test('are not ours to block, nor is the app’s own policy', async ({ serve, reviewApp }) => {
    const [barred, down] = [await serve({}), await serve({})];
    await down.stop();
    const server = await serve({
      '*': (_, response) => {
        const policy = `img-src 'self'; connect-src 'self' ${down.url}; frame-ancestors 'none'`;
        response.setHeader('Content-Security-Policy', policy);
        return `<h1>Shop</h1><img alt="" src="${barred.url}/logo.png">`;
      },
    });
    const app = await reviewApp(server.url);
    expect(await call(app, barred.url)).toContain('TypeError');
    // Its report comes after any that the first would make.
    expect(await call(app, down.url)).toContain('TypeError');
    const drawer = await openDrawer(app.surface);
    await expect(drawer.locator('code')).toHaveText([down.url, await app.origin()]);
    await expect(app.button('Choose what to allow')).toBeHidden();
    await chooseFromMenu(app.surface, 'Open the disclosure');
    await expect(app.page.getByRole('dialog')).toContainText(
      'not blocked, in this tab or in the headless browser',
    );
  });
});

test('Earlier shows an app’s still, and never the app @earlier-revisions', async ({
  serve,
  reviewApp,
  sandbox,
}) => {
  const markup = (words) => `<h1>${words}</h1><p></p>
    <script>document.querySelector('p').append('Drawn by a script.')</script>`;
  const source = sandbox.write('index.html', markup('Ferns'));
  const server = await serve({ '*': () => readFileSync(source, 'utf8') });
  const app = await reviewApp(server.url);
  await app.surface.annotate('h1', 'Name more plants.');
  await app.surface.send();
  sandbox.write('index.html', markup('Ferns and palms'));
  // As in a browser that resolves no name under localhost.
  await app.page.route(/\.localhost:/, (route) => route.abort());
  await app.button('Earlier').click();
  await expect(app.page.getByRole('alert')).toContainText('Safari may not resolve');
  await app.page.unrouteAll();
  await app.surface.reload();
  await app.button('Earlier').click();
  const earlier = app.page.getByTitle('Earlier revision', { exact: true }).contentFrame();
  await expect(earlier.locator('h1')).toHaveText('Ferns');
  await expect(earlier.locator('p')).toHaveText('Drawn by a script.');
  await expect(app.notices).toContainText('A frozen copy');
  await earlier.locator('h1').click();
  await app.page.keyboard.press('Escape');
  await expect(app.button('Current')).toHaveAttribute('aria-pressed', 'true');

  await chooseFromMenu(app.surface, 'End session');
  await app.button('End session').click();
  await expect(app.page.getByRole('main')).toContainText(`open --app ${server.url}`);
});

test('over SSH or in WSL, opening an app gives the URL and the ports', async ({
  serve,
  sandbox,
}) => {
  const server = await serve({ '*': '<h1>Shop</h1>' });
  const open = (env) => {
    const settings = { VISUAL_INTENT_NO_OPEN: '0', PATH: sandbox.project, ...env };
    return sandbox.run(['open', '--app', server.url], { env: settings });
  };
  const { stdout, stderr } = await open({ SSH_CONNECTION: '127.0.0.1 50000 127.0.0.1 22' });
  const { session } = await new Person(stdout.trim()).view();
  for (const { port } of [new URL(stdout), new URL(session.artifactOrigin)]) {
    expect(stderr).toContain(`-L ${port}:localhost:${port}`);
  }

  const opener = sandbox.write('wslview', '#!/bin/sh\necho "$1" > "$0.opened"\n');
  chmodSync(opener, 0o755);
  await open({ WSL_DISTRO_NAME: 'Debian' });
  const launched = () => readFileSync(`${opener}.opened`, 'utf8').trim();
  await expect(() => expect(launched()).toContain('/launch/')).toPass();
  const { headers } = await fetch(launched(), { redirect: 'manual' });
  expect(headers.get('location')).toBe(stdout.trim());
});

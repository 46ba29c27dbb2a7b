import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { Agent } from 'node:http';
import { buffer, text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, HTML, NAVIGATION, routes, test } from '../support/relay.ts';

const echo = (request, response) => request.pipe(response);
const hello = (_, response) => response.end('hello');
const SOCKET = {
  Connection: 'Upgrade',
  Upgrade: 'websocket',
  'Sec-WebSocket-Protocol': 'vite-hmr',
  'Sec-WebSocket-Extensions': 'permessage-deflate',
  'Sec-Fetch-Site': undefined,
};

test('methods, targets, cookies and multipart bodies pass byte for byte @app-cookies', async ({
  relayed,
}) => {
  const cookies = ['sid=s%3Aab%2Bc%3Bd; Path=/; HttpOnly', 'b="x y"; Expires=Wed, 21 Oct 2099'];
  const app = await relayed(async (request, response) => {
    const body = await buffer(request);
    response.writeHead(207, { 'Set-Cookie': [...cookies, 'visual-intent-gateway-1=x'] }).end(body);
  });
  const body = Buffer.concat([
    Buffer.from('--b\r\nContent-Disposition: form-data; name="f"; filename="é"\r\n\r\n'),
    randomBytes(3_000_000),
    Buffer.from('\r\n--b--\r\n'),
  ]);
  const headers = {
    'Content-Type': 'multipart/form-data; boundary=b',
    'Content-Length': body.length,
    Cookie: 'visual-intent-gateway-1=a; sid=s%3Aab%2Bc%3Bd;b="x y"; visual-intent-gateway-2=b',
  };
  const target = '//a/../%2e%2E/b%2Fc?x=%zz&y=a+b';
  for (const method of ['POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS', 'PROPFIND', 'GET']) {
    const answer = await app.ask(target, { method, headers, body });
    expect(answer).toMatchObject({ status: 207, headers: { 'set-cookie': cookies } });
    expect(answer.bytes.equals(body)).toBe(true);
    expect(app.seen.at(-1)).toMatchObject({ method, url: target });
    expect(app.seen.at(-1).headers.cookie).toBe('sid=s%3Aab%2Bc%3Bd;b="x y"');
  }
});

test('ranges, compression and answers with no body share one connection', async ({ relayed }) => {
  const packed = gzipSync('export default 1');
  const app = await relayed(
    routes({
      '/film': (request, response) => {
        const range = { 'Content-Range': `${request.headers.range.replace('=', ' ')}/10` };
        response.writeHead(206, { ...HTML, ...range }).end('<p>');
      },
      '/packed': [{ 'Content-Encoding': 'gzip', 'Content-Length': packed.length }, packed],
      '/204': (_, response) => response.writeHead(204).end(),
      '/304': (_, response) => response.writeHead(304, { 'Content-Length': 9, ETag: '"a"' }).end(),
    }),
  );
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  expect(
    await app.ask('/film', { agent, headers: { ...NAVIGATION, Range: 'bytes=2-4' } }),
  ).toMatchObject({
    status: 206,
    headers: { 'content-range': 'bytes 2-4/10' },
    text: '<p>',
  });
  expect(await app.ask('/204', { agent })).toMatchObject({ status: 204, text: '' });
  const unchanged = await app.ask('/304', { agent });
  expect(unchanged).toMatchObject({ status: 304, headers: { etag: '"a"' } });
  // It would replace the app's own policy in the browser's copy.
  expect(unchanged.headers).not.toHaveProperty('content-security-policy');
  expect(await app.ask('/packed', { agent })).toMatchObject({
    headers: { 'content-encoding': 'gzip' },
    bytes: packed,
  });
  expect(await app.ask('/packed', { agent, method: 'HEAD' })).toMatchObject({
    headers: { 'content-length': String(packed.length) },
    text: '',
  });
  expect(new Set(app.seen.map(({ socket }) => socket)).size).toBe(1);
  agent.destroy();
});

test('bodies stream both ways at once, with interim answers and trailers', async ({ relayed }) => {
  const app = await relayed((request, response) => {
    response.writeEarlyHints({ link: '</a.css>; rel=preload; as=style' });
    request.on('end', () => response.addTrailers(request.trailers));
    echo(request, response);
  });
  const request = app.begin('/', { method: 'POST', headers: { Expect: '100-continue' } });
  const interim = [];
  request.on('information', ({ statusCode }) => interim.push(statusCode));
  await once(request, 'continue');
  request.write('one');
  const [response] = await once(request, 'response');
  expect(String((await once(response, 'data'))[0])).toBe('one');
  const rest = buffer(response);
  const large = randomBytes(20_000_000);
  request.addTrailers({ Checksum: 'abc' });
  request.end(large);
  expect((await rest).equals(large)).toBe(true);
  expect(response.trailers).toEqual({ checksum: 'abc' });
  expect(interim).toEqual([100, 103]);
});

test('an answer that comes before the upload has ended gets through', async ({ relayed }) => {
  const app = await relayed((_, response) => response.writeHead(413).end('Too large'));
  const request = app.begin('/', { method: 'POST' });
  request.write('the start');
  const [response] = await once(request, 'response');
  expect([response.statusCode, await text(response)]).toEqual([413, 'Too large']);
  request.destroy();
});

test('events arrive one by one, and hanging up ends the request', async ({ relayed }) => {
  const open = {};
  const app = await relayed(
    routes({
      '/events': (_, response) => {
        open.events = response.writeHead(200, { 'Content-Type': 'text/event-stream' });
        response.flushHeaders();
      },
      '/poll': (_, response) => {
        open.poll = response;
      },
    }),
  );
  const events = await app.open('/events');
  for (const event of ['data: 1\n\n', 'data: 2\n\n']) {
    open.events.write(event);
    expect(String((await once(events, 'data'))[0])).toBe(event);
  }
  events.destroy();
  await once(open.events, 'close');

  const poll = app.begin('/poll').end();
  await expect.poll(() => Boolean(open.poll)).toBe(true);
  poll.on('error', () => {}).destroy();
  await once(open.poll, 'close');
});

test('the service stops while a stream and a long poll are open', async ({ relayed, sandbox }) => {
  const app = await relayed(
    routes({ '/events': (_, response) => response.write('a'), '/poll': () => {} }),
  );
  const events = await app.open('/events');
  const ended = [once(events.resume(), 'error'), once(app.begin('/poll').end(), 'error')];
  await expect.poll(() => app.seen.length).toBe(2);
  expect((await sandbox.run(['stop'])).code).toBe(0);
  await Promise.all(ended);
});

for (const secure of [false, true]) {
  test(`a WebSocket is a raw tunnel to ${secure ? 'https' : 'http'}`, async ({ relayed }) => {
    const app = await relayed(hello, { secure });
    const upgraded = once(app.server, 'upgrade');
    const request = app.begin('/?token=a%2Bb', {
      headers: { ...SOCKET, Origin: app.gateway.origin },
    });
    request.end();
    const [asked, serverEnd] = await upgraded;
    expect(asked.url).toBe('/?token=a%2Bb');
    expect(asked.headers).toMatchObject({
      origin: app.origin,
      'sec-websocket-protocol': 'vite-hmr',
      'sec-websocket-extensions': 'permessage-deflate',
    });
    const accept = 'Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Protocol: vite-hmr';
    serverEnd.write(`HTTP/1.1 101 Switching Protocols\r\n${accept}\r\n\r\nfirst`);
    const [response, clientEnd, early] = await once(request, 'upgrade');
    expect(response.headers['sec-websocket-protocol']).toBe('vite-hmr');

    const sent = randomBytes(10_000_000);
    let count = 0;
    serverEnd.on('data', (piece) => {
      count += piece.length;
      serverEnd[count < sent.length ? 'write' : 'end'](piece);
    });
    clientEnd.write(sent);
    const received = Buffer.concat([early, await buffer(clientEnd)]);
    expect(received.equals(Buffer.concat([Buffer.from('first'), sent]))).toBe(true);
  });
}

test('only a request that can be repeated meets a stale connection', async ({ relayed }) => {
  const used = new WeakSet();
  const app = await relayed((request, response) => {
    if (used.has(request.socket) && request.headers['sec-fetch-site']) {
      request.socket.destroy();
    } else {
      used.add(request.socket);
      response.end('hello');
    }
  });
  await app.ask('/first');
  expect((await app.ask('/again')).text).toBe('hello');
  expect((await app.ask('/pay', { method: 'POST' })).text).toBe('hello');
  const paths = app.seen.map(({ url }) => url).filter((url) => url !== '/first');
  expect(paths).toEqual(['/again', '/again', '/pay']);
});

test('old, pipelined and broken HTTP is relayed as what it is', async ({ relayed }) => {
  const says = (bytes) => (request) => request.socket.end(bytes);
  const app = await relayed(
    routes({
      '/echo': echo,
      '/old': says('HTTP/1.0 200 Fine\r\n\r\nuntil the end'),
      '/cut': says('HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n3\r\nabc\r\n'),
      '/junk': says('SSH-2.0-OpenSSH\r\n\r\n'),
      '/mute': says(''),
    }),
  );
  expect((await app.ask('/old')).text).toBe('until the end');
  await expect(app.ask('/cut')).rejects.toThrow('aborted');
  expect((await app.ask('/junk')).text).toContain('not valid HTTP');
  expect((await app.ask('/mute')).text).toContain('closed the connection without answering');
  expect(await app.raw('GET /old HTTP/1.0\r\nHEADERS\r\n\r\n')).toMatch(
    /close\r\n\r\nuntil the end$/,
  );

  const post = 'POST /echo HTTP/1.1\r\nHEADERS\r\n';
  const both = `${post}Content-Length: 3\r\n\r\none${post}Connection: close\r\nContent-Length: 3\r\n\r\ntwo`;
  expect(await app.raw(both)).toMatch(/\r\none\r\n.*\r\ntwo\r\n/s);
  expect(await app.raw(`${post}Transfer-Encoding: chunked\r\n\r\nzz\r\n`)).toMatch(
    /^HTTP\/1.1 400/,
  );
});

test('the app sees its own origin, and never a foreign one as its own @app-origin', async ({
  relayed,
}) => {
  const app = await relayed(hello);
  const { origin } = app.gateway;
  await app.ask('/', { method: 'POST', headers: { Origin: origin, Referer: `${origin}/a?b` } });
  await app.ask('/', { method: 'POST', headers: { Origin: 'null', Referer: `${origin}0/` } });
  expect(app.seen.map(({ headers }) => headers)).toMatchObject([
    { host: new URL(app.origin).host, origin: app.origin, referer: `${app.origin}/a?b` },
    { origin: 'null', referer: `${origin}0/` },
  ]);

  const entry = await app.ask(app.session.entryUrl.slice(origin.length));
  const [Cookie] = entry.headers['set-cookie'][0].split(';');
  const elsewhere = { 'Sec-Fetch-Site': 'same-site', Cookie };
  const refused = [
    { headers: { Origin: app.origin } },
    { headers: { Host: `rebound.example:${app.gateway.port}` } },
    { headers: { ...SOCKET, Cookie, Origin: app.origin } },
    { headers: { ...SOCKET, Cookie, Origin: 'null' } },
    { headers: { ...SOCKET, Cookie } },
    { headers: elsewhere },
    { headers: { ...elsewhere, ...NAVIGATION, Cookie: undefined } },
    { headers: { ...elsewhere, ...NAVIGATION, Origin: 'null' }, method: 'POST' },
  ];
  for (const options of refused) {
    expect((await app.ask('/', options)).status, JSON.stringify(options)).toBe(403);
  }
  expect(app.seen).toHaveLength(2);
  expect((await app.navigate('/', elsewhere)).text).toBe('hello');
  expect(app.seen.at(-1).headers.cookie).toBeUndefined();
});

test('redirects stay inside, and one to elsewhere is never followed @app-loopback', async ({
  relayed,
}) => {
  const app = await relayed((request, response) => {
    const to = request.headers['x-to'] ?? '/';
    const also = { Refresh: `0; url=${to}`, 'x-action-redirect': `${to};push` };
    response.writeHead(302, { Location: to, 'Set-Cookie': 'state=1', ...also }).end();
  });
  const inside = `${app.gateway.origin}/next?a=1`;
  for (const host of ['http://localhost', 'http://127.0.0.1', 'HTTP://[::1]', '//0.0.0.0']) {
    expect(
      (await app.navigate('/', { 'X-To': `${host}:${app.port}/next?a=1` })).headers,
    ).toMatchObject({
      location: inside,
      refresh: `0; url=${inside}`,
      'x-action-redirect': `${inside};push`,
    });
  }
  const signIn = 'https://sign-in.example/?a=1&b="2"';
  const away = await app.navigate('/', { 'X-To': signIn });
  expect(away).toMatchObject({ status: 403, headers: { 'set-cookie': ['state=1'] } });
  expect(away.headers).not.toHaveProperty('refresh');
  expect(away.text).toMatch(/ data-away="https:\/\/sign-in.example\/\?a=1&[^"]+b=&[^"]+2&[^"]+;">/);
  expect(await app.ask('/', { headers: { 'X-To': signIn } })).toMatchObject({
    status: 302,
    headers: { location: signIn },
  });
});

test('a server that is down is explained, and used again once it is back', async ({ relayed }) => {
  const app = await relayed(hello);
  await app.ask('/');
  await app.close();
  const page = await app.navigate('/');
  expect(page.status).toBe(502);
  expect(page.text).toContain(' data-down>');
  expect(await app.ask('/main.js')).toMatchObject({
    status: 502,
    text: `The dev server at ${app.origin} does not answer: nothing is listening there.\n`,
  });
  await app.listen();
  expect((await app.navigate('/')).text).toBe('hello');
});

test('an app may listen on ::1 alone, under any of its names', async ({ relayed }) => {
  const setCookie = (_, response) => {
    response.setHeader('Set-Cookie', 'domain=1; Domain=shop.localhost; Path=/').end();
  };
  for (const host of ['localhost', '[::1]']) {
    const app = await relayed(hello, { host, address: '::1' });
    expect((await app.ask('/')).text).toBe('hello');
    expect(app.seen[0].headers.host).toBe(`${host}:${app.port}`);
  }
  const app = await relayed(setCookie, { host: 'shop.localhost', address: '::1' });
  expect((await app.ask('/')).headers['set-cookie']).toEqual(['domain=1; Path=/']);
});

test("the service's and a gateway's own ports are refused @app-loopback", async ({
  relayed,
  sandbox,
}) => {
  const app = await relayed(hello);
  for (const { port } of [app.gateway, new URL(app.reviewUrl)]) {
    const { code, stderr } = await sandbox.run(['open', '--app', `127.0.0.1:${port}`]);
    expect(code).not.toBe(0);
    expect(stderr).toContain(`port ${port} is visual-intent's own`);
  }
});

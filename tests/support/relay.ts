import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { openApp } from './apps.ts';
import { Person } from './person.ts';
import { test as base, expect } from './surface.ts';

export const NAVIGATION = { 'Sec-Fetch-Mode': 'navigate', 'Sec-Fetch-Dest': 'iframe' };
export const HTML = { 'Content-Type': 'text/html; charset=utf-8' };
export const SCRIPT = { 'Content-Type': 'text/javascript' };
export const LAYER_TAG = /<script src="\/\.visual-intent\/layer\.js"[^>]*><\/script>/;

/** A handler from paths to handlers, or to `[headers, body]`. */
export function routes(table) {
  return (incoming, response) => {
    const route = table[incoming.url.split('?')[0]];
    if (typeof route === 'function') {
      route(incoming, response);
    } else {
      response.writeHead(route ? 200 : 404, route?.[0]).end(route?.[1]);
    }
  };
}

function selfSigned(folder) {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(folder, name));
  const kind = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes'];
  const files = ['-subj', '/CN=dev', '-keyout', key, '-out', cert];
  execFileSync('openssl', ['req', '-x509', ...kind, ...files], { stdio: 'ignore' });
  return { key: readFileSync(key), cert: readFileSync(cert) };
}

/** A Node server under review, and a client that asks its gateway as the app's own page would. */
class RelayedApp {
  /** The requests that reached the server. The watcher's own have no `Sec-Fetch-Site`. */
  seen = [];
  #sockets = new Set();

  async start(sandbox, handle, { host = 'localhost', address = '127.0.0.1', secure = false } = {}) {
    this.server = secure ? createSecureServer(selfSigned(sandbox.folder)) : createServer();
    this.server.on('connection', (socket) => this.#sockets.add(socket));
    this.server.on('request', (incoming, response) => {
      if (incoming.headers['sec-fetch-site']) {
        this.seen.push(incoming);
      }
      handle(incoming, response);
    });
    this.address = address;
    await this.listen();
    this.origin = `${secure ? 'https' : 'http'}://${host}:${this.port}`;
    sandbox.write('app.js', '// Source for the revision to follow.\n');
    this.reviewUrl = await openApp(sandbox, this.origin);
    this.session = (await new Person(this.reviewUrl).view()).session;
    this.gateway = new URL(this.session.entryUrl);
  }

  async listen() {
    await once(this.server.listen(this.port ?? 0, this.address), 'listening');
    this.port = this.server.address().port;
  }

  async close() {
    const closed = new Promise((resolve) => this.server.close(resolve));
    for (const socket of this.#sockets) {
      socket.destroy();
    }
    await closed;
  }

  /** A request that is yet to be ended. A header that is `undefined` is left out. */
  begin(path, { method = 'GET', headers = {}, agent = false } = {}) {
    const all = { Host: this.gateway.host, 'Sec-Fetch-Site': 'same-origin', ...headers };
    const given = Object.fromEntries(Object.entries(all).filter(([, value]) => value));
    const { port } = this.gateway;
    return request({ host: '127.0.0.1', port, path, method, headers: given, agent });
  }

  /** The response as soon as its head has come. */
  async open(path, { body, ...options } = {}) {
    const [response] = await once(this.begin(path, options).end(body), 'response');
    return response;
  }

  async ask(path, options) {
    const response = await this.open(path, options);
    const bytes = await buffer(response);
    const { statusCode: status, headers, trailers } = response;
    return { status, headers, trailers, bytes, text: bytes.toString() };
  }

  navigate(path, headers = {}) {
    return this.ask(path, { headers: { ...NAVIGATION, ...headers } });
  }

  /** Writes text to the gateway as it is, and returns all that comes back until it closes. */
  async raw(text) {
    const socket = connect(Number(this.gateway.port), '127.0.0.1');
    socket.write(
      text.replaceAll('HEADERS', `Host: ${this.gateway.host}\r\nSec-Fetch-Site: same-origin`),
    );
    return (await buffer(socket)).toString();
  }
}

export const test = base.extend({
  /** Starts a server with this handler, and opens its review. */
  relayed: async ({ sandbox }, use) => {
    const apps = [];
    await use(async (handle, options) => {
      const app = new RelayedApp();
      apps.push(app);
      await app.start(sandbox, handle, options);
      return app;
    });
    await Promise.all(apps.map((app) => app.close()));
  },
});

export { expect };

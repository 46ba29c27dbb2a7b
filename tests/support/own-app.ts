import { once } from 'node:events';
import { createServer } from 'node:http';
import { openApp } from './apps.ts';
import { Pointing } from './pointing.ts';
import { test as base } from './surface.ts';

/** A server on loopback that can be stopped and started on the same port. */
class Server {
  /** `routes` maps a path, or `*`, to markup or to a handler that may return some. */
  constructor(routes) {
    this.server = createServer(async (request, response) => {
      const route = routes[request.url.split('?')[0]] ?? routes['*'] ?? 'Nothing here';
      response.setHeader('Content-Type', 'text/html; charset=utf-8');
      const body = typeof route === 'string' ? route : await route(request, response);
      response.end(typeof body === 'string' ? `<!doctype html><title>App</title>${body}` : '');
    });
  }

  async start() {
    await once(this.server.listen(this.port ?? 0, '127.0.0.1'), 'listening');
    this.port = this.server.address().port;
    this.url = `http://localhost:${this.port}`;
  }

  async stop() {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }
}

export function redirect(response, location, headers = {}) {
  response.writeHead(302, { Location: location, ...headers });
}

/** A review of an app, with its address field. */
class AppReview extends Pointing {
  constructor(surface, url) {
    super({ surface });
    this.url = url;
    this.address = this.page.getByRole('textbox', { name: 'Address' });
    this.notices = this.page.getByRole('main').getByRole('status');
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  async enter(address) {
    await this.address.fill(address);
    await this.address.press('Enter');
  }

  /** The gateway's origin. */
  origin() {
    return this.surface.inArtifact(() => location.origin);
  }
}

export const test = base.extend({
  /** `serve(routes)` starts a Server, which is stopped after the test. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here.
  serve: async ({}, use) => {
    const servers = [];
    await use(async (routes) => {
      const server = new Server(routes);
      servers.push(server);
      await server.start();
      return server;
    });
    await Promise.all(servers.map((server) => server.stop()));
  },

  /** `reviewApp(address)` opens it by the command, and gives an AppReview in a new tab. */
  reviewApp: async ({ sandbox, openSurface }, use) => {
    await use(async (address) => {
      const url = await openApp(sandbox, address);
      return new AppReview(await openSurface(url), url);
    });
  },
});

import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const TYPES = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.js': 'text/javascript',
};
const POLICY =
  "default-src 'self' 'unsafe-inline' http:; connect-src 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

/**
 * A staging site, which serves the project's files as they were last deployed. It refuses frames.
 * With `needsSignIn`, a visitor is first sent to a provider on another origin. That origin also
 * serves the files, as a CDN that lets other origins read only those under /open/.
 */
export class Site {
  static async start(sandbox) {
    const site = new Site(sandbox);
    site.servers = [site.#serve, site.#provide].map((handler) =>
      createServer((request, response) => {
        const url = new URL(request.url, `http://${request.headers.host}`);
        site.requests.push({
          path: url.pathname,
          cookie: request.headers.cookie,
          agent: request.headers['user-agent'],
        });
        handler.call(site, url, request, response);
      }).listen(0, '127.0.0.1'),
    );
    await Promise.all(site.servers.map((server) => once(server, 'listening')));
    [site.port, site.otherPort] = site.servers.map((server) => server.address().port);
    site.other = `http://127.0.0.1:${site.otherPort}`;
    return site;
  }

  constructor(sandbox) {
    this.sandbox = sandbox;
    this.requests = [];
    this.needsSignIn = false;
  }

  /** The site by a name that only the person's browser knows, as a remote site's is. */
  get remote() {
    return `http://staging.test:${this.port}`;
  }

  get local() {
    return `http://localhost:${this.port}`;
  }

  /** Writes these files into the project, and serves all of the project's from now on. */
  deploy(files = {}) {
    for (const [name, content] of Object.entries(files)) {
      this.sandbox.write(name, content);
    }
    const { project } = this.sandbox;
    this.files = new Map(
      readdirSync(project).map((name) => [`/${name}`, readFileSync(join(project, name))]),
    );
  }

  #send(response, path, headers = {}) {
    const body = this.files.get(path);
    response.writeHead(body ? 200 : 404, {
      'Content-Type': TYPES[extname(path)] ?? 'text/plain',
      'Cache-Control': 'no-cache',
      ...headers,
    });
    response.end(body);
  }

  #serve(url, request, response) {
    if (url.pathname === '/callback') {
      response.writeHead(303, { 'Set-Cookie': 'user=ada; HttpOnly', Location: '/' }).end();
    } else if (this.needsSignIn && !request.headers.cookie?.includes('user=ada')) {
      response.writeHead(303, { Location: `${this.other}/sign-in?back=${url.origin}` }).end();
    } else {
      const headers = { 'X-Frame-Options': 'DENY', 'Content-Security-Policy': POLICY };
      this.#send(response, url.pathname === '/' ? '/index.html' : url.pathname, headers);
    }
  }

  #provide(url, _request, response) {
    if (url.pathname === '/sign-in') {
      response.writeHead(200, { 'Content-Type': 'text/html' });
      response.end(`<a href="${url.searchParams.get('back')}/callback">Sign in as Ada</a>`);
    } else {
      const path = url.pathname.replace(/^\/open/, '');
      this.#send(
        response,
        path,
        path === url.pathname ? {} : { 'Access-Control-Allow-Origin': '*' },
      );
    }
  }

  async stop() {
    for (const server of this.servers) {
      server.closeAllConnections();
    }
    await Promise.all(this.servers.map((server) => new Promise((done) => server.close(done))));
  }
}

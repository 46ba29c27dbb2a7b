import { readFileSync } from 'node:fs';
import { test as base, expect, Sandbox } from './sandbox.ts';

export const SOUND = '<h1>Plants that forgive</h1>';
/** On its second line, an error at the mobile viewport. */
export const BROKEN = `${SOUND}\n<div id="wide" style="width: 700px; background: #cde">Our ferns</div>`;
/** A warning. */
export const FAINT = `${SOUND}\n<p id="faint" style="color: #999">Posted on Monday</p>`;

/** Checks pages in one warm service, through the real MCP client. */
export class Checks {
  static async start(sandbox) {
    return new Checks(sandbox, await sandbox.agent());
  }

  constructor(sandbox, agent) {
    this.sandbox = sandbox;
    this.agent = agent;
    this.written = 0;
  }

  /**
   * Writes a page, with the files that it loads, in a folder of its own, so that no earlier look
   * bears on it. Markup without a doctype gets one on its first line. Returns the page's path.
   */
  write(html, files = {}) {
    this.written += 1;
    const folder = `page-${this.written}`;
    for (const [name, content] of Object.entries(files)) {
      this.sandbox.write(`${folder}/${name}`, content);
    }
    return this.sandbox.write(`${folder}/index.html`, asDocument(html));
  }

  /** The Report for `check_artifact`'s arguments. It has no pictures unless `maxImages` asks. */
  report(args) {
    return this.agent.json('check_artifact', { maxImages: 0, ...args });
  }

  /** The Report on that markup. `files` are written beside it, and the rest are arguments. */
  page(html, { files, ...args } = {}) {
    return this.report({ path: this.write(html, files), ...args });
  }

  /** The message with which the check of that markup is refused. */
  async refusal(html, { files, ...args } = {}) {
    const path = this.write(html, files);
    const result = await this.agent.call('check_artifact', { path, ...args });
    expect(result.isError, result.content[0].text).toBe(true);
    return result.content[0].text;
  }
}

export function asDocument(html) {
  const head =
    '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">';
  return /^\s*<!doctype/i.test(html) ? html : head + html;
}

/** `check --json` on a file, which must succeed. */
export async function checkFile(sandbox, path, ...flags) {
  const run = await sandbox.run(['check', '--html', path, ...flags, '--json']);
  expect(run.code, run.stderr).toBe(0);
  return JSON.parse(run.stdout);
}

/** `POST /handoff` to the running service, with its control token unless another is given. */
export async function postHandoff(sandbox, args, token) {
  const { service } = await sandbox.status();
  const bearer = token ?? readFileSync(service.tokenFile, 'utf8').trim();
  const response = await fetch(`http://127.0.0.1:${service.port}/handoff`, {
    method: 'POST',
    headers: { authorization: `Bearer ${bearer}`, 'content-type': 'application/json' },
    body: JSON.stringify(args),
  });
  return { status: response.status, body: await response.json() };
}

/** A Report's findings of those codes, or all of them, leaving out mere information. */
export function faultsIn(report, ...codes) {
  return report.findings.filter(
    ({ check, severity }) => severity !== 'info' && (codes.length === 0 || codes.includes(check)),
  );
}

/** Adds `checks`, which the tests of one worker share. */
export const test = base.extend({
  checks: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here.
    async ({}, use) => {
      const sandbox = new Sandbox();
      await use(await Checks.start(sandbox));
      await sandbox.dispose();
    },
    { scope: 'worker' },
  ],
});

export { expect };

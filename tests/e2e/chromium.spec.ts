import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findChromium } from '../support/chromium.ts';
import { withServer } from '../support/gateway.ts';
import { test as base, expect } from '../support/sandbox.ts';

const ENDLESS = '<p>Before</p><script>for (;;);</script>';

function allProcesses() {
  const listing = execFileSync('ps', ['-A', '-ww', '-o', 'pgid=,args='], { encoding: 'utf8' });
  return listing.split('\n').map((line) => ({ group: Number.parseInt(line, 10), line }));
}

/** Runs `compare` with a temporary folder of its own, which tells its browser from any other. */
class Comparer {
  constructor(sandbox) {
    this.sandbox = sandbox;
    this.temporary = join(sandbox.folder, 'temporary');
    this.groups = new Set();
    mkdirSync(this.temporary);
    sandbox.env.TMPDIR = this.temporary;
  }

  /** The arguments that compare `html` with the same page saying "After". */
  argumentsFor(html) {
    const before = this.sandbox.write('before.html', html);
    return ['compare', before, this.sandbox.write('after.html', html.replace('Before', 'After'))];
  }

  run(html, env = {}) {
    return this.sandbox.run(this.argumentsFor(html), { env });
  }

  /** Those that name the folder, and all in a group that ever did, zombies included. */
  processes() {
    const all = allProcesses();
    for (const { group } of all.filter(({ line }) => line.includes(this.temporary))) {
      this.groups.add(group);
    }
    return all.filter(({ group }) => this.groups.has(group)).map(({ line }) => line);
  }

  async untilDrawing() {
    await expect.poll(() => this.processes().join('\n')).toContain('--type=renderer');
  }

  leftovers() {
    const inside = (name) => readdirSync(join(this.temporary, name));
    const profiles = readdirSync(this.temporary).flatMap(inside);
    return [...this.processes(), ...profiles, ...readdirSync(this.sandbox.env.HOME)];
  }
}

const test = base.extend({ comparer: ({ sandbox }, use) => use(new Comparer(sandbox)) });

test('a page that alerts, or whose loading never ends, is still read', async ({ comparer }) => {
  const { code, stdout, stderr } = await comparer.run(`<p>Before</p><iframe></iframe>
    <script>
      alert('One');
      confirm('Two');
      onbeforeunload = () => 'Stay';
      // A document that is opened and never closed keeps the page loading.
      frames[0].document.open();
      frames[0].document.write('Unfinished');
    </script>`);
  expect(code, stderr).toBe(0);
  expect(stdout).toContain('"Before" → "After"');
  expect(comparer.leftovers()).toEqual([]);
});

test('a page that loops for ever is named, with the cause', async ({ comparer, sandbox }) => {
  test.slow();
  const pages = [sandbox.write('fine.html', '<p>Before</p>'), sandbox.write('hangs.html', ENDLESS)];
  const running = sandbox.run(['compare', ...pages]);
  await comparer.untilDrawing();
  expect(await running).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/hangs\.html: The page did not load within 15 seconds/),
  });
  expect(comparer.leftovers()).toEqual([]);
});

test('no process or profile is left after kill -9 @headless-fence', async ({
  comparer,
  sandbox,
}) => {
  const command = sandbox.spawn(comparer.argumentsFor(ENDLESS));
  await comparer.untilDrawing();
  command.kill('SIGKILL');
  await expect.poll(() => comparer.leftovers()).toEqual([]);
});

test('another server that the page names gets no connection @headless-fence', async ({
  comparer,
}) => {
  await withServer(
    (_request, response) => response.end(),
    async (other) => {
      const { origin } = other;
      const { code, stderr } = await comparer.run(`<p>Before</p>
        <link rel="stylesheet" href="${origin}/a.css"><img src="${origin}/a.png">
        <iframe src="${origin}"></iframe>
        <script>
          const hint = { rel: 'preconnect', href: '${origin}' };
          document.head.append(Object.assign(document.createElement('link'), hint));
          fetch('${origin}');
          open('${origin}');
        </script>`);
      expect(code, stderr).toBe(0);
      // Connections are accepted in order, so any earlier one is counted before this is answered.
      await fetch(origin);
      expect(other.connections).toBe(1);
    },
  );
});

test('a missing browser is reported with the remedy', async ({ comparer, sandbox }) => {
  const wrong = await comparer.run('<p>Before', { VISUAL_INTENT_CHROMIUM: '/no/chromium' });
  expect(wrong.code).not.toBe(0);
  expect(wrong.stderr).toContain(
    'VISUAL_INTENT_CHROMIUM is "/no/chromium", which is not a program',
  );

  test.skip(process.platform === 'darwin', 'Browsers there are found outside PATH.');
  const none = await comparer.run('<p>Before', { PATH: sandbox.project });
  expect(none.code).not.toBe(0);
  expect(none.stderr).toContain('Install Chromium, Chrome, Edge or Brave');
  expect(comparer.leftovers()).toEqual([]);
});

test('a browser that cannot start is passed over, and so is a folder that it cannot use', async ({
  sandbox,
}) => {
  test.skip(process.platform === 'darwin', 'Browsers there are found outside PATH.');
  const install = (name, body) =>
    chmodSync(sandbox.write(join(sandbox.folder, 'bin', name), `#!/bin/sh\n${body}\n`), 0o755);
  install('chromium-headless-shell', 'exit 1');
  install(
    'chrome-headless-shell',
    `case "$*" in *--user-data-dir=*/.hidden/*) exit 1;; esac\nexec ${findChromium()} "$@"`,
  );
  sandbox.env.PATH = `${join(sandbox.folder, 'bin')}:/usr/bin:/bin`;
  sandbox.env.TMPDIR = sandbox.temporaryFolder();
  sandbox.env.VISUAL_INTENT_DATA_DIR = join(sandbox.env.HOME, '.hidden');
  const agent = await sandbox.agent();
  const path = sandbox.write('index.html', '<h1>Title</h1>');
  expect((await agent.call('check_artifact', { path, sweep: false })).content.at(-1).type).toBe(
    'image',
  );
  const log = readFileSync(join(sandbox.env.VISUAL_INTENT_DATA_DIR, 'service.log'), 'utf8');
  expect(log.match(/Started .*/g).at(-1)).toContain('bin/chrome-headless-shell');
});

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { asDocument, BROKEN, checkFile, FAINT, SOUND } from '../support/check.ts';
import { expect, test } from '../support/origins.ts';
import { EXECUTABLE } from '../support/sandbox.ts';

const REMOTE = 'https://cdn.example.invalid';
const HANGS = '<h1>Title</h1><script>for (;;) {}</script>';

test('with no service it reports, writes pictures and leaves nothing else', async ({ sandbox }) => {
  const TMPDIR = sandbox.temporaryFolder();
  sandbox.write('index.html', asDocument(BROKEN));
  const flags = ['--screenshots', 'shots/new', '--max-images', '2', '--sweep', '--json'];
  const run = await sandbox.run(['check', '--html', 'index.html', ...flags], { env: { TMPDIR } });
  expect(run).toMatchObject({ code: 0, stderr: '' });

  const report = JSON.parse(run.stdout);
  expect(report).toMatchObject({ schema_version: '1.0', mode: 'page', verdict: 'fail' });
  expect(report.findings[0]).toMatchObject({
    check: 'horizontal-scroll',
    selector: expect.stringMatching(/#wide$/),
    source: { file: 'index.html', line: 2, column: 0, confidence: 'exact' },
  });
  expect(report.images).toHaveLength(2);
  for (const path of [...report.images.map((image) => image.path), report.findings[0].picture]) {
    expect(path).toContain(join(sandbox.project, 'shots/new/'));
    expect(readFileSync(path).subarray(0, 2).toString('hex')).toBe('ffd8');
  }
  expect(readdirSync(TMPDIR)).toEqual([]);
  expect(existsSync(sandbox.dataDir)).toBe(false);
});

test('--fail-on gates on findings and on unmet claims', async ({ sandbox }) => {
  await sandbox.open(sandbox.write('other.html', SOUND));
  for (const [html, flags, code] of [
    [BROKEN, [], 0],
    [`<script async src="${REMOTE}/count.js"></script>${BROKEN}`, ['--fail-on', 'error'], 1],
    [`<link rel="stylesheet" href="${REMOTE}/all.css">${BROKEN}`, ['--fail-on', 'error'], 1],
    [
      `<script src="${REMOTE}/a.js"></script>${SOUND}<script>draw()</script>`,
      ['--fail-on', 'error'],
      1,
    ],
    [`<script async src="${REMOTE}/count.js"></script>${SOUND}`, ['--fail-on', 'error'], 0],
    [BROKEN, ['--fail-on', 'error'], 1],
    [FAINT, ['--fail-on', 'error'], 0],
    [FAINT, ['--fail-on', 'warning', '--handoff'], 1],
    [SOUND, ['--fail-on', 'warning', '--brief', 'Calm'], 0],
    [SOUND, ['--fail-on', 'error', '--expect', 'must: "Sold out"'], 1],
    [SOUND, ['--fail-on', 'error', '--expect', 'should: "Sold out"'], 0],
    [SOUND, ['--fail-on', 'warning', '--expect', 'should: "Sold out"'], 1],
  ]) {
    const page = sandbox.write('index.html', asDocument(html));
    const run = await sandbox.run(['check', '--html', page, ...flags]);
    expect(run.code, `${flags} ${run.stdout}${run.stderr}`).toBe(code);
  }
});

test('the text is readable, and passes on no escape code', async ({ sandbox }) => {
  const script = '<script>throw new Error("Boom\\u001b[2J\\u009b31m\\u202e")</script>';
  const page = sandbox.write('odd\u009b/index.html', asDocument(BROKEN + script));
  const json = (await sandbox.run(['check', '--html', page, '--json'])).stdout;
  expect(JSON.parse(json).handoff.artifact).toBe(page);
  expect(json.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);

  const { stdout } = await sandbox.run(['check', '--html', page]);
  expect(stdout).toMatch(/^Verdict: fail for .*index\.html\n/);
  expect(stdout).toMatch(/\n1\. error \[script-error\] .*Boom/);
  expect(stdout).toMatch(
    /\n2\. error \[horizontal-scroll\] .*\n {3}`\w*#wide` at .*mobile.*index\.html:2\n/,
  );
  expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
});

test('a terminal gets progress and colour', async ({ sandbox }) => {
  test.skip(process.platform !== 'linux', "It needs util-linux's script.");
  // A slow browser makes the check outlast the line's first moment, however fast the machine is.
  const { path } = (await sandbox.status()).browser;
  const slow = sandbox.write('slow-browser', `#!/bin/sh\nsleep 0.3\nexec "${path}" "$@"\n`);
  chmodSync(slow, 0o755);
  sandbox.write('index.html', asDocument(BROKEN));
  const command = `"${EXECUTABLE}" check --html index.html --sweep`;
  const shown = execFileSync('script', ['-qec', command, '/dev/null'], {
    cwd: sandbox.project,
    env: { ...sandbox.env, VISUAL_INTENT_CHROMIUM: slow },
    encoding: 'utf8',
  });
  const [, firstProgress, ...rest] = shown.split('\r\u001b[K');
  expect(firstProgress).toMatch(/^\w+/);
  expect(rest.at(-1)).toContain('Verdict: \u001b[1;31mfail\u001b[0m');
});

test('a blocked origin is a question, and --allow-origin lasts for one check @person-allows', async ({
  sandbox,
  cdn,
}) => {
  cdn.files['/site.css'] = 'h1 { color: navy }';
  const link = `<link rel="stylesheet" href="${cdn.origin}/site.css">`;
  const page = sandbox.write('index.html', asDocument(link + SOUND));
  const { port } = new URL(await sandbox.open(page));

  expect((await checkFile(sandbox, page, '--allow-origin', cdn.origin)).verdict).toBe('pass');
  expect(cdn.requests.splice(0)).toContain('/site.css');
  const { handoff, findings } = await checkFile(sandbox, page);
  expect(findings).toEqual([]);
  expect(handoff).toMatchObject({ next_action: 'review', todo: [] });
  expect(handoff.open_questions).toEqual([expect.stringContaining(cdn.origin)]);
  expect(handoff.open_questions[0]).toContain('--allow-origin');
  expect(cdn.requests).toEqual([]);

  const own = ['--allow-origin', `http://localhost:${port}`];
  const refused = await sandbox.run(['check', '--html', page, ...own]);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('own ports') });

  await sandbox.open(page, '--allow-origin', cdn.origin);
  await sandbox.run(['stop']);
  expect((await checkFile(sandbox, page)).verdict).toBe('pass');
});

test('bad arguments and a missing browser exit with 2 and the cause', async ({ sandbox }) => {
  const page = ['--html', sandbox.write('index.html', asDocument(SOUND))];
  const many = (flag, count, value) =>
    Array.from({ length: count }, (_, at) => [flag, value(at)]).flat();
  for (const [args, cause, env] of [
    [[], /either --file FILE/],
    [[...page, '--app', 'http://localhost:1'], /either --file FILE/],
    [['--html', 'missing.html'], /missing\.html does not exist/],
    [['--app', 'index.html'], /is a file/],
    [[...page, '--colour'], /--colour/],
    [[...page, '--viewport', 'wide'], /"wide" must be NAME:WxH/],
    [[...page, '--viewport', 'tiny:15x600'], /from 16 to 8192/],
    [[...page, ...many('--viewport', 2, () => 'a:400x400')], /"a" twice/],
    [[...page, ...many('--viewport', 5, (at) => `v${at}:400x400`)], /the limit is 4/],
    [[...page, ...many('--expect', 13, (at) => `"${at}"`)], /the limit is 12/],
    [[...page, '--slides', '0,x'], /numbers from 1/],
    [[...page, '--slides', '1', '--mode', 'page'], /--slides is only for a deck/],
    [[...page, '--sweep', '--mode', 'cards'], /--sweep is only for a page/],
    [[...page, '--card-format', 'napkin'], /og-image/],
    [[...page, '--mode', 'poster'], /--mode/],
    [[...page, '--max-images', '7'], /--max-images must be from 0 to 6/],
    [[...page, '--fail-on', 'info'], /--fail-on/],
    [[...page, '--json', '--handoff'], /excludes/],
    [[...page, '--screenshots', 'index.html'], /takes a folder/],
    [[...page, '--allow-origin', 'not an origin'], /origin/],
    [page, /VISUAL_INTENT_CHROMIUM/, { VISUAL_INTENT_CHROMIUM: join(sandbox.folder, 'none') }],
  ]) {
    const run = await sandbox.run(['check', ...args], { env });
    expect(run, args.join(' ')).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
  }
  expect(existsSync(sandbox.dataDir)).toBe(false);
});

test('a page that never loads exits with 2, and Ctrl+C clears the browser away @limits', async ({
  sandbox,
}) => {
  const env = { TMPDIR: sandbox.temporaryFolder() };
  const args = ['check', '--html', sandbox.write('hangs.html', HANGS)];
  const child = sandbox.spawn(args, { env });
  const profiles = () =>
    readdirSync(env.TMPDIR).flatMap((name) => readdirSync(join(env.TMPDIR, name)));
  await expect.poll(profiles).not.toEqual([]);
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([null, 'SIGINT']);

  const run = await sandbox.run(args, { env });
  expect(run).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/hangs\.html: .*15 seconds/),
  });
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});

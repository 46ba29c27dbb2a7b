import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, REPOSITORY, test } from '../support/sandbox.ts';

const REAL_PROGRAMS = ['bash', 'cat', 'dirname', 'env', 'mkdir', 'node', 'readlink', 'true'];
const BUILD_PROGRAMS = ['c++', 'cmake', 'ninja', 'ccache', 'pkg-config', 'npm', 'xdg-open'];

function writeProgram(sandbox, path, body) {
  chmodSync(sandbox.write(path, `#!/bin/sh\n${body}\n`), 0o755);
}

/** A stand-in that tells of its call on standard output, and swallows its standard input. */
function fake(sandbox, name) {
  writeProgram(sandbox, `bin/${name}`, `cat >/dev/null; echo "ran ${name} $*"`);
}

/** A checkout that is set up, on a PATH of stand-ins. Returns a function that runs scripts/start. */
function pretendMachine(sandbox) {
  cpSync(join(REPOSITORY, 'scripts'), join(sandbox.project, 'scripts'), { recursive: true });
  const lock = JSON.stringify({ packages: { 'node_modules/a': { version: '1.0.0' } } });
  sandbox.write('package-lock.json', lock);
  sandbox.write('node_modules/.package-lock.json', lock);
  writeProgram(sandbox, 'build/release/visual-intent', 'pwd; printf "%s\\n" "$@"; cat');
  writeProgram(sandbox, 'bin/id', 'echo 1000');
  for (const name of [...BUILD_PROGRAMS, 'apt-get', 'apt-cache']) {
    fake(sandbox, name);
  }
  const bin = join(sandbox.project, 'bin');
  for (const name of REAL_PROGRAMS) {
    const path = execFileSync('bash', ['-c', `type -P ${name}`], { encoding: 'utf8' });
    symlinkSync(name === 'node' ? process.execPath : path.trim(), join(bin, name));
  }
  const options = { cwd: sandbox.folder, env: { PATH: bin }, input: 'input', encoding: 'utf8' };
  return (...args) => spawnSync(join(sandbox.project, 'scripts/start'), args, options);
}

function runScript(name, ...args) {
  const script = join(REPOSITORY, 'scripts', name);
  return spawnSync(process.execPath, [script, ...args], { encoding: 'utf8' });
}

test('start leaves the folder, arguments and streams to the executable', ({ sandbox }) => {
  const start = pretendMachine(sandbox);
  const { stdout, stderr } = start('mcp', 'two words');
  expect(stdout).toBe(`${sandbox.folder}\nmcp\ntwo words\ninput`);
  expect(stderr).toContain('ran cmake --build');
  expect(stderr).not.toMatch(/ran (apt|npm)/);
  expect(start().stdout).toContain(`open\n--file\n${sandbox.project}/fixtures/sample/index.html`);
});

test('start installs only what is missing, or lists it if it cannot', ({ sandbox }) => {
  const start = pretendMachine(sandbox);
  rmSync(join(sandbox.project, 'bin/ninja'));
  const refused = start();
  expect(refused).toMatchObject({ status: 2, stdout: '' });
  expect(refused.stderr).toMatch(/ apt-get install ninja-build$/m);

  writeProgram(sandbox, 'bin/sudo', 'exec "$@"');
  expect(start().stderr).toMatch(/^ran apt-get install .*=\d+ ninja-build$/m);

  rmSync(join(sandbox.project, 'bin/apt-get'));
  expect(start().status).toBe(2);
});

test('start runs npm ci when the lock file changes, but never through a link', ({ sandbox }) => {
  const start = pretendMachine(sandbox);
  const packages = { 'node_modules/a': { version: '2.0.0' } };
  sandbox.write('package-lock.json', JSON.stringify({ packages }));
  expect(start().stderr).toContain('ran npm ci');

  rmSync(join(sandbox.project, 'node_modules'), { recursive: true });
  mkdirSync(join(sandbox.folder, 'shared'));
  symlinkSync(join(sandbox.folder, 'shared'), join(sandbox.project, 'node_modules'));
  const { status, stderr } = start();
  expect(status).toBe(0);
  expect(stderr).not.toContain('ran npm');
});

test('the count of tests covers both suites, and a crash is a failure', ({ sandbox }) => {
  const green = sandbox.write('green', 'All tests passed (58 assertions in 15 test cases)\n');
  const red = sandbox.write('red', 'test cases: 15 | 13 passed | 2 failed\nassertions: 9 passed\n');
  const report = sandbox.write('e2e', '{"stats": {"expected": 4, "unexpected": 0, "flaky": 0}}');
  const count = (...args) => runScript('count-tests.mjs', ...args);

  expect(count(green, 0, report, 0)).toMatchObject({ status: 0, stdout: '19 passed, 0 failed\n' });
  expect(count(red, 2, report, 0)).toMatchObject({ status: 1, stdout: '17 passed, 2 failed\n' });
  expect(count(green, 0, 'none', 1)).toMatchObject({ status: 1, stdout: '15 passed, 1 failed\n' });
});

test('lint names each upward dependency, cycle and crowded folder', ({ sandbox }) => {
  const order = 'src/annotation domain\nsrc/net\nsrc/store/tables\nweb/probe\nweb/layer\nweb/shell';
  sandbox.write('scripts/folder-order.txt', order);
  sandbox.write('src/store/tables/a.cpp', '#include "net/a.hpp"\n#include "store/tables/b.hpp"\n');
  sandbox.write('src/store/tables/b.hpp', '#include "store/tables/a.hpp"\n');
  sandbox.write('src/net/a.cpp', '#include "net/a.hpp"\n#include "../store/tables/b.hpp"\n');
  sandbox.write('src/annotation/a.cpp', '// Never now().\n#include <sqlite3.h>\nint t = now();\n');
  sandbox.write('src/net/novel/a.cpp', '');
  sandbox.write('web/probe/a.ts', "import {\n  pick,\n} from '../layer/pick.ts';\n");
  sandbox.write('web/shell/a.ts', "import '../probe/a.ts';\n");
  for (let number = 0; number < 37; number += 1) {
    sandbox.write(`web/layer/${number}.ts`, '');
  }

  const { status, stderr } = runScript('check-layers.mjs', sandbox.project);
  expect(status).toBe(1);
  expect(stderr.trim().split('\n').sort()).toEqual([
    'A cycle: src/store/tables/a > src/store/tables/b > src/store/tables/a',
    'src/annotation/a.cpp:2: the domain may not use SQL',
    'src/annotation/a.cpp:3: the domain may not use the clock',
    'src/net/a.cpp:2: src/net may not use src/store/tables',
    'src/net/novel has no row in scripts/folder-order.txt',
    'web/layer has 37 files, and may have 36',
    'web/probe/a.ts:3: web/probe may not use web/layer',
    'web/shell/a.ts:1: web/shell may not use web/probe',
  ]);
});

// A clean build of the program without ccache, beside the same sources compiled one by one.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { importSupport } from './support.mjs';

const { REPOSITORY } = await importSupport('sandbox');
const folder = mkdtempSync(join(tmpdir(), 'visual-intent-build-'));
const options = { cwd: REPOSITORY, env: { ...process.env, CCACHE_DISABLE: '1' }, stdio: 'ignore' };

function secondsFor(target) {
  const start = performance.now();
  execFileSync('cmake', ['--build', folder, '--target', target], options);
  return Math.round((performance.now() - start) / 1000);
}

try {
  execFileSync('cmake', ['--preset', 'release', '-B', folder], options);
  const shared = secondsFor('program') + secondsFor('vi_bundles');
  console.log(`A clean build: ${shared + secondsFor('visual-intent')} s`);
  console.log(`File by file, as a baseline, without linking: ${shared + secondsFor('vi')} s`);
} finally {
  rmSync(folder, { recursive: true });
}

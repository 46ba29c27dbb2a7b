import { mkdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/**
 * The exports of these files of tests/support, bundled since Node 18 cannot import TypeScript. The
 * bundle is as deep in the repository as its sources are.
 */
export async function importSupport(...names) {
  const folder = fileURLToPath(new URL('../.scratch/bench/', import.meta.url));
  const outfile = `${folder}${names.join('-')}.mjs`;
  mkdirSync(folder, { recursive: true });
  await build({
    stdin: {
      contents: names.map((name) => `export * from './${name}.ts';`).join('\n'),
      resolveDir: fileURLToPath(new URL('../tests/support', import.meta.url)),
    },
    outfile,
    bundle: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
  });
  return import(outfile);
}

/** Waits until the service has drawn every target, which would otherwise compete for the cores. */
export async function untilDrawn(person) {
  const isDrawn = ({ evidence }) => evidence[0]?.finding !== undefined;
  while (!(await person.view()).annotations.every(isDrawn)) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

/** The value that this share of the values does not exceed. */
export function percentile(values, share) {
  const sorted = [...values].sort((one, other) => one - other);
  return sorted[Math.max(0, Math.ceil(sorted.length * share) - 1)];
}

export const median = (values) => percentile(values, 0.5);

/** Milliseconds since the epoch, with fractions, as a page's `timeOrigin + now()` gives them. */
export const clock = () => performance.timeOrigin + performance.now();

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

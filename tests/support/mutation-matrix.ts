import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { compareFiles } from './compare.ts';
import { REPOSITORY } from './sandbox.ts';

export { NAMES as MUTATIONS } from './page-mutations.ts';

export const FIXTURES = ['sample', 'dashboard', 'article'];

const SCRIPT = buildSync({
  entryPoints: [join(REPOSITORY, 'tests/support/page-mutations.ts')],
  bundle: true,
  globalName: 'mutations',
  footer: { js: 'globalThis.mutations = mutations;' },
  write: false,
}).outputFiles[0].text;

/** Makes one edit of a fixture in `page`, and judges what `compare` says of each of its targets. */
export async function runMutation(sandbox, page, { fixture, mutation, seed }) {
  const source = join(REPOSITORY, 'fixtures', fixture);
  const read = (name) => readFileSync(join(source, name), 'utf8');
  await page.setContent(
    read('index.html').replace(
      /<link rel="stylesheet".*?>/,
      `<style>${read('styles.css')}</style>`,
    ),
  );
  await page.evaluate(SCRIPT);
  const edit = await page.evaluate(
    (given) => globalThis.mutations.mutate(...given),
    [mutation, seed],
  );
  const [before, after] = ['before', 'after'].map((side) => {
    cpSync(source, join(sandbox.project, side), { recursive: true });
    return sandbox.write(`${side}/index.html`, edit[side]);
  });
  const { targets } = await compareFiles(sandbox, before, after, edit.selectors);
  const results = await page.evaluate((answers) => globalThis.mutations.judge(answers), targets);
  return results.map((result) => ({ fixture, mutation, seed, ...result }));
}

export const isMiss = ({ verdict, change }) => verdict !== 'correct' || change === 'wrong';

export function describeMiss({ fixture, mutation, seed, verdict, expected, answer }) {
  const run = `${fixture}, ${mutation}, seed ${seed}: ${answer.target}`;
  return verdict === 'correct'
    ? `${run} has changed: ${answer.changed} ${JSON.stringify(answer.changes)}`
    : `${run} is ${answer.resolution} ${answer.selector ?? ''} (${verdict}; expected ${expected})`;
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { faultsIn } from './check.ts';
import { REPOSITORY } from './sandbox.ts';

const CODES = ['horizontal-scroll', 'cut-off', 'overflow', 'overlap', 'wrapping'];

export function layoutFaultsIn(report) {
  return faultsIn(report, ...CODES);
}

export function layoutFixture(name) {
  return join(REPOSITORY, 'fixtures/layout', name);
}

/** For each element of a fixture that has a `data-expect`, its id and then that attribute. */
export function expectedIn(path) {
  const marked = readFileSync(path, 'utf8').matchAll(/id="([\w-]+)" data-expect="([^"]+)"/g);
  return [...marked].map(([, id, expected]) => `${id} ${expected}`).sort();
}

export function idOf({ selector }) {
  return selector.replace(/^\w+#/, '');
}

import {
  describeMiss,
  FIXTURES,
  isMiss,
  MUTATIONS,
  runMutation,
} from '../support/mutation-matrix.ts';
import { expect, test } from '../support/sandbox.ts';

test.use({ viewport: { width: 1280, height: 800 } });

for (const mutation of MUTATIONS) {
  test(`every target is answered rightly after: ${mutation}`, async ({ sandbox, page }) => {
    const results = [];
    for (const fixture of FIXTURES) {
      results.push(...(await runMutation(sandbox, page, { fixture, mutation, seed: 1 })));
    }
    expect(results.length).toBeGreaterThan(FIXTURES.length);
    expect(results.filter(isMiss).map(describeMiss)).toEqual([]);
  });
}

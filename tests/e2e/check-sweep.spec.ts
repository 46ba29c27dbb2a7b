import { join } from 'node:path';
import { expect, faultsIn, test } from '../support/check.ts';
import { expectedIn, idOf, layoutFaultsIn, layoutFixture } from '../support/layout.ts';
import { REPOSITORY } from '../support/sandbox.ts';

test('a sweep gives each failure once, with its range and a picture', async ({ checks }) => {
  const path = layoutFixture('widths.html');
  const report = await checks.report({ path, sweep: true, maxImages: 6 });
  const faults = layoutFaultsIn(report);
  const found = faults.map((fault) => [idOf(fault), fault.check, ...fault.widths].join(' '));
  expect(found.sort()).toEqual(expectedIn(path));

  for (const fault of faults) {
    const width = Number.parseInt(fault.viewport, 10);
    expect(width).toBeGreaterThanOrEqual(fault.widths[0]);
    expect(width).toBeLessThanOrEqual(fault.widths[1]);
    const index = report.findings.indexOf(fault);
    const picture = report.images.find(({ findings }) => findings.includes(index));
    expect(picture?.label, fault.selector).toContain(`${width} px wide`);
  }
});

test('a failure that a default viewport also shows is not reported twice', async ({ checks }) => {
  const html = '<body style="margin: 0"><p style="width: 500px">Seeds</p>';
  expect(layoutFaultsIn(await checks.page(html, { sweep: true }))).toMatchObject([
    { check: 'horizontal-scroll', selector: 'p', widths: [320, 498] },
  ]);
});

test('what is placed on purpose is no failure at any width', async ({ checks }) => {
  const report = await checks.report({ path: layoutFixture('intended.html'), sweep: true });
  expect(layoutFaultsIn(report)).toEqual([]);
});

for (const name of ['sample', 'article', 'dashboard']) {
  test(`the ${name} fixture has no error at any width`, async ({ checks }) => {
    const path = join(REPOSITORY, 'fixtures', name, 'index.html');
    const report = await checks.report({ path, sweep: true });
    expect(faultsIn(report).filter(({ severity }) => severity === 'error')).toEqual([]);
  });
}

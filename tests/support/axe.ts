import axe from 'axe-core';

/** What axe-core finds in the page, leaving out the artifact, which is not ours. */
export async function axeFindings(page, rules = {}) {
  // Evaluating is not subject to the content policy, as a script tag would be.
  await page.evaluate(axe.source);
  await page.evaluate(() => {
    const finite = (animation) => animation.effect.getComputedTiming().endTime !== Infinity;
    return Promise.allSettled(
      document
        .getAnimations()
        .filter(finite)
        .map((each) => each.finished),
    );
  });
  const { violations } = await page.evaluate((options) => window.axe.run(document, options), {
    iframes: false,
    rules,
  });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
  );
}

import axe from 'axe-core';

/** The only rules whose result depends on the theme. */
export const COLOUR_RULES = { runOnly: ['color-contrast', 'link-in-text-block'] };

/** What axe-core finds in the page, leaving out the artifact, which is not ours. */
export async function axeFindings(page, options = {}) {
  // Evaluating is not subject to the content policy, as a script tag would be.
  if (!(await page.evaluate(() => 'axe' in window))) {
    await page.evaluate(axe.source);
  }
  await page.evaluate(() => {
    const finite = (animation) => animation.effect.getComputedTiming().endTime !== Infinity;
    return Promise.allSettled(
      document
        .getAnimations()
        .filter(finite)
        .map((each) => each.finished),
    );
  });
  const { violations } = await page.evaluate((given) => window.axe.run(document, given), {
    iframes: false,
    resultTypes: ['violations'],
    ...options,
  });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
  );
}

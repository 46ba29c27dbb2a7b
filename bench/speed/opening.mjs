// From running `open` with no service and no data until the page can be pointed at, beside loading
// the file itself. Both start from an empty tab of a running browser.
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { clock, median } from '../support.mjs';
import { withBareBrowser } from './bare-browser.mjs';
import { milliseconds, Surface, watchFor, withContext, withSandbox } from './review.mjs';

const ROUNDS = 11;
/** Lets a new tab finish starting. */
const PAUSE_MS = 500;
/** The shell says so once the layer has answered, with the document parsed. */
const READY = 'iframe[title="Artifact"][aria-busy="false"]';

/** Runs in a page. Sets `window.shownAt` to a promise of the first frame after it has loaded. */
function watchForLoad() {
  window.shownAt = new Promise((resolve) => {
    addEventListener('load', () => {
      requestAnimationFrame(() => resolve(performance.timeOrigin + performance.now()));
    });
  });
}

function timeInNewTab(withTab, { watch, urlOf }, confirm) {
  return withSandbox((sandbox) =>
    withTab(async (page) => {
      const path = sandbox.copyFixture('sample');
      await page.addInitScript(watch, { selector: READY });
      await sleep(PAUSE_MS);
      const start = clock();
      await page.goto(await urlOf(sandbox, path));
      const time = (await page.evaluate(() => window.shownAt)) - start;
      await confirm?.(page);
      return time;
    }),
  );
}

const DIRECTLY = { watch: watchForLoad, urlOf: (_, path) => pathToFileURL(path).href };
const IN_REVIEW = { watch: watchFor, urlOf: (sandbox, path) => sandbox.open(path) };

async function medians(withTab, confirmPick) {
  const direct = [];
  const reviewed = [];
  for (let round = 0; round < ROUNDS; round += 1) {
    direct.push(await timeInNewTab(withTab, DIRECTLY));
    reviewed.push(await timeInNewTab(withTab, IN_REVIEW, confirmPick));
  }
  return { direct: median(direct), more: median(reviewed) - median(direct) };
}

export async function measureOpening(browser) {
  const { direct, more } = await withBareBrowser(medians);
  const driven = await medians(
    (use) => withContext(browser, async (context) => use(await context.newPage())),
    (page) => new Surface(page).point('h1'),
  );
  return [
    {
      measure: 'Cold `open` to first pick possible',
      own: `${milliseconds(direct + more)}, which is ${milliseconds(more)} more`,
      beside: `The file directly ${milliseconds(direct)}. Under Playwright, ${milliseconds(driven.more)} more`,
      target: '300 ms more',
      isMet: more <= 300,
    },
  ];
}

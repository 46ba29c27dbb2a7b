// What the measures share: a review of the sample page, and ways to time what its tab shows.
import { importSupport, untilDrawn } from '../support.mjs';

export const { findChromium, freePort, Person, Sandbox, Surface } = await importSupport(
  'apps',
  'chromium',
  'person',
  'sandbox',
  'surface',
);

export const VIEWPORT = { width: 1440, height: 900 };
export const NOTE = 'Make this a little smaller, and keep it on one line on a phone.';

/** Ten unlike things on the sample page. */
export const TARGETS = [
  'h1',
  '.hero p',
  '.brand',
  'nav a:nth-child(2)',
  '.plant:nth-child(1) .tag',
  '.plant:nth-child(2) h3',
  '.plant:nth-child(2) .price',
  '.plant:nth-child(3) img',
  '.plant:nth-child(3) button',
  '.plant:nth-child(4) .care',
];

export const milliseconds = (time) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;

export async function withSandbox(use, executable) {
  const sandbox = new Sandbox(executable);
  try {
    return await use(sandbox);
  } finally {
    await sandbox.dispose();
  }
}

export async function withContext(browser, use) {
  const context = await browser.newContext({ viewport: VIEWPORT });
  try {
    return await use(context);
  } finally {
    await context.close();
  }
}

/** An agent has opened the sample page, and the person has it in a tab. */
export function withReview(browser, use, executable) {
  return withSandbox(async (sandbox) => {
    const path = sandbox.copyFixture('sample');
    const agent = await sandbox.agent();
    const { reviewUrl } = await agent.open(path);
    return withContext(browser, async (context) => {
      const surface = await Surface.open(context, reviewUrl);
      return use({ sandbox, path, agent, reviewUrl, surface, person: new Person(reviewUrl) });
    });
  }, executable);
}

/** Points at each and queues a note, and waits for the pictures, which are drawn meanwhile. */
export async function annotate({ surface, person }, selectors) {
  for (const selector of selectors) {
    await surface.annotate(selector, NOTE);
  }
  await surface.rows
    .locator('.pill', { hasText: 'Queued' })
    .nth(selectors.length - 1)
    .waitFor();
  await untilDrawn(person);
}

/** Closes every open Annotation. */
export async function approveAll(person) {
  for (const { annotationId, state } of (await person.view()).annotations) {
    if (state !== 'approved') {
      await person.command({ type: 'approve', annotationId });
    }
  }
}

/**
 * Runs in a page. Sets `window.shownAt` to a promise of the time of the first frame in which
 * `selector` matches `count` elements.
 */
export function watchFor({ selector, count = 1 }) {
  window.shownAt = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (document.querySelectorAll(selector).length >= count) {
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.timeOrigin + performance.now()));
      }
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
  });
}

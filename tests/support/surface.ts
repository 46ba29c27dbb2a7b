import { test as base, expect } from './sandbox.ts';

const LAYER_PATH = '/.visual-intent/layer.js';

/** The shell's files are beside /review/, and the layer is on the artifact's origin. */
function isSurfaceAsset(request) {
  const { origin, pathname } = new URL(request.url());
  const shell = request.frame().page().url();
  return (
    LAYER_PATH === pathname || (shell.startsWith(`${origin}/`) && pathname.startsWith('/assets/'))
  );
}

/** Uncaught errors in any frame, and files of the surface that did not load. Any fails the test. */
class Faults {
  seen = [];

  watch(context) {
    context.on('weberror', (thrown) => {
      const { stack, message } = thrown.error();
      this.seen.push(`Uncaught: ${stack || message}`);
    });
    context.on('response', (response) => {
      if (response.status() >= 400 && isSurfaceAsset(response.request())) {
        this.seen.push(`${response.url()} answered ${response.status()}`);
      }
    });
    context.on('requestfailed', (request) => {
      const { errorText } = request.failure();
      // A reload abandons whatever is still loading.
      if (errorText !== 'net::ERR_ABORTED' && isSurfaceAsset(request)) {
        this.seen.push(`${request.url()} failed: ${errorText}`);
      }
    });
  }

  /** For a test that causes a fault on purpose: waits for it, and lets it pass. */
  async expect(pattern) {
    await expect.poll(() => this.seen).toContainEqual(expect.stringMatching(pattern));
    this.seen = this.seen.filter((fault) => !pattern.test(fault));
  }
}

/** One tab of the Review Surface, found by accessible names and used as a person would. */
export class Surface {
  /** Opens a review URL in a new tab of the context. */
  static async open(context, url) {
    const surface = new Surface(await context.newPage());
    await surface.page.goto(url);
    await surface.ready();
    return surface;
  }

  constructor(page) {
    this.page = page;
    this.frame = page.getByTitle('Artifact', { exact: true });
    this.artifact = this.frame.contentFrame();
    this.pointTile = page.getByRole('button', { name: 'Point', exact: true });
    this.card = page.getByRole('dialog', { name: 'Annotation' });
    this.note = this.card.getByRole('textbox', { name: 'Note' });
    this.rail = page.getByRole('complementary', { name: 'Review' });
    this.rows = page.getByRole('list', { name: 'Annotations' }).getByRole('listitem');
    this.sendButton = this.rail.getByRole('button', { name: /^Send/ });
  }

  /** Waits until the stage and the surface's font have loaded. */
  async ready() {
    await expect(this.frame).toHaveAttribute('aria-busy', 'false');
    await this.inArtifact(async () => {
      if (document.readyState !== 'complete') {
        await new Promise((resolve) => addEventListener('load', resolve));
      }
    });
    await this.page.evaluate(() => document.fonts.ready);
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** Runs a function in the artifact's document. It is given the root element, then `argument`. */
  inArtifact(action, argument) {
    return this.artifact.locator(':root').evaluate(action, argument);
  }

  /** The row that holds this text. */
  row(text) {
    return this.rows.filter({ hasText: text });
  }

  /** Waits for the row's pill to read, say, `Queued`. */
  async expectState(text, state) {
    await expect(this.row(text).locator('.pill')).toHaveText(state);
  }

  /** Arms Point, and waits until the layer has heard. */
  async arm() {
    if ((await this.pointTile.getAttribute('aria-pressed')) !== 'true') {
      await this.pointTile.click();
    }
    await expect(this.artifact.locator(':root')).toHaveCSS('cursor', 'crosshair');
  }

  /** Clicks the middle of a selector's or locator's element with Point, which opens the card. */
  async point(target) {
    const element = typeof target === 'string' ? this.artifact.locator(target) : target;
    await this.arm();
    // `click()` would wait for the element to get the click, which the layer keeps from it.
    await element.hover();
    await this.page.mouse.down();
    await this.page.mouse.up();
    await expect(this.note).toBeFocused();
  }

  /** Types into the card, a key at a time. */
  async write(text) {
    await expect(this.note).toBeFocused();
    await this.page.keyboard.type(text);
  }

  async queue() {
    await this.note.press('Enter');
    await expect(this.card).toBeHidden();
  }

  /** Points, writes and queues. */
  async annotate(target, text) {
    await this.point(target);
    await this.note.fill(text);
    await this.queue();
  }

  /** Presses Send, and waits until the service has stored the envelope. */
  async send() {
    await this.sendButton.click();
    await expect(this.rows.locator('.pill', { hasText: /Queued|Sending|Waiting/ })).toHaveCount(0);
  }

  /** Presses a button on a row: `Edit`, `Approve`, `Another pass`, `Obsolete` or `Undo`. */
  async press(text, name) {
    await this.row(text).getByRole('button', { name, exact: true }).click();
  }
}

export const test = base.extend({
  // Needing the sandbox makes it outlive the tabs, which so never see their service stop.
  faults: [
    async ({ sandbox: _, context }, use) => {
      const faults = new Faults();
      faults.watch(context);
      await use(faults);
      expect(faults.seen, 'The surface ran into faults').toEqual([]);
    },
    { auto: true },
  ],

  /** `openSurface(url)` gives a Surface in a new tab. */
  openSurface: async ({ context }, use) => {
    await use((url) => Surface.open(context, url));
  },

  /** `review(path)` has an agent open the file, and gives that agent and a Surface on it. */
  review: async ({ sandbox, openSurface }, use) => {
    await use(async (path, args = {}) => {
      const agent = await sandbox.agent();
      const { reviewUrl, sessionId } = await agent.open(path, args);
      return { agent, sessionId, url: reviewUrl, surface: await openSurface(reviewUrl) };
    });
  },
});

export { expect };

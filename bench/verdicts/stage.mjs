// The person's side of a round: one tab of the Review Surface.
import { expect, PATIENCE_MS, Surface } from './harness.mjs';

const VIEWPORT = { width: 1600, height: 1000 };

export class Stage {
  /** What the tab has thrown or logged as an error. */
  errors = [];

  static async open(browser, reviewUrl, media) {
    const context = await browser.newContext({ viewport: VIEWPORT, ...media });
    context.setDefaultTimeout(PATIENCE_MS);
    const stage = new Stage(await context.newPage());
    try {
      await stage.page.goto(reviewUrl);
      await stage.#loaded();
    } catch (error) {
      await stage.close();
      throw error;
    }
    return stage;
  }

  constructor(page) {
    this.page = page;
    this.surface = new Surface(page);
    page.on('pageerror', ({ message }) => this.errors.push(message));
    page.on('console', (message) => {
      if (message.type() === 'error') {
        this.errors.push(message.text());
      }
    });
  }

  close() {
    return this.page.context().close();
  }

  find(selector) {
    return this.surface.artifact.locator(selector);
  }

  async press(name, role = 'button') {
    await this.putToolAway();
    await this.surface.artifact.getByRole(role, { name, exact: true }).first().click();
  }

  async click(selector) {
    await this.putToolAway();
    await this.find(selector).click();
  }

  async type(selector, text) {
    await this.click(selector);
    await this.page.keyboard.type(text);
  }

  async signIn() {
    await this.type('[type=password]', 'open sesame');
    await this.press('Continue');
    await expect(this.find('[type=password]')).toHaveCount(0);
  }

  async reload() {
    await this.page.reload();
    await this.#loaded();
  }

  /** Points at the target, writes the note and queues it. */
  async annotate(target, note, position) {
    const { card, note: field } = this.surface;
    await expect(this.find(target)).toBeVisible();
    await this.comeToRest();
    await this.#setPointing(true);
    await this.find(target).hover({ position });
    await this.page.mouse.down();
    await this.page.mouse.up();
    await expect(field).toBeFocused();
    await field.fill(note);
    await field.press('Enter');
    await expect(card).toBeHidden();
  }

  async send() {
    const { rows, sendButton } = this.surface;
    await this.putToolAway();
    await sendButton.click();
    await expect(rows.locator('.pill', { hasText: /Queued|Sending|Waiting/ })).toHaveCount(0);
  }

  putToolAway() {
    return this.#setPointing(false);
  }

  /** Takes the pointer off the app and off the rail's rows. */
  movePointerAway() {
    return this.page.mouse.move(VIEWPORT.width - 1, 0);
  }

  /** Waits for the end of the transitions and animations that have one. */
  comeToRest() {
    return this.surface.inArtifact(async () => {
      const ending = document
        .getAnimations()
        .filter((one) => one.playState === 'running')
        .filter((one) => Number.isFinite(one.effect.getComputedTiming().endTime));
      await Promise.allSettled(ending.map((one) => one.finished));
    });
  }

  async #loaded() {
    await expect(this.surface.frame).toHaveAttribute('aria-busy', 'false');
    await expect(this.find('h1, h2').first()).toBeVisible();
  }

  async #setPointing(isWanted) {
    const { pointTile } = this.surface;
    if ((await pointTile.getAttribute('aria-pressed')) !== String(isWanted)) {
      await pointTile.click();
    }
    const root = expect(this.find(':root'));
    await (isWanted ? root : root.not).toHaveCSS('cursor', 'crosshair');
  }
}

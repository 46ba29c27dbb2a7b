import { chromium } from '@playwright/test';
import { FEWER_PROCESSES, findFullChromium } from './chromium.ts';
import { test as base, expect } from './sandbox.ts';
import { Site } from './site.ts';
import { Surface } from './surface.ts';

// Without this, Playwright does not list a side panel among the pages.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = '1';

/** The side panel of one tab. `artifact` is that tab. */
export class Panel extends Surface {
  constructor(page, tab) {
    super(page);
    this.artifact = tab;
  }

  /** Chooses the project that is offered first, and waits until the tab has loaded again. */
  async start() {
    const loaded = this.artifact.waitForEvent('load');
    await this.page.getByRole('button', { name: 'Reload the tab and start' }).click();
    await loaded;
    await this.ready();
  }

  async ready() {
    await expect(this.page.locator('.stage')).toHaveAttribute('aria-busy', 'false');
  }

  async point(selector) {
    await this.arm();
    await this.artifact.locator(selector).hover();
    await this.artifact.mouse.down();
    await this.artifact.mouse.up();
    await expect(this.note).toBeFocused();
  }

  async choose(name, role = 'menuitem') {
    await this.page.getByRole('button', { name: 'More' }).click();
    await this.page.getByRole(role, { name }).click();
  }
}

/** Full Chromium, with the extension as `visual-intent extension` writes it. */
export class PersonsBrowser {
  /** Names under `.test` lead to loopback in this browser alone, and no other name leads anywhere. */
  static async launch(sandbox) {
    const { code, stdout, stderr } = await sandbox.run(['extension']);
    expect(code, stderr).toBe(0);
    const context = await chromium.launchPersistentContext('', {
      executablePath: findFullChromium(),
      viewport: null,
      ignoreDefaultArgs: ['--disable-extensions'],
      args: [
        ...FEWER_PROCESSES,
        '--enable-unsafe-extension-debugging',
        '--window-size=1440,1000',
        '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
        '--use-fake-device-for-media-stream',
        '--use-fake-ui-for-media-stream',
      ],
    });
    const browser = new PersonsBrowser(context, await context.browser().newBrowserCDPSession());
    browser.folder = stdout.trim();
    browser.id = (
      await browser.devTools.send('Extensions.loadUnpacked', { path: browser.folder })
    ).id;
    const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent('serviceworker'));
    await expect
      .poll(() => worker.evaluate(() => globalThis.chrome?.action?.onClicked.hasListeners()))
      .toBe(true);
    return browser;
  }

  constructor(context, devTools) {
    this.context = context;
    this.devTools = devTools;
    [this.tab] = context.pages();
    this.errors = [];
    context.on('weberror', (thrown) => this.errors.push(thrown.error().stack));
  }

  /** Presses the toolbar's button. */
  async invoke(tab = this.tab) {
    const { targetInfos } = await this.devTools.send('Target.getTargets', {
      filter: [{ type: 'tab' }],
    });
    const { targetId } = targetInfos.find(({ url }) => url === tab.url());
    await this.devTools.send('Extensions.triggerAction', { id: this.id, targetId });
  }

  async openPanel(tab = this.tab) {
    const opened = this.context.waitForEvent('page');
    await this.invoke(tab);
    return new Panel(await opened, tab);
  }

  /** Goes to an address, and starts its review. */
  async review(url) {
    await this.tab.goto(url);
    const panel = await this.openPanel();
    await panel.start();
    return panel;
  }
}

export const test = base.extend({
  site: async ({ sandbox }, use) => {
    const site = await Site.start(sandbox);
    await use(site);
    await site.stop();
  },

  person: async ({ sandbox }, use) => {
    const browser = await PersonsBrowser.launch(sandbox);
    await use(browser);
    await browser.context.close();
    expect(browser.errors).toEqual([]);
  },
});

export { expect };

import { curve } from './sketches.ts';
import { expect } from './surface.ts';

/** Opens the listener on loopback, and gives the dialog with the address in its QR code. */
export async function offerPairing({ page }, address = /^127\.0\.0\.1/) {
  await page.getByRole('button', { name: 'More' }).click();
  await page.getByRole('menuitem', { name: 'Pair a device' }).click();
  const dialog = page.getByRole('dialog', { name: 'Pair a device' });
  await dialog.getByRole('radio', { name: address }).check();
  await dialog.getByRole('button', { name: 'Listen and show the code' }).click();
  return { dialog, url: await dialog.getByText(/^http:.*#/).innerText() };
}

/** A paired device, in a browser context of its own. Its points are those of the desktop's page. */
export class Tablet {
  static async open(browser, surface) {
    const context = await browser.newContext({
      viewport: { width: 1100, height: 800 },
      hasTouch: true,
    });
    const page = await context.newPage();
    return new Tablet(page, await context.newCDPSession(page), surface);
  }

  constructor(page, devTools, surface) {
    Object.assign(this, { page, devTools, surface });
    this.picture = page.getByAltText('The page on the desktop');
    this.status = page.getByRole('status');
  }

  async pair(address) {
    const { dialog, url } = await offerPairing(this.surface, address);
    await this.page.goto(url);
    await expect(dialog).toContainText(await this.page.getByText(/^\d{4}$/).innerText());
    await dialog.getByRole('button', { name: 'Pair', exact: true }).click();
    await expect(dialog).toBeHidden();
    await expect(this.picture).toBeVisible({ timeout: 45_000 });
    return url;
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Runs `action`, and waits for the picture that follows it. */
  async pictureAfter(action) {
    const before = await this.picture.getAttribute('src');
    await action();
    await expect(this.picture).not.toHaveAttribute('src', before);
  }

  /** An element's box in the tablet's viewport. */
  async boxOf(selector) {
    const shown = await this.picture.boundingBox();
    const shares = await this.surface.artifact.locator(selector).evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x / innerWidth, y / innerHeight, width / innerWidth, height / innerHeight];
    });
    const [x, y, width, height] = shares.map(
      (share, at) => share * (at % 2 ? shown.height : shown.width),
    );
    return { x: shown.x + x, y: shown.y + y, width, height };
  }

  /** `phase` is 0 for down, 1 for a move and 2 for up. */
  pen(phase, point) {
    return this.devTools.send('Input.dispatchMouseEvent', {
      type: ['mousePressed', 'mouseMoved', 'mouseReleased'][phase],
      ...{ button: 'left', buttons: phase === 2 ? 0 : 1, clickCount: 1, pointerType: 'pen' },
      ...{ force: 0.5, ...point },
    });
  }

  /** The pen presses harder as it goes. `midway` runs while it is down. */
  async loop({ x, y, width, height }, midway = async () => {}) {
    const points = curve(30, (share) => ({
      x: x + width / 2 + (width * 0.65 + 6) * Math.cos(share * 7),
      y: y + height / 2 + (height * 0.65 + 6) * Math.sin(share * 7),
      force: 0.2 + 0.7 * share,
    }));
    await this.pen(0, points[0]);
    await Promise.all(points.slice(1).map((point) => this.pen(1, point)));
    await midway();
    await this.pen(2, points.at(-1));
  }

  /** Drags a contact of that radius upwards. */
  async swipe(pixels, radius = 10) {
    const touch = (type, y) =>
      this.devTools.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: y ? [{ x: 800, y, radiusX: radius, radiusY: radius }] : [],
      });
    await touch('touchStart', 700);
    await touch('touchMove', 700 - pixels / 2);
    await touch('touchMove', 700 - pixels);
    await touch('touchEnd');
  }
}

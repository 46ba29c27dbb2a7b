import { expect } from '@playwright/test';

/** The card's controls for adjustments and relations. */
export class RequestCard {
  constructor(surface) {
    this.surface = surface;
    this.card = surface.card;
  }

  button(name) {
    return this.card.getByRole('button', { name, exact: true });
  }

  field(name) {
    return this.card.getByRole('textbox', { name, exact: true });
  }

  relation(name) {
    return this.card.getByRole('menuitem', { name, exact: true });
  }

  /** Points at the target, and types each value in the field of that name. */
  async adjust(target, values = {}) {
    await this.surface.point(target);
    await this.button('Adjust').click();
    await expect(this.field('width')).toBeVisible();
    for (const [name, value] of Object.entries(values)) {
      await this.field(name).fill(value);
    }
  }

  /** Gathers the targets, of which the last is the reference, and picks from the menu. */
  async relate([first, ...others], ...names) {
    const { page, artifact } = this.surface;
    await this.surface.point(first);
    for (const other of others) {
      const { x, y, width, height } = await artifact.locator(other).boundingBox();
      await page.keyboard.down('Shift');
      // A card that covers it gives way to the moving pointer.
      await page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
      await page.evaluate(() => new Promise(requestAnimationFrame));
      await artifact.locator(other).hover({ force: true });
      await page.mouse.down();
      await page.mouse.up();
      await page.keyboard.up('Shift');
    }
    await this.button('Relate').click();
    for (const name of names) {
      await this.relation(name).click();
    }
  }

  async queue() {
    await this.button('Queue').click();
    await expect(this.card).toBeHidden();
  }
}

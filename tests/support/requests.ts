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
      // The card may cover a part of it.
      const [box, card] = [
        await artifact.locator(other).boundingBox(),
        await this.card.boundingBox(),
      ];
      const y = box.y + box.height / 2;
      const isFree = (x) =>
        x < card.x || x > card.x + card.width || y < card.y || y > card.y + card.height;
      const x = [0.5, 0.9, 0.1].map((share) => box.x + share * box.width).find(isFree);
      await page.keyboard.down('Shift');
      await page.mouse.click(x, y);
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

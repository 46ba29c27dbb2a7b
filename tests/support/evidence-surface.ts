import { test as base, expect, Pointing, pageWith } from './pointing.ts';
import { replaceIn } from './source.ts';

/** A review in which the files get edited, and what the rail then says. */
class Edited extends Pointing {
  constructor(reviewed, path) {
    super(reviewed);
    this.path = path;
    this.comparison = this.page.getByRole('dialog', { name: 'Before and after' });
    this.revisions = this.page.getByRole('group', { name: 'Revision on the stage' });
    this.earlierFrame = this.page.getByTitle('Earlier revision', { exact: true });
    this.earlier = this.earlierFrame.contentFrame();
  }

  /** Points at each selector, writes its note and sends them all. Leaves no tool armed. */
  async sendNotes(notes) {
    for (const [selector, note] of Object.entries(notes)) {
      await this.surface.annotate(selector, note);
    }
    await this.sendQueue();
  }

  async sendQueue() {
    await this.surface.send();
    await this.page.keyboard.press('v');
    await expect(this.surface.rows.getByText('Nothing changed here')).toHaveCount(
      await this.surface.rows.count(),
    );
  }

  edit(before, after) {
    replaceIn(this.path, before, after);
  }

  tags(note) {
    return this.surface.row(note).locator('.tag');
  }

  candidates(note) {
    return this.surface.row(note).getByRole('button', { name: /^Pick/ });
  }

  switchTo(name) {
    return this.revisions.getByRole('button', { name }).click();
  }

  /** Waits until the one outline on the stage is around this element. */
  async expectOutlineAt(target) {
    const distances = async () => {
      const [outlines, box] = [await this.drawn('outline'), await this.find(target).boundingBox()];
      return outlines.map(({ x, y }) => Math.round(Math.hypot(x - box.x, y - box.y)));
    };
    await expect.poll(distances).toEqual([0]);
  }
}

/** Waits for a picture, and says whether some of it is near this colour. */
export async function showsColour(image, colour) {
  await expect(image).toBeVisible();
  return image.evaluate(async (element, wanted) => {
    await element.decode();
    const { naturalWidth: width, naturalHeight: height } = element;
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(element, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    const isNear = (at) => wanted.every((value, part) => Math.abs(data[at + part] - value) < 12);
    return data.some((_, at) => at % 4 === 0 && isNear(at));
  }, colour);
}

export const test = base.extend({
  /** `edited(body)` reviews a page with that body. */
  edited: async ({ sandbox, review }, use) => {
    await use(async (body) => {
      const path = sandbox.write('index.html', pageWith(body));
      return new Edited(await review(path), path);
    });
  },
});

export { expect };

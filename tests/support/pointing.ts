import { layerNodes } from './layer-nodes.ts';
import { test as base, expect } from './surface.ts';

const BASE_STYLE = 'body { margin: 40px; font: 16px/1.5 sans-serif }';

export function pageWith(body) {
  return `<!doctype html><meta charset="utf-8"><style>${BASE_STYLE}</style>\n${body}`;
}

export function overlaps(one, other) {
  const across = one.x < other.x + other.width && other.x < one.x + one.width;
  return across && one.y < other.y + other.height && other.y < one.y + one.height;
}

/** A person's hand on the stage, and what the agent makes of it. */
export class Pointing {
  constructor({ surface, agent }) {
    this.surface = surface;
    this.agent = agent;
    this.page = surface.page;
    this.mouse = surface.page.mouse;
    this.boxTile = surface.page.getByRole('button', { name: 'Box', exact: true });
    this.voice = surface.page.locator('.stage-voice');
  }

  find(target) {
    return typeof target === 'string' ? this.surface.artifact.locator(target) : target;
  }

  async middleOf(target) {
    const { x, y, width, height } = await this.find(target).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  async #holding(shift, gesture) {
    if (shift) {
      await this.page.keyboard.down('Shift');
    }
    await gesture();
    await this.page.keyboard.up('Shift');
  }

  /** Clicks a target's middle, or a point, whatever the browser thinks is there. */
  async click(target, { shift = false } = {}) {
    const { x, y } = target.x === undefined ? await this.middleOf(target) : target;
    await this.#holding(shift, () => this.mouse.click(x, y));
  }

  async drag(from, to, { shift = false } = {}) {
    await this.#holding(shift, async () => {
      await this.mouse.move(from.x, from.y);
      await this.mouse.down();
      await this.mouse.move(to.x, to.y, { steps: 4 });
      await this.mouse.up();
    });
  }

  /** The box of a word in an element's text. */
  async boxOfWord(target, word) {
    const outer = await this.find(target).boundingBox();
    const inner = await this.find(target).evaluate((element, word) => {
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (walker.nextNode() && !walker.currentNode.data.includes(word)) {}
      const range = document.createRange();
      const start = walker.currentNode.data.indexOf(word);
      range.setStart(walker.currentNode, start);
      range.setEnd(walker.currentNode, start + word.length);
      const { x, y, width, height } = range.getBoundingClientRect();
      const origin = element.getBoundingClientRect();
      return { x: x - origin.x, y: y - origin.y, width, height };
    }, word);
    return { ...inner, x: outer.x + inner.x, y: outer.y + inner.y };
  }

  /** Drags from a little way into one word to a little short of the end of another. */
  async dragWords(target, first, last = first, options = {}) {
    const [from, to] = [await this.boxOfWord(target, first), await this.boxOfWord(target, last)];
    const at = (box, share) => ({ x: box.x + box.width * share, y: box.y + box.height / 2 });
    await this.drag(at(from, 0.2), at(to, 0.8), options);
  }

  /** Drags a box from just outside one element to just outside another. */
  async dragAround(first, last = first, options = {}) {
    const [from, to] = [await this.find(first).boundingBox(), await this.find(last).boundingBox()];
    const end = { x: to.x + to.width + 6, y: to.y + to.height + 6 };
    await this.drag({ x: from.x - 6, y: from.y - 6 }, end, options);
  }

  /** Waits until the layer has heard all that the shell has said so far, and drawn it. */
  async settled() {
    const twoFrames = () =>
      new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    await this.page.evaluate(twoFrames);
    await this.surface.inArtifact(twoFrames);
  }

  async armBox() {
    await this.boxTile.click();
    await expect(this.find(':root')).toHaveCSS('cursor', 'crosshair');
    await this.settled();
  }

  async note(text) {
    await expect(this.surface.note).toBeFocused();
    await this.surface.note.fill(text);
    await this.surface.queue();
  }

  /** Clicks with Point, writes and queues. */
  async annotate(target, text = 'Change this.') {
    await this.surface.arm();
    await this.click(target);
    await this.note(text);
  }

  /** Sends, and gives what the agent receives. */
  async received() {
    await this.surface.send();
    const [{ envelope }] = (await this.agent.json('check_in')).deliveries;
    const { annotations, envelopeId, extensions } = envelope;
    const targets = annotations.flatMap((annotation) => annotation.targets);
    return {
      annotations,
      targets,
      labels: targets.map(({ label }) => label),
      extras: annotations.map(
        ({ annotationId }) => extensions.visualIntent.annotations[annotationId],
      ),
      briefing: await this.agent.text('get_intent_status', { envelopeId }),
    };
  }

  /** What the layer has drawn of one kind. */
  async drawn(kind) {
    const nodes = await layerNodes(this.surface);
    const origin = await this.surface.frame.boundingBox();
    return nodes.flatMap(({ attributes = [], children }) => {
      const read = (name) => attributes[attributes.indexOf(name) + 1] ?? '';
      const pixels = (name) => Number(read('style').match(`${name}: ([-\\d.]+)px`)?.[1]);
      const [own, tone] = read('class').split(' ');
      const at = { x: origin.x + pixels('left'), y: origin.y + pixels('top') };
      const size = { width: pixels('width'), height: pixels('height') };
      return own === kind ? [{ ...at, ...size, tone, text: children?.[0]?.nodeValue }] : [];
    });
  }

  async expectDrawn(kind, count) {
    await expect.poll(() => this.drawn(kind)).toHaveLength(count);
    return this.drawn(kind);
  }

  /** Waits until the one mark is at this box's top left corner. `locate` gives the box. */
  async expectMarkAt(locate) {
    const distance = async () => {
      const [[mark], box] = [await this.drawn('mark'), await locate()];
      return mark
        ? Math.hypot(mark.x + mark.width - box.x, mark.y + mark.height - box.y)
        : Infinity;
    };
    await expect.poll(distance).toBeLessThan(12);
  }
}

export const test = base.extend({
  /** `stage(body)` reviews a page with that body. */
  stage: async ({ sandbox, review }, use) => {
    await use(
      async (body) => new Pointing(await review(sandbox.write('index.html', pageWith(body)))),
    );
  },
});

export { expect };

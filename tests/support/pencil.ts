import { layerNodes } from './layer-nodes.ts';
import { curve, through } from './sketches.ts';
import { expect } from './surface.ts';

/** Draws on the stage of a `Pointing`. Points are in the tab's viewport. */
export class Pencil {
  constructor(hand) {
    this.hand = hand;
    this.page = hand.page;
    /** In seconds. Events carry this time, so a slow machine does not part an arrow from its head. */
    this.clock = Date.now() / 1000;
    this.button = hand.surface.card.getByRole('button', { name: 'Draw', exact: true });
    this.undo = hand.surface.card.getByRole('button', { name: 'Undo', exact: true });
    this.readings = hand.surface.card.getByRole('list', { name: 'Strokes' }).getByRole('listitem');
  }

  async pickUp() {
    await this.button.click();
    await expect(this.hand.find(':root')).toHaveCSS('touch-action', 'pinch-zoom');
    await this.hand.settled();
    this.devTools ??= await this.page.context().newCDPSession(this.page);
  }

  /** `by` is `mouse`, `pen` or `touch`. A pen's points may have a `force`. */
  async draw(points, by = 'mouse') {
    const send = (phase, point) =>
      by === 'touch'
        ? this.devTools.send('Input.dispatchTouchEvent', {
            type: ['touchStart', 'touchMove', 'touchEnd'][phase],
            timestamp: this.clock,
            touchPoints: phase === 2 ? [] : [point],
          })
        : this.devTools.send('Input.dispatchMouseEvent', {
            type: ['mousePressed', 'mouseMoved', 'mouseReleased'][phase],
            ...{ button: 'left', buttons: phase === 2 ? 0 : 1, clickCount: 1, pointerType: by },
            ...{ force: 0.5, timestamp: this.clock, ...point },
          });
    this.clock += 0.2;
    await send(0, points[0]);
    // Sent together, they reach the page as coalesced events.
    await Promise.all(points.slice(1).map((point) => send(1, point)));
    await send(2, points.at(-1));
  }

  async loop(target, by) {
    const { x, y, width, height } = await this.hand.find(target).boundingBox();
    const at = (share) => ({
      x: x + width / 2 + (width * 0.65 + 6) * Math.cos(share * 7),
      y: y + height / 2 + (height * 0.65 + 6) * Math.sin(share * 7),
    });
    await this.draw(curve(36, at), by);
  }

  /** Across words of an element, at a share of their height. */
  async across(target, [first, last], depth, by) {
    const from = await this.hand.boxOfWord(target, first);
    const to = await this.hand.boxOfWord(target, last);
    const y = from.y + from.height * depth;
    const ends = [from.x, to.x + to.width].map((x) => ({ x, y }));
    await this.draw(through(ends), by);
  }

  /** The box of each stroke that is painted. */
  async painted() {
    const nodes = await layerNodes(this.hand.surface);
    const paths = nodes.filter(({ localName }) => localName === 'path');
    return paths.map(({ attributes: [, data] }) => {
      const ys = data.match(/[-\d.]+/g).flatMap((value, index) => (index % 2 ? Number(value) : []));
      return { top: Math.min(...ys), bottom: Math.max(...ys) };
    });
  }

  /** Waits until the one stroke that is painted is level with the element's middle. */
  async expectAround(target) {
    const distances = async () => {
      const { y } = await this.hand.middleOf(target);
      const origin = await this.hand.surface.frame.boundingBox();
      const strokes = await this.painted();
      return strokes.map(({ top, bottom }) => Math.abs(origin.y + (top + bottom) / 2 - y) < 4);
    };
    await expect.poll(distances).toEqual([true]);
  }
}

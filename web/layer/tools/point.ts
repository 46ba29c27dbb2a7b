import { nounOf, wordsOf } from '../../probe/naming.ts';
import type { Point } from '../../protocol/port.ts';
import { visibleBoxOf } from '../geometry.ts';
import { elementAt } from '../hit-test.ts';
import type { Tool, ToolContext } from './tool.ts';

/** From the top of the label to the top of the outline. */
const LABEL_RISE = 27;
const LABEL_GAP = 7;

/** Outlines the element under the pointer, and takes it on a click. */
export class PointTool implements Tool {
  readonly cursor = 'crosshair';
  readonly #context: ToolContext;
  #hovered: { element: Element; label: string } | undefined;
  #pressed = false;

  constructor(context: ToolContext) {
    this.#context = context;
  }

  move(point: Point): void {
    const element = elementAt(point);
    const box = element && visibleBoxOf(element);
    if (!box) {
      this.#context.drawing.show('point', []);
      return;
    }
    if (this.#hovered?.element !== element) {
      const label = [nounOf(element), wordsOf(element)].filter(Boolean).join(' · ');
      this.#hovered = { element, label };
    }
    const below = Math.min(box.y + box.height + LABEL_GAP, innerHeight - LABEL_RISE);
    const at = { x: Math.max(0, box.x - 4), y: box.y >= LABEL_RISE ? box.y - LABEL_RISE : below };
    this.#context.drawing.show('point', [
      { kind: 'hover', box },
      { kind: 'label', at, text: this.#hovered.label },
    ]);
  }

  press(): void {
    this.#pressed = true;
  }

  release(point: Point): void {
    const element = this.#pressed ? elementAt(point) : undefined;
    this.rest();
    if (element) {
      this.#context.propose([element]);
    }
  }

  rest(): void {
    this.#pressed = false;
    this.#hovered = undefined;
    this.#context.drawing.show('point', []);
  }
}

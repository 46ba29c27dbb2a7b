import type { Point, ToolName } from '../../protocol/port.ts';
import { constructSheet } from '../drawing.ts';
import type { Tool } from './tool.ts';

const PRESS_EVENTS = [
  'pointerdown',
  'pointerup',
  'mousedown',
  'mouseup',
  'touchstart',
  'touchend',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
  'dragstart',
];

function pointOf(event: PointerEvent): Point {
  return { x: event.clientX, y: event.clientY };
}

function isOnScrollbar({ clientX, clientY, target }: PointerEvent): boolean {
  const width = visualViewport?.width ?? innerWidth;
  const height = visualViewport?.height ?? innerHeight;
  return target === document.documentElement && (clientX >= width || clientY >= height);
}

/**
 * Gives the pointer to the armed tool and keeps its presses from the page. Movement still reaches
 * the page, so what shows on hover can be pointed at. Tools work from pointer events because a
 * disabled control gets no click.
 */
export class Toolbox {
  readonly #tools: Record<ToolName, Tool>;
  readonly #sheet = constructSheet('');
  #armed: Tool | undefined;
  #pointer: Point | undefined;

  constructor(tools: Record<ToolName, Tool>) {
    this.#tools = tools;
    for (const type of PRESS_EVENTS) {
      addEventListener(type, (event) => this.#onPress(event), true);
    }
    addEventListener('pointermove', (event) => this.#moveTo(pointOf(event)), true);
    addEventListener('scroll', () => this.#moveTo(this.#pointer), true);
    addEventListener('pointercancel', () => this.#moveTo(undefined), true);
    const onPointerOut = (event: PointerEvent) => {
      if (!event.relatedTarget) {
        this.#moveTo(undefined);
      }
    };
    addEventListener('pointerout', onPointerOut, true);
  }

  get isArmed(): boolean {
    return this.#armed !== undefined;
  }

  arm(name: ToolName | null): void {
    this.#armed?.rest();
    this.#armed = name ? this.#tools[name] : undefined;
    const sheets = document.adoptedStyleSheets.filter((sheet) => sheet !== this.#sheet);
    if (this.#armed) {
      // A frame would keep the pointer's events to itself.
      this.#sheet.replaceSync(`
        * { cursor: ${this.#armed.cursor} !important; }
        iframe, embed, object { pointer-events: none !important; }`);
      sheets.push(this.#sheet);
    }
    document.adoptedStyleSheets = sheets;
    this.#moveTo(this.#pointer);
  }

  #moveTo(point: Point | undefined): void {
    this.#pointer = point;
    if (point) {
      this.#armed?.move?.(point);
    } else {
      this.#armed?.rest();
    }
  }

  #onPress(event: Event): void {
    if (!this.#armed || !event.isTrusted) {
      return;
    }
    event.stopImmediatePropagation();
    // A finger must still be able to scroll.
    if (event.type !== 'touchstart' && event.cancelable) {
      event.preventDefault();
    }
    if (!(event instanceof PointerEvent) || event.button !== 0 || isOnScrollbar(event)) {
      return;
    }
    if (event.type === 'pointerdown') {
      this.#armed.press?.(pointOf(event));
    } else if (event.type === 'pointerup') {
      this.#armed.release?.(pointOf(event));
    }
  }
}

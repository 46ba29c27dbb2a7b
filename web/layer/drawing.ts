import type { Box, Point } from '../protocol/port.ts';
import styles from './drawing.css' with { type: 'text' };

export type Shape =
  { kind: 'outline' | 'hover'; box: Box } | { kind: 'mark' | 'label'; at: Point; text: string };

/** Unlike a style element, a constructed sheet is not subject to the page's content policy. */
export function constructSheet(text: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
}

function paint(element: HTMLElement, shape: Shape): void {
  const isBox = 'box' in shape;
  const { x, y } = isBox ? shape.box : shape.at;
  const text = isBox ? '' : shape.text;
  element.className = shape.kind;
  element.style.left = `${x}px`;
  element.style.top = `${y}px`;
  element.style.width = isBox ? `${shape.box.width}px` : '';
  element.style.height = isBox ? `${shape.box.height}px` : '';
  // Slides back by as much as would stick out on the right.
  element.style.translate = isBox ? '' : `min(0px, 100vw - ${x + 4}px - 100%)`;
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/**
 * A click-through sheet in the top layer, inside a closed shadow root. It is in the document only
 * while there is something on it.
 */
export class Drawing {
  readonly #host = document.createElement('visual-intent-layer');
  readonly #sheet = document.createElement('div');
  readonly #groups = new Map<string, Shape[]>();

  constructor() {
    const root = this.#host.attachShadow({ mode: 'closed' });
    root.adoptedStyleSheets = [constructSheet(styles)];
    root.append(this.#sheet);
    this.#sheet.className = 'sheet';
    this.#sheet.popover = 'manual';
    this.#sheet.ariaHidden = 'true';
    // The top layer stacks in order of opening, so follow each dialog or popover of the page's.
    addEventListener('toggle', () => this.#raise(), true);
  }

  /** Replaces the shapes of one group. */
  show(group: string, shapes: Shape[]): void {
    this.#groups.set(group, shapes);
    const all = [...this.#groups.values()].flat();
    if (all.length === 0) {
      this.#host.remove();
      return;
    }
    while (this.#sheet.children.length > all.length) {
      this.#sheet.lastElementChild?.remove();
    }
    all.forEach((shape, index) => {
      const existing = this.#sheet.children[index] as HTMLElement | undefined;
      paint(existing ?? this.#sheet.appendChild(document.createElement('div')), shape);
    });
    if (!this.#host.isConnected) {
      document.documentElement.append(this.#host);
      this.#raise();
    }
  }

  #raise(): void {
    if (this.#host.isConnected) {
      this.#sheet.togglePopover(false);
      this.#sheet.togglePopover(true);
    }
  }
}

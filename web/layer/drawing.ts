import { LAYER_TAG } from '../probe/tree.ts';
import type { Box, Point } from '../protocol/port.ts';
import styles from './drawing.css' with { type: 'text' };

export type Shape = { text?: string; tone?: 'quiet' | 'lit' } & (
  | { kind: 'outline' | 'hover' | 'words' | 'area' | 'mark'; box: Box }
  | { kind: 'label'; at: Point }
);

/** From the bottom up. */
const GROUPS = ['outlines', 'numbers', 'tool'] as const;
type Group = (typeof GROUPS)[number];

/** Unlike a style element, a constructed sheet is not subject to the page's content policy. */
export function constructSheet(text: string, view: typeof globalThis = window): CSSStyleSheet {
  const sheet = new view.CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
}

export function paint(element: HTMLElement, shape: Shape): void {
  const isBox = 'box' in shape;
  const { x, y } = isBox ? shape.box : shape.at;
  const { kind, tone = '', text = '' } = shape;
  element.className = `${kind} ${tone}`;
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
  readonly #host = document.createElement(LAYER_TAG);
  readonly #sheet = document.createElement('div');
  readonly #groups = GROUPS.map(() => document.createElement('section'));
  readonly #painted = new Map<Group, string>();

  constructor() {
    const root = this.#host.attachShadow({ mode: 'closed' });
    root.adoptedStyleSheets = [constructSheet(styles)];
    root.append(this.#sheet);
    this.#sheet.append(...this.#groups);
    this.#sheet.className = 'sheet';
    this.#sheet.popover = 'manual';
    this.#sheet.ariaHidden = 'true';
    // The top layer stacks in order of opening, so follow each dialog or popover of the page's.
    addEventListener('toggle', () => this.raise(), true);
  }

  /** Replaces the shapes of one group. */
  show(group: Group, shapes: Shape[]): void {
    const parent = this.#groups[GROUPS.indexOf(group)];
    const picture = JSON.stringify(shapes);
    if (parent && picture !== this.#painted.get(group)) {
      this.#painted.set(group, picture);
      const existing = [...parent.children] as HTMLElement[];
      for (const spare of existing.slice(shapes.length)) {
        spare.remove();
      }
      shapes.forEach((shape, index) => {
        paint(existing[index] ?? parent.appendChild(document.createElement('div')), shape);
      });
    }
    if (!this.#groups.some((one) => one.hasChildNodes())) {
      this.#host.remove();
    } else if (!this.#host.isConnected) {
      document.documentElement.append(this.#host);
      this.raise();
    }
  }

  /** Goes above whatever has entered the top layer since. */
  raise(): void {
    if (this.#host.isConnected) {
      this.#sheet.togglePopover(false);
      this.#sheet.togglePopover(true);
    }
  }
}

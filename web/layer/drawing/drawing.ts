import { LAYER_TAG } from '../../probe/dom/tree.ts';
import { INK_COLOUR } from '../../protocol/shots.ts';
import type { Box } from '../../protocol/tab.ts';
import styles from './drawing.css' with { type: 'text' };
import { type Hover, HoverCanvas } from './hover-canvas.ts';

export interface Shape {
  kind: 'outline' | 'words' | 'area' | 'mark';
  box: Box;
  text?: string;
  tone?: 'quiet' | 'lit';
}

const SVG = 'http://www.w3.org/2000/svg';
/** The groups of shapes, from the bottom up. */
const GROUPS = ['outlines', 'spotlight', 'numbers', 'tool'] as const;
type Group = (typeof GROUPS)[number];

/** Unlike a style element, a constructed sheet is not subject to the page's content policy. */
export function constructSheet(text: string, view: typeof globalThis = window): CSSStyleSheet {
  const sheet = new view.CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
}

export function paint(element: HTMLElement, { kind, box, tone, text = '' }: Shape): void {
  element.className = tone ? `${kind} ${tone}` : kind;
  element.style.left = `${box.x}px`;
  element.style.top = `${box.y}px`;
  element.style.width = `${box.width}px`;
  element.style.height = `${box.height}px`;
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/**
 * What the layer draws on: a click-through sheet in the top layer, inside a closed shadow root. It
 * is in the document only while there is something on it.
 */
export class Drawing {
  readonly #host = document.createElement(LAYER_TAG);
  readonly #sheet = document.createElement('div');
  readonly #groups = GROUPS.map(() => document.createElement('section'));
  readonly #painted = new Map<Group, string>();
  readonly #canvas = new HoverCanvas();
  /** Finished strokes, and the line being drawn. */
  readonly #inks = {
    finished: document.createElementNS(SVG, 'svg'),
    current: document.createElementNS(SVG, 'svg'),
  };
  #hover = '';

  constructor() {
    const root = this.#host.attachShadow({ mode: 'closed' });
    root.adoptedStyleSheets = [constructSheet(styles)];
    root.append(this.#sheet);
    this.#sheet.append(
      this.#inks.finished,
      this.#inks.current,
      ...this.#groups,
      this.#canvas.element,
    );
    this.#sheet.style.fill = INK_COLOUR;
    this.#sheet.className = 'sheet';
    this.#sheet.popover = 'manual';
    this.#sheet.ariaHidden = 'true';
    // The top layer stacks in order of opening, so the sheet reopens after each dialog or popover.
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
    this.#keepPresence();
  }

  /** Replaces the outlines of strokes, given as SVG path data. */
  ink(which: 'finished' | 'current', outlines: string[]): void {
    const parent = this.#inks[which];
    const existing = [...parent.children];
    for (const spare of existing.slice(outlines.length)) {
      spare.remove();
    }
    outlines.forEach((outline, index) => {
      const path = existing[index] ?? parent.appendChild(document.createElementNS(SVG, 'path'));
      if (path.getAttribute('d') !== outline) {
        path.setAttribute('d', outline);
      }
    });
    this.#keepPresence();
  }

  hover(hover: Hover | undefined): void {
    const picture = hover ? JSON.stringify([hover, innerWidth, innerHeight]) : '';
    if (picture !== this.#hover) {
      this.#hover = picture;
      this.#canvas.draw(hover);
      this.#keepPresence();
    }
  }

  setHidden(isHidden: boolean): void {
    this.#sheet.style.opacity = isHidden ? '0' : '';
  }

  #keepPresence(): void {
    const parents = [...this.#groups, ...Object.values(this.#inks)];
    if (!this.#hover && !parents.some((one) => one.hasChildNodes())) {
      this.#host.remove();
      return;
    }
    // The sheet inherits the root's zoom, and boxes are measured with that applied already.
    const zoom = Number(getComputedStyle(document.documentElement).zoom) || 1;
    this.#sheet.style.zoom = String(1 / zoom);
    if (!this.#host.isConnected) {
      document.documentElement.append(this.#host);
      this.raise();
    }
  }

  /** Puts the sheet above whatever has entered the top layer since it opened. */
  raise(): void {
    if (this.#host.isConnected) {
      this.#sheet.togglePopover(false);
      this.#sheet.togglePopover(true);
    }
  }
}

import { recognise } from '../probe/recognition.ts';
import type { Box, Mark, MarkedTarget, Point } from '../protocol/port.ts';
import type { Drawing, Shape } from './drawing.ts';
import { boxOf, visibleBoxOf } from './geometry.ts';
import type { Tell } from './shell-port.ts';

const MARK_SIZE = 20;
const MARK_GAP = 4;
/** Layout can shift with no event to say so: a transition, a late font. */
const FOLLOW_MS = 200;

/** Off the target's top left corner, and beside any mark that is there already. */
function spotFor(box: Box, taken: Point[]): Point {
  const spot = {
    x: Math.max(MARK_GAP, box.x - MARK_SIZE + MARK_GAP / 2),
    y: Math.max(MARK_GAP, box.y - MARK_SIZE / 2 - MARK_GAP),
  };
  const collides = ({ x, y }: Point) =>
    Math.abs(x - spot.x) < MARK_SIZE && Math.abs(y - spot.y) < MARK_SIZE;
  while (taken.some(collides)) {
    spot.x += MARK_SIZE + MARK_GAP;
  }
  return spot;
}

/** Draws Annotations' numbers at their targets, and outlines those that the card is open on. */
export class Marks {
  readonly #drawing: Drawing;
  readonly #tell: Tell;
  readonly #revision: string;
  readonly #elements = new Map<string, Element>();
  /** Targets looked for in vain since the page last changed. */
  readonly #missing = new Set<string>();
  #marks: Mark[] = [];
  #anchor = '';
  #pageChanged = false;
  #wantsReveal = false;
  #frame = 0;

  constructor(drawing: Drawing, tell: Tell, revision: string) {
    this.#drawing = drawing;
    this.#tell = tell;
    this.#revision = revision;

    const redraw = () => this.#redraw();
    addEventListener('scroll', redraw, { capture: true, passive: true });
    addEventListener('resize', redraw);
    addEventListener('DOMContentLoaded', redraw);
    const observer = new MutationObserver(() => {
      this.#pageChanged = true;
    });
    const everything = { childList: true, subtree: true, attributes: true, characterData: true };
    observer.observe(document, everything);
    setInterval(() => this.#follow(), FOLLOW_MS);
  }

  /** Records which element a target was just taken from. */
  remember(targetId: string, element: Element): void {
    this.#elements.set(targetId, element);
  }

  set(marks: Mark[]): void {
    this.#marks = marks;
    this.#anchor = '';
    this.#redraw();
  }

  /** Scrolls the selected mark into view. */
  reveal(): void {
    this.#wantsReveal = true;
    this.#redraw();
  }

  #follow(): void {
    if (this.#pageChanged) {
      this.#pageChanged = false;
      this.#missing.clear();
    }
    if (this.#marks.length > 0) {
      this.#redraw();
    }
  }

  #redraw(): void {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      // Look-alikes cannot be counted on half a page.
      if (document.readyState !== 'loading') {
        this.#draw();
      }
    });
  }

  #find(target: MarkedTarget, mark: Mark): Element[] {
    const known = this.#elements.get(target.targetId);
    if (known?.isConnected) {
      return [known];
    }
    if (this.#missing.has(target.targetId)) {
      return [];
    }
    const found = recognise(target, mark.revision === this.#revision ? 'current' : 'advanced');
    if (!found) {
      this.#missing.add(target.targetId);
      return [];
    }
    this.remember(target.targetId, found);
    return [found];
  }

  #draw(): void {
    const outlines: Shape[] = [];
    const numbers: Shape[] = [];
    const taken: Point[] = [];
    for (const mark of this.#marks) {
      const elements = mark.targets.flatMap((target) => this.#find(target, mark));
      if (mark.selected) {
        this.#anchorTo(elements.at(-1));
      }
      for (const box of elements.flatMap((element) => visibleBoxOf(element) ?? [])) {
        if (mark.selected) {
          outlines.push({ kind: 'outline', box });
        }
        if (mark.number) {
          const at = spotFor(box, taken);
          taken.push(at);
          numbers.push({ kind: 'mark', at, text: String(mark.number) });
        }
      }
    }
    this.#wantsReveal = false;
    this.#drawing.show('marks', [...outlines, ...numbers]);
  }

  #anchorTo(element: Element | undefined): void {
    if (this.#wantsReveal && element && !visibleBoxOf(element)) {
      element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    }
    const box = element ? (visibleBoxOf(element) ?? boxOf(element)) : null;
    const anchor = JSON.stringify(box);
    if (anchor !== this.#anchor) {
      this.#anchor = anchor;
      this.#tell({ type: 'anchor', box });
    }
  }
}

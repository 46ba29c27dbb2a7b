import { hasErrorOverlay } from '../../probe/dom/error-overlay.ts';
import { contains, union, visibleBoxOf } from '../../probe/dom/geometry.ts';
import { isRendered } from '../../probe/dom/text.ts';
import { type LiveTarget, visibleBoxesOf, wholeBoxOf } from '../../probe/target/live-target.ts';
import { innermostOf, isTransparent } from '../../probe/target/showing.ts';
import type { Mark, Point } from '../../protocol/port.ts';
import type { Box } from '../../protocol/tab.ts';
import type { Frames } from '../base/frames.ts';
import type { Tell } from '../base/shell-port.ts';
import { coverAt } from '../targets/covering.ts';
import type { LiveTargets } from '../targets/live-targets.ts';
import type { Drawing, Shape } from './drawing.ts';

const MARK_HEIGHT = 20;
const MARK_GAP = 4;
const DIGIT_WIDTH = 7;
/** How often marks are placed again, since a transition or a late font fires no event. */
export const FOLLOW_MS = 200;
/** How long a page has to produce the target that it was asked to scroll to. */
export const REVEAL_MS = 1500;
/** The longer wait for an app that just reached a route, and may have code and data to fetch. */
const ARRIVAL_MS = 8000;
export const OUTLINES = { element: 'outline', 'text-range': 'words', region: 'area' } as const;

interface Spot extends Box {
  annotationId: string;
}

/**
 * The point that a target's mark is placed by: its top left corner, or a little inside that if an
 * overlay lies next to it. Nothing if the target is hidden, unless it is wanted anyway.
 */
function cornerFor(live: LiveTarget, box: Box, isWanted: boolean): Point | undefined {
  const element = innermostOf(live);
  const shown = (live.kind === 'region' && visibleBoxOf(element)) || box;
  const beside = { x: box.x - MARK_HEIGHT / 2 + MARK_GAP / 2, y: box.y - MARK_GAP };
  const cover = isTransparent(element) ? 'target' : coverAt(element, shown, beside);
  if (cover === 'beside') {
    return { x: box.x + MARK_HEIGHT, y: box.y + MARK_HEIGHT / 2 + MARK_GAP };
  }
  return cover && !isWanted ? undefined : box;
}

/** A mark's box: above and to the left of the corner, and beside any mark that is there already. */
function spotFor(corner: Point, text: string, taken: Box[]): Box {
  const width = Math.max(MARK_HEIGHT, text.length * DIGIT_WIDTH + 10);
  const y = Math.max(MARK_GAP, corner.y - MARK_HEIGHT / 2 - MARK_GAP);
  let x = Math.max(MARK_GAP, corner.x - width + MARK_GAP / 2);
  const row = taken.filter((other) => Math.abs(other.y - y) < MARK_HEIGHT);
  for (const other of row.sort((one, next) => one.x - next.x)) {
    if (other.x < x + width && x < other.x + other.width) {
      x = other.x + other.width + MARK_GAP;
    }
  }
  return { x: Math.min(x, innerWidth - width - MARK_GAP), y, width, height: MARK_HEIGHT };
}

export function scrollTo(live: LiveTarget): void {
  const [whole, seen] = [wholeBoxOf(live), union(visibleBoxesOf(live))];
  if (seen && seen.height >= Math.min(whole.height, innerHeight / 2) - 1) {
    return;
  }
  const element = (live.kind === 'region' && live.enclosed[0]) || live.element;
  element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  // The element around words or an Area may be far taller than the stage.
  if (visibleBoxesOf(live).length === 0) {
    scrollBy({ top: wholeBoxOf(live).y - innerHeight / 3, behavior: 'instant' });
  }
}

/** Draws Annotations' numbers at their targets, and outlines the selected and highlighted ones. */
export class Marks {
  readonly #drawing: Drawing;
  readonly #tell: Tell;
  readonly #targets: LiveTargets;
  #marks: Mark[] = [];
  #spots: Spot[] = [];
  #highlighted: string | undefined;
  #anchor = '';
  #reveal: { annotationId: string; until: number } | undefined;
  #frame = 0;

  constructor(drawing: Drawing, tell: Tell, targets: LiveTargets, frames: Frames) {
    this.#drawing = drawing;
    this.#tell = tell;
    this.#targets = targets;
    const follow = () => {
      if (this.#marks.length > 0 || this.#reveal) {
        this.redraw();
      }
    };
    frames.listen(['scroll', 'resize', 'DOMContentLoaded'], follow);
    setInterval(follow, FOLLOW_MS);
  }

  get selected(): Mark | undefined {
    return this.#marks.find((mark) => mark.selected);
  }

  set(marks: Mark[]): void {
    this.#marks = marks;
    this.#anchor = '';
    this.redraw();
  }

  highlight(annotationId: string | undefined): void {
    this.#highlighted = annotationId;
    this.redraw();
  }

  /** Scrolls an Annotation's first target into view, as soon as it is found. */
  reveal(annotationId: string, isArriving = false): void {
    const until = performance.now() + (isArriving ? ARRIVAL_MS : REVEAL_MS);
    this.#reveal = { annotationId, until };
    this.redraw();
  }

  /** The Annotation whose mark is at this point. Marks take no pointer events, to keep a hover. */
  at(point: Point): string | undefined {
    const find = () => this.#spots.findLast((spot) => contains(spot, point))?.annotationId;
    if (!find()) {
      return undefined;
    }
    // The marks are drawn again first, since a menu may have opened there meanwhile.
    this.#draw();
    return find();
  }

  redraw(): void {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      // The search waits for the whole page, since look-alikes cannot be counted on half of it.
      if (document.readyState === 'loading') {
        return;
      }
      const isUrgent = (mark: Mark) =>
        mark.selected || mark.annotationId === this.#reveal?.annotationId;
      if (!this.#targets.search([...this.#marks.filter(isUrgent), ...this.#marks])) {
        this.redraw();
      }
      this.#scroll();
      this.#draw();
      this.#reportAnchor();
    });
  }

  #liveOf(mark: Mark | undefined): LiveTarget[] {
    return mark?.targets.flatMap((target) => this.#targets.get(target) ?? []) ?? [];
  }

  #scroll(): void {
    if (!this.#reveal) {
      return;
    }
    const { annotationId, until } = this.#reveal;
    const [live] = this.#liveOf(this.#marks.find((mark) => mark.annotationId === annotationId));
    if (live && isRendered(live.element)) {
      scrollTo(live);
    } else if (performance.now() < until) {
      return;
    } else {
      this.#tell({ type: 'not-shown', annotationId });
    }
    this.#reveal = undefined;
  }

  #draw(): void {
    const outlines: Shape[] = [];
    const numbers: Shape[] = [];
    this.#spots = [];
    // No marks are drawn over a dev server's error overlay, which they would hide.
    for (const mark of hasErrorOverlay() ? [] : this.#marks) {
      const { annotationId, number, selected } = mark;
      const isLit = annotationId === this.#highlighted;
      for (const live of this.#liveOf(mark)) {
        const boxes = visibleBoxesOf(live);
        const corner = boxes[0] && cornerFor(live, boxes[0], selected || isLit);
        if (!corner) {
          continue;
        }
        // Words and Areas are always outlined, since a number alone would not say where they end.
        if (selected || isLit || live.kind !== 'element') {
          const tone = selected || isLit ? undefined : 'quiet';
          outlines.push(...boxes.map((box): Shape => ({ kind: OUTLINES[live.kind], box, tone })));
        }
        if (number) {
          const text = String(number);
          const box = spotFor(corner, text, this.#spots);
          this.#spots.push({ ...box, annotationId });
          numbers.push({ kind: 'mark', box, text, tone: isLit ? 'lit' : undefined });
        }
      }
    }
    this.#drawing.show('outlines', outlines);
    this.#drawing.show('numbers', numbers);
  }

  #reportAnchor(): void {
    if (!this.selected) {
      return;
    }
    const shown = this.#liveOf(this.selected).filter(({ element }) => isRendered(element));
    const boxes = shown.map((live) => union(visibleBoxesOf(live)) ?? wholeBoxOf(live));
    const anchor = JSON.stringify(boxes);
    if (anchor !== this.#anchor) {
      this.#anchor = anchor;
      this.#tell({ type: 'anchor', boxes });
    }
  }
}

import { contentBoxOf } from '../../probe/dom/geometry.ts';
import { reachablePart, selfAndAncestors } from '../../probe/dom/tree.ts';
import { within } from '../../probe/dom/waiting.ts';
import { newId } from '../../protocol/ids.ts';
import type { DrawnStroke } from '../../protocol/pencil.ts';
import type { Point } from '../../protocol/port.ts';
import { type Frames, pointOf } from '../base/frames.ts';
import type { Tell } from '../base/shell-port.ts';
import type { Drawing } from '../drawing/drawing.ts';
import { figureOf } from '../ink/figures.ts';
import type { Inks } from '../ink/inks.ts';
import { along, minus } from '../ink/lines.ts';
import { filledIn, type InkPoint, outlineOf } from '../ink/outline.ts';
import { type Reading, readStroke } from '../ink/reading.ts';
import { page } from '../ink/scene.ts';
import { elementsOf, inkOf, spotsOf, worded } from '../ink/strokes.ts';
import { innermostAt } from '../targets/hit-test.ts';

/** A line begun this soon after a stroke may complete it, as an arrow's head or half of an X. */
const MOMENT_MS = 2000;
const STAMPS_MS = 2000;
/** The pressure of a mouse or a finger. */
const EVEN_PRESSURE = 0.5;

interface Parts {
  drawing: Drawing;
  frames: Frames;
  inks: Inks;
  tell: Tell;
}

/** The line being drawn. Its points are relative to the content of `under`, which may scroll. */
interface CurrentLine {
  under: Element;
  origin: Point;
  points: InkPoint[];
  isTouch: boolean;
}

/** A drag leaves ink, which is read as a stroke when the pencil lifts. */
export class Pencil {
  readonly #parts: Parts;
  #current: CurrentLine | undefined;
  /** The strokes drawn in one go, each within a moment of the one before. */
  #recent: string[] = [];
  #liftedAt = 0;
  #isUnscrolled = false;
  #restamping: Promise<unknown> = Promise.resolve();

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.frames.listen('scroll', () => {
      this.#draw();
      if (this.#isUnscrolled) {
        this.#isUnscrolled = false;
        parts.tell({ type: 'pencil', state: 'scrolled' });
      }
    });
  }

  press(at: Point, event: PointerEvent): void {
    const under = innermostAt(at) ?? reachablePart();
    const isTouch = event.pointerType === 'touch';
    this.#current = { under, origin: contentBoxOf(under), points: [], isTouch };
    event.view?.document.documentElement.setPointerCapture(event.pointerId);
    this.begin(event.timeStamp);
    this.move(event);
  }

  /** `begin`, `show` and `take` also serve a line that a paired device draws. */
  begin(time: number): void {
    if (time - this.#liftedAt > MOMENT_MS) {
      this.#recent = [];
    }
    this.#parts.tell({ type: 'pencil', state: 'down' });
  }

  show(line: InkPoint[]): void {
    this.#parts.drawing.ink('current', line.length > 0 ? [outlineOf(filledIn(line))] : []);
  }

  move(event: PointerEvent): void {
    const current = this.#current;
    if (!current) {
      return;
    }
    const origin = this.#originOf(current);
    const coalesced = event.getCoalescedEvents?.() ?? [];
    for (const one of coalesced.length > 0 ? coalesced : [event]) {
      const pressure = event.pointerType === 'pen' ? one.pressure : EVEN_PRESSURE;
      current.points.push({ ...minus(pointOf(one), origin), pressure });
    }
    this.#draw();
  }

  release({ timeStamp }: PointerEvent): void {
    this.#finish(timeStamp);
  }

  /** Drops a finger's line that became a scroll or a pinch. Any other line is kept. */
  abandon(): void {
    if (this.#current?.isTouch) {
      this.#current = undefined;
    }
    this.#finish();
  }

  /** Keeps the line that is being drawn, and tells the shell once nothing more will come. */
  putAway(): void {
    this.#finish();
    this.#recent = [];
    void this.#restamping.then(() => this.#parts.tell({ type: 'pencil', state: 'away' }));
  }

  #originOf(current: CurrentLine): Point {
    current.origin = current.under.isConnected ? contentBoxOf(current.under) : current.origin;
    return current.origin;
  }

  #line(): InkPoint[] {
    const current = this.#current;
    const origin = current && this.#originOf(current);
    return origin ? current.points.map((point) => ({ ...point, ...along(point, origin, 1) })) : [];
  }

  #draw(): void {
    this.show(this.#line());
  }

  /** Reads the line together with the recent strokes that it completes, or else alone. */
  #read(line: InkPoint[]) {
    for (const replaces of [this.#recent.slice(-2), this.#recent.slice(-1)]) {
      const earlier = replaces.map((id) => this.#parts.inks.wholeLinesOf(id));
      const lines = [...earlier.flatMap((one) => one ?? []), line];
      const isOneFigure =
        lines.length === replaces.length + 1 &&
        earlier.every(Boolean) &&
        ['arrow', 'x'].includes(figureOf(lines).kind);
      const reading = isOneFigure ? readStroke(lines, page) : undefined;
      if (reading && reading.shape !== 'stroke') {
        return { lines, reading, replaces };
      }
    }
    return { lines: [line], reading: readStroke([line], page), replaces: [] };
  }

  #finish(time = this.#liftedAt): void {
    const line = this.#line();
    this.#current = undefined;
    this.take(line, newId('ink'), time);
  }

  /** Reads a finished line as a stroke. */
  take(line: InkPoint[], id: string, time: number): void {
    const { frames, inks, tell } = this.#parts;
    this.#liftedAt = time;
    // The line stays until the frame in which the stroke is painted.
    requestAnimationFrame(() => this.#draw());
    if (line.length === 0) {
      return;
    }
    const { lines, reading, replaces } = this.#read(line);
    const { ink, elements } = inkOf(lines, reading, inks.revision);
    const beside = inks.whollyInView();
    const words = { ...worded(reading, frames.stamps), spots: spotsOf(lines) };
    const stroke = { id, ink, reading: words, replaces, beside };
    inks.add(stroke, elements, replaces);
    this.#recent = replaces.length > 0 ? [] : [...this.#recent.slice(-1), id];
    this.#isUnscrolled = true;
    tell({ type: 'stroke', ...stroke });
    if (frames.needsPreparing) {
      const restamped = within(STAMPS_MS, this.#restamp(stroke, reading));
      this.#restamping = Promise.all([this.#restamping, restamped]);
    }
  }

  async #restamp(stroke: DrawnStroke, reading: Reading<Element>): Promise<void> {
    const { frames, tell } = this.#parts;
    const elements = elementsOf(reading);
    await frames.prepare([...new Set(elements.flatMap(selfAndAncestors))]);
    const isIntact = elements.every(({ isConnected }) => isConnected);
    const stamped = { ...stroke.reading, ...(isIntact && worded(reading, frames.stamps)) };
    if (JSON.stringify(stamped) !== JSON.stringify(stroke.reading)) {
      tell({ type: 'stroke', ...stroke, reading: stamped, replaces: [] });
    }
  }
}

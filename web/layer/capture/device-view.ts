/** Shows the page to a paired device, and reads its lines on the page as their picture had it. */
import { rememberScroll, scrollAround } from '../../probe/dom/geometry.ts';
import { hashOf } from '../../probe/dom/hash.ts';
import { allElements, reachablePart } from '../../probe/dom/tree.ts';
import type { DeviceRequest } from '../../protocol/device.ts';
import { newId } from '../../protocol/ids.ts';
import type { Point } from '../../protocol/port.ts';
import type { DeviceAct } from '../../protocol/tab.ts';
import type { Frames } from '../base/frames.ts';
import type { Tell } from '../base/shell-port.ts';
import type { InkPoint } from '../ink/outline.ts';
import { innermostAt } from '../targets/hit-test.ts';
import type { Pencil } from '../tools/pencil.ts';
import type { Shots } from './shots.ts';

const QUIET_MS = 120;
/** Copying the page takes no more than a tenth of its time. */
const IDLE_RATIO = 10;
const MAX_PICTURES = 200;
/** A picture holds for this long after the page changes by itself, as a clock does. */
const GRACE_MS = 5000;

interface Picture {
  scrolls: Map<Element, Point>;
  /** Until when a line may begin on it. */
  holdsUntil: number;
}

function pointsOf({ points = [] }: DeviceAct): InkPoint[] {
  return Array.from({ length: points.length / 3 }, (_, index) => {
    const [x = 0, y = 0, pressure = 0] = points.slice(index * 3, index * 3 + 3);
    return { x: x * innerWidth, y: y * innerHeight, pressure };
  });
}

function scrollsNow(): Map<Element, Point> {
  const scrolled = allElements().filter(({ scrollLeft, scrollTop }) => scrollLeft || scrollTop);
  return new Map(scrolled.map((one) => [one, { x: one.scrollLeft, y: one.scrollTop }]));
}

/** Scrolls the page as it was. Gives a function that undoes that before anything is painted. */
function scrollAsIn({ scrolls }: Picture): () => void {
  const elements = [...new Set([...scrollsNow().keys(), ...scrolls.keys()])];
  const undo = rememberScroll(elements);
  for (const element of elements) {
    const { x = 0, y = 0 } = scrolls.get(element) ?? {};
    element.scrollTo({ left: x, top: y, behavior: 'instant' });
  }
  return undo;
}

export class DeviceView {
  readonly #shots: Shots;
  readonly #pencil: Pencil;
  readonly #tell: Tell;
  /** The pictures by their id, the oldest first. */
  readonly #pictures = new Map<string, Picture>();
  #isOn = false;
  #timer: number | undefined;
  #restUntil = 0;
  /** A hash of what the last picture shows. */
  #last: number | undefined;
  /** The line that is being drawn, with its picture if that held when it began. */
  #line: { id: string; picture?: Picture } | undefined;

  /** Construct it after the tools, since a press that a tool takes changes nothing. */
  constructor(frames: Frames, shots: Shots, pencil: Pencil, tell: Tell) {
    this.#shots = shots;
    this.#pencil = pencil;
    this.#tell = tell;
    frames.listen(['scroll', 'load', 'transitionend', 'animationend'], () => this.refresh());
    frames.listen(['click', 'input', 'keyup', 'resize'], () => this.noteChange('person'));
    addEventListener('load', () => this.refresh());
    window.navigation?.addEventListener('currententrychange', () => this.noteChange('person'));
  }

  hear(request: DeviceRequest): void {
    if (request.type === 'device') {
      this.#isOn = request.isOn;
      this.#last = undefined;
      this.refresh();
    } else if (request.act.kind === 'scroll') {
      this.#scroll(request.act);
    } else {
      this.#draw(request.act);
    }
  }

  noteChange(by: 'person' | 'page'): void {
    const until = performance.now() + (by === 'page' ? GRACE_MS : 0);
    for (const picture of this.#pictures.values()) {
      picture.holdsUntil = Math.min(picture.holdsUntil, until);
    }
    // Even a picture that looks the same must be replaced, since it no longer holds.
    this.#last = undefined;
    this.refresh();
  }

  /** Sends another picture soon, if the page or its ink differs from the last. */
  refresh(): void {
    if (this.#isOn) {
      const wait = Math.max(QUIET_MS, this.#restUntil - performance.now());
      this.#timer ??= setTimeout(() => this.#takePicture(), wait);
    }
  }

  #takePicture(): void {
    this.#timer = undefined;
    const startedAt = performance.now();
    const still = this.#isOn ? this.#shots.still() : undefined;
    if (!still) {
      return;
    }
    const stageCopy = this.#shots.sceneWith(still);
    const shown = hashOf(`${still.slice(still.indexOf('"page":"'))} ${stageCopy.ink}`);
    if (shown !== this.#last) {
      this.#last = shown;
      const id = newId('view');
      this.#pictures.set(id, { scrolls: scrollsNow(), holdsUntil: Infinity });
      for (const old of [...this.#pictures.keys()].slice(0, -MAX_PICTURES)) {
        this.#pictures.delete(old);
      }
      this.#tell({ type: 'device-picture', id, stageCopy });
    }
    this.#restUntil = performance.now() + (performance.now() - startedAt) * IDLE_RATIO;
  }

  #scroll(act: DeviceAct): void {
    const [from, to] = pointsOf(act);
    if (from && to) {
      scrollAround(innermostAt(from) ?? reachablePart(), { x: from.x - to.x, y: from.y - to.y });
    }
    // The device has moved its picture with the finger, so it needs one even at the page's end.
    this.#last = undefined;
    this.#restUntil = 0;
    this.refresh();
  }

  #draw(act: DeviceAct): void {
    const { id, pictureId = '', isUnfinished } = act;
    if (this.#line?.id !== id) {
      const picture = this.#pictures.get(pictureId);
      const holds = performance.now() < (picture?.holdsUntil ?? 0);
      this.#line = { id, picture: holds ? picture : undefined };
      this.#pencil.begin(performance.now());
    }
    const { picture } = this.#line;
    const line = pointsOf(act);
    if (isUnfinished) {
      const root = document.scrollingElement ?? document.documentElement;
      const { x = 0, y = 0 } = picture?.scrolls.get(root) ?? {};
      const moved = line.map((at) => ({ ...at, x: at.x + x - scrollX, y: at.y + y - scrollY }));
      this.#pencil.show(picture ? moved : []);
      return;
    }
    this.#line = undefined;
    const undo = picture && scrollAsIn(picture);
    try {
      this.#pencil.take(picture ? line : [], id, performance.now());
    } finally {
      undo?.();
    }
    this.#tell({ type: 'device-line', id, isOutdated: !picture });
  }
}

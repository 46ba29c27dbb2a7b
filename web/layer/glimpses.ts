import type { GlimpseWish } from '../protocol/port.ts';
import type { Frames } from './frames.ts';
import { currentRoute } from './place.ts';
import type { Tell } from './shell-port.ts';
import { asBlob, beginStill, prepareEveryStamp } from './stills.ts';

const INTERACTIONS = [
  'pointerover',
  'pointerup',
  'keyup',
  'input',
  'focusin',
  'scroll',
  'hashchange',
  'popstate',
] as const;
/** After the last interaction: once for what answers at once, and again for what takes its time. */
const DELAYS_MS = [300, 1200];
/** Glimpses take no more than a tenth of the page's time. */
const IDLE_RATIO = 10;
/** How long after an edit an app may still be taking it up, and how long one change of it takes. */
const UPDATING_MS = 20_000;
const CHANGING_MS = 250;

/** Shows the shell each new state of the page, for as long as a target awaits one. */
export class Glimpses {
  readonly #frames: Frames;
  readonly #tell: Tell;
  #wish: GlimpseWish = { afterUpdates: false };
  #last: string | undefined;
  #timer: number | undefined;
  #updateTimer: number | undefined;
  #restUntil = 0;
  #updatingUntil = UPDATING_MS;

  constructor(frames: Frames, tell: Tell) {
    this.#frames = frames;
    this.#tell = tell;
    frames.listen(INTERACTIONS, () => this.#schedule(DELAYS_MS));
    addEventListener('load', () => this.#schedule(DELAYS_MS));
  }

  set(wish: GlimpseWish): void {
    const isNew = wish.wanted !== this.#wish.wanted;
    this.#wish = wish;
    if (isNew) {
      this.#last = undefined;
      this.#schedule(DELAYS_MS);
    }
  }

  noteEdit(): void {
    this.#updatingUntil = performance.now() + UPDATING_MS;
  }

  /** An app has changed its page of its own accord. */
  noteOwnChange(): void {
    if (this.#wish.afterUpdates && performance.now() < this.#updatingUntil) {
      this.#updateTimer ??= this.#after(CHANGING_MS, () => {
        this.#updateTimer = undefined;
        void this.#take(true);
      });
    }
  }

  #after(delay: number, work: () => void): number {
    return setTimeout(work, Math.max(delay, this.#restUntil - performance.now()));
  }

  #schedule([delay, ...later]: number[]): void {
    clearTimeout(this.#timer);
    if (this.#wish.wanted && delay !== undefined && document.readyState === 'complete') {
      this.#timer = this.#after(delay, () => {
        // One that follows an update counts for more, and would be dropped as a repeat of this.
        if (this.#updateTimer === undefined) {
          void this.#take(false);
        }
        this.#schedule(later);
      });
    }
  }

  async #take(followsUpdate: boolean): Promise<void> {
    // A drawn still runs no script, so it has only the stamps that it is given here.
    await prepareEveryStamp(this.#frames);
    const startedAt = performance.now();
    const still = beginStill(this.#frames, 'rest')();
    this.#restUntil = performance.now() + (performance.now() - startedAt) * IDLE_RATIO;
    if (still && still !== this.#last) {
      this.#last = still;
      this.#tell({ type: 'glimpse', still: asBlob(still), route: currentRoute(), followsUpdate });
    }
  }
}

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
  'hashchange',
  'popstate',
] as const;
/** After the last interaction: once for what answers at once, and again for what takes its time. */
const DELAYS_MS = [300, 1200];
/** Glimpses take no more than a tenth of the page's time. */
const IDLE_RATIO = 10;

/** Shows the shell each new state of the page, for as long as a target awaits one. */
export class Glimpses {
  readonly #frames: Frames;
  readonly #tell: Tell;
  #wanted: string | undefined;
  #last: string | undefined;
  #timer: number | undefined;
  #restUntil = 0;

  constructor(frames: Frames, tell: Tell) {
    this.#frames = frames;
    this.#tell = tell;
    frames.listen(INTERACTIONS, () => this.#schedule(DELAYS_MS));
    addEventListener('load', () => this.#schedule(DELAYS_MS));
  }

  set(wanted: string | undefined): void {
    if (wanted !== this.#wanted) {
      this.#wanted = wanted;
      this.#last = undefined;
      this.#schedule(DELAYS_MS);
    }
  }

  #schedule([delay, ...later]: number[]): void {
    clearTimeout(this.#timer);
    if (this.#wanted && delay !== undefined && document.readyState === 'complete') {
      const take = () => {
        void this.#take();
        this.#schedule(later);
      };
      this.#timer = setTimeout(take, Math.max(delay, this.#restUntil - performance.now()));
    }
  }

  async #take(): Promise<void> {
    // A drawn still runs no script, so it has only the stamps that it is given here.
    await prepareEveryStamp(this.#frames);
    const startedAt = performance.now();
    const still = beginStill(this.#frames, 'rest')();
    this.#restUntil = performance.now() + (performance.now() - startedAt) * IDLE_RATIO;
    if (still && still !== this.#last) {
      this.#last = still;
      this.#tell({ type: 'glimpse', still: asBlob(still), route: currentRoute() });
    }
  }
}

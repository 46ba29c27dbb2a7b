import { hashOf } from '../../probe/dom/hash.ts';
import { breakages } from '../../probe/past/breakages.ts';
import { mayLackFiles } from '../../probe/still/pixels.ts';
import type { GlimpseWish } from '../../protocol/port.ts';
import type { Frames } from '../base/frames.ts';
import { currentRoute } from '../base/place.ts';
import { suspendPreview, withoutPreview } from '../base/preview.ts';
import type { Tell } from '../base/shell-port.ts';
import { asBlob, beginStill, prepareEveryStamp } from '../base/stills.ts';
import type { LiveTargets } from '../targets/live-targets.ts';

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
/** Glimpses are taken at these delays after an interaction, for quick and for slow responses. */
const DELAYS_MS = [200, 1200];
/** Glimpses that nobody asked for take no more than a tenth of the page's time. */
const IDLE_RATIO = 10;
/** How long after an edit an app may still be updating. */
const UPDATING_MS = 20_000;

/** Takes glimpses of the page: on request, and whenever the page may show something new. */
export class Glimpses {
  readonly #frames: Frames;
  readonly #targets: LiveTargets;
  readonly #atRest: () => Promise<void>;
  readonly #tell: Tell;
  #settings: GlimpseWish = { isWatched: false };
  /** Hashes of the whole page, and of the targets, at the last glimpse. */
  #last: { page?: number; targets?: number } = {};
  #timer: number | undefined;
  #isUpdated = false;
  #restUntil = 0;
  #updatingUntil = UPDATING_MS;

  constructor(frames: Frames, targets: LiveTargets, atRest: () => Promise<void>, tell: Tell) {
    this.#frames = frames;
    this.#targets = targets;
    this.#atRest = atRest;
    this.#tell = tell;
    frames.listen(INTERACTIONS, () => this.#schedule(DELAYS_MS));
    document.addEventListener('visibilitychange', () => this.noteChange('page'));
    if (mayLackFiles()) {
      // The side panel's coming and going changes the tab's width.
      addEventListener('resize', () => {
        this.#last = {};
        this.noteChange('page');
      });
    }
  }

  set(settings: GlimpseWish): void {
    const isNew =
      settings.isWatched !== this.#settings.isWatched ||
      settings.awaited !== this.#settings.awaited;
    this.#settings = settings;
    if (isNew) {
      this.#schedule(DELAYS_MS);
    }
  }

  noteEdit(): void {
    this.#updatingUntil = performance.now() + UPDATING_MS;
    this.#last = {};
  }

  noteChange(by: 'person' | 'page'): void {
    const isFirst = !this.#isUpdated;
    // What the person opens may bring back a target as a new element, which no search has found yet.
    this.#isUpdated ||=
      by === 'page' ? performance.now() < this.#updatingUntil : this.#targets.hasMissing();
    if (this.#timer === undefined || (isFirst && this.#isUpdated)) {
      this.#schedule(DELAYS_MS);
    }
  }

  #schedule([delay, ...later]: number[]): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#settings.isWatched && delay !== undefined) {
      const wait = Math.max(delay, this.#restUntil - performance.now());
      this.#timer = setTimeout(() => {
        if (
          this.#settings.awaited ||
          this.#isUpdated ||
          withoutPreview(() => this.#ofTargets()) !== this.#last.targets
        ) {
          void this.take([]);
        }
        this.#schedule(later);
      }, wait);
    }
  }

  #ofTargets(): number {
    const shown = this.#targets.onPage().filter(([, element]) => element.checkVisibility());
    return hashOf(shown.map(([id, { textContent }]) => `${id} ${textContent}`).join());
  }

  /** Takes a glimpse. One that answers no request is sent only if the page has changed. */
  take(requestIds: string[]): Promise<void> {
    // The page's scripts may have reacted to a preview, so it comes off before the wait for rest.
    const resume = suspendPreview();
    return this.#takeAtRest(requestIds).finally(resume);
  }

  async #takeAtRest(requestIds: string[]): Promise<void> {
    await this.#atRest();
    // A drawn still runs no script, so every stamp must be ready before the still is taken.
    await prepareEveryStamp(this.#frames);
    const startedAt = performance.now();
    const still = beginStill(this.#frames, 'rest')();
    const page = hashOf(`${still?.slice(still.indexOf('"page":"'))} ${breakages().length}`);
    const isNew = still !== undefined && page !== this.#last.page;
    this.#last = { page, targets: this.#ofTargets() };
    this.#isUpdated = false;
    this.#restUntil = performance.now() + (performance.now() - startedAt) * IDLE_RATIO;
    if (isNew || requestIds.length > 0) {
      const route = currentRoute();
      this.#tell({ type: 'glimpse', still: still ? asBlob(still) : undefined, route, requestIds });
    }
  }
}

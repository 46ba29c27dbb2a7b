import { isOnPage, type LiveTarget } from '../../probe/target/live-target.ts';
import { LookAlikeIndex } from '../../probe/target/look-alikes.ts';
import { recognise } from '../../probe/target/recognition.ts';
import type { Mark, MarkedTarget } from '../../protocol/port.ts';
import { withoutPreview } from '../base/preview.ts';

/** How much of one animation frame may be spent looking for targets. The rest wait for the next. */
const SEARCH_MS = 5;
/** A page that never stops changing is searched again no more often than this. */
const RETRY_MS = 1000;

/** The one place where a target's id leads to real elements and ranges. */
export class LiveTargets {
  /** The revision that the page is at. */
  revision: string;
  readonly pointedHere = new Set<string>();
  readonly #known = new Map<string, LiveTarget>();
  /** The finding by which each target was last looked for. */
  readonly #foundAs = new Map<string, string>();
  /** The targets that were looked for and not found. */
  readonly #missing = new Set<string>();
  #retryAt = 0;
  /** The index is shared by one search for all the marks, however many frames that takes. */
  #lookAlikeIndex: LookAlikeIndex | undefined;

  constructor(revision: string) {
    this.revision = revision;
  }

  /** Keeps the nodes of a target that has just been pointed at. */
  remember(targetId: string, live: LiveTarget): void {
    this.pointedHere.add(targetId);
    this.#known.set(targetId, live);
  }

  get({ targetId }: Pick<MarkedTarget, 'targetId'>): LiveTarget | undefined {
    const live = this.#known.get(targetId);
    return live && isOnPage(live) ? live : undefined;
  }

  /** The id and element of each target that is on the page. */
  onPage(): [string, Element][] {
    const shown = [...this.#known].filter(([, live]) => isOnPage(live));
    return shown.map(([targetId, { element }]) => [targetId, element]);
  }

  /** Whether some target is not on the page, as far as the last search could tell. */
  hasMissing(): boolean {
    return this.#missing.size > 0 || this.onPage().length < this.#known.size;
  }

  #takeFinding({ targetId, foundAs }: MarkedTarget): void {
    if (foundAs && foundAs !== this.#foundAs.get(targetId)) {
      this.#foundAs.set(targetId, foundAs);
      this.#known.delete(targetId);
      this.#missing.delete(targetId);
    }
  }

  /** Looks for the marks' targets that are not known. False if time ran out first. */
  search(marks: Pick<Mark, 'targets' | 'revision'>[]): boolean {
    if (performance.now() > this.#retryAt) {
      this.#lookAlikeIndex = undefined;
      this.#missing.clear();
    }
    const all = marks.flatMap(({ targets }) => targets);
    for (const target of all) {
      this.#takeFinding(target);
    }
    const isDone = all.every((target) => this.#isSettled(target));
    return isDone || withoutPreview(() => this.#recognise(marks));
  }

  #isSettled(target: MarkedTarget): boolean {
    return this.get(target) !== undefined || this.#missing.has(target.targetId);
  }

  #recognise(marks: Pick<Mark, 'targets' | 'revision'>[]): boolean {
    const startedAt = performance.now();
    for (const { targets, revision } of marks) {
      for (const target of targets) {
        if (this.#isSettled(target)) {
          continue;
        }
        if (performance.now() > startedAt + SEARCH_MS) {
          return false;
        }
        this.#lookAlikeIndex ??= new LookAlikeIndex();
        const relation = target.foundAs || revision === this.revision ? 'current' : 'advanced';
        const found = recognise(target, relation, this.#lookAlikeIndex);
        if (found) {
          this.#known.set(target.targetId, found);
        } else {
          this.#missing.add(target.targetId);
        }
        this.#retryAt = performance.now() + RETRY_MS;
      }
    }
    this.#lookAlikeIndex = undefined;
    return true;
  }
}

import { isOverride } from '../../probe/adjusting/overrides.ts';
import { isElement, LAYER_TAG, selfAndAncestors } from '../../probe/dom/tree.ts';
import { HOVER, isState, now, pagePast, SCROLL } from '../../probe/past/page-past.ts';
import type { Frames } from '../base/frames.ts';
import { withoutPreview } from '../base/preview.ts';
import type { LiveTargets } from '../targets/live-targets.ts';
import { rowAround, signatureOf } from './acts.ts';
import { Pasts } from './pasts.ts';

/** A change this soon after the person has acted is put down to the act. */
const ANSWER_MS = 1000;
/** Targets are noted again this long after an act, when the marks have found any that returned. */
const RETURN_MS = 2000;
/** How long a page takes to draw itself, after it has loaded or gone to another route. */
const ARRIVING_MS = 1500;
const ACTS = ['pointerdown', 'click', 'keydown', 'input'] as const;

interface Sighting {
  element: Element;
  /** A virtual list may give a row's element to another row. */
  row?: Element;
  rowText?: string | null;
}

function sightingOf(element: Element): Sighting {
  const row = rowAround(element);
  return { element, row, rowText: row?.textContent };
}

/** The nearest thing around an element that comes and goes as a whole, such as a dialog. */
function stateAround(element: Element): Element | undefined {
  return selfAndAncestors(element).find(
    (around) => pagePast.pasts.get(around)?.brought || isState(around),
  );
}

function wordsAround(element: Element): string | null {
  return withoutPreview(() => (stateAround(element) ?? element.ownerDocument.body).textContent);
}

function isOurs({ addedNodes, removedNodes, target }: MutationRecord): boolean {
  const node = addedNodes[0] ?? removedNodes[0] ?? target;
  return isElement(node) && node.localName === LAYER_TAG;
}

/** Whether a change responds to the pointer, by marking a hovered element or adding a popup. */
function answersHover(record: MutationRecord, hovered: Set<Element>): boolean {
  if (record.type === 'attributes') {
    return hovered.has(record.target as Element);
  }
  const floats = (one: Element) =>
    isState(one) || /fixed|absolute/.test(getComputedStyle(one).position);
  return [...record.addedNodes].filter(isElement).some(floats);
}

function addressOfPage(): string {
  return location.pathname + location.search;
}

/**
 * Tells what the person does to a page from what an edit does, and from what the page does by
 * itself. Otherwise a closed panel would look deleted, and a pressed toggle edited.
 */
export class PastWatch {
  readonly #targets: LiveTargets;
  readonly #onChange: (by: 'person' | 'page') => void;
  readonly #pasts = new Pasts();
  readonly inherited = this.#pasts.inherited;
  readonly #latest = { act: -Infinity, scroll: -Infinity, hover: -Infinity };
  /** The targets as they were before the person's acts, by id. A dismissed target's entry stays. */
  readonly #sightings = new Map<string, Sighting>();
  /** The words around each target, from when it was last certainly as it was pointed at. */
  readonly #surroundings = new Map<string, string | null>();
  #address = addressOfPage();
  #arrivedAt = performance.now();
  #act = 0;
  /** The elements that the pointer is over, and those that it was over before. */
  #hovered: Element[][] = [];
  #timer: number | undefined;

  /** `onChange` hears of each change to the page, except those that recur by themselves. */
  constructor(frames: Frames, targets: LiveTargets, onChange: (by: 'person' | 'page') => void) {
    this.#targets = targets;
    this.#onChange = onChange;
    frames.listen(ACTS, (event) => this.#noteAct(event));
    frames.listen('submit', () => {
      pagePast.alteredAt = now();
    });
    frames.listen('scroll', ({ target }) => {
      // The shell restores the scroll as the stage loads, which is not the person's act.
      const isRestoring = target === document && this.#hovered.length === 0;
      if (!isRestoring || performance.now() - this.#arrivedAt > ARRIVING_MS) {
        this.#note('scroll');
      }
    });
    frames.listen('pointermove', (event) => this.#noteMove(event));
    new MutationObserver((records) => this.#read(records)).observe(document, {
      childList: true,
      subtree: true,
      attributeOldValue: true,
      characterDataOldValue: true,
    });
  }

  /** Call it when an edit reaches the page, so that the next changes are not put down to an act. */
  noteEdit(): void {
    pagePast.updatedAt = now();
    this.#pasts.noteEdit();
    this.#forgetActs();
    for (const [id, element] of this.#targets.onPage()) {
      if (!pagePast.kept.has(id) && this.#targets.pointedHere.has(id)) {
        const words = wordsAround(element);
        if (words === (this.#surroundings.get(id) ?? words)) {
          pagePast.kept.add(id);
        }
      }
    }
  }

  /** Notes the words around each target before an act, which may replace its dialog . */
  #letGo(): void {
    for (const [id, element] of this.#targets.onPage()) {
      if (pagePast.kept.has(id) || !this.#surroundings.has(id)) {
        this.#surroundings.set(id, wordsAround(element));
      }
    }
    pagePast.kept.clear();
  }

  #forgetActs(): void {
    Object.assign(this.#latest, { act: -Infinity, scroll: -Infinity, hover: -Infinity });
  }

  #isRecent(kind: 'act' | 'scroll' | 'hover'): boolean {
    return performance.now() - this.#latest[kind] < ANSWER_MS;
  }

  #noteAct(event: Event): void {
    const [target] = event.composedPath();
    if (!isElement(target) || target.localName === LAYER_TAG) {
      return;
    }
    // A click, and the input that it brings, continue the press or the key before them.
    if (event.type === 'pointerdown' || event.type === 'keydown' || !this.#isRecent('act')) {
      this.#act = signatureOf(target);
      this.#pasts.beginAct();
    }
    if (event.type === 'input') {
      pagePast.alteredAt = now();
      this.#pasts.noteInput(target, this.#act);
    }
    this.#note('act');
    this.#onChange('person');
  }

  #noteMove(event: PointerEvent): void {
    const [target] = event.composedPath();
    if (isElement(target) && target !== this.#hovered[0]?.[0]) {
      this.#hovered = [selfAndAncestors(target), ...this.#hovered.slice(0, 1)];
    }
    this.#latest.hover = performance.now();
  }

  #note(kind: 'act' | 'scroll'): void {
    if (!this.#isRecent('act') && !this.#isRecent('scroll')) {
      this.#sight();
    }
    if (kind === 'act') {
      this.#letGo();
    }
    this.#latest[kind] = performance.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#sight(), RETURN_MS);
  }

  #sight(): void {
    const shown = new Map(this.#targets.onPage());
    for (const id of this.#sightings.keys()) {
      if (!shown.has(id) && !pagePast.dismissed.has(id)) {
        this.#sightings.delete(id);
      }
    }
    for (const [id, element] of shown) {
      const sighting = sightingOf(element);
      if (!pagePast.dismissed.has(id) || sighting.rowText === this.#sightings.get(id)?.rowText) {
        pagePast.dismissed.delete(id);
        this.#sightings.set(id, sighting);
      }
    }
  }

  #read(all: MutationRecord[]): void {
    const records = all.filter((record) => !isOverride(record) && !isOurs(record));
    if (records.length === 0) {
      return;
    }
    if (addressOfPage() !== this.#address) {
      this.#startAfresh();
    }
    if (this.#isRecent('act') || this.#isRecent('scroll')) {
      this.#pasts.noteAnswers(records, this.#isRecent('act') ? this.#act : SCROLL);
      this.#noteDismissals();
      this.#onChange('person');
      return;
    }
    if (document.readyState !== 'complete') {
      this.#arrivedAt = performance.now();
    }
    const hovered = this.#isRecent('hover') ? new Set(this.#hovered.flat()) : undefined;
    const answers = new Set(hovered ? records.filter((one) => answersHover(one, hovered)) : []);
    this.#pasts.noteAnswers([...answers], HOVER);
    const own = records.filter((record) => !answers.has(record));
    const isArriving = performance.now() - this.#arrivedAt < ARRIVING_MS;
    if (this.#pasts.noteOwnChanges(own, isArriving)) {
      this.#onChange('page');
    }
  }

  /** Treats the changes that come with another route as that route loading. */
  #startAfresh(): void {
    this.#address = addressOfPage();
    this.#arrivedAt = performance.now();
    this.#forgetActs();
    pagePast.dismissed.clear();
    this.#sightings.clear();
  }

  #noteDismissals(): void {
    const isScroll = this.#isRecent('scroll');
    // A target that goes with its dialog or panel is not dismissed: it is found when that returns.
    for (const [id, { element, row, rowText }] of this.#sightings) {
      const isGone = !element.isConnected && (isScroll || !stateAround(element));
      if (isGone || (isScroll && row?.textContent !== rowText)) {
        pagePast.dismissed.add(id);
      }
    }
  }
}

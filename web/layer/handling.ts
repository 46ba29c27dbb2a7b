import { handling, isState } from '../probe/handling.ts';
import { isElement, LAYER_TAG, lineOf } from '../probe/tree.ts';
import type { Frames } from './frames.ts';
import type { LiveTargets } from './live-targets.ts';

/** What changes this soon after the person has acted is taken for their doing. */
const ANSWER_MS = 1000;
/** By then the marks have found whatever has come back. */
const RETURN_MS = 2000;
const ACTS = ['pointerdown', 'click', 'keydown', 'input'] as const;
const FEWEST_ROWS = 3;

interface Sighting {
  element: Element;
  /** A virtual list may give a row's element to another row. */
  row?: Element;
  rowText?: string | null;
}

function sightingOf(element: Element): Sighting {
  const row = lineOf(element).find(({ localName, parentElement }) => {
    const siblings = [...(parentElement?.children ?? [])];
    return siblings.filter((one) => one.localName === localName).length >= FEWEST_ROWS;
  });
  return { element, row, rowText: row?.textContent };
}

/** Something that comes and goes as a whole, such as a dialog. */
function stateAround(element: Element): Element | undefined {
  return lineOf(element).find((around) => handling.brought.has(around) || isState(around));
}

function wordsAround(element: Element): string | null {
  return (stateAround(element) ?? element.ownerDocument.body).textContent;
}

function isOurs({ addedNodes, removedNodes, target }: MutationRecord): boolean {
  const node = addedNodes[0] ?? removedNodes[0] ?? target;
  return isElement(node) && node.localName === LAYER_TAG;
}

/**
 * Tells what the person does to an app's page from what the app does by itself, as in a hot update.
 * Otherwise a closed panel, or a row scrolled out of a virtual list, would look deleted.
 */
export class HandlingWatch {
  readonly #targets: LiveTargets;
  readonly #onOwnChange: () => void;
  readonly #latest = { act: -Infinity, scroll: -Infinity, hover: -Infinity };
  /** The targets as they were before the person began, by id. A dismissed one's stays. */
  readonly #sightings = new Map<string, Sighting>();
  /** The words around each target, when that was last surely as it was pointed at. */
  readonly #surroundings = new Map<string, string | null>();
  #path = location.pathname;
  #timer: number | undefined;

  constructor(frames: Frames, targets: LiveTargets, onOwnChange: () => void) {
    this.#targets = targets;
    this.#onOwnChange = onOwnChange;
    frames.listen(ACTS, () => this.#note('act'));
    frames.listen('scroll', () => this.#note('scroll'));
    frames.listen('pointerover', () => {
      this.#latest.hover = performance.now();
    });
    const everything = { childList: true, subtree: true, attributes: true, characterData: true };
    new MutationObserver((records) => this.#read(records)).observe(document, everything);
  }

  /** The server has spoken, so what changes next is no answer to the person. */
  noteMessage(): void {
    this.#forgetActs();
    for (const [id, element] of this.#targets.onPage()) {
      if (!handling.kept.has(id) && this.#targets.pointedHere.has(id)) {
        const words = wordsAround(element);
        if (words === (this.#surroundings.get(id) ?? words)) {
          handling.kept.add(id);
        }
      }
    }
  }

  /** From now on a like dialog or panel may stand where a target's did. */
  #letGo(): void {
    for (const [id, element] of this.#targets.onPage()) {
      if (handling.kept.has(id) || !this.#surroundings.has(id)) {
        this.#surroundings.set(id, wordsAround(element));
      }
    }
    handling.kept.clear();
  }

  #forgetActs(): void {
    Object.assign(this.#latest, { act: -Infinity, scroll: -Infinity, hover: -Infinity });
  }

  #isRecent(kind: 'act' | 'scroll' | 'hover'): boolean {
    return performance.now() - this.#latest[kind] < ANSWER_MS;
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
      if (!shown.has(id) && !handling.dismissed.has(id)) {
        this.#sightings.delete(id);
      }
    }
    for (const [id, element] of shown) {
      const now = sightingOf(element);
      if (!handling.dismissed.has(id) || now.rowText === this.#sightings.get(id)?.rowText) {
        handling.dismissed.delete(id);
        this.#sightings.set(id, now);
      }
    }
  }

  #read(all: MutationRecord[]): void {
    const records = all.filter((record) => !isOurs(record));
    if (records.length === 0) {
      return;
    }
    if (location.pathname !== this.#path) {
      this.#startAfresh();
    }
    const isAnswer = this.#isRecent('act') || this.#isRecent('scroll');
    if (isAnswer || this.#isRecent('hover')) {
      for (const node of records.flatMap(({ addedNodes }) => [...addedNodes]).filter(isElement)) {
        handling.brought.add(node);
      }
    }
    if (isAnswer) {
      handling.isTouched ||= this.#isRecent('act');
      this.#noteDismissals();
    } else {
      this.#onOwnChange();
    }
  }

  /** What comes with another route is that route as it loads. */
  #startAfresh(): void {
    this.#path = location.pathname;
    this.#forgetActs();
    handling.dismissed.clear();
    this.#sightings.clear();
  }

  #noteDismissals(): void {
    const isScroll = this.#isRecent('scroll');
    // What goes with its state is known again when that returns.
    for (const [id, { element, row, rowText }] of this.#sightings) {
      const isGone = !element.isConnected && (isScroll || !stateAround(element));
      if (isGone || (isScroll && row?.textContent !== rowText)) {
        handling.dismissed.add(id);
      }
    }
  }
}

import { isUnplaced } from '../../protocol/late-stamps.ts';
import type { Stamp } from '../../protocol/tab.ts';
import { shorten } from '../dom/text.ts';
import { ownerOf } from '../dom/tree.ts';
import { traitsOf } from './traits.ts';

export const STAMP_ATTRIBUTE = 'data-vi-stamp';
const FORMAT = /^(\d+):(\d+):(.+?)(:t)?$/;
const MAX_TAG = 120;

type Origin = 'parser' | 'script';

/** The event by which the layer in a frame hands its stamps to the page's window. */
export const ARRIVAL = 'visual-intent:frame';

/** The stamps of one document: a saved page's `Stamps`, or `AppStamps`. */
export interface DocumentStamps {
  of(element: Element): Stamp | undefined;
  prepare?(elements: Element[]): Promise<void>;
  /** The list key that a framework has for the element. It needs no preparing. */
  keyOf?(element: Element): string | undefined;
}

/** Prepares each element with the stamps of its own document. */
export async function prepareStamps(
  elements: Element[],
  stampsOf: (shown: Document) => DocumentStamps | undefined,
): Promise<void> {
  const documents = new Set(elements.map(({ ownerDocument }) => ownerDocument));
  const within = (shown: Document) => elements.filter((one) => one.ownerDocument === shown);
  await Promise.all([...documents].map((shown) => stampsOf(shown)?.prepare?.(within(shown))));
}

export interface Arrival {
  view: Window & typeof globalThis;
  stamps: DocumentStamps;
}

/** An element's own stamp. */
export type StampSource = (element: Element) => Stamp | undefined;

/** Where the element comes from, or failing that its nearest stamped ancestor. */
export function nearestStamp(element: Element, stamps: StampSource): Stamp | undefined {
  let levels = 0;
  for (let at: Element | undefined = element; at; at = ownerOf(at), levels += 1) {
    const stamp = stamps(at);
    // A framework knows more of what it rendered on a server than the parser does.
    if (stamp && stamp.relation !== 'parsed') {
      const uses = stamp.uses?.map((use) =>
        use.up === undefined ? use : { ...use, up: use.up + levels },
      );
      return levels === 0 ? stamp : { ...stamp, relation: 'ancestor', uses };
    }
  }
  return stamps(element);
}

/** All that the service is told of an element's source. A saved page's stamp needs no traits. */
export function stampFor(element: Element, stamps: StampSource): Stamp {
  const tag = shorten(element.localName.toLowerCase(), MAX_TAG);
  const unknown: Stamp = { document: '', line: 0, column: 0, tag, relation: 'none' };
  const stamp = nearestStamp(element, stamps) ?? unknown;
  return stamp.adapter || isUnplaced(stamp) ? { ...stamp, traits: traitsOf(element) } : stamp;
}

/**
 * Takes the gateway's stamps off elements as they arrive, and remembers them.
 *
 * The parser delivers mutation records before it runs a script, so a script finds no stamp to copy,
 * except in a template, whose stamps say so and stay for its instances to carry.
 */
export class Stamps implements DocumentStamps {
  readonly #document: string;
  readonly #stamps = new WeakMap<Element, Stamp>();
  /** The stamps handed out so far, by their text. */
  readonly #claimed = new Map<string, Stamp>();
  #parsing = true;

  constructor(documentName: string) {
    this.#document = documentName;
    this.#sweep(document, 'parser');

    const observer = new MutationObserver((records) => this.#read(records));
    observer.observe(document, { childList: true, subtree: true });
    const finish = () => {
      this.#read(observer.takeRecords());
      this.#sweepWithShadows(document);
      this.#parsing = false;
      this.#claimed.clear();
    };
    addEventListener('readystatechange', finish, { capture: true, once: true });
  }

  of(element: Element): Stamp | undefined {
    // The observer does not see a template's copy arrive in a shadow root.
    this.#take(element, 'script');
    return this.#stamps.get(element);
  }

  #read(records: MutationRecord[]): void {
    // A script's own mutations are delivered while it is still the current script.
    const origin = this.#parsing && !document.currentScript ? 'parser' : 'script';
    for (const record of records) {
      // The rules that a script writes into a sheet are at no line of the file, so its stamp goes.
      if (origin === 'script' && record.target instanceof HTMLStyleElement) {
        this.#stamps.delete(record.target);
      }
      for (const node of record.addedNodes) {
        if (node instanceof Element) {
          this.#take(node, origin);
          this.#sweep(node, origin);
        }
      }
    }
  }

  #sweep(root: ParentNode, origin: Origin): void {
    if (root.firstElementChild) {
      for (const element of root.querySelectorAll(`[${STAMP_ATTRIBUTE}]`)) {
        this.#take(element, origin);
      }
    }
  }

  /** Takes stamps the observer misses: in declarative shadow roots, or merged into the body. */
  #sweepWithShadows(root: ParentNode): void {
    for (const element of root.querySelectorAll('*')) {
      this.#take(element, 'parser');
      if (element.shadowRoot) {
        this.#sweepWithShadows(element.shadowRoot);
      }
    }
  }

  #take(element: Element, origin: Origin): void {
    const text = element.getAttribute(STAMP_ATTRIBUTE);
    if (text === null) {
      return;
    }
    element.removeAttribute(STAMP_ATTRIBUTE);
    const [, line, column, tag, inTemplate] = FORMAT.exec(text) ?? [];
    // A plain stamp that a script brings later may belong to any other document.
    if (!tag || (!inTemplate && !this.#parsing)) {
      return;
    }
    const twin = this.#claimed.get(text);
    const isOwn = origin === 'parser' && !inTemplate && !twin;
    const stamp: Stamp = {
      document: this.#document,
      line: Number(line),
      column: Number(column),
      tag,
      relation: isOwn ? 'own' : 'copy',
    };
    this.#stamps.set(element, stamp);
    if (twin && origin === 'parser') {
      // Two elements carry one stamp, and nothing says which of them the tag made.
      twin.relation = 'copy';
    } else if (isOwn) {
      this.#claimed.set(text, stamp);
    }
  }
}

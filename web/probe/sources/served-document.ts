/**
 * Numbers the elements that the parser makes. If a file of the project has the same tags in the
 * same order, the service knows each element's tag there. The other side is
 * src/provenance/served_document.hpp.
 */
import type { Stamp } from '../../protocol/tab.ts';
import { hashOf } from '../dom/hash.ts';
import { isElement, LAYER_TAG } from '../dom/tree.ts';
import type { Adapter } from './adapter.ts';

/** The parser may imply these elements, and a dev server may add them. */
const UNCOUNTED = new Set(
  `html head body tbody colgroup script style link meta title base ${LAYER_TAG}`.split(' '),
);

export class ServedDocumentAdapter implements Adapter {
  readonly #numbers = new WeakMap<Element, number>();
  #names: string[] = [];
  /** The hash of the document's tags, and its path. It is set once the parser has finished. */
  #document: string | undefined;

  constructor() {
    const { pathname } = location;
    const observer = new MutationObserver((records) => this.#read(records));
    observer.observe(document, { childList: true, subtree: true });
    const finish = () => {
      this.#read(observer.takeRecords());
      observer.disconnect();
      this.#document = `${hashOf(this.#names.map((name) => `${name} `).join(''))} ${pathname}`;
      this.#names = [];
    };
    addEventListener('readystatechange', finish, { capture: true, once: true });
  }

  stampOf(element: Element): Stamp | undefined {
    const line = this.#numbers.get(element);
    const tag = element.localName.toLowerCase();
    return line && this.#document
      ? { document: this.#document, line, column: 0, tag, relation: 'parsed' }
      : undefined;
  }

  #read(records: MutationRecord[]): void {
    // A script's own mutations are delivered while it is still the current script.
    for (const { addedNodes } of document.currentScript ? [] : records) {
      for (const node of addedNodes) {
        if (isElement(node) && !UNCOUNTED.has(node.localName) && !this.#numbers.has(node)) {
          this.#numbers.set(node, this.#names.push(node.localName.toLowerCase()));
        }
      }
    }
  }
}

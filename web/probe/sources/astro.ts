import type { Stamp } from '../../protocol/tab.ts';
import type { Adapter } from './adapter.ts';
import { isProjectFile, nameOfFile } from './component-files.ts';

const FILE = 'data-astro-source-file';
const POSITION = 'data-astro-source-loc';

/** Astro's attributes. Its toolbar removes them after the load, so their values are kept. */
export class AstroAdapter implements Adapter {
  readonly #removed = new WeakMap<Node, Record<string, string | null>>();

  constructor() {
    new MutationObserver((records) => {
      for (const { target, attributeName, oldValue } of records.filter((one) => one.oldValue)) {
        this.#removed.set(target, { ...this.#removed.get(target), [`${attributeName}`]: oldValue });
      }
    }).observe(document, {
      subtree: true,
      attributeFilter: [FILE, POSITION],
      attributeOldValue: true,
    });
  }

  stampOf(element: Element): Stamp | undefined {
    const read = (name: string) => element.getAttribute(name) ?? this.#removed.get(element)?.[name];
    const file = read(FILE) ?? undefined;
    if (!isProjectFile(file)) {
      return undefined;
    }
    // Astro counts columns from 1.
    const [line = 0, column = 1] = (read(POSITION) ?? '').split(':').map(Number);
    return {
      ...{ document: file, line, column: Math.max(0, column - 1) },
      ...{ tag: element.localName.toLowerCase(), relation: 'own' },
      ...{ adapter: 'astro', component: nameOfFile(file) },
    };
  }
}

import { MAX_CHAIN, MAX_USES, type Stamp, type Use } from '../../protocol/tab.ts';
import { attempt } from '../dom/attempt.ts';
import type { DocumentStamps } from '../target/stamps.ts';
import type { Adapter } from './adapter.ts';
import { allAdapters } from './adapters.ts';
import { nameOfFile } from './component-files.ts';

const MAX_PATH = 2000;
const MAX_NAME = 200;
const DISTANCE = { own: 0, usage: 1, copy: 2, file: 3, ancestor: 4, parsed: 5, none: 6 };

function isText(value: unknown, maxLength = MAX_NAME): value is string {
  return typeof value === 'string' && value.length > 0 && value.length <= maxLength;
}

function isCount(value: number): boolean {
  return Number.isInteger(value) && value >= 0 && value < 2 ** 31;
}

function isWithinBounds({ document, line, column, tag, props = [] }: Use): boolean {
  const hasPlace = isText(document, MAX_PATH) && isCount(line) && isCount(column);
  return hasPlace && isText(tag) && props.every(({ name }) => isText(name));
}

/** Drops what is out of bounds, since the shell would refuse the whole proposal for a bad stamp. */
function withinBounds(stamp: Stamp): Stamp | undefined {
  const { document, line, column, tag, relation, adapter, component, chain, key } = stamp;
  const hasTag = isText(tag) || tag === '';
  if (!isText(document, MAX_PATH) || !hasTag || !isCount(line) || !isCount(column)) {
    return undefined;
  }
  const names = chain?.filter((name) => isText(name)).slice(0, MAX_CHAIN);
  return {
    ...{ document, line, column, tag, relation, adapter },
    component: isText(component) ? component : undefined,
    chain: names?.length ? names : undefined,
    key: isText(key) ? key : undefined,
    uses: stamp.uses?.every(isWithinBounds) ? stamp.uses.slice(0, MAX_USES) : undefined,
  };
}

function ask(adapter: Adapter, element: Element): Stamp | undefined {
  return attempt(() => {
    const stamp = adapter.stampOf(element);
    return stamp && withinBounds(stamp);
  });
}

function askKey(adapter: Adapter, element: Element): string | undefined {
  const key = attempt(() =>
    adapter.keyOf ? adapter.keyOf(element) : adapter.stampOf(element)?.key,
  );
  return isText(key) ? key : undefined;
}

/** The stamps of a running app's elements, which its framework knows and no attribute holds. */
export class AppStamps implements DocumentStamps {
  readonly #adapters = allAdapters();

  /** Fetches what `of` needs for these elements. It never rejects, but may take any time. */
  async prepare(elements: Element[]): Promise<void> {
    await Promise.allSettled(this.#adapters.map(async (adapter) => adapter.prepare?.(elements)));
  }

  keyOf(element: Element): string | undefined {
    return this.#adapters.map((adapter) => askKey(adapter, element)).find(Boolean);
  }

  /** The adapters' closest stamp, with the component names that another has for the same file. */
  of(element: Element): Stamp | undefined {
    const answers = this.#adapters.flatMap((adapter) => ask(adapter, element) ?? []);
    const [best] = answers.sort((one, other) => DISTANCE[one.relation] - DISTANCE[other.relation]);
    if (!best) {
      return undefined;
    }
    const file = nameOfFile(best.document);
    const named = answers.find((one) => one.component && nameOfFile(one.document) === file);
    const { component, chain, key } = named ?? best;
    return { ...best, component, chain, key };
  }
}

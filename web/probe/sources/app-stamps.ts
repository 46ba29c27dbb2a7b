import { MAX_CHAIN, type Stamp } from '../../protocol/api.ts';
import type { Adapter } from './adapter.ts';
import { allAdapters } from './adapters.ts';

const MAX_PATH = 2000;
const MAX_NAME = 200;

function isText(value: unknown, maxLength = MAX_NAME): value is string {
  return typeof value === 'string' && value.length > 0 && value.length <= maxLength;
}

function isCount(value: number): boolean {
  return Number.isInteger(value) && value >= 0 && value < 2 ** 31;
}

/** A stamp that the shell would refuse would take its whole proposal with it. */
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
  };
}

function ask(adapter: Adapter, element: Element): Stamp | undefined {
  try {
    const stamp = adapter.stampOf(element);
    return stamp && withinBounds(stamp);
  } catch {
    return undefined;
  }
}

/** The stamps of a running app's elements, which its framework knows and no attribute holds. */
export class AppStamps {
  readonly #adapters = allAdapters();

  /** Fetches what `of` needs for these elements. It never rejects, but may take any time. */
  async prepare(elements: Element[]): Promise<void> {
    await Promise.allSettled(this.#adapters.map(async (adapter) => adapter.prepare?.(elements)));
  }

  /** The first answer with a position, or else the first with a file. */
  of(element: Element): Stamp | undefined {
    let fileOnly: Stamp | undefined;
    for (const adapter of this.#adapters) {
      const stamp = ask(adapter, element);
      if (stamp && stamp.relation !== 'file') {
        return stamp;
      }
      fileOnly ??= stamp;
    }
    return fileOnly;
  }
}

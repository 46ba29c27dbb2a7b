import { MAX_CHAIN, MAX_USES, type Stamp, type Use } from '../../protocol/tab.ts';
import { attempt } from '../dom/attempt.ts';
import { nextTask, realNow } from '../dom/waiting.ts';
import type { Adapter } from './adapter.ts';
import { callOf, isInPackage } from './react-calls.ts';
import {
  type Component,
  componentOf,
  currentOf,
  type Fiber,
  fiberOf,
  isFiber,
  MAX_DEPTH,
  nameOf,
  type Owner,
} from './react-fibers.ts';
import { type Origin, observeElements, originOf } from './react-origins.ts';
import { offsetIn, type Site, Sites, writtenName } from './react-sites.ts';
import type { Script } from './script.ts';

/** Reading stacks is slow, so a large page is read a little at a time. */
const SLICE_MS = 8;
const MAX_OWNERS = 100;
const START_TAG = /^<\s*([\p{ID_Continue}$.:-]+)/u;

/** The origin of a tag, then that of the tag which used its component, and so on. */
function* originsFrom(made: Owner): Generator<Origin> {
  let origin = originOf(made);
  for (let left = MAX_OWNERS; origin && left > 0; left -= 1) {
    yield origin;
    origin = origin.owner ? originOf(origin.owner) : undefined;
  }
}

/** The project's tag behind a fiber. If that is a library's component, `used` is the component. */
function projectTagOf(fiber: Fiber): { origin: Origin; used?: Owner } | undefined {
  let used: Owner | undefined;
  for (const origin of originsFrom(fiber)) {
    const { by } = callOf(origin);
    if (by === 'project') {
      return { origin, used };
    }
    if (by === 'unknown' || (by === 'server-library' && !used)) {
      break;
    }
    used = origin.owner ?? undefined;
  }
  return undefined;
}

function runningIn(owner: Owner): Component | undefined {
  return isFiber(owner) ? componentOf(currentOf(owner) ?? owner) : undefined;
}

/**
 * The project's component in whose source a tag stands. A render prop's tags are owned by the
 * component that calls it, such as a form library's `Controller`, which is passed over.
 */
function writerOf(origin: Origin, script: Script | undefined): Owner | undefined {
  for (const one of [origin, ...(origin.owner ? originsFrom(origin.owner) : [])]) {
    const running = one.owner && runningIn(one.owner);
    const holdsTag = !script?.code || (running && offsetIn(script, running) >= 0);
    if (one.owner && callOf(one).by === 'project' && holdsTag) {
      return one.owner;
    }
  }
  return undefined;
}

function nameOfWriter(writer: Owner, script: Script | undefined): string | undefined {
  const [name, running] = [nameOf(writer), runningIn(writer)];
  const mayBeRenamed = name && /\d$/.test(name) && running && script;
  return mayBeRenamed ? writtenName(name, running, script) : name;
}

/** What is known of the components around a tag. */
interface Above {
  component?: string;
  chain: string[];
  uses: Use[];
}

function isListItem(fiber: Fiber): boolean {
  const props = fiber.return?.memoizedProps;
  return Array.isArray(props) || Array.isArray(Reflect.get(Object(props), 'children'));
}

/** The key of the nearest list item. Routers have keyed lists too, so only the project's count. */
function keyAbove(fiber: Fiber): string | undefined {
  let at: Fiber | null = fiber;
  for (let left = MAX_DEPTH; at && left > 0; left -= 1, at = at.return) {
    // `Children.toArray` makes `.$basil` of a key, and `.0` of none.
    const key = at.key?.replace(/^\.[^$]*\$?/, '');
    const origin = key && isListItem(at) && originOf(at);
    if (origin && !callOf(origin).by.endsWith('library')) {
      return key;
    }
  }
  return undefined;
}

/** The start tag at a site, if one is there that can have made the element. */
function tagAt({ at }: Site, drawn: string, isUsage: boolean): string | undefined {
  if (at?.text === undefined) {
    return at && drawn;
  }
  const written = START_TAG.exec(at.text)?.[1];
  // Only a lower-case name is an HTML tag. Anything else is a variable, which may hold one too.
  const isIntrinsic = written && /^[a-z][^.]*$/.test(written);
  if (!isIntrinsic) {
    return written;
  }
  return isUsage || written.toLowerCase() === drawn ? written.toLowerCase() : undefined;
}

/** React 18 and 19, and Next.js's server components. */
export class ReactAdapter implements Adapter {
  readonly #sites = new Sites();
  /** Many elements lie in one component. This is valid until React can next commit. */
  #aboveWriters: Map<Owner, Omit<Above, 'component'>> | undefined;

  constructor() {
    observeElements((origin) => this.#sites.rememberChunk(origin));
  }

  async prepare(elements: Element[]): Promise<void> {
    const wanted = new Map<string, number>();
    const seen = new Set<Origin>();
    let sliceEnd = realNow() + SLICE_MS;
    for (const element of elements) {
      if (realNow() > sliceEnd) {
        await nextTask();
        sliceEnd = realNow() + SLICE_MS;
      }
      // One element with something else in React's property must not cost the others their stamps.
      attempt(() => this.#addScripts(element, seen, wanted));
    }
    await this.#sites.fetch(wanted);
  }

  stampOf(element: Element): Stamp | undefined {
    const fiber = fiberOf(element);
    const found = fiber && projectTagOf(fiber);
    const site = found && this.#sites.of(found.origin);
    if (!site || isInPackage(site.file)) {
      return undefined;
    }
    const { origin, used } = found;
    const drawn = used ? (nameOf(used) ?? '') : element.localName.toLowerCase();
    const tag = tagAt(site, drawn, used !== undefined);
    const about = { adapter: 'react', ...this.#above(origin, site), key: keyAbove(fiber) };
    if (!site.at || !tag) {
      const sought = used ? '' : drawn;
      return { document: site.file, line: 0, column: 0, tag: sought, relation: 'file', ...about };
    }
    const { line, column } = site.at;
    return { document: site.file, line, column, tag, relation: used ? 'usage' : 'own', ...about };
  }

  keyOf(element: Element): string | undefined {
    const fiber = fiberOf(element);
    return fiber && keyAbove(fiber);
  }

  #above(origin: Origin, site: Site | undefined): Above {
    const writer = writerOf(origin, site?.script);
    return writer
      ? { component: nameOfWriter(writer, site?.script), ...this.#aboveWriter(writer) }
      : { chain: [], uses: [] };
  }

  #aboveWriter(writer: Owner): Omit<Above, 'component'> {
    if (!this.#aboveWriters) {
      this.#aboveWriters = new Map();
      queueMicrotask(() => {
        this.#aboveWriters = undefined;
      });
    }
    const known = this.#aboveWriters.get(writer);
    if (known) {
      return known;
    }
    // The entry is made before it is filled, which ends the walk if the owners form a loop.
    const above: Omit<Above, 'component'> = { chain: [], uses: [] };
    this.#aboveWriters.set(writer, above);
    const origins = [...originsFrom(writer)];
    const next = origins.find((origin) => callOf(origin).by === 'project');
    if (!next) {
      return above;
    }
    const site = this.#sites.of(next);
    const { component, chain, uses } = this.#above(next, site);
    above.chain = [...(component ? [component] : []), ...chain].slice(0, MAX_CHAIN);
    // A component that a library renders, such as a route's, is used at no tag of the project.
    const tag = site && next === origins[0] && tagAt(site, nameOf(writer) ?? '', true);
    if (site?.at && tag && !isInPackage(site.file)) {
      const { line, column } = site.at;
      above.uses = [{ document: site.file, line, column, tag }, ...uses].slice(0, MAX_USES);
    }
    return above;
  }

  /** Adds the scripts of the element's tag and of the tags above it, each with its time. */
  #addScripts(element: Element, seen: Set<Origin>, wanted: Map<string, number>): void {
    const fiber = fiberOf(element);
    for (const origin of fiber ? originsFrom(fiber) : []) {
      if (seen.has(origin)) {
        return;
      }
      seen.add(origin);
      const url = callOf(origin).by === 'project' && this.#sites.urlOf(origin);
      if (url) {
        wanted.set(url, Math.max(origin.loadedBy, wanted.get(url) ?? 0));
      }
    }
  }
}

/** Vue 3's tree of virtual nodes, as a development build leaves it on the page's elements. */
import { isElement } from '../dom/tree.ts';

/** Two of Vue's patch flags. */
const STABLE_FRAGMENT = 64;
const KEYED_FRAGMENT = 128;

export interface Instance {
  type: { __file?: string; __name?: string; name?: string; components?: object };
  vnode: VNode;
  subTree?: VNode;
  parent?: Instance | null;
  /** What its `<script setup>` has imported and declared. */
  devtoolsRawSetupState?: object;
}

export interface VNode {
  type: unknown;
  key?: unknown;
  patchFlag: number;
  props?: Record<string, unknown> | null;
  /** The props that are bound, unless a patch flag says that any may be. */
  dynamicProps?: string[] | null;
  children?: unknown;
  /** Set if the node is one of Vue's blocks. */
  dynamicChildren?: unknown;
  /** The component whose template wrote the node. For a slot's content, the one that gave it. */
  ctx?: Instance | null;
  component?: Instance | null;
  suspense?: { activeBranch?: VNode | null } | null;
  el?: Node | null;
  /** For a run of unchanging elements, which Vue inserts as HTML: how many there are. */
  staticCount?: number;
}

interface Marked {
  __vnode?: VNode;
  __vueParentComponent?: Instance;
  /** Set on the element that the app is mounted in. */
  _vnode?: VNode;
}

/** What the virtual nodes between an element and its parent say of it. */
interface ListPlace {
  key?: string;
  staticRun?: VNode;
}

/** An element keeps its place for life, so one walk serves all its siblings. */
const listPlaces = new WeakMap<Element, ListPlace>();

export function vnodeOf(element: Element): VNode | undefined {
  return (element as Marked).__vnode;
}

function childrenOf(vnode: VNode): VNode[] {
  const inner = vnode.component?.subTree ?? vnode.suspense?.activeBranch;
  const children = inner ? [inner] : vnode.children;
  return Array.isArray(children) ? children.filter((one) => one && typeof one === 'object') : [];
}

function placeStaticRun(run: VNode, key: string | undefined): void {
  let node = run.el;
  for (let left = run.staticCount ?? 0; node && left > 0; left -= 1, node = node.nextSibling) {
    if (isElement(node)) {
      listPlaces.set(node, { key, staticRun: run });
    }
  }
}

/**
 * A child's `v-for` key. A `v-for` over a constant makes a stable fragment. So may a `v-if` or a
 * slot, whose keys are Vue's own, but those are blocks.
 */
function listKeyOf(child: VNode, { patchFlag }: VNode): string | undefined {
  const isItem =
    patchFlag === KEYED_FRAGMENT || (patchFlag === STABLE_FRAGMENT && !child.dynamicChildren);
  const hasKey = typeof child.key === 'string' || typeof child.key === 'number';
  return isItem && hasKey ? String(child.key) : undefined;
}

function placeChildren(parent: VNode, outerKey?: string): void {
  for (const child of childrenOf(parent)) {
    const key = listKeyOf(child, parent) ?? outerKey;
    if (child.staticCount) {
      placeStaticRun(child, key);
    } else if (typeof child.type !== 'string') {
      placeChildren(child, key);
    } else if (isElement(child.el)) {
      listPlaces.set(child.el, { key });
    }
  }
}

function listPlaceOf(element: Element): ListPlace | undefined {
  const parent = element.parentElement as Marked | null;
  const around = parent?.__vnode ?? parent?._vnode;
  if (around && !listPlaces.has(element)) {
    placeChildren(around);
  }
  return listPlaces.get(element);
}

function* outwards(element: Element): Generator<Element> {
  for (let at: Element | null = element; at; at = at.parentElement) {
    yield at;
  }
}

/** The key of the nearest `v-for` item that the element is or lies in. */
export function keyOf(element: Element): string | undefined {
  for (const at of outwards(element)) {
    const key = listPlaceOf(at)?.key;
    if (key !== undefined) {
      return key;
    }
  }
  return undefined;
}

/** The component whose template wrote the element or, with `isAround`, only an ancestor of it. */
export function writerOf(element: Element): { instance: Instance; isAround: boolean } | undefined {
  for (const at of outwards(element)) {
    const vnode = vnodeOf(at);
    const instance = vnode
      ? (vnode.ctx ?? (at as Marked).__vueParentComponent)
      : listPlaceOf(at)?.staticRun?.ctx;
    if (instance) {
      return { instance, isAround: vnode !== undefined && at !== element };
    }
  }
  return undefined;
}

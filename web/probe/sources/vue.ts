import {
  type Attribute,
  MAX_ATTRIBUTES,
  MAX_USES,
  type Stamp,
  type Use,
} from '../../protocol/tab.ts';
import { shorten } from '../dom/text.ts';
import type { Adapter } from './adapter.ts';
import { isProjectFile, nameOfFile, type Place, parsePlace } from './component-files.ts';
import { type Instance, keyOf, type VNode, vnodeOf, writerOf } from './vue-tree.ts';

const MAX_DEPTH = 500;
const MAX_PROP = 80;
/** Vue's patch flag for a node whose props may all be bound. */
const FULL_PROPS = 16;
const NO_PROPS = ['class', 'style', 'key', 'ref', '__v_inspector', 'data-v-inspector'];

/** The component, the one whose template uses it, and so on. */
function usersOf(instance: Instance): Instance[] {
  const users: Instance[] = [];
  let at: Instance | null | undefined = instance;
  for (; at && users.length < MAX_DEPTH; at = at.vnode.ctx ?? at.parent) {
    users.push(at);
  }
  return users;
}

function isOwn({ type }: Instance): boolean {
  return isProjectFile(type.__file);
}

function nameOf({ type }: Instance): string {
  return type.name || type.__name || nameOfFile(type.__file ?? '');
}

/**
 * Where vite-plugin-vue-inspector says that a tag of this file is. What it puts on a component's
 * tag falls through to that component's root, where it names the wrong file.
 */
function inspected(file: string, vnode?: VNode, element?: Element): Place | undefined {
  const marks = [vnode?.props?.__v_inspector, element?.getAttribute('data-v-inspector')];
  const places = marks.flatMap((mark) => parsePlace(mark) ?? []);
  return places.find(({ document }) => `/${file}`.endsWith(`/${document.replace(/^[./]+/, '')}`));
}

/** The props that a component's tag spells out. A bound one may hold what the person typed. */
function literalProps({ props, dynamicProps, patchFlag }: VNode): Attribute[] | undefined {
  if (patchFlag > 0 && patchFlag & FULL_PROPS) {
    return undefined;
  }
  return Object.entries(props ?? {})
    .flatMap(([name, value]) =>
      typeof value === 'string' && !NO_PROPS.includes(name) && !dynamicProps?.includes(name)
        ? { name, value: shorten(value, MAX_PROP) }
        : [],
    )
    .slice(0, MAX_ATTRIBUTES);
}

/** How many levels above the element the outermost element of a component around it is. */
function levelsUpTo({ subTree }: Instance, element: Element): number | undefined {
  let levels = 0;
  for (let at: Element | null = element; at; at = at.parentElement, levels += 1) {
    if (at.parentNode === subTree?.el?.parentNode) {
      return levels;
    }
  }
  return undefined;
}

/** The name by which `user` has imported a component, or else the component's own. */
function nameIn(user: Instance, used: Instance): string {
  const imported = { ...user.type.components, ...user.devtoolsRawSetupState };
  const [name] = Object.entries(imported).find(([, value]) => value === used.type) ?? [];
  return name && /^[A-Z]/.test(name) ? name : nameOf(used);
}

/** The use of the first of `users`, and of each after it, for as long as they are the project's. */
function usesOf(users: Instance[], element: Element): Use[] {
  const [used, user] = users;
  const document = user?.type.__file;
  if (!used || !user || !isProjectFile(document)) {
    return [];
  }
  const { line = 0, column = 0 } = inspected(document, used.vnode) ?? {};
  const clues = line === 0 && { props: literalProps(used.vnode), up: levelsUpTo(used, element) };
  const use = { document, line, column, tag: nameIn(user, used), ...clues };
  return [use, ...usesOf(users.slice(1, MAX_USES + 1), element)];
}

/** Vue itself knows only the file. Line 0 makes the service look for the tag in that file. */
export class VueAdapter implements Adapter {
  stampOf(element: Element): Stamp | undefined {
    const writer = writerOf(element);
    const users = writer ? usersOf(writer.instance) : [];
    const [own, ...above] = users.filter(isOwn);
    const file = own?.type.__file;
    if (!own || !file) {
      return undefined;
    }
    const stamp: Stamp = {
      ...{ document: file, line: 0, column: 0, tag: '', relation: 'file' },
      adapter: 'vue',
      component: nameOf(own),
      chain: above.map(nameOf),
      key: keyOf(element),
      uses: usesOf(users.slice(users.indexOf(own)), element),
    };
    const used = users[users.indexOf(own) - 1];
    if (used) {
      const [use] = usesOf([used, own], element);
      if (!use?.tag) {
        return stamp;
      }
      const { line, column, tag } = use;
      const uses = [...(line === 0 ? [use] : []), ...(stamp.uses ?? [])];
      return { ...stamp, line, column, tag, relation: 'usage', uses };
    }
    if (writer?.isAround) {
      return stamp;
    }
    const tag = element.localName.toLowerCase();
    const place = inspected(file, vnodeOf(element), element);
    return place
      ? { ...stamp, line: place.line, column: place.column, tag, relation: 'own' }
      : { ...stamp, tag };
  }
}

import type { Stamp, Use } from '../../protocol/tab.ts';
import { selfAndAncestors } from '../dom/tree.ts';
import type { Adapter } from './adapter.ts';
import { isProjectFile, nameOfFile } from './component-files.ts';

const MAX_DEPTH = 500;

interface Location {
  file: string;
  line: number;
  column: number;
}

/** A block or a component's tag that was being rendered when the element was made. */
interface Entry extends Location {
  type: string;
  componentTag?: string;
  parent?: Entry | null;
}

interface Meta {
  /** Only Svelte 3 and 4 have `char`. They count lines from 0, and have no `parent`. */
  loc: Location & { char?: number };
  parent?: Entry | null;
}

function metaOf(element: Element): Meta | undefined {
  return (element as { __svelte_meta?: Meta }).__svelte_meta;
}

/** The blocks and components around an element, the innermost first. */
function entriesOf(meta: Meta): Entry[] {
  const entries: Entry[] = [];
  for (let entry = meta.parent; entry && entries.length < MAX_DEPTH; entry = entry.parent) {
    entries.push(entry);
  }
  return entries;
}

/** The components above a file's. Those that the file uses to render a snippet are skipped. */
function chainAbove(file: string, entries: Entry[]): string[] {
  const users = entries.filter(({ type }) => type === 'component').map((entry) => entry.file);
  const above = users.slice(users.lastIndexOf(file) + 1).filter(isProjectFile);
  return [...new Set(above)].map(nameOfFile);
}

/** The use of a file's component, then that of the component around it, and so on. */
function usesAbove(file: string, entries: Entry[]): Use[] {
  const components = entries.filter(({ type }) => type === 'component');
  const uses: Use[] = [];
  for (let at = 0, inner = file; ; at += 1) {
    // A component that `inner` uses may be the one that renders the element, as a snippet.
    at = Math.max(at, components.findLastIndex((entry) => entry.file === inner) + 1);
    const entry = components[at];
    if (!entry?.componentTag || !isProjectFile(entry.file)) {
      return uses;
    }
    uses.push({
      document: entry.file,
      line: entry.line,
      column: entry.column,
      tag: entry.componentTag,
    });
    inner = entry.file;
  }
}

function stampAt(at: Location, tag: string, relation: Stamp['relation'], entries: Entry[]): Stamp {
  return {
    ...{ document: at.file, line: at.line, column: at.column, tag, relation },
    adapter: 'svelte',
    component: nameOfFile(at.file),
    chain: chainAbove(at.file, entries),
    uses: usesAbove(at.file, entries),
  };
}

function stampFrom(meta: Meta, tag: string): Stamp | undefined {
  const entries = entriesOf(meta);
  const { loc } = meta;
  if (isProjectFile(loc.file)) {
    const line = loc.char === undefined ? loc.line : loc.line + 1;
    return stampAt({ ...loc, line }, tag, 'own', entries);
  }
  const use = entries.find(({ file }) => isProjectFile(file));
  return use?.componentTag ? stampAt(use, use.componentTag, 'usage', entries) : undefined;
}

/** Svelte keeps an each block's keys in a closure, so its stamps have no `key`. */
export class SvelteAdapter implements Adapter {
  stampOf(element: Element): Stamp | undefined {
    const made = metaOf(element) ? element : selfAndAncestors(element).find(metaOf);
    const meta = made && metaOf(made);
    const stamp = meta && stampFrom(meta, made.localName.toLowerCase());
    // An element with no metadata, such as one from `{@html}`, gets its ancestor's stamp.
    return stamp && made !== element ? { ...stamp, relation: 'ancestor' } : stamp;
  }
}

import type { Adapter } from './adapter.ts';
import { CodeInspectorAdapter } from './code-inspector.ts';
import { ReactAdapter } from './react.ts';
import { SvelteAdapter } from './svelte.ts';
import { VueAdapter } from './vue.ts';

/** In the order in which they are asked. */
export function allAdapters(): Adapter[] {
  // That plugin edits the source before a framework reads it, which shifts the framework's columns.
  return [new CodeInspectorAdapter(), new ReactAdapter(), new SvelteAdapter(), new VueAdapter()];
}

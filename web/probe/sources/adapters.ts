import type { Adapter } from './adapter.ts';
import { AstroAdapter } from './astro.ts';
import { CodeInspectorAdapter } from './code-inspector.ts';
import { ReactAdapter } from './react.ts';
import { ServedDocumentAdapter } from './served-document.ts';
import { SvelteAdapter } from './svelte.ts';
import { VueAdapter } from './vue.ts';

/** The adapters, in the order in which they are asked. */
export function allAdapters(): Adapter[] {
  // code-inspector comes first, since it edits the source and so shifts a framework's columns.
  return [
    new CodeInspectorAdapter(),
    new ReactAdapter(),
    new SvelteAdapter(),
    new VueAdapter(),
    new AstroAdapter(),
    new ServedDocumentAdapter(),
  ];
}

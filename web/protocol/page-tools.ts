/** A page's own tools, between the layer and the shell. */
import type { PageTool } from './tab.ts';

export interface OfferedTool extends PageTool {
  /** The page says that it has effects which the person should confirm. */
  isConsequential: boolean;
}

/** Each is answered with `page-tools` or `page-result`, which has its id. */
export type PageToolRequest =
  | { type: 'list-page-tools'; id: string }
  | { type: 'run-page-tool'; id: string; name: string; input: string };

export type PageToolMessage =
  | { type: 'page-tools'; id: string; tools: OfferedTool[] }
  | { type: 'page-result'; id: string; hasFailed: boolean; text: string };

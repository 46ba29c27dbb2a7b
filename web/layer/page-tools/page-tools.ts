import { withoutSureEchoes } from '../../probe/target/secrets.ts';
import type { OfferedTool, PageToolMessage, PageToolRequest } from '../../protocol/page-tools.ts';
import { MAX_PAGE_TOOL_TEXT, MAX_PAGE_TOOLS } from '../../protocol/tab.ts';
import type { Tell } from '../base/shell-port.ts';
import { provideModelContext, type ToolDescriptor } from './model-context.ts';

/** One more than the limit is passed on, by which the service knows that there was more. */
function cut(text: string): string {
  return withoutSureEchoes(text).slice(0, MAX_PAGE_TOOL_TEXT + 1);
}

function offered({ name, description, inputSchema, annotations }: ToolDescriptor): OfferedTool {
  const schema = inputSchema || { type: 'object' };
  const json = typeof schema === 'string' ? schema : JSON.stringify(schema);
  return {
    name: String(name),
    description: cut(String(description)),
    inputSchema: json.length <= MAX_PAGE_TOOL_TEXT ? json : '',
    isConsequential: Boolean(annotations?.consequentialHint),
  };
}

/** Gives the page its `modelContext`, and returns the function that hears the shell's requests. */
export function servePageTools(tell: Tell): (request: PageToolRequest) => void {
  const provided = provideModelContext();

  async function answer(request: PageToolRequest): Promise<PageToolMessage> {
    const { id } = request;
    const tools = await provided.getTools();
    if (request.type === 'list-page-tools') {
      return { type: 'page-tools', id, tools: tools.slice(0, MAX_PAGE_TOOLS + 1).map(offered) };
    }
    const tool = tools.find(({ name }) => name === request.name);
    if (!tool) {
      throw new Error('The tool is no longer registered.');
    }
    const result = await provided.executeTool(tool, JSON.parse(request.input));
    return { type: 'page-result', id, hasFailed: false, text: cut(result ?? 'null') };
  }

  return (request) => {
    answer(request).then(tell, (error) =>
      tell({ type: 'page-result', id: request.id, hasFailed: true, text: cut(String(error)) }),
    );
  };
}

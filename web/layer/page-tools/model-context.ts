/** WebMCP's `document.modelContext`, for a browser that lacks it. */
import { formTools } from './form-tools.ts';

export interface ToolDescriptor {
  name: string;
  description: string;
  /** Chromium gives it as JSON text. */
  inputSchema?: object | string;
  annotations?: { consequentialHint?: boolean };
}

interface Tool extends ToolDescriptor {
  execute(input: object, options: { signal: AbortSignal }): unknown;
}

const NAME = /^[\w.-]{1,128}$/;

export class ModelContext extends EventTarget {
  readonly #tools = new Map<string, Tool>();

  async registerTool(tool: Tool, { signal }: { signal?: AbortSignal } = {}): Promise<void> {
    const { name, description, execute } = tool;
    if (name === undefined || description === undefined || typeof execute !== 'function') {
      throw new TypeError('A tool needs a name, a description and an execute function.');
    }
    if (!NAME.test(name) || !description || this.#tools.has(name)) {
      const problem = 'A tool needs a valid name that no other has, and a description.';
      throw new DOMException(problem, 'InvalidStateError');
    }
    signal?.throwIfAborted();
    const inputSchema = tool.inputSchema && JSON.parse(JSON.stringify(tool.inputSchema));
    this.#tools.set(name, { ...tool, inputSchema, execute });
    signal?.addEventListener('abort', () => {
      this.#tools.delete(name);
      this.#noteChange();
    });
    this.#noteChange();
  }

  async getTools(): Promise<ToolDescriptor[]> {
    return this.#all()
      .map(({ execute: _, ...descriptor }) => ({ ...descriptor, origin: location.origin }))
      .sort((one, other) => (one.name < other.name ? -1 : 1));
  }

  async executeTool(
    { name }: ToolDescriptor,
    input: object,
    { signal = new AbortController().signal } = {},
  ): Promise<string | null> {
    const tool = this.#all().find((one) => one.name === name);
    if (!tool) {
      throw new DOMException('No such tool is registered.', 'UnknownError');
    }
    const result = await tool.execute(input, { signal });
    return typeof result === 'string' ? result : (JSON.stringify(result) ?? null);
  }

  /** The first tool with a name has it, and a script's comes before a form's. */
  #all(): Tool[] {
    const all = [...this.#tools.values(), ...formTools().filter(({ name }) => NAME.test(name))];
    return all.filter((tool) => tool === all.find(({ name }) => name === tool.name));
  }

  #noteChange(): void {
    queueMicrotask(() => this.dispatchEvent(new Event('toolchange')));
  }
}

/** The browser's own, or else ours. Call it before the page's scripts run. */
export function provideModelContext(): ModelContext {
  const value = Reflect.get(document, 'modelContext') ?? new ModelContext();
  // Earlier drafts had it on `navigator`.
  for (const holder of [document, navigator].filter((one) => !('modelContext' in one))) {
    Object.defineProperty(holder, 'modelContext', { value, configurable: true, writable: true });
  }
  return value;
}

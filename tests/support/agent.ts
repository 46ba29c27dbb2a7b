import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expectValidEnvelope } from './envelope-schema.ts';

/** The official MCP client, driving its own `visual-intent mcp`. */
export class Agent {
  static async start({ executable, cwd, env, name }) {
    const transport = new StdioClientTransport({ command: executable, args: ['mcp'], cwd, env });
    const client = new Client({ name, version: '1.0.0' });
    await client.connect(transport);
    return new Agent(client, transport.pid);
  }

  constructor(client, pid) {
    this.client = client;
    this.pid = pid;
  }

  /** The tool's whole result, error or not. */
  call(name, args = {}, options = {}) {
    return this.client.callTool({ name, arguments: args }, undefined, options);
  }

  /** The briefing. Throws if the tool failed. */
  async text(name, args = {}, options = {}) {
    const result = await this.call(name, args, options);
    if (result.isError) {
      throw new Error(`${name} failed: ${result.content[0].text}`);
    }
    return result.content[0].text;
  }

  /** The JSON result, with every envelope in it checked against the schema. */
  async json(name, args = {}, options = {}) {
    const result = JSON.parse(await this.text(name, { ...args, format: 'json' }, options));
    for (const delivery of result.deliveries ?? []) {
      expectValidEnvelope(delivery.envelope);
    }
    return result;
  }

  /** Opens a review without holding. */
  open(path, args = {}) {
    return this.json('open_visual_review', { path, waitMs: 0, ...args });
  }

  close() {
    return this.client.close();
  }
}

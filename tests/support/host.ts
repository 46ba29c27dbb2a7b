import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { on, once } from 'node:events';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { Agent } from './agent.ts';
import { EXECUTABLE, expect, REPOSITORY } from './sandbox.ts';

/** A process of its own that runs one agent and its hooks, as Claude Code or Codex does. */
export class Host {
  static async start(sandbox, { cwd = sandbox.project } = {}) {
    const script = join(REPOSITORY, 'tests/support/host-process.mjs');
    const child = spawn(process.execPath, [script, EXECUTABLE], {
      cwd,
      env: sandbox.env,
      stdio: ['pipe', 'pipe', 'inherit', 'ipc'],
    });
    const client = new Client({ name: 'claude-code', version: '1.0.0' });
    const host = new Host(child, new Agent(client), cwd);
    sandbox.agents.push(host);
    // Despite its name, this is the library's transport over any two streams.
    await client.connect(new StdioServerTransport(child.stdout, child.stdin));
    return host;
  }

  constructor(child, agent, cwd) {
    this.child = child;
    this.agent = agent;
    this.cwd = cwd;
    this.exited = once(child, 'exit');
  }

  /** Has the host run a shell's `command`, or else the hook, to its end. */
  async run(request) {
    const id = randomUUID();
    this.child.send({ id, ...request });
    for await (const [{ id: answered, ...result }] of on(this.child, 'message')) {
      if (answered === id) {
        return result;
      }
    }
  }

  /** What the hook answers to the event, or null if it is silent. */
  async hook(name = 'PostToolUse', fields = {}, env = {}) {
    const event = { session_id: 'one', cwd: this.cwd, hook_event_name: name, ...fields };
    const { stdout, ...rest } = await this.run({ input: JSON.stringify(event), env });
    expect(rest).toEqual({ code: 0, stderr: '' });
    return stdout === '' ? null : JSON.parse(stdout);
  }

  async close() {
    this.child.stdin.end();
    await this.exited;
  }
}

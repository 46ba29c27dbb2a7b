// A model on loopback that says what the test tells it to, in each harness's dialect.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect } from '../support/setup.ts';

let lastId = 0;
const newId = (prefix) => `${prefix}_${++lastId}`;

/** Each dialect gives the conversation, the tools, and the events for a text or a tool's call. */
const DIALECTS = {
  '/v1/messages': {
    turns: ({ messages }) => messages,
    tools: ({ tools = [] }) => tools,
    events({ text, tool, args }) {
      const usage = { input_tokens: 1, output_tokens: 1 };
      const block = tool
        ? { type: 'tool_use', id: newId('toolu'), name: tool.name, input: {} }
        : { type: 'text', text: '' };
      const delta = tool
        ? { type: 'input_json_delta', partial_json: JSON.stringify(args) }
        : { type: 'text_delta', text };
      const message = { id: newId('msg'), type: 'message', role: 'assistant', content: [], usage };
      return [
        { type: 'message_start', message: { ...message, model: 'm' } },
        { type: 'content_block_start', index: 0, content_block: block },
        { type: 'content_block_delta', index: 0, delta },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage },
        { type: 'message_stop' },
      ];
    },
  },
  '/v1/responses': {
    turns: ({ input }) => input,
    tools: ({ tools = [] }) =>
      tools.flatMap((one) => one.tools?.map(({ name }) => ({ name, namespace: one.name })) ?? one),
    events({ text, tool, args }) {
      const call = {
        type: 'function_call',
        call_id: newId('call'),
        arguments: JSON.stringify(args),
      };
      const item = tool
        ? { ...call, name: tool.name, namespace: tool.namespace }
        : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] };
      const response = { id: newId('resp') };
      return [
        { type: 'response.created', response },
        { type: 'response.output_item.done', item: { id: newId('item'), ...item } },
        { type: 'response.completed', response },
      ];
    },
  },
  '/v1/chat/completions': {
    turns: ({ messages }) => messages,
    tools: ({ tools = [] }) => tools.map((one) => one.function),
    events({ text, tool, args }) {
      const called = { name: tool?.name, arguments: JSON.stringify(args) };
      const delta = tool
        ? { tool_calls: [{ index: 0, id: newId('call'), type: 'function', function: called }] }
        : { content: text };
      return [
        { id: 'chat', choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
        {
          id: 'chat',
          choices: [{ index: 0, delta: {}, finish_reason: tool ? 'tool_calls' : 'stop' }],
        },
      ];
    },
  },
  '/v1beta/models/m:streamGenerateContent': {
    turns: ({ contents }) => contents,
    tools: ({ tools = [] }) => tools.flatMap((one) => one.functionDeclarations ?? []),
    events({ text, tool, args }) {
      const part = tool ? { functionCall: { name: tool.name, args } } : { text };
      return [
        { candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] },
      ];
    },
  },
};

const isFromModel = ({ role, type }) =>
  ['assistant', 'model'].includes(role) || type === 'function_call';

/** One request of a harness, which waits for the test's answer. */
class Request {
  constructor(dialect, body, response) {
    const turns = dialect.turns(body);
    Object.assign(this, { dialect, response, tools: dialect.tools(body), at: Date.now() });
    /** All that has come since the model last spoke. */
    this.latest = JSON.stringify(turns.slice(turns.findLastIndex(isFromModel) + 1));
    this.whole = JSON.stringify(turns);
  }

  toolNamed(name) {
    return this.tools.find((tool) => tool.name?.endsWith(name));
  }

  answer(reply) {
    this.response.writeHead(200, { 'Content-Type': 'text/event-stream' });
    for (const event of this.dialect.events(reply)) {
      const name = event.type ? `event: ${event.type}\n` : '';
      this.response.write(`${name}data: ${JSON.stringify(event)}\n\n`);
    }
    this.response.end();
  }
}

export class ScriptedModel {
  /** The requests that have not been taken up. */
  requests = [];

  async start() {
    this.server = createServer(async (request, response) => {
      const dialect = DIALECTS[request.url.split('?')[0]];
      if (!dialect || request.method !== 'POST') {
        return response.writeHead(404).end();
      }
      const asked = new Request(dialect, await json(request), response);
      // A request without our tools is for a title or the like.
      if (asked.toolNamed('check_in') && !asked.latest.includes('[SUGGESTION MODE')) {
        this.requests.push(asked);
      } else {
        asked.answer({ text: 'A review' });
      }
    }).listen(0, '127.0.0.1');
    await once(this.server, 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  /** Waits for a request, and leaves it to be answered. */
  async next() {
    await expect.poll(() => this.requests.length, { intervals: [20] }).toBeGreaterThan(0);
    return this.requests[0];
  }

  /** Has the agent call one of our tools, and gives what the model then reads. */
  async call(name, args = {}) {
    await this.next();
    const request = this.requests.shift();
    request.answer({ tool: request.toolNamed(name), args });
    return (await this.next()).latest;
  }

  async endTurn() {
    await this.next();
    this.requests.shift().answer({ text: 'That is all for now.' });
  }

  stop() {
    this.server.closeAllConnections();
    this.server.close();
  }
}

/** Asks a model, and runs the tools that it calls until it has answered. */
import type { ModelView, Purpose, ToolCall, ToolResult, ToolSpec } from '../../protocol/tab.ts';
import { postModelUse, request } from '../core/client.ts';
import { ChatConversation } from './chat.ts';
import type { Conversation, Input, Listener, Reply, Role } from './conversation.ts';
import { VoiceConversation } from './voice.ts';

const MAX_ROUNDS = 6;
const MAX_CALLS_A_ROUND = 8;

export interface ToolOutcome {
  /** For the model. */
  text: string;
  picture?: string;
  /** For the person. */
  shown: string;
}

export interface Tool {
  spec: ToolSpec;
  run(input: Record<string, unknown>, signal: AbortSignal): Promise<ToolOutcome>;
}

export interface Party extends Omit<Role, 'tools'> {
  purpose: Purpose;
  model: ModelView;
  /** The model hears and speaks. */
  isVoice: boolean;
  tools: Tool[];
}

export interface Watcher extends Listener {
  onTool(shown: string): void;
}

function inputOf({ arguments: text }: ToolCall): Record<string, unknown> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}

export class Consultation {
  readonly #party: Party;
  readonly #conversation: Conversation;

  constructor(party: Party) {
    const { purpose, model, isVoice, tools } = party;
    const role = { ...party, tools: tools.map(({ spec }) => spec) };
    const query = `${new URLSearchParams({ purpose, origin: model.destination.origin })}`;
    const ticket = async (signal: AbortSignal) =>
      (await request(`/voice-ticket?${query}`, '{}', signal)).json();
    this.#party = party;
    this.#conversation = isVoice
      ? new VoiceConversation(model, role, ticket)
      : new ChatConversation(query, role);
  }

  close(): void {
    this.#conversation.close();
  }

  /** Throws if it is interrupted. A model that never stops calling tools counts as cut short. */
  async ask(question: Input, watcher: Watcher): Promise<Reply> {
    let reply = await this.#askOnce(question, watcher);
    let { isBlind } = reply;
    try {
      for (
        let round = 0;
        reply.calls.length > 0 && reply.ending === 'whole' && round < MAX_ROUNDS;
        round++
      ) {
        reply = await this.#askOnce(await this.#runCalls(reply.calls, watcher), watcher);
        isBlind ||= reply.isBlind;
      }
    } finally {
      if (reply.calls.length > 0) {
        // A model cannot go on from calls that have no results.
        this.close();
      }
    }
    watcher.signal.throwIfAborted();
    return { ...reply, isBlind, ending: reply.calls.length > 0 ? 'cut-short' : reply.ending };
  }

  async #askOnce(input: Input, watcher: Watcher): Promise<Reply> {
    const { purpose, model, isVoice } = this.#party;
    const began = Date.now();
    let reply: Reply | undefined;
    try {
      reply = await this.#conversation.ask(input, watcher);
      return reply;
    } finally {
      // The service records the replies that pass through it. What the oracle says is kept nowhere.
      if (isVoice) {
        const detail = reply ? (purpose === 'lint' ? reply.text : '') : 'No whole reply came.';
        postModelUse({
          purpose,
          model: model.name,
          detail,
          usage: reply?.usage,
          elapsedMs: Date.now() - began,
        });
      }
    }
  }

  async #runCalls(calls: ToolCall[], { signal, onTool }: Watcher): Promise<Input> {
    const { purpose, tools } = this.#party;
    const results: ToolResult[] = [];
    const pictures: string[] = [];
    for (const [index, call] of calls.entries()) {
      signal.throwIfAborted();
      const tool = tools.find(({ spec }) => spec.name === call.name);
      if (!tool || index >= MAX_CALLS_A_ROUND) {
        results.push({
          call,
          text: tool ? 'That is too many calls at once.' : 'There is no such tool.',
        });
        continue;
      }
      const { text, picture, shown } = await tool.run(inputOf(call), signal);
      onTool(shown);
      postModelUse({ purpose, model: '', detail: purpose === 'lint' ? shown : call.name });
      results.push({ call, text });
      pictures.push(...(picture ? [picture] : []));
    }
    return { text: pictures.length > 0 ? 'The picture that you took.' : '', results, pictures };
  }
}

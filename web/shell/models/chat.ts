/** A conversation through the service, which holds the key and speaks the provider's language. */
import type { Chat, ChatMessage, ChatReply } from '../../protocol/tab.ts';
import { request, wellFormed } from '../core/client.ts';
import {
  type Conversation,
  type Input,
  joinParagraphs,
  type Listener,
  type Role,
} from './conversation.ts';

export class ChatConversation implements Conversation {
  readonly #path: string;
  readonly #role: Role;
  #messages: ChatMessage[] = [];
  /** The last reply, which goes back with the next message. */
  #said: string[] = [];

  constructor(query: string, role: Role) {
    this.#path = `/chat?${query}`;
    this.#role = role;
  }

  async ask(
    { text, pictures = [], results = [] }: Input,
    { signal }: Listener,
  ): Promise<ChatReply> {
    const { instructions, tools, recap } = this.#role;
    const words = joinParagraphs(this.#messages.length === 0 ? recap?.() : '', text);
    const messages = [...this.#messages, { said: this.#said, results, pictures, text: words }];
    const chat = JSON.stringify({ instructions, tools, messages } satisfies Chat, wellFormed);
    const reply: ChatReply = await (await request(this.#path, chat, signal)).json();
    this.#messages = messages;
    this.#said = reply.said;
    return reply;
  }

  close(): void {
    this.#messages = [];
    this.#said = [];
  }
}

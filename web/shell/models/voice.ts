/** A conversation with a model that hears and speaks, over a socket of the tab's. */
import type { ModelView, VoiceTicket } from '../../protocol/tab.ts';
import { ANSWER_TIMEOUT_MS, VendorSocket } from '../speech/socket.ts';
import { type Connect, connectInWorker } from '../speech/web-socket.ts';
import {
  type Conversation,
  type Input,
  joinParagraphs,
  type Listener,
  type Reply,
  type Role,
} from './conversation.ts';
import { GEMINI } from './gemini-voice.ts';
import { OPENAI } from './openai-voice.ts';
import type { Heard, VoiceDialect } from './voice-dialect.ts';

/** An interrupted reply has this long to end. After that, the next question gets a new session. */
const ENDING_MS = 2000;

type Socket = VendorSocket<object>;

export class VoiceConversation implements Conversation {
  readonly #voice: ModelView;
  readonly #role: Role;
  readonly #dialect: VoiceDialect<object>;
  readonly #ticket: (signal: AbortSignal) => Promise<VoiceTicket>;
  readonly #connect: Connect;
  #socket: Socket | undefined;
  /** The vendor has said that the session is about to end. */
  #isExpiring = false;
  #asking: Promise<unknown> = Promise.resolve();

  constructor(
    voice: ModelView,
    role: Role,
    ticket: (signal: AbortSignal) => Promise<VoiceTicket>,
    connect = connectInWorker,
  ) {
    this.#voice = voice;
    this.#role = role;
    this.#dialect = voice.provider === 'gemini' ? GEMINI : OPENAI;
    this.#ticket = ticket;
    this.#connect = connect;
  }

  /** An interrupted reply resolves with what had come, and with its usage if the vendor gives it. */
  ask(input: Input, listener: Listener): Promise<Reply> {
    const reply = this.#asking.then(() => this.#ask(input, listener));
    this.#asking = reply.catch(() => this.close());
    return reply;
  }

  close(): void {
    this.#socket?.close();
    this.#socket = undefined;
  }

  async #next(socket: Socket): Promise<Heard> {
    const message = await socket.next();
    const heard = message && this.#dialect.read(message);
    if (!heard || heard.error) {
      throw socket.failure(heard?.error);
    }
    this.#isExpiring ||= heard.isExpiring === true;
    return heard;
  }

  async #open(signal: AbortSignal): Promise<Socket> {
    this.close();
    const ticket = await this.#ticket(signal);
    const job = { engine: this.#voice, signal: new AbortController().signal };
    const address = this.#dialect.address(ticket, this.#voice.name);
    const socket = new VendorSocket<object>(job, ticket.token, address, this.#connect);
    const giveUp = () => socket.close();
    signal.addEventListener('abort', giveUp);
    this.#socket = socket;
    this.#isExpiring = false;
    socket.send(this.#dialect.opening(this.#voice.name, this.#role));
    while (!(await this.#next(socket)).isReady) {}
    signal.removeEventListener('abort', giveUp);
    return socket;
  }

  async #ask(input: Input, listener: Listener): Promise<Reply> {
    const { signal } = listener;
    signal.throwIfAborted();
    // What came between questions can only be about the session's end.
    for (const message of this.#socket?.takeAll() ?? []) {
      const { error, isExpiring } = this.#dialect.read(message);
      this.#isExpiring ||= error !== undefined || isExpiring === true;
    }
    const mayGoOn = input.results !== undefined || !(this.#isExpiring || this.#socket?.hasClosed);
    const kept = mayGoOn ? this.#socket : undefined;
    const socket = kept ?? (await this.#open(signal));
    const text = joinParagraphs(kept ? '' : this.#role.recap?.(), input.text);
    for (const message of this.#dialect.question(
      { ...input, text },
      listener.onSound !== undefined,
    )) {
      socket.send(message);
    }
    const interrupt = () => {
      socket.send(this.#dialect.interruption);
      socket.waitAtMost(ENDING_MS);
    };
    signal.addEventListener('abort', interrupt);
    return this.#reply(socket, listener).finally(() =>
      signal.removeEventListener('abort', interrupt),
    );
  }

  async #reply(socket: Socket, { onText, onSound, signal }: Listener): Promise<Reply> {
    let reply: Reply = { text: '', calls: [], ending: 'whole' };
    for (;;) {
      if (!signal.aborted) {
        socket.waitAtMost(ANSWER_TIMEOUT_MS);
      }
      const { text = '', sounds = [], usage = reply.usage, end } = await this.#next(socket);
      reply = { ...reply, ...end, text: reply.text + text, usage };
      if (!signal.aborted) {
        onText?.(reply.text);
        for (const sound of sounds) {
          onSound?.(sound);
        }
      }
      if (end) {
        return reply;
      }
    }
  }
}

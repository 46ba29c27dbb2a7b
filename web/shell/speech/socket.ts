/** A connection to a vendor. Dictation has one for each segment, so word times count from its start. */
import { type Audio, samplesIn } from './audio.ts';
import { SpeechFailure } from './failure.ts';
import {
  connectInWorker,
  type SocketAddress,
  type SocketEvent,
  type TextSocket,
} from './web-socket.ts';

/** How long to wait for an answer that is due: the greeting, or the transcript after a commit. */
export const ANSWER_TIMEOUT_MS = 20_000;
const LEAST_CHUNK = samplesIn(100);
const MOST_CHUNK = samplesIn(500);
/** The pause between chunks of a backlog, which could otherwise overflow the vendor's queue. */
const PACE_MS = 50;
const MAX_REASON_LENGTH = 200;

interface Job {
  /** The engine or the model, which failures name. */
  engine: { name: string; destination?: { host: string } };
  signal: AbortSignal;
}

/** A socket that closes when its job is over. `Message` is the vendor's documented message. */
export class VendorSocket<Message> {
  readonly #socket: TextSocket;
  readonly #job: Job;
  readonly #token: string;
  readonly #inbox: Message[] = [];
  #wasOpen = false;
  /** Why the socket has closed. */
  #ending: string | undefined;
  #deadline = Date.now() + ANSWER_TIMEOUT_MS;
  #wake = () => {};

  constructor(job: Job, token: string, address: SocketAddress, connect = connectInWorker) {
    this.#job = job;
    this.#token = token;
    this.#socket = connect(address, (event) => this.#hear(event));
    job.signal.addEventListener('abort', () => this.close());
  }

  close(): void {
    this.#socket.close();
    this.#hear({ type: 'closed', why: '' });
  }

  send(message: object): void {
    this.#socket.send(JSON.stringify(message));
  }

  /** Sends all of the audio from its start, as it comes. */
  async stream(audio: Audio, messageFor: (chunk: Int16Array) => object): Promise<void> {
    let sent = 0;
    while (this.#ending === undefined && (await audio.reaches(sent + 1))) {
      await audio.reaches(sent + LEAST_CHUNK);
      const chunk = audio.samples.subarray(sent, sent + MOST_CHUNK);
      this.send(messageFor(chunk));
      sent += chunk.length;
      if (chunk.length === MOST_CHUNK) {
        await new Promise((resolve) => setTimeout(resolve, PACE_MS));
      }
    }
  }

  /** Makes `next` give up this long from now. The first limit is ANSWER_TIMEOUT_MS. */
  waitAtMost(ms: number): void {
    this.#deadline = Date.now() + ms;
    this.#wake();
  }

  /** The next message, or nothing once the socket has closed or the time is up. */
  async next(): Promise<Message | undefined> {
    while (this.#inbox.length === 0 && this.#ending === undefined && Date.now() < this.#deadline) {
      const wait = Math.min(this.#deadline - Date.now(), ANSWER_TIMEOUT_MS);
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        setTimeout(resolve, wait);
      });
    }
    return this.#inbox.shift();
  }

  /** The messages that have come, without waiting. */
  takeAll(): Message[] {
    return this.#inbox.splice(0);
  }

  get hasClosed(): boolean {
    return this.#ending !== undefined;
  }

  /** A failure that names the engine. With no `reason`, it says why `next` gave nothing. */
  failure(reason = this.#ending ?? 'it took too long to answer'): SpeechFailure {
    const { name, destination } = this.#job.engine;
    const shown = reason.replaceAll(this.#token, '[token]').slice(0, MAX_REASON_LENGTH);
    const sentence = `${name} at ${destination?.host} failed: ${shown.replace(/\.$/, '')}.`;
    return new SpeechFailure('engine', sentence);
  }

  #hear(event: SocketEvent): void {
    if (event.type === 'open') {
      this.#wasOpen = true;
    } else if (event.type === 'closed') {
      const what = this.#wasOpen ? 'the connection dropped' : 'no connection could be made';
      this.#ending ??= event.why ? `${what} (${event.why})` : what;
    } else {
      try {
        this.#inbox.push({ ...JSON.parse(event.text) });
      } catch {
        this.#ending ??= 'it sent something that is not JSON';
      }
    }
    this.#wake();
  }
}

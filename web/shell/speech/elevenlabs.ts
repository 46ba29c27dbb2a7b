/** Transcribes with ElevenLabs Scribe, in real time. */
import type { HeardWord, SpeechTicket, Transcript } from '../../protocol/tab.ts';
import { base64Of, SAMPLE_RATE, samplesIn } from './audio.ts';
import { ANSWER_TIMEOUT_MS, VendorSocket } from './socket.ts';
import { fetchTicket, type Job, joinTexts, type Transcriber } from './transcriber.ts';

const FORMAT = `pcm_${SAMPLE_RATE}`;
/**
 * Silence sent with our commit. The vendor may just have committed by itself, and a commit of under
 * 300 ms closes the socket.
 */
const PADDING = new Int16Array(samplesIn(500));
/** The vendor closes the socket after fifteen idle seconds. */
const KEEP_ALIVE_MS = 10_000;
/** The vendor commits by itself after about 40 s. In audio this short, any result answers us. */
const BEFORE_VENDOR_COMMIT = samplesIn(20_000);
/** Results have no ids. One that is followed by this much quiet is taken to answer our commit. */
const SETTLE_MS = 1500;
/** A result that stops far short of the audio's end needs more quiet, since more may come. */
const LONG_SETTLE_MS = 6000;
const FAR_SHORT = samplesIn(5000);

interface Word {
  text: string;
  type?: string;
  start?: number;
  end?: number;
  logprob?: number;
}

interface Message {
  message_type?: string;
  text?: string;
  words?: Word[] | null;
  error?: string;
  config?: { audio_format?: string; sample_rate?: number };
}

type Socket = VendorSocket<Message>;

function urlFor({ url, token, model, language, keywords }: SpeechTicket): string {
  const query = new URLSearchParams({
    model_id: model,
    audio_format: FORMAT,
    include_timestamps: 'true',
    commit_strategy: 'manual',
    ...(language && { language_code: language }),
    token,
  });
  for (const keyword of keywords) {
    query.append('keyterms', keyword);
  }
  return `${url}?${query}`;
}

function chunkOf(samples: Int16Array, commit = false) {
  const audio = { audio_base_64: base64Of(samples), sample_rate: SAMPLE_RATE };
  return { message_type: 'input_audio_chunk', ...audio, commit };
}

function heardWordOf({ text, start, logprob }: Word): HeardWord {
  return {
    text,
    startMs: typeof start === 'number' ? Math.round(1000 * start) : undefined,
    confidence: typeof logprob === 'number' ? Math.min(1, Math.exp(logprob)) : undefined,
  };
}

/** The vendor answers each commit twice: as text, then with words. This pairs them in order. */
class Results {
  readonly texts: string[] = [];
  readonly #timed: Word[][] = [];
  #partial = '';

  hear({ message_type: type, text = '', words }: Message): void {
    if (type === 'partial_transcript') {
      this.#partial = text;
    } else if (type === 'committed_transcript') {
      this.#partial = '';
      this.texts.push(text);
    } else if (type === 'committed_transcript_with_timestamps') {
      this.#partial = '';
      this.texts[this.#timed.length] = text;
      this.#timed.push(words ?? []);
    }
  }

  get preview(): string {
    return joinTexts([...this.texts, this.#partial]);
  }

  get hasPartial(): boolean {
    return this.#partial.trim() !== '';
  }

  get hasAllWords(): boolean {
    return this.#timed.length === this.texts.length;
  }

  /** The sample at which the last word ends. */
  get reach(): number {
    return samplesIn(1000 * (this.#timed.flat().at(-1)?.end ?? 0));
  }

  get transcript(): Transcript {
    const words = this.#timed.flat().filter(({ type = 'word' }) => type === 'word');
    return { text: joinTexts(this.texts), words: words.map(heardWordOf) };
  }
}

function failureIn(socket: Socket, { message_type: type, error }: Message) {
  return socket.failure(`${error} (${type})`);
}

async function awaitStart(socket: Socket): Promise<void> {
  let message: Message | undefined;
  do {
    message = await socket.next();
    if (!message || message.error !== undefined) {
      throw message ? failureIn(socket, message) : socket.failure();
    }
  } while (message.message_type !== 'session_started');
  const { audio_format: format = FORMAT, sample_rate: rate = SAMPLE_RATE } = message.config ?? {};
  if (format !== FORMAT || rate !== SAMPLE_RATE) {
    throw socket.failure(`it expects ${format} at ${rate} Hz, and not ${FORMAT}`);
  }
}

/** How long to wait for more, once there is a result that may answer our commit. */
function settlingTime(results: Results, length: number): number {
  if (length < BEFORE_VENDOR_COMMIT && results.texts.length === 1 && results.hasAllWords) {
    return 0;
  }
  return length - results.reach > FAR_SHORT ? LONG_SETTLE_MS : SETTLE_MS;
}

async function streamAndTranscribe(socket: Socket, { audio, onPartial }: Job): Promise<Transcript> {
  const results = new Results();
  let resultsAtCommit = Number.POSITIVE_INFINITY;
  const isAnswered = () => results.texts.length > resultsAtCommit && !results.hasPartial;
  socket.waitAtMost(Number.POSITIVE_INFINITY);
  void socket
    .stream(audio, (chunk) => chunkOf(chunk))
    .then(() => {
      resultsAtCommit = results.texts.length;
      socket.send(chunkOf(PADDING, true));
      socket.waitAtMost(ANSWER_TIMEOUT_MS);
    });
  for (let message = await socket.next(); message; message = await socket.next()) {
    // The vendor's own commit took our last chunk too, and left our commit with no audio.
    if (message.message_type === 'commit_throttled' && isAnswered()) {
      return results.transcript;
    }
    if (message.error !== undefined) {
      throw failureIn(socket, message);
    }
    results.hear(message);
    onPartial(results.preview);
    if (Number.isFinite(resultsAtCommit)) {
      socket.waitAtMost(
        isAnswered() ? settlingTime(results, audio.samples.length) : ANSWER_TIMEOUT_MS,
      );
    }
  }
  // If the socket dropped while more may have been coming, the transcript may not be whole.
  const mayBeCut = socket.hasClosed && settlingTime(results, audio.samples.length) > 0;
  if (!isAnswered() || mayBeCut) {
    throw socket.failure();
  }
  return results.transcript;
}

export const transcribeWithElevenLabs: Transcriber = async (job) => {
  const ticket = await fetchTicket(job);
  const socket = new VendorSocket<Message>(job, ticket.token, {
    url: urlFor(ticket),
    protocols: [],
  });
  await awaitStart(socket);
  const keepAlive = setInterval(() => socket.send(chunkOf(new Int16Array())), KEEP_ALIVE_MS);
  try {
    return await streamAndTranscribe(socket, job);
  } finally {
    clearInterval(keepAlive);
  }
};

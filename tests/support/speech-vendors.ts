// Loopback stand-ins for ElevenLabs and OpenAI, with the quirks that are documented or reported.
import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { test as base, expect, listen } from './speech.ts';
import { acceptWebSocket } from './websocket.ts';

const BYTES_PER_MS = 48;
const secret = (prefix) => `${prefix}${randomBytes(16).toString('hex')}`;

/** One socket. Its test decides when it is greeted, and what it hears. */
class Call {
  audio = Buffer.alloc(0);
  commits = 0;
  /** What a vendor would have refused. Any fails the test. */
  complaints = [];

  constructor(request, socket) {
    this.socket = socket;
    this.url = new URL(request.url, 'ws://vendor');
    this.protocols = request.headers['sec-websocket-protocol']?.split(', ');
    this.send = acceptWebSocket(request, socket, (message) => this.hear(message));
  }

  get audioMs() {
    return this.audio.length / BYTES_PER_MS;
  }

  require(holds, complaint) {
    if (!holds) {
      this.complaints.push(complaint);
      this.socket.end();
    }
  }

  append(base64) {
    this.require(this.isReady, 'audio came before the session was ready');
    this.audio = Buffer.concat([this.audio, Buffer.from(base64, 'base64')]);
  }

  async hasHeard(ms) {
    await expect.poll(() => this.audioMs, { intervals: [20] }).toBeGreaterThanOrEqual(ms);
  }

  async hasCommitted() {
    await expect.poll(() => this.commits, { intervals: [20] }).toBe(1);
  }
}

class ElevenLabsCall extends Call {
  #committedMs = 0;

  get token() {
    return this.url.searchParams.get('token');
  }

  async greet(config = { audio_format: 'pcm_24000', sample_rate: 24_000 }) {
    this.isReady = true;
    this.send({ message_type: 'session_started', config });
  }

  hear({ message_type: type, audio_base_64: audio, sample_rate: rate, commit }) {
    this.require(type === 'input_audio_chunk' && rate === 24_000, `${type} at ${rate}`);
    this.append(audio);
    if (commit) {
      this.require(this.audioMs - this.#committedMs >= 300, 'a commit was under 300 ms');
      this.commits += 1;
    }
  }

  guess(partial) {
    this.send({ message_type: 'partial_transcript', text: partial });
  }

  /** Commits unasked, so that what follows is a short buffer. */
  cut() {
    this.#committedMs = this.audioMs;
  }

  /** Answers a commit twice. A word is its text, or `[text, seconds, probability]`. */
  result(given) {
    const spoken = given.map((word) => [word].flat());
    const said = spoken.map(([word]) => word).join(' ');
    const words = spoken.flatMap(([word, start = 0, probability = 1]) => [
      { text: word, type: 'word', start, end: start + 0.1, logprob: Math.log(probability) },
      { text: ' ', type: 'spacing', start: start + 0.1, end: start + 0.1, logprob: -9 },
    ]);
    this.send({ message_type: 'committed_transcript', text: said });
    this.send({ message_type: 'committed_transcript_with_timestamps', text: said, words });
  }
}

const TRANSCRIPTION = 'conversation.item.input_audio_transcription';

class OpenAiCall extends Call {
  constructor(request, socket) {
    super(request, socket);
    this.send({ type: 'session.created' });
  }

  get token() {
    return this.protocols[1].replace('openai-insecure-api-key.', '');
  }

  async greet() {
    await expect.poll(() => this.session).toBeDefined();
    this.isReady = true;
    this.send({ type: 'session.updated', session: this.session });
  }

  hear({ type, session, audio }) {
    if (type === 'session.update') {
      this.session = session;
    } else if (type === 'input_audio_buffer.append') {
      this.append(audio);
    } else {
      this.require(type === 'input_audio_buffer.commit', `${type} is not known`);
      this.require(this.audioMs >= 100, 'a commit was under 100 ms');
      this.commits += 1;
      this.send({ type: 'input_audio_buffer.committed', item_id: 'item_1' });
    }
  }

  guess(delta) {
    this.send({ type: `${TRANSCRIPTION}.delta`, item_id: 'item_1', delta });
  }

  /** A token is its text, or `[text, probability]`. Logprobs go only to a session that asked. */
  result(given) {
    const tokens = given.map((token) => [token].flat());
    const all = tokens.map(([token, sure = 1]) => ({ token, logprob: Math.log(sure) }));
    const transcript = tokens.map(([token]) => token).join('');
    const logprobs = this.session.include ? all : null;
    this.send({ type: `${TRANSCRIPTION}.completed`, item_id: 'item_1', transcript, logprobs });
  }
}

const ELEVENLABS = {
  Call: ElevenLabsCall,
  tokenPath: '/v1/single-use-token/realtime_scribe',
  socketPath: '/v1/speech-to-text/realtime',
  tokenField: 'token',
  isAuthorized: (headers, key) => headers['xi-api-key'] === key,
};

const OPENAI = {
  Call: OpenAiCall,
  tokenPath: '/v1/realtime/client_secrets',
  socketPath: '/v1/realtime',
  tokenField: 'value',
  isAuthorized: (headers, key) => headers.authorization === `Bearer ${key}`,
};

class Vendor {
  key = secret('sk-');
  tokens = [];
  /** The bodies of the requests for them. */
  asked = [];
  calls = [];
  /** Set it to answer requests for a token in some other way. */
  respond;
  #taken = 0;

  constructor(kind) {
    this.kind = kind;
  }

  /** What speech.json says of it. */
  get settings() {
    return { url: this.url, key: this.key };
  }

  async start(server = createServer(), scheme = 'http') {
    server.on('request', (request, response) => this.#grant(request, response));
    server.on('upgrade', (request, socket) => this.#accept(request, socket));
    return Object.assign(this, await listen(server, scheme));
  }

  async nextCall() {
    await expect.poll(() => this.calls.length, { intervals: [20] }).toBeGreaterThan(this.#taken);
    return this.calls[this.#taken++];
  }

  async #grant(request, response) {
    const { tokenPath, tokenField, isAuthorized } = this.kind;
    this.asked.push(await text(request));
    if (this.respond) {
      this.respond(response);
    } else if (request.method !== 'POST' || request.url !== tokenPath) {
      response.writeHead(404).end();
    } else if (isAuthorized(request.headers, this.key)) {
      this.tokens.push(secret('ek_'));
      response.end(JSON.stringify({ [tokenField]: this.tokens.at(-1) }));
    } else {
      response.writeHead(401).end(JSON.stringify({ wrong: request.headers }));
    }
  }

  #accept(request, socket) {
    const call = new this.kind.Call(request, socket);
    const isFresh = this.calls.every(({ token }) => token !== call.token);
    call.require(call.url.pathname === this.kind.socketPath, 'the path is wrong');
    call.require(this.tokens.includes(call.token) && isFresh, 'the token is wrong or used');
    this.calls.push(call);
  }
}

export const newOpenAi = () => new Vendor(OPENAI);

function fixtureFor(kind) {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here.
  return async ({}, use) => {
    const vendor = await new Vendor(kind).start();
    await use(vendor);
    vendor.stop();
    expect(vendor.calls.flatMap(({ complaints }) => complaints)).toEqual([]);
  };
}

export const test = base.extend({ elevenLabs: fixtureFor(ELEVENLABS), openAi: fixtureFor(OPENAI) });

export { expect };

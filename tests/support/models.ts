import { appendFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { test as base, expect, listen, writeSpeechSettings } from './speech.ts';
import { acceptWebSocket } from './websocket.ts';

export const KEY = 'the-vendors-key-0123456789';
const TOKEN = 'short-lived-token';
const [INPUT, OUTPUT] = [1000, 100];
/** A tenth of a second of sound. */
const SOUND = Buffer.alloc(4800, 1).toString('base64');

/** Keeps a message for `scripts/test-vendors`, which checks it against the type of that name. */
function noted(type, message) {
  if (process.env.VENDOR_TRAFFIC) {
    const line = `(${JSON.stringify(message)}) satisfies Messages['${type}'];\n`;
    appendFileSync(process.env.VENDOR_TRAFFIC, line);
  }
  return message;
}

/**
 * Each provider's form of a scripted reply, which has `text`, `calls` as [name, arguments] pairs,
 * and an `ending` of 'cut' or 'refused'.
 */
const REPLIES = {
  local: ({ text, calls, ending }) => ({
    id: 'chat_1',
    object: 'chat.completion',
    created: 1,
    model: 'm',
    choices: [
      {
        index: 0,
        logprobs: null,
        finish_reason:
          { cut: 'length', refused: 'content_filter' }[ending] ??
          (calls.length ? 'tool_calls' : 'stop'),
        message: {
          role: 'assistant',
          content: text || null,
          refusal: null,
          tool_calls: calls.map(([name, input], at) => ({
            id: `call_${at}`,
            type: 'function',
            function: { name, arguments: JSON.stringify(input) },
          })),
        },
      },
    ],
    usage: { prompt_tokens: INPUT, completion_tokens: OUTPUT, total_tokens: INPUT + OUTPUT },
  }),
  openai: ({ text, calls, ending }) => ({
    status: ending === 'cut' ? 'incomplete' : 'completed',
    incomplete_details: ending === 'cut' ? { reason: 'max_output_tokens' } : null,
    output: [
      { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'signed' },
      ...calls.map(([name, input], at) => ({
        type: 'function_call',
        call_id: `call_${at}`,
        name,
        arguments: JSON.stringify(input),
      })),
      {
        type: 'message',
        id: 'msg_1',
        role: 'assistant',
        status: 'completed',
        content: [
          ending === 'refused'
            ? { type: 'refusal', refusal: 'No.' }
            : { type: 'output_text', text, annotations: [] },
        ],
      },
    ],
    usage: {
      input_tokens: INPUT,
      output_tokens: OUTPUT,
      total_tokens: INPUT + OUTPUT,
      input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
      output_tokens_details: { reasoning_tokens: 0 },
    },
  }),
  gemini: ({ text, calls, ending }) => ({
    candidates: [
      {
        finishReason: { cut: 'MAX_TOKENS', refused: 'SAFETY' }[ending] ?? 'STOP',
        content: {
          role: 'model',
          parts: [
            { text: 'Thinking.', thought: true },
            { text },
            ...calls.map(([name, args]) => ({
              functionCall: { name, args },
              thoughtSignature: 'signed',
            })),
          ],
        },
      },
    ],
    usageMetadata: {
      promptTokenCount: INPUT,
      candidatesTokenCount: OUTPUT - 10,
      thoughtsTokenCount: 10,
    },
  }),
  anthropic: ({ text, calls, ending }) => ({
    stop_reason:
      { cut: 'max_tokens', refused: 'refusal' }[ending] ?? (calls.length ? 'tool_use' : 'end_turn'),
    content: [
      { type: 'thinking', thinking: 'Thinking.', signature: 'signed' },
      ...(text ? [{ type: 'text', text, citations: null }] : []),
      ...calls.map(([name, input], at) => ({
        type: 'tool_use',
        id: `call_${at}`,
        name,
        input,
        caller: { type: 'direct' },
      })),
    ],
    usage: { input_tokens: INPUT, output_tokens: OUTPUT },
  }),
};

/** Each path's provider, and the header that must hold the key. */
const PATHS = {
  '/v1/chat/completions': ['local'],
  '/v1/responses': ['openai', 'authorization'],
  '/v1/realtime/client_secrets': ['openaiToken', 'authorization'],
  '/v1beta/models/seer:generateContent': ['gemini', 'x-goog-api-key'],
  '/v1alpha/auth_tokens': ['geminiToken', 'x-goog-api-key'],
  '/v1/messages': ['anthropic', 'x-api-key'],
};
const TOKENS = { openaiToken: { value: TOKEN, expires_at: 1 }, geminiToken: { name: TOKEN } };

const VOICES = {
  openai: {
    isAdmitted: ({ url, headers }) =>
      url === '/v1/realtime?model=talker' &&
      headers['sec-websocket-protocol'].endsWith(`.${TOKEN}`),
    kindOf: ({ type }) =>
      ({
        'session.update': 'opening',
        'response.create': 'question',
        'response.cancel': 'interruption',
      })[type],
    ready: { type: 'session.updated', event_id: 'e', session: { type: 'realtime' } },
    words(delta, { response }) {
      const place = {
        event_id: 'e',
        response_id: 'r',
        item_id: 'i',
        output_index: 0,
        content_index: 0,
      };
      return response.output_modalities[0] === 'text'
        ? [{ ...place, type: 'response.output_text.delta', delta }]
        : [
            { ...place, type: 'response.output_audio.delta', delta: SOUND },
            { ...place, type: 'response.output_audio_transcript.delta', delta },
          ];
    },
    end: ({ calls, ending }) => ({
      type: 'response.done',
      event_id: 'e',
      response: {
        status:
          { cut: 'incomplete', interrupted: 'cancelled', failed: 'failed' }[ending] ?? 'completed',
        status_details: ending === 'failed' ? { error: { code: 'rate_limit_exceeded' } } : {},
        output: calls.map(([name, input], at) => ({
          type: 'function_call',
          call_id: `call_${at}`,
          name,
          arguments: JSON.stringify(input),
        })),
        usage: {
          input_tokens: INPUT,
          output_tokens: OUTPUT,
          input_token_details: { audio_tokens: 200 },
        },
      },
    }),
    expiry: {
      type: 'error',
      event_id: 'e',
      error: {
        type: 'invalid_request_error',
        code: 'session_expired',
        message: 'Your session hit the maximum duration.',
      },
    },
  },
  gemini: {
    isAdmitted: ({ url }) => url.endsWith(`.BidiGenerateContentConstrained?access_token=${TOKEN}`),
    kindOf: ({ setup, clientContent, realtimeInput, toolResponse }) =>
      (setup && 'opening') ||
      ((toolResponse || clientContent?.turnComplete || realtimeInput?.activityEnd) && 'question') ||
      (clientContent && 'interruption'),
    ready: { setupComplete: {} },
    words: (text) => [
      {
        serverContent: {
          modelTurn: { parts: [{ inlineData: { mimeType: 'audio/pcm;rate=24000', data: SOUND } }] },
        },
      },
      { serverContent: { outputTranscription: { text } } },
    ],
    end: ({ calls }) =>
      calls.length > 0
        ? {
            toolCall: {
              functionCalls: calls.map(([name, args], at) => ({ id: `call_${at}`, name, args })),
            },
          }
        : {
            serverContent: { turnComplete: true },
            usageMetadata: {
              promptTokenCount: INPUT,
              responseTokenCount: OUTPUT,
              promptTokensDetails: [{ modality: 'AUDIO', tokenCount: 200 }],
            },
          },
    expiry: { goAway: { timeLeft: '5s' } },
  },
};

/** Every provider at one address. It gives the replies that it is told to, in order. */
export class ModelServer {
  /** The body of each request for a reply, as text. */
  asked = [];
  /** Each has `messages` from the tab, and `expire()`. */
  sessions = [];
  /** How many requests were dropped by their client before they were answered. */
  dropped = 0;
  #script = [];

  async start() {
    const server = createServer((request, response) => this.#serve(request, response));
    server.on('upgrade', (request, socket) => this.#talk(request, socket));
    return Object.assign(this, await listen(server));
  }

  /**
   * A reply is its text, or an object as for REPLIES. `status` and `raw` make an HTTP answer of any
   * kind. With `stalls`, the reply never ends.
   */
  say(...replies) {
    const whole = (reply) => ({
      text: '',
      calls: [],
      ...(typeof reply === 'string' ? { text: reply } : reply),
    });
    this.#script.push(...replies.map(whole));
  }

  /** Names this server in the settings as `provider`, and as the vendor of a `voice`. */
  configure(sandbox, { provider, voice, ...more }) {
    const vendor = { url: this.url, key: KEY };
    return writeSpeechSettings(sandbox, {
      ...Object.fromEntries(
        [provider, voice].filter((one) => one && one !== 'local').map((one) => [one, vendor]),
      ),
      model: provider && {
        provider,
        name: 'seer',
        url: provider === 'local' ? this.url : undefined,
      },
      voice: voice && { provider: voice, name: 'talker' },
      ...more,
    });
  }

  async #serve(request, response) {
    const [provider, header] = PATHS[request.url] ?? [];
    const body = await json(request);
    const answer = (status, content) =>
      response
        .writeHead(status)
        .end(typeof content === 'string' ? content : JSON.stringify(content));
    if (!provider || (header && !request.headers[header]?.endsWith(KEY))) {
      return answer(provider ? 401 : 404, {
        error: { message: `Refused: ${request.headers[header]}` },
      });
    }
    noted(`${provider}Request`, body);
    if (TOKENS[provider]) {
      return answer(200, noted(`${provider}Reply`, TOKENS[provider]));
    }
    this.asked.push(JSON.stringify(body));
    const reply = this.#script.shift() ?? { status: 500, raw: 'The test has scripted no reply.' };
    if (reply.stalls) {
      return response.on('close', () => this.dropped++);
    }
    return reply.raw
      ? answer(reply.status ?? 200, reply.raw)
      : answer(200, noted(`${provider}Reply`, REPLIES[provider](reply)));
  }

  #talk(request, socket) {
    const vendor = request.url.startsWith('/ws/') ? 'gemini' : 'openai';
    const voice = VOICES[vendor];
    if (!voice.isAdmitted(request)) {
      socket.destroy();
      return;
    }
    const session = { messages: [], expire: () => tell(voice.expiry) };
    let stalled = false;
    const hear = (message) => {
      session.messages.push(noted(`${vendor}VoiceRequest`, message));
      const kind = voice.kindOf(message);
      if (kind === 'opening') {
        tell(voice.ready);
      } else if (kind === 'interruption' && stalled) {
        tell(voice.end({ calls: [], ending: 'interrupted' }));
        stalled = false;
      } else if (kind === 'question') {
        const reply = this.#script.shift() ?? { drops: true };
        stalled = reply.stalls;
        const words = reply.text?.split(/(?= )/).filter(Boolean) ?? [];
        words.flatMap((word) => voice.words(word, message)).forEach(tell);
        reply.drops ? socket.end() : stalled || tell(voice.end(reply));
      }
    };
    const send = acceptWebSocket(request, socket, hear);
    const tell = (message) =>
      send(noted(`${vendor}VoiceReply`, message), { isBinary: vendor === 'gemini' });
    this.sessions.push(session);
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern for the fixture's needs.
  models: async ({}, use) => {
    const server = await new ModelServer().start();
    await use(server);
    server.stop();
  },
});

export { expect };

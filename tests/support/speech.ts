import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { FEWER_PROCESSES, findChromium } from './chromium.ts';
import { Person } from './person.ts';
import { REPOSITORY } from './sandbox.ts';
import { test as base, expect } from './surface.ts';

export const TONE_HZ = 440;
const TONE_RATE = 48_000;

export function wavOf(pcm, rate) {
  const head = Buffer.from('RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0........\x02\0\x10\0data....');
  head.writeUInt32LE(36 + pcm.length, 4);
  head.writeUInt32LE(rate, 24);
  head.writeUInt32LE(2 * rate, 28);
  head.writeUInt32LE(pcm.length, 40);
  return Buffer.concat([head, pcm]);
}

/** A second of it, which Chromium plays in a loop. */
function toneFile() {
  const sampleAt = (_, index) => 12_000 * Math.sin((2 * Math.PI * TONE_HZ * index) / TONE_RATE);
  const samples = Int16Array.from({ length: TONE_RATE }, sampleAt);
  const path = join(REPOSITORY, '.scratch/tone.wav');
  mkdirSync(join(REPOSITORY, '.scratch'), { recursive: true });
  // Other workers write and play it too.
  writeFileSync(`${path}.${process.pid}`, wavOf(Buffer.from(samples.buffer), TONE_RATE));
  renameSync(`${path}.${process.pid}`, path);
  return path;
}

/** Launch options for a Chromium whose microphone plays a WAV file, and is allowed. */
export function fakeMicrophone(file = toneFile()) {
  return {
    executablePath: findChromium(),
    args: [
      ...FEWER_PROCESSES,
      '--use-fake-device-for-media-stream',
      '--use-fake-ui-for-media-stream',
      `--use-file-for-fake-audio-capture=${file}`,
    ],
  };
}

/** Writes speech.json, owner-only. The service reads it afresh each time. */
export function writeSpeechSettings(sandbox, settings) {
  mkdirSync(sandbox.dataDir, { recursive: true, mode: 0o700 });
  const path = join(sandbox.dataDir, 'speech.json');
  const text = typeof settings === 'string' ? settings : JSON.stringify(settings);
  writeFileSync(path, text, { mode: 0o600 });
  return path;
}

/** Listens on a free loopback port. `stop` also ends its connections. */
export async function listen(server, scheme = 'http') {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  const stop = () => {
    server.close();
    for (const socket of sockets) {
      socket.destroy();
    }
  };
  return { host, url: `${scheme}://${host}`, sockets, stop };
}

function verboseJsonOf(words) {
  const pieces = words.map(({ text, startMs, confidence }) => ({
    word: ` ${text}`,
    start: startMs === undefined ? undefined : startMs / 1000,
    probability: confidence,
  }));
  return { text: pieces.map(({ word }) => word).join(''), segments: [{ words: pieces }] };
}

/** A server with `/v1/audio/transcriptions`, which gives the answers it is told to, in order. */
export class LocalEngine {
  /** Each has `path`, `headers`, the form's `fields`, and the `wav`. */
  uploads = [];
  #answers = [];

  async start() {
    const server = createServer((request, response) => this.#serve(request, response));
    return Object.assign(this, await listen(server));
  }

  /**
   * Adds a transcript: text, or `{text, startMs, confidence}` for each word. A function is called
   * with the upload and awaited, so a test can hold the transcript back.
   */
  say(heard) {
    this.answer(async (response, upload) => {
      const said = typeof heard === 'function' ? await heard(upload) : heard;
      response.setHeader('Content-Type', 'application/json');
      response.end(JSON.stringify(typeof said === 'string' ? { text: said } : verboseJsonOf(said)));
    });
  }

  /** Adds a connection that is dropped without an answer. */
  drop() {
    this.answer((response) => response.destroy());
  }

  /** Adds any answer. `respond` is given Node's response, and the upload. */
  answer(respond) {
    this.#answers.push(respond);
  }

  async #serve(request, response) {
    const { headers, url: path } = request;
    const form = await new Response(await buffer(request), { headers }).formData();
    const { file, ...fields } = Object.fromEntries(form);
    const upload = { path, headers, fields, wav: Buffer.from(await file.arrayBuffer()) };
    this.uploads.push(upload);
    const unscripted = () => response.writeHead(500).end('The test has scripted no answer.');
    await (this.#answers.shift() ?? unscripted)(response, upload);
  }
}

/** The surface's `test`. A spec adds `test.use({ launchOptions: fakeMicrophone() })`. */
export const test = base.extend({
  /** A scripted local server, configured for a service that starts later, but not agreed to. */
  localEngine: async ({ sandbox }, use) => {
    const engine = await new LocalEngine().start();
    sandbox.env.VISUAL_INTENT_STT_URL = engine.url;
    await use(engine);
    engine.stop();
  },
});

export { expect };

/** The files of the data directory, but for speech.json, that hold any of these. */
export function filesWith(sandbox, secrets) {
  const names = readdirSync(sandbox.dataDir, { recursive: true });
  expect(names).toEqual(expect.arrayContaining(['service.log', 'store.sqlite']));
  return names.filter((name) => {
    const path = join(sandbox.dataDir, name);
    // Headless Chromium's profile comes and goes, and it is never given a key.
    const isOurs = name !== 'speech.json' && !name.startsWith('profiles');
    const isFile = isOurs && statSync(path, { throwIfNoEntry: false })?.isFile();
    return isFile && secrets.some((secret) => readFileSync(path).includes(secret));
  });
}

/** Agrees to every configured destination, as the disclosure does. */
export async function agreeToAll(reviewUrl) {
  const person = new Person(reviewUrl);
  const { engines } = await (await person.request('speech')).json();
  for (const { destination } of engines.filter((engine) => engine.destination)) {
    const agreement = { origin: destination.origin, agreed: true };
    await person.post('speech-agreement', JSON.stringify(agreement));
  }
}

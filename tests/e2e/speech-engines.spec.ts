import { Person } from '../support/person.ts';
import { pageWith } from '../support/pointing.ts';
import { cardButton, envelopesFor } from '../support/rail.ts';
import {
  agreeToAll,
  fakeMicrophone,
  filesWith,
  TONE_HZ,
  writeSpeechSettings,
} from '../support/speech.ts';
import { expect, test } from '../support/speech-vendors.ts';

const PAGE = pageWith('<h1>Plans</h1>');
const LONG_KEYWORD = 'a keyword of over twenty characters';

test.use({ evidence: false });

test.use({ launchOptions: fakeMicrophone() });

const preview = ({ card }) => card.getByRole('list', { name: 'Preview' });
const toggle = (surface) => cardButton(surface, 'Dictate').click();

async function startSpeaking(surface) {
  await toggle(surface);
  await expect(surface.card.getByRole('status').filter({ hasText: 'Listening' })).toBeVisible();
}

/** The test's own pace, and so the least that the microphone hears. */
const speakFor = ({ page }, ms) => page.waitForTimeout(ms);

/** The commonest pitch over tenths of a second, so that a busy machine's gaps do not count. */
function pitchOf(pcm, rate) {
  const pitches = [];
  for (let start = 0; start + rate / 5 <= pcm.length; start += rate / 5) {
    let rises = 0;
    for (let at = start + 2; at < start + rate / 5; at += 2) {
      rises += pcm.readInt16LE(at - 2) < 0 && pcm.readInt16LE(at) >= 0 ? 1 : 0;
    }
    pitches.push(10 * rises);
  }
  const sounding = pitches.filter(Boolean).sort((one, other) => one - other);
  return sounding[Math.floor(sounding.length / 2)];
}

function expectTone(pcm, rate) {
  expect(Math.abs(pitchOf(pcm, rate) - TONE_HZ)).toBeLessThanOrEqual(20);
}

/** Sends the open card. Gives what the agent gets, and the transcripts in the turn's log. */
async function deliver({ surface, agent, url }) {
  await surface.queue();
  await surface.send();
  const briefing = await agent.text('check_in', { waitMs: 0 });
  const [envelope] = await envelopesFor(agent);
  const { log } = (await new Person(url).view()).annotations[0].turn;
  const transcripts = log.filter(({ type }) => type === 'transcript');
  const [annotation] = envelope.annotations;
  const { turn } = envelope.extensions.visualIntent.annotations[annotation.annotationId];
  return { briefing, annotation, engines: turn.speech.engines, transcripts };
}

test('ElevenLabs: a late start, unasked commits and a short end lose nothing', async ({
  sandbox,
  review,
  elevenLabs,
}) => {
  const opened = await review(sandbox.write('index.html', PAGE));
  const { surface } = opened;
  // The page was loaded before there was an engine.
  const keywords = ['Preact', LONG_KEYWORD];
  writeSpeechSettings(sandbox, { elevenlabs: elevenLabs.settings, language: 'en', keywords });
  await surface.point('h1');
  await toggle(surface);
  const consent = surface.page.getByRole('dialog', { name: 'What leaves this machine' });
  await expect(consent).toContainText(elevenLabs.host);
  expect(elevenLabs.sockets.size).toBe(0);
  await consent.getByRole('button', { name: 'Agree' }).click();
  await expect(consent).toBeHidden();

  await startSpeaking(surface);
  const call = await elevenLabs.nextCall();
  expect([...call.url.searchParams]).toEqual([
    ['model_id', 'scribe_v2_realtime'],
    ['audio_format', 'pcm_24000'],
    ['include_timestamps', 'true'],
    ['commit_strategy', 'manual'],
    ['language_code', 'en'],
    ['token', elevenLabs.tokens[0]],
    ['keyterms', 'Preact'],
  ]);
  await speakFor(surface, 600);
  await call.greet();
  await call.hasHeard(800);
  call.guess('bake');
  call.guess('make the');
  await expect(preview(surface)).toContainText('make the');
  await expect(preview(surface)).not.toContainText('bake');
  call.result(['make', ['the', 0.2]]);
  call.guess('heading');
  await expect(preview(surface)).toContainText('make the heading');
  call.cut();
  await toggle(surface);
  await call.hasCommitted();
  // The second unasked commit's result comes only after ours has been sent.
  call.result([['heading', 0.4]]);
  call.guess('tea');
  await expect(preview(surface)).toContainText('make the heading tea');
  call.result([['teal', 0.7, 0.25]]);
  await expect(surface.note).toHaveValue('make the heading teal');
  expectTone(call.audio, 24_000);
  await expect.poll(() => call.socket.closed).toBe(true);

  const { briefing, annotation, engines, transcripts } = await deliver(opened);
  expect(annotation.note).toBe('make the heading teal');
  expect(briefing).toContain('Perhaps misheard: "teal".');
  expect(engines).toEqual(['ElevenLabs Scribe']);
  expect(transcripts[0].words).toEqual([
    { text: 'make', startMs: 0, confidence: 1 },
    { text: 'the', startMs: 200, confidence: 1 },
    { text: 'heading', startMs: 400, confidence: 1 },
    { text: 'teal', startMs: 700, confidence: expect.closeTo(0.25) },
  ]);
  expect(filesWith(sandbox, [elevenLabs.key, ...elevenLabs.tokens])).toEqual([]);
});

test('OpenAI: each model gets only what it takes, and deltas may precede the commit', async ({
  sandbox,
  review,
  openAi,
}) => {
  const keywords = ['Preact', LONG_KEYWORD];
  const configure = (engine, model, rest) =>
    writeSpeechSettings(sandbox, {
      engine,
      keywords,
      openai: { ...openAi.settings, model },
      ...rest,
    });
  configure('openai', 'gpt-4o-transcribe');
  const opened = await review(sandbox.write('index.html', PAGE));
  const { surface } = opened;
  await agreeToAll(opened.url);
  await surface.point('h1');

  const dictate = async (tokens) => {
    await startSpeaking(surface);
    const call = await openAi.nextCall();
    await call.greet();
    await call.hasHeard(500);
    call.guess('so');
    call.guess(' far');
    await expect(preview(surface)).toContainText('so far');
    await toggle(surface);
    await call.hasCommitted();
    call.result(tokens);
    await expect(preview(surface)).not.toContainText('so far');
    expect(call.url.search).toBe('?intent=transcription');
    expect(call.protocols[0]).toBe('realtime');
    expectTone(call.audio, 24_000);
    return call.session;
  };
  const sessionWith = (transcription, include) => {
    const format = { type: 'audio/pcm', rate: 24_000 };
    const input = { format, transcription, turn_detection: null };
    return { type: 'transcription', audio: { input }, include };
  };
  const logprobs = ['item.input_audio_transcription.logprobs'];

  expect(await dictate(['Use', ' Pre', ['act', 0.3], ' now', ['.', 0.1]])).toEqual(
    sessionWith({ model: 'gpt-4o-transcribe', prompt: keywords.join(', ') }, logprobs),
  );
  configure('openai-whisper');
  expect(await dictate(['Then', ' test.'])).toEqual(sessionWith({ model: 'gpt-realtime-whisper' }));
  configure('openai', undefined, { language: 'de', keywords: ['<nav>', 'Preact'] });
  expect(await dictate(['Thanks.'])).toEqual(
    sessionWith({ model: 'gpt-live-transcribe', languages: ['de'], keywords: ['nav', 'Preact'] }),
  );

  const { briefing, annotation, engines, transcripts } = await deliver(opened);
  expect(annotation.note).toBe('Use Preact now. Then test. Thanks.');
  expect(briefing).toContain('Perhaps misheard: "Preact".');
  expect(engines).toEqual([
    'OpenAI gpt-4o-transcribe',
    'OpenAI Whisper',
    'OpenAI gpt-live-transcribe',
  ]);
  expect(transcripts[0].words.map(({ confidence }) => confidence)).toEqual([
    1,
    expect.closeTo(0.3),
    1,
  ]);
  expect(transcripts[1].words).toBeUndefined();
  expect(JSON.parse(openAi.asked[0]).session).toEqual({ type: 'transcription' });
  expect(filesWith(sandbox, [openAi.key, ...openAi.tokens])).toEqual([]);
});

test('a dropped connection keeps all of the audio, for any engine that was agreed to', async ({
  sandbox,
  review,
  elevenLabs,
  openAi,
  localEngine,
}) => {
  writeSpeechSettings(sandbox, { elevenlabs: elevenLabs.settings });
  const opened = await review(sandbox.write('index.html', PAGE));
  const { surface } = opened;
  await agreeToAll(opened.url);
  writeSpeechSettings(sandbox, { elevenlabs: elevenLabs.settings, openai: openAi.settings });
  const failure = preview(surface).getByRole('alert');
  await surface.point('h1');

  await startSpeaking(surface);
  const first = await elevenLabs.nextCall();
  await speakFor(surface, 600);
  await first.greet();
  await first.hasHeard(800);
  first.socket.destroy();
  await expect(surface.card).toContainText('ElevenLabs Scribe has failed');
  await speakFor(surface, 300);
  await toggle(surface);
  await expect(failure).toContainText('the connection dropped');
  const retries = preview(surface).getByRole('button', { name: /^Retry/ });
  await expect(retries).toHaveText(['Retry', 'Retry with Local server']);
  expect(localEngine.uploads).toEqual([]);

  await cardButton(surface, 'Retry').click();
  await (await elevenLabs.nextCall()).greet({ audio_format: 'pcm_16000', sample_rate: 16_000 });
  await expect(failure).toContainText('it expects pcm_16000');

  await cardButton(surface, 'Retry').click();
  const again = await elevenLabs.nextCall();
  await again.greet();
  await again.hasCommitted();
  // So the first connection, though it was greeted late, was also sent the very start.
  expect(again.audio.subarray(0, first.audio.length).equals(first.audio)).toBe(true);
  const spokenMs = again.audioMs - 500;
  expect(spokenMs).toBeGreaterThan(first.audioMs);
  again.send({ message_type: 'quota_exceeded', error: `No credit for ${again.token}` });
  await expect(failure).toContainText('No credit for [token] (quota_exceeded)');

  await surface.reload();
  await expect(surface.card).toBeVisible();
  localEngine.say('keep the heading');
  await cardButton(surface, 'Retry with Local server').click();
  await expect(surface.note).toHaveValue('keep the heading');
  const [{ wav }] = localEngine.uploads;
  expect([wav.readUInt16LE(22), wav.readUInt32LE(24), wav.readUInt16LE(34)]).toEqual([
    1, 16_000, 16,
  ]);
  expect(wav.readUInt32LE(40)).toBe(wav.length - 44);
  expect(Math.abs((wav.length - 44) / 32 - spokenMs)).toBeLessThan(5);
  expectTone(wav.subarray(44), 16_000);

  const { briefing, annotation, engines } = await deliver(opened);
  expect(annotation.note).toBe('keep the heading');
  expect(briefing).toContain('The note was dictated.');
  expect(engines).toEqual(['Local server']);
  expect(openAi.sockets.size).toBe(0);
  const allowed = () => document.featurePolicy.allowsFeature('microphone');
  expect([await surface.page.evaluate(allowed), await surface.inArtifact(allowed)]).toEqual([
    true,
    false,
  ]);
});

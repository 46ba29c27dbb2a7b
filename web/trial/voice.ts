/** Run by `visual-intent models` in headless Chromium, to try a voice with the tab's own code. */
import type { ModelView, VoiceTicket } from '../protocol/tab.ts';
import { VoiceConversation } from '../shell/models/voice.ts';
import { samplesIn } from '../shell/speech/audio.ts';
import { connectDirectly } from '../shell/speech/web-socket.ts';

/** Less than the browser is given for a script. */
const TIMEOUT_MS = 12_000;
const TOOL = {
  name: 'read_file',
  description: 'Reads a file.',
  parameters: '{"type":"object","properties":{"path":{"type":"string"}},"required":["path"]}',
};

async function whatItSays(conversation: VoiceConversation): Promise<string> {
  let hasSpoken = false;
  const onSound = () => {
    hasSpoken = true;
  };
  const listener = { onSound, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const text = 'Read colour.txt, and say which colour it names. The audio is only silence.';
  const { calls } = await conversation.ask(
    { text, audio: new Int16Array(samplesIn(500)) },
    listener,
  );
  if (calls.length === 0) {
    throw new Error('It answered without calling the tool, so it will read no file.');
  }
  const results = calls.map((call) => ({ call, text: 'Teal.' }));
  const reply = await conversation.ask({ text: '', results }, listener);
  if (!hasSpoken || !reply.text.trim()) {
    throw new Error('Its answer lacked sound or words.');
  }
  return reply.text;
}

async function tryVoice(voice: ModelView, ticket: VoiceTicket): Promise<string> {
  const role = {
    instructions: 'Use the tool that you are asked to use, then answer in a few words.',
    tools: [TOOL],
  };
  const conversation = new VoiceConversation(voice, role, async () => ticket, connectDirectly);
  const step = await whatItSays(conversation).then(
    (remark) => ({ hasPassed: true, remark }),
    (error: Error) => ({ hasPassed: false, remark: error.message }),
  );
  conversation.close();
  return JSON.stringify({ name: voice.name, ...step });
}

Object.assign(globalThis, { tryVoice });

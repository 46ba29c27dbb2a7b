/** Transcribes with OpenAI's real-time sessions, which give no word times. */
import type { HeardWord, SpeechTicket, Transcript } from '../../protocol/tab.ts';
import { base64Of, SAMPLE_RATE } from './audio.ts';
import { ANSWER_TIMEOUT_MS, VendorSocket } from './socket.ts';
import { fetchTicket, type Job, joinTexts, type Transcriber } from './transcriber.ts';

const TRANSCRIPTION = 'conversation.item.input_audio_transcription';

interface Token {
  token: string;
  logprob: number;
}

interface Message {
  type?: string;
  delta?: string;
  transcript?: string;
  logprobs?: Token[] | null;
  error?: { message?: string };
}

type Socket = VendorSocket<Message>;

function sessionFor({ model, language, keywords, keywordsAs }: SpeechTicket) {
  const vocabulary = keywordsAs === 'prompt' ? { prompt: keywords.join(', ') } : { keywords };
  const spoken = model.startsWith('gpt-live')
    ? { languages: language && [language] }
    : { language };
  const transcription = { model, ...spoken, ...(keywords.length > 0 && vocabulary) };
  const format = { type: 'audio/pcm', rate: SAMPLE_RATE };
  const hasLogprobs = !/whisper|^gpt-live/.test(model);
  return {
    type: 'transcription',
    audio: { input: { format, transcription, turn_detection: null } },
    include: hasLogprobs ? ['item.input_audio_transcription.logprobs'] : undefined,
  };
}

/** Joins tokens into words. A word's confidence is the lowest of its tokens', punctuation aside. */
function wordsOf(tokens: Token[]): HeardWord[] {
  const words: { text: string; confidence: number }[] = [];
  let hasGap = true;
  for (const { token, logprob } of tokens) {
    if (hasGap || /^\s/.test(token)) {
      words.push({ text: '', confidence: 1 });
    }
    hasGap = /\s$/.test(token);
    const word = words.at(-1);
    if (word) {
      word.text += token.trim();
      const confidence = /[\p{L}\p{N}]/u.test(token) ? Math.exp(logprob) : 1;
      word.confidence = Math.min(word.confidence, confidence);
    }
  }
  return words.filter((word) => word.text);
}

/** The next message. Throws for an error message, and when no more will come. */
async function nextIn(socket: Socket): Promise<Message> {
  const message = await socket.next();
  if (!message) {
    throw socket.failure();
  }
  if (message.type === 'error' || message.type === `${TRANSCRIPTION}.failed`) {
    throw socket.failure(message.error?.message ?? 'it could not transcribe the audio');
  }
  return message;
}

async function awaitType(socket: Socket, type: string): Promise<void> {
  let message: Message;
  do {
    message = await nextIn(socket);
  } while (message.type !== type);
}

/** Streams the audio and reads the transcript. Turn detection is off, so only we commit. */
async function streamAndTranscribe(socket: Socket, { audio, onPartial }: Job): Promise<Transcript> {
  let isCommitted = false;
  socket.waitAtMost(Number.POSITIVE_INFINITY);
  void socket
    .stream(audio, (chunk) => ({ type: 'input_audio_buffer.append', audio: base64Of(chunk) }))
    .then(() => {
      isCommitted = true;
      socket.send({ type: 'input_audio_buffer.commit' });
      socket.waitAtMost(ANSWER_TIMEOUT_MS);
    });
  let partial = '';
  while (true) {
    const { type, delta = '', transcript = '', logprobs } = await nextIn(socket);
    if (type === `${TRANSCRIPTION}.delta`) {
      partial += delta;
      onPartial(joinTexts([partial]));
    } else if (type === `${TRANSCRIPTION}.completed`) {
      if (!isCommitted) {
        throw socket.failure('it ended the transcript before the audio had ended');
      }
      return { text: joinTexts([transcript]), words: logprobs ? wordsOf(logprobs) : undefined };
    }
    if (isCommitted) {
      socket.waitAtMost(ANSWER_TIMEOUT_MS);
    }
  }
}

export const transcribeWithOpenAi: Transcriber = async (job) => {
  const ticket = await fetchTicket(job);
  const url = `${ticket.url}?intent=transcription`;
  const protocols = ['realtime', `openai-insecure-api-key.${ticket.token}`];
  const socket = new VendorSocket<Message>(job, ticket.token, { url, protocols });
  socket.send({ type: 'session.update', session: sessionFor(ticket) });
  await awaitType(socket, 'session.updated');
  return streamAndTranscribe(socket, job);
};

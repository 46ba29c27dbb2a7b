/** OpenAI's Realtime API. Turn detection is off, so the model answers only when it is asked. */
import type { Usage } from '../../protocol/tab.ts';
import { SAMPLE_RATE, samplesOf } from '../speech/audio.ts';
import { chunksOf, type Heard, type VoiceDialect } from './voice-dialect.ts';

const FORMAT = { type: 'audio/pcm', rate: SAMPLE_RATE };

interface Counts {
  input_tokens?: number;
  output_tokens?: number;
  input_token_details?: { cached_tokens?: number; audio_tokens?: number; image_tokens?: number };
  output_token_details?: { audio_tokens?: number };
}

interface Response {
  status?: string;
  status_details?: { reason?: string; error?: { code?: string; message?: string } };
  output?: { type?: string; call_id?: string; name?: string; arguments?: string }[];
  usage?: Counts;
}

interface Message {
  type?: string;
  delta?: string;
  error?: { code?: string; message?: string };
  response?: Response;
}

function usageOf(counts: Counts): Usage {
  return {
    input: counts.input_tokens ?? 0,
    output: counts.output_tokens ?? 0,
    cached: counts.input_token_details?.cached_tokens,
    audioInput: counts.input_token_details?.audio_tokens,
    imageInput: counts.input_token_details?.image_tokens,
    audioOutput: counts.output_token_details?.audio_tokens,
  };
}

function endOf({ status, status_details: details, output = [], usage }: Response): Heard {
  if (status === 'failed') {
    return { error: details?.error?.message ?? details?.error?.code ?? 'it gave no reply' };
  }
  const isWhole = status === 'completed';
  const calls = output
    .filter(({ type }) => isWhole && type === 'function_call')
    .map(({ call_id: id = '', name = '', arguments: input = '' }) => ({
      id,
      name,
      arguments: input,
    }));
  const ending = isWhole ? 'whole' : details?.reason === 'content_filter' ? 'refused' : 'cut-short';
  return { usage: usage ? usageOf(usage) : undefined, end: { calls, ending } };
}

export const OPENAI: VoiceDialect<Message> = {
  address: ({ url, token }, model) => ({
    url: `${url}?${new URLSearchParams({ model })}`,
    protocols: ['realtime', `openai-insecure-api-key.${token}`],
  }),

  opening: (_model, { instructions, tools }) => ({
    type: 'session.update',
    session: {
      type: 'realtime',
      instructions,
      tools: tools.map((tool) => ({
        type: 'function',
        ...tool,
        parameters: JSON.parse(tool.parameters),
      })),
      audio: { input: { format: FORMAT, turn_detection: null }, output: { format: FORMAT } },
    },
  }),

  question({ text, pictures = [], audio, results = [] }, isAloud) {
    const content = [
      ...pictures.map((jpeg) => ({
        type: 'input_image',
        image_url: `data:image/jpeg;base64,${jpeg}`,
      })),
      ...(text ? [{ type: 'input_text', text }] : []),
    ];
    const items = [
      ...results.map(({ call, text: output }) => ({
        type: 'function_call_output',
        call_id: call.id,
        output,
      })),
      ...(content.length > 0 ? [{ type: 'message', role: 'user', content }] : []),
    ];
    return [
      ...items.map((item) => ({ type: 'conversation.item.create', item })),
      ...chunksOf(audio).map((chunk) => ({ type: 'input_audio_buffer.append', audio: chunk })),
      ...(audio ? [{ type: 'input_audio_buffer.commit' }] : []),
      { type: 'response.create', response: { output_modalities: [isAloud ? 'audio' : 'text'] } },
    ];
  },

  interruption: { type: 'response.cancel' },

  read({ type, delta = '', error, response = {} }) {
    switch (type) {
      case 'session.updated':
        return { isReady: true };
      case 'error':
        // The reply may have ended just as it was interrupted.
        return error?.code === 'response_cancel_not_active'
          ? {}
          : { error: error?.message ?? 'it reported an error' };
      case 'response.output_text.delta':
      case 'response.output_audio_transcript.delta':
        return { text: delta };
      case 'response.output_audio.delta':
        return { sounds: [samplesOf(delta)] };
      case 'response.done':
        return endOf(response);
      default:
        return {};
    }
  },
};

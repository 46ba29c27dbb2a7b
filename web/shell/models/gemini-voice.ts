/** Gemini's Live API. It always answers in sound, and its words come as a transcript of that. */
import type { Usage } from '../../protocol/tab.ts';
import { SAMPLE_RATE, samplesOf } from '../speech/audio.ts';
import { chunksOf, type Heard, type VoiceDialect } from './voice-dialect.ts';

type Details = { modality?: string; tokenCount?: number }[];

interface Counts {
  promptTokenCount?: number;
  responseTokenCount?: number;
  thoughtsTokenCount?: number;
  cachedContentTokenCount?: number;
  promptTokensDetails?: Details;
  responseTokensDetails?: Details;
}

interface Message {
  setupComplete?: object;
  goAway?: object;
  serverContent?: {
    modelTurn?: { parts?: { inlineData?: { data?: string } }[] };
    outputTranscription?: { text?: string };
    turnComplete?: boolean;
    turnCompleteReason?: string;
  };
  toolCall?: { functionCalls?: { id?: string; name?: string; args?: object }[] };
  usageMetadata?: Counts;
}

function usageOf(counts: Counts): Usage {
  const of = (kind: string, details?: Details) =>
    details?.find(({ modality }) => modality === kind)?.tokenCount;
  return {
    input: counts.promptTokenCount ?? 0,
    output: (counts.responseTokenCount ?? 0) + (counts.thoughtsTokenCount ?? 0),
    cached: counts.cachedContentTokenCount,
    audioInput: of('AUDIO', counts.promptTokensDetails),
    imageInput: of('IMAGE', counts.promptTokensDetails),
    audioOutput: of('AUDIO', counts.responseTokensDetails),
  };
}

function endOf({ toolCall, serverContent }: Message): Heard['end'] {
  if (toolCall?.functionCalls?.length) {
    const calls = toolCall.functionCalls.map(({ id = '', name = '', args = {} }) => ({
      id,
      name,
      arguments: JSON.stringify(args),
    }));
    return { calls, ending: 'whole' };
  }
  const reason = serverContent?.turnCompleteReason ?? 'UNSPECIFIED';
  const ending = /UNSPECIFIED|NEED_MORE_INPUT/.test(reason)
    ? 'whole'
    : /MALFORMED/.test(reason)
      ? 'cut-short'
      : 'refused';
  return serverContent?.turnComplete ? { calls: [], ending } : undefined;
}

function contentOf(parts: object[], turnComplete: boolean) {
  return { clientContent: { turns: [{ role: 'user', parts }], turnComplete } };
}

export const GEMINI: VoiceDialect<Message> = {
  address: ({ url, token }) => ({ url: `${url}?access_token=${token}`, protocols: [] }),

  opening: (model, { instructions, tools }) => ({
    setup: {
      model: `models/${model.replace(/^models\//, '')}`,
      generationConfig: { responseModalities: ['AUDIO'] },
      systemInstruction: { parts: [{ text: instructions }] },
      tools: [
        {
          functionDeclarations: tools.map(({ name, description, parameters }) => ({
            name,
            description,
            parametersJsonSchema: JSON.parse(parameters),
            behavior: 'BLOCKING',
          })),
        },
      ],
      outputAudioTranscription: {},
      realtimeInputConfig: { automaticActivityDetection: { disabled: true } },
      contextWindowCompression: { slidingWindow: {} },
    },
  }),

  question({ text, pictures = [], audio, results }) {
    const jpegs = pictures.map((data) => ({ mimeType: 'image/jpeg', data }));
    if (results) {
      const functionResponses = results.map(({ call: { id, name }, text: output }) => ({
        id,
        name,
        response: { output },
      }));
      // Content would interrupt the call that waits, so a tool's picture goes as a frame of video.
      return [
        ...jpegs.map((video) => ({ realtimeInput: { video } })),
        { toolResponse: { functionResponses } },
      ];
    }
    const parts = [...jpegs.map((inlineData) => ({ inlineData })), ...(text ? [{ text }] : [])];
    const mimeType = `audio/pcm;rate=${SAMPLE_RATE}`;
    const sound = chunksOf(audio).map((data) => ({ audio: { mimeType, data } }));
    const activity = audio ? [{ activityStart: {} }, ...sound, { activityEnd: {} }] : [];
    return [
      ...(parts.length > 0 ? [contentOf(parts, !audio)] : []),
      ...activity.map((realtimeInput) => ({ realtimeInput })),
    ];
  },

  interruption: contentOf([{ text: '[The person has stopped your reply.]' }], false),

  read: (message) => ({
    isReady: message.setupComplete !== undefined,
    isExpiring: message.goAway !== undefined,
    text: message.serverContent?.outputTranscription?.text,
    sounds: message.serverContent?.modelTurn?.parts?.flatMap(({ inlineData }) =>
      inlineData?.data ? [samplesOf(inlineData.data)] : [],
    ),
    usage: message.usageMetadata && usageOf(message.usageMetadata),
    end: endOf(message),
  }),
};

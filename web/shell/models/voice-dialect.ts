/** How one vendor's realtime sessions are spoken. `scripts/test-vendors` checks each against its SDK. */
import type { Usage, VoiceTicket } from '../../protocol/tab.ts';
import { base64Of, samplesIn } from '../speech/audio.ts';
import type { SocketAddress } from '../speech/web-socket.ts';
import type { Input, Reply, Role } from './conversation.ts';

const CHUNK = samplesIn(1000);

/** What one message of the vendor's says. */
export interface Heard {
  isReady?: boolean;
  isExpiring?: boolean;
  error?: string;
  /** More of the reply. */
  text?: string;
  sounds?: Int16Array[];
  usage?: Usage;
  /** The reply is over. */
  end?: Pick<Reply, 'calls' | 'ending'>;
}

export interface VoiceDialect<Message> {
  address(ticket: VoiceTicket, model: string): SocketAddress;
  opening(model: string, role: Role): object;
  /** The messages that give the input, and ask for a reply. */
  question(input: Input, isAloud: boolean): object[];
  interruption: object;
  read(message: Message): Heard;
}

export function chunksOf(audio: Int16Array = new Int16Array()): string[] {
  return Array.from({ length: Math.ceil(audio.length / CHUNK) }, (_, index) =>
    base64Of(audio.subarray(index * CHUNK, (index + 1) * CHUNK)),
  );
}

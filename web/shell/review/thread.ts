import type { Message } from '../../protocol/tab.ts';
import type { Row } from './projection.ts';
import { isClosed } from './rows.ts';

/** The agent's last question, if the Annotation is open and no reply has followed. */
export function openQuestion(row: Pick<Row, 'messages' | 'state'>): Message | undefined {
  const last = row.messages.findLast(({ by, options }) => options || by === 'person');
  return last?.options && !isClosed(row) ? last : undefined;
}

/** Whether the agent's last word is a statement, after which no change would be odd. */
export function hasAgentAnswered({ messages }: Pick<Row, 'messages'>): boolean {
  const last = messages.at(-1);
  return last?.by === 'agent' && !last.options;
}

/** For each row, the times of its messages about the envelope that an earlier row shows. */
export function repeatedMessages(listed: Row[]): Map<string, number[]> {
  const seen = new Set<string>();
  const isRepeat = ({ envelopeId }: Row, { at, isAboutEnvelope }: Message) =>
    isAboutEnvelope && seen.size === seen.add(`${envelopeId} ${at}`).size;
  return new Map(
    listed.map((row) => [
      row.annotationId,
      row.messages.filter((message) => isRepeat(row, message)).map(({ at }) => at),
    ]),
  );
}

/** What the linter and the oracle need of a model, whether it reads or hears. */
import type { ChatReply, ToolResult, ToolSpec } from '../../protocol/tab.ts';

export interface Role {
  instructions: string;
  tools: ToolSpec[];
  /** What has been said so far, for a model that has not seen it or has forgotten it. */
  recap?(): string;
}

export interface Input {
  text: string;
  /** JPEG files, in Base64. */
  pictures?: string[];
  audio?: Int16Array;
  /** The results of the calls in the last reply. */
  results?: ToolResult[];
}

export interface Listener {
  /** All of the reply's text so far. */
  onText?(text: string): void;
  /** Without this, a model that can stay silent is asked to. */
  onSound?(samples: Int16Array): void;
  /** Interrupts the reply. The conversation can go on. */
  signal: AbortSignal;
}

export type Reply = Omit<ChatReply, 'said'>;

export interface Conversation {
  ask(input: Input, listener: Listener): Promise<Reply>;
  /** A later question begins afresh, with the role's recap. */
  close(): void;
}

export function joinParagraphs(...texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join('\n\n');
}

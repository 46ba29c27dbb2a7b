import { Eye } from 'lucide-preact';
import type { Ref } from 'preact';
import { useEffect } from 'preact/hooks';
import { isComposing } from '../../protocol/keys.ts';
import type { Message, QuestionOption } from '../../protocol/tab.ts';

interface OptionHandlers {
  onPick(option: QuestionOption): void;
  /** The option is hovered or focused, or none is. */
  onConsider(option: QuestionOption | undefined): void;
}

function Options({ options, onPick, onConsider }: OptionHandlers & { options: QuestionOption[] }) {
  // A button that is removed gets no `pointerleave`.
  useEffect(() => () => onConsider(undefined), []);
  return (
    <fieldset class="options" aria-label="Options">
      {options.map((option) => (
        <button
          key={option.label}
          type="button"
          class="button outlined"
          onClick={() => onPick(option)}
          onPointerEnter={() => onConsider(option)}
          onPointerLeave={() => onConsider(undefined)}
          onFocus={() => onConsider(option)}
          onBlur={() => onConsider(undefined)}
        >
          {option.css && <Eye size={14} aria-hidden="true" />}
          <bdi>{option.label}</bdi>
        </button>
      ))}
    </fieldset>
  );
}

function Caption({ by, agent, options, option, state, isAboutEnvelope }: Message) {
  if (by === 'person') {
    const progress = !state ? ' · not stored yet' : state === 'sent' ? ' · not read yet' : '';
    return <figcaption>{`You ${option ? 'picked' : 'replied'}${progress}`}</figcaption>;
  }
  return (
    <figcaption>
      <bdi>{agent || 'The agent'}</bdi> {options ? 'asks' : 'says'}
      {isAboutEnvelope && ' of this whole Send'}
    </figcaption>
  );
}

function kindOf({ by, isAboutEnvelope }: Message): string {
  return isAboutEnvelope ? 'envelope' : by;
}

export interface ThreadProps extends OptionHandlers {
  messages: Message[];
  /** The one of `messages` that awaits an answer. */
  question?: Message;
}

export function Thread({ messages, question, ...handlers }: ThreadProps) {
  return (
    <div class="thread">
      {messages.map((message, index) => (
        <figure
          key={index}
          class={`message ${message === question ? 'question' : kindOf(message)}`}
        >
          <Caption {...message} />
          {message.text && <blockquote dir="auto">{message.text}</blockquote>}
          {message === question && message.options?.[0] && (
            <Options options={message.options} {...handlers} />
          )}
        </figure>
      ))}
    </div>
  );
}

interface ReplyBoxProps {
  text: string;
  boxRef?: Ref<HTMLTextAreaElement>;
  onInput(text: string): void;
  onSend(): void;
  onLeave(): void;
}

export function ReplyBox({ text, boxRef, onInput, onSend, onLeave }: ReplyBoxProps) {
  const onKeyDown = (event: KeyboardEvent) => {
    const action = { Enter: event.shiftKey ? undefined : onSend, Escape: onLeave }[event.key];
    if (action && !isComposing(event)) {
      event.preventDefault();
      event.stopPropagation();
      action();
    }
  };
  return (
    <textarea
      ref={boxRef}
      class="reply-box"
      aria-label="Reply"
      placeholder="Write to the agent. Enter sends."
      dir="auto"
      rows={1}
      value={text}
      onInput={({ currentTarget }) => onInput(currentTarget.value)}
      onKeyDown={onKeyDown}
    />
  );
}

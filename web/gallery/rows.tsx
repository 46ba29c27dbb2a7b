import type { Message } from '../protocol/tab.ts';
import { AnnotationRow, type AnnotationRowProps } from '../shell/rail/annotation-row.tsx';
import type { PillState } from '../shell/rail/state-pill.tsx';
import { ReplyBox, Thread } from '../shell/thread/thread.tsx';
import { Exhibit, nothing, Specimen } from './exhibit.tsx';
import { AREA, BUTTON, IMAGES, NOW, WORDS } from './samples.ts';

type State = Partial<AnnotationRowProps>;

export const ROW = { number: 1, note: 'Make this stand out.', targets: [BUTTON] };
const UNSENT = { onEdit: nothing, onDiscard: nothing };
export const OPEN = { onDecide: nothing, onAmend: nothing, onReply: nothing };
const CLOSED = { onUndo: nothing };
const MESSAGE: Message = {
  by: 'agent',
  agent: 'Claude Code',
  text: 'It is filled now, in the brand colour.',
  at: NOW,
};
const REPLY: Message = {
  by: 'person',
  agent: '',
  text: 'A little darker.',
  at: NOW,
  state: 'sent',
};
const QUESTION: Message = {
  ...MESSAGE,
  text: 'Which way should it stand out?',
  options: [{ label: 'Filled', css: 'background: green' }, { label: 'Leave it' }],
};

function threadOf(...messages: Message[]) {
  const question = messages.find(({ options }) => options);
  return <Thread messages={messages} question={question} onPick={nothing} onConsider={nothing} />;
}

const LIFE: Record<PillState, State> = {
  draft: { ...UNSENT, onQueue: nothing },
  queued: { ...UNSENT, onMoveDown: nothing },
  sending: {},
  waiting: { remarks: [{ tone: 'warning', text: 'Not stored yet.' }] },
  sent: OPEN,
  delivered: OPEN,
  acknowledged: { ...OPEN, thread: threadOf(MESSAGE, REPLY) },
  question: { ...OPEN, thread: threadOf(QUESTION) },
  approved: CLOSED,
  rejected: CLOSED,
  obsolete: CLOSED,
  superseded: {},
};

const CONTENT: Record<string, State> = {
  words: { row: { ...ROW, targets: [WORDS] } },
  Area: { row: { ...ROW, targets: [AREA] } },
  'several targets': { row: { ...ROW, targets: [BUTTON, WORDS, AREA] } },
  'with images': { images: IMAGES },
  highlighted: { highlighted: true },
  selected: {
    selected: true,
    remarks: [{ tone: 'neutral', text: 'Another pass at Annotation 2.' }],
  },
  compact: { ...OPEN, compact: true, thread: threadOf(MESSAGE) },
  replying: {
    ...OPEN,
    thread: <ReplyBox text="" onInput={nothing} onSend={nothing} onLeave={nothing} />,
  },
};

export function RowSpecimen({ name, ...state }: State & { name: string }) {
  return (
    <Specimen name={name}>
      <ol>
        <AnnotationRow row={ROW} pill="sent" remarks={[]} {...state} />
      </ol>
    </Specimen>
  );
}

export function Rows() {
  return (
    <Exhibit title="Rows">
      {Object.entries(LIFE).map(([pill, state]) => (
        <RowSpecimen key={pill} name={pill} pill={pill as PillState} {...state} />
      ))}
      {Object.entries(CONTENT).map(([name, state]) => (
        <RowSpecimen key={name} name={name} {...state} />
      ))}
    </Exhibit>
  );
}

/** Writing a reply. Until it is sent, its words are kept in this browser. */
import { batch, signal } from '@preact/signals';
import { MAX_NOTE_CHARACTERS } from '../../protocol/tab.ts';
import { browserSetting } from '../core/browser-setting.ts';
import { notify } from '../core/notice.ts';
import { enqueue } from '../core/outbox.ts';

/** The text in each reply box that has been opened or closed in this tab. A closed one has none. */
const boxes = signal<Record<string, string | undefined>>({});
/** The Annotation whose box takes the keyboard when it is next drawn. */
export const boxToFocus = signal<string | undefined>(undefined);

const keptDraft = (annotationId: string) => browserSetting(`reply:${annotationId}`);

/** The text in the Annotation's reply box, if that is open. */
export function draftOn(annotationId: string): string | undefined {
  return annotationId in boxes.value
    ? boxes.value[annotationId]
    : (keptDraft(annotationId).read() ?? undefined);
}

export function setDraft(annotationId: string, text: string | undefined): void {
  keptDraft(annotationId).write(text || null);
  boxes.value = { ...boxes.value, [annotationId]: text };
}

export function openReply(annotationId: string): void {
  batch(() => {
    setDraft(annotationId, draftOn(annotationId) ?? '');
    boxToFocus.value = annotationId;
  });
}

export function sendDraft(annotationId: string): void {
  const text = draftOn(annotationId) ?? '';
  if ([...text].length > MAX_NOTE_CHARACTERS) {
    notify({ tone: 'warning', text: 'A reply is limited to 20,000 characters. Shorten it first.' });
  } else if (text.trim()) {
    batch(() => {
      enqueue({ type: 'reply', annotationId, text });
      setDraft(annotationId, undefined);
    });
  }
}

export function pickOption(annotationId: string, label: string): void {
  enqueue({ type: 'reply', annotationId, text: label, option: label });
}

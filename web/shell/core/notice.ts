import { signal } from '@preact/signals';

export type NoticeAction = { label: string } & ({ run: () => void } | { href: string });

export interface Notice {
  tone: 'neutral' | 'warning';
  text: string;
  /** An address or similar text, which is shown whole. */
  detail?: string;
  action?: NoticeAction;
  otherAction?: NoticeAction;
  /** The notice only confirms something, and disappears by itself. */
  isBrief?: boolean;
  /** The notice is about this round, so the next Send dismisses it. */
  isAboutQueue?: boolean;
  /** The Annotation whose verdict the notice offers to undo. */
  annotationId?: string;
}

const BRIEF_MS = 4000;
/** A brief notice with a button stays long enough for the person to reach the button. */
const BRIEF_WITH_ACTION_MS = 8000;

/** The notice on show. Unless brief, it stays until it is dismissed, acted on or replaced. */
export const notice = signal<Notice | undefined>(undefined);

export function notify(next: Notice): void {
  notice.value = next;
  if (next.isBrief) {
    const shownMs = next.action ? BRIEF_WITH_ACTION_MS : BRIEF_MS;
    setTimeout(() => dismissNotice((shown) => shown === next), shownMs);
  }
}

export function dismissNotice(isMeant: (shown: Notice) => boolean = () => true): void {
  if (notice.value && isMeant(notice.value)) {
    notice.value = undefined;
  }
}

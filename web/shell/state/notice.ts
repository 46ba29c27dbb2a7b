import { signal } from '@preact/signals';

export type NoticeAction = { label: string } & ({ run: () => void } | { href: string });

export interface Notice {
  tone: 'neutral' | 'warning';
  text: string;
  /** An address or the like, shown whole. */
  detail?: string;
  action?: NoticeAction;
}

/** The latest passing remark. It stays until it is dismissed, acted on or replaced. */
export const notice = signal<Notice | undefined>(undefined);

export function notify(next: Notice): void {
  notice.value = next;
}

export function dismissNotice(): void {
  notice.value = undefined;
}

import { effect } from '@preact/signals';
import { connection, session } from '../core/stored.ts';
import { questionCount } from '../review/listing.ts';

/** Puts the status first in the tab's title, since a crowded tab strip shows only its start. */
export function keepTitleCurrent(): void {
  effect(() => {
    const { status } = connection.value;
    const isAwaited = status === 'connected' && session.value?.agent.position === 'holding';
    const isAsked = status !== 'ended' && questionCount.value > 0;
    const parts = [
      isAsked ? '● Answer wanted' : isAwaited && '● Waiting for you',
      status === 'ended' && 'Ended',
      session.value?.displayName,
      'visual-intent',
    ];
    document.title = parts.filter(Boolean).join(' · ');
  });
}

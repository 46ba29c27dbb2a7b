/** The session and Annotations as the service last gave them, without unconfirmed commands. */
import { batch, computed, signal } from '@preact/signals';
import type { AnnotationView, SessionView, Update } from '../../protocol/tab.ts';

export type Connection =
  { status: 'connecting' | 'connected' | 'away' | 'ended' } | { status: 'denied'; reason: string };

export const connection = signal<Connection>({ status: 'connecting' });
/** Counts breaks between the tab and the service, also those too short for a request to fail. */
export const interruptions = signal(0);
/** Why a service that answers cannot store commands just now, such as a full disk. */
export const commandTrouble = signal<string | undefined>(undefined);
/** Why it cannot store images. The database may have room left when the disk has none for a file. */
export const imageTrouble = signal<string | undefined>(undefined);
export const storeTrouble = computed(() => commandTrouble.value ?? imageTrouble.value);
/** Whether commands are being held up, rather than just on their way. */
export const isStalled = computed(
  () => connection.value.status === 'away' || storeTrouble.value !== undefined,
);
export const session = signal<SessionView | undefined>(undefined);
export const stored = signal<ReadonlyMap<string, AnnotationView>>(new Map());
export const lastChange = signal(0);

export function applyUpdate(update: Update): void {
  batch(() => {
    lastChange.value = update.change;
    // Most updates leave the session as it was, and replacing it would redraw nearly everything.
    if (JSON.stringify(update.session) !== JSON.stringify(session.peek())) {
      session.value = update.session;
    }
    if (update.whole || update.annotations.length > 0) {
      const annotations = new Map(update.whole ? [] : stored.value);
      for (const annotation of update.annotations) {
        annotations.set(annotation.annotationId, annotation);
      }
      stored.value = annotations;
    }
  });
}

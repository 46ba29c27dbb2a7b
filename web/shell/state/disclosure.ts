/** The disclosure: the dialog that names remote origins, and what leaves with the queue. */
import { computed, signal } from '@preact/signals';
import { session } from '../service/stored.ts';

export const isDisclosureOpen = signal(false);

/** The remote origins that are blocked, and that the person has not yet decided on. */
export const undecidedOrigins = computed(() => session.value?.blockedOrigins ?? []);

export function openDisclosure(): void {
  isDisclosureOpen.value = true;
}

export function closeDisclosure(): void {
  isDisclosureOpen.value = false;
}

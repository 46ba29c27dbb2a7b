/** What the shell knows of the person's own tab, when it runs in the extension's side panel. */
import { signal } from '@preact/signals';

/**
 * Why the tab cannot be pointed at. `unseen`: its page loaded without the review. `elsewhere`: it
 * has left the site, which ends the extension's access to it.
 */
export const tabTrouble = signal<'unseen' | 'elsewhere' | undefined>(undefined);

/** What only the extension can do. It sets these as it starts the shell. */
export const panel: { chooseProject?(): void; askForMicrophone?(): void } = {};

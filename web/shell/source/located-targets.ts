/** Has the service find where a target is written, before there is any note on it. */
import { signal } from '@preact/signals';
import type { ProposedTarget, TargetView } from '../../protocol/tab.ts';
import { postSourceRequest } from '../core/client.ts';
import { notify } from '../core/notice.ts';
import { session } from '../core/stored.ts';
import { editor, openInEditor } from './chosen-editor.ts';
import { wasCommandKeyHeld } from './command-key.ts';
import { sourceLine } from './source-line.ts';

/** The card's first target, with its checked source. */
export const locatedTarget = signal<TargetView | undefined>(undefined);

let latestRequest = 0;

/** A failure is ignored, since the card then shows what the stamp says. */
export async function locateForCard(target: ProposedTarget, revision: string): Promise<void> {
  latestRequest += 1;
  const request = latestRequest;
  const located = await postSourceRequest({ target, revision }).catch(() => undefined);
  if (request === latestRequest) {
    locatedTarget.value = located;
  }
}

/** The page can forge the request, so the editor opens at once only if the shell saw the key. */
export async function openSourceOf(target: ProposedTarget, revision: string): Promise<void> {
  const isMeant = wasCommandKeyHeld();
  try {
    const located = await postSourceRequest({ target, revision });
    const { position, text } = sourceLine(located, { project: session.value?.project ?? '' });
    if (!position) {
      notify({ tone: 'neutral', text: 'No line in the source is known for this.', isBrief: true });
    } else if (editor.value && isMeant) {
      notify({ tone: 'neutral', text: `Opening ${text}.`, isBrief: true });
      openInEditor(position);
    } else {
      const label = editor.value ? `Open in ${editor.value.name}` : 'Choose editor';
      const action = { label, run: () => openInEditor(position) };
      notify({ tone: 'neutral', text: `This is written at ${text}.`, action, isBrief: true });
    }
  } catch {
    notify({ tone: 'warning', text: 'The service did not say where this is written.' });
  }
}

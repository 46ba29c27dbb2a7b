import type { Notebook } from '../notebook.ts';
import type { Task } from '../task.ts';

export function hasDeck(): boolean {
  return document.querySelector('deck-stage, #deck-stage, .deck-stage') !== null;
}

export async function checkDeck(_task: Task, notebook: Notebook): Promise<void> {
  notebook.seen.doubts.push('The slides were not measured.');
}

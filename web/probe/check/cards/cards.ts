import type { Notebook } from '../notebook.ts';
import type { Task } from '../task.ts';

export function hasCards(): boolean {
  return document.querySelector('[data-od-card]') !== null;
}

export async function checkCards(_task: Task, notebook: Notebook): Promise<void> {
  notebook.seen.doubts.push('The cards were not measured.');
}

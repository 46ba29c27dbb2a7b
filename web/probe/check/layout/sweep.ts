import type { Notebook } from '../notebook.ts';
import type { Task } from '../task.ts';

export async function sweep(_task: Task, notebook: Notebook): Promise<void> {
  notebook.seen.doubts.push('The widths were not swept.');
}

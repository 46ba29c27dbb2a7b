import type { Presence, Sought } from './task.ts';

export async function presencesIn(_root: Element, sought: Sought[]): Promise<Presence[]> {
  return sought.map(() => 'unsure');
}

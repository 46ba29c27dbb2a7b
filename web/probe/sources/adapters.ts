import type { Adapter } from './adapter.ts';

/** In the order in which they are asked. */
export function allAdapters(): Adapter[] {
  return [];
}

import { expect } from './sandbox.ts';

export const UNCHANGED = { resolution: 'matched', changed: false };

/** Matches a Resolution that has such a change among others. */
export function changeOf(property, rest = {}) {
  return {
    changed: true,
    changes: expect.arrayContaining([expect.objectContaining({ property, ...rest })]),
  };
}

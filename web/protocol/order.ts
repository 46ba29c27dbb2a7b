import type { Box } from './tab.ts';

/**
 * Whether one box is read before the other: it is above, or beside it and nearer the line's start.
 * src/evidence/measuring/wanted_layout.cpp agrees.
 */
export function comesBefore(one: Box, other: Box, isRightToLeft: boolean): boolean {
  if (one.y + one.height <= other.y + 1 || other.y + other.height <= one.y + 1) {
    return one.y < other.y;
  }
  const across = one.x + one.width / 2 - other.x - other.width / 2;
  return Math.abs(across) < 1 ? one.y < other.y : across < 0 !== isRightToLeft;
}

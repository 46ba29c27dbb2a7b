import type { Enclosed, StrokeReading } from '../../protocol/tab.ts';
import { spotWords } from '../review/wording.ts';

function nameOf(touched: Enclosed | undefined): string {
  const { noun = 'an empty place', words = '' } = touched?.description ?? {};
  return words ? `“${words}”` : noun;
}

/** What a stroke was read as, in a line. */
export function strokeWords({ shape, touches, from, to, spots = [] }: StrokeReading): string {
  const [first, last] = spots;
  if (first && touches.length === 0 && !from && !to) {
    return last
      ? `Arrow from ${first.x}, ${first.y} to ${last.x}, ${last.y}`
      : `${shape === 'loop' ? 'Loop' : 'Stroke'}, ${spotWords(first)}`;
  }
  const more = touches.length > 1 ? ` and ${touches.length - 1} more` : '';
  const touched = touches.length > 0 && nameOf(touches[0]) + more;
  switch (shape) {
    case 'arrow':
      return `Arrow from ${nameOf(from)} to ${nameOf(to)}`;
    case 'loop':
      return `Loop around ${touched || 'no whole element'}`;
    case 'cross-out':
      return touched ? `Crosses out ${touched}` : 'Stroke';
    case 'stroke':
      return touched ? `Stroke over ${touched}` : 'Stroke';
  }
}

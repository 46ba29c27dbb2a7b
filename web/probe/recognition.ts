import type { MarkedTarget } from '../protocol/port.ts';
import { descriptionOf, lookAlikesOf } from './description.ts';
import { wordsOf } from './naming.ts';
import { onlyMatch } from './selector.ts';
import { surroundingsOf } from './surroundings.ts';

/**
 * The element that a target was taken from, or nothing unless that is certain. Its selector and its
 * whole description must agree. On another revision the words must also single it out, since a twin
 * may have moved into its place.
 */
export function recognise(
  target: MarkedTarget,
  revision: 'current' | 'advanced',
): Element | undefined {
  const then = target.description;
  const element = target.selectors.map(onlyMatch).find(Boolean);
  if (!element || wordsOf(element) !== then.words) {
    return undefined;
  }
  const lookAlikes = lookAlikesOf(element);
  const now = descriptionOf(element, lookAlikes);
  if (now.noun !== then.noun || now.lookAlike?.count !== then.lookAlike?.count) {
    return undefined;
  }
  if (now.lookAlike && now.within !== then.within) {
    return undefined;
  }
  if (revision === 'current') {
    return element;
  }
  const isTwin = (other: Element) =>
    other !== element && (!now.within || surroundingsOf(other, lookAlikes) === now.within);
  return now.words && !lookAlikes.some(isTwin) ? element : undefined;
}

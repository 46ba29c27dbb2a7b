import type { Description } from '../protocol/api.ts';
import { listKeyOf } from './list-key.ts';
import { MAX_WORDS, nounOf, wordsOf } from './naming.ts';
import { surroundingsOf } from './surroundings.ts';
import { isRendered, leadingText } from './text.ts';
import { allElements, holds, isCrossOriginFrame } from './tree.ts';

const LABELLED = '[aria-label], [aria-labelledby], [title]';

/** Everything rendered with the element's noun and words, itself included, in document order. */
export function lookAlikesOf(element: Element): Element[] {
  const noun = nounOf(element);
  const words = wordsOf(element);
  const text = leadingText(element, MAX_WORDS);

  // Accessible names are slow to compute, so text rules out most candidates first.
  const couldMatch = (other: Element) => {
    const otherText = leadingText(other, MAX_WORDS);
    return !otherText || otherText === text || otherText.includes(words) || other.matches(LABELLED);
  };
  const looksAlike = (other: Element) => {
    // A wrapper around the element is the same thing to the eye, not a second one.
    if (nounOf(other) !== noun || holds(other, element) || holds(element, other)) {
      return false;
    }
    return isRendered(other) && couldMatch(other) && wordsOf(other) === words;
  };
  const found = allElements().filter((other) => other === element || looksAlike(other));
  return found.filter((other, index) => !found[index - 1]?.contains(other));
}

export function descriptionOf(element: Element, lookAlikes = lookAlikesOf(element)): Description {
  const description: Description = { noun: nounOf(element), words: wordsOf(element) };
  const within = surroundingsOf(element, lookAlikes);
  if (within && within !== description.words) {
    description.within = within;
  }
  if (lookAlikes.length > 1) {
    description.lookAlike = { position: lookAlikes.indexOf(element) + 1, count: lookAlikes.length };
  }
  description.key = listKeyOf(element);
  description.crossOrigin = isCrossOriginFrame(element) || undefined;
  return description;
}

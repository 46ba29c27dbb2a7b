/** Names the person's acts, so that the same act is known again after a reload or an edit. */
import { hashOf } from '../../probe/dom/hash.ts';
import { elementsIn, rootOf, selfAndAncestors } from '../../probe/dom/tree.ts';

const CONTROLS = 'a, button, input, select, textarea, summary, label, [role], [tabindex]';
const FEWEST_ROWS = 3;
const MAX_WORDS = 40;

/** The nearest element around this one that stands among several of its kind. */
export function rowAround(element: Element): Element | undefined {
  return selfAndAncestors(element).find(({ localName, parentElement }) => {
    const siblings = elementsIn(parentElement);
    return siblings.filter((one) => one.localName === localName).length >= FEWEST_ROWS;
  });
}

/** An element's words without numbers, so that an edited price leaves its button the same. */
export function wordsOf(element: Element | undefined): string {
  const words = element?.getAttribute('aria-label') ?? element?.textContent ?? '';
  return words.replace(/[\d\s.,]+/g, '').slice(0, MAX_WORDS);
}

/** A number for an act, from the control's words, its place among look-alikes, and its row. */
export function signatureOf(target: Element): number {
  const control = target.closest(CONTROLS) ?? target;
  const words = wordsOf(control);
  const alike = [...rootOf(control).querySelectorAll(CSS.escape(control.localName))].filter(
    (one) => wordsOf(one) === words,
  );
  const row = alike.length > 1 ? wordsOf(rowAround(control.parentElement ?? control)) : '';
  return hashOf(`${words} ${alike.indexOf(control)} ${row}`);
}

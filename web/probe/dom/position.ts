import { elementsIn, hostOf, rootOf } from './tree.ts';

/** A selector for the element in its own tree, by its place alone. */
export function positionOf(element: Element): string {
  const { parentElement, parentNode } = element;
  // With the tag's name, a browser need not try the rule on every element.
  const place = `${CSS.escape(element.localName)}:nth-child(${elementsIn(parentNode).indexOf(element) + 1})`;
  if (parentElement) {
    return `${positionOf(parentElement)} > ${place}`;
  }
  return hostOf(rootOf(element)) ? `:host > ${place}` : ':root';
}

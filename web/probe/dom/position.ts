import { elementsIn, hostOf, rootOf } from './tree.ts';

/** A selector for the element in its own tree, by its place alone. */
export function positionOf(element: Element): string {
  const { parentElement, parentNode } = element;
  const place = `:nth-child(${elementsIn(parentNode).indexOf(element) + 1})`;
  if (parentElement) {
    return `${positionOf(parentElement)} > ${place}`;
  }
  return hostOf(rootOf(element)) ? `:host > ${place}` : ':root';
}

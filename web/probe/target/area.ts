/** An Area: a box on the page, the elements in it, and the smallest one around it. */
import type { Box } from '../../protocol/tab.ts';
import {
  boxesOfRange,
  boxOf,
  contentBoxOf,
  rangeAround,
  surrounds,
  union,
  visibleBoxOf,
} from '../dom/geometry.ts';
import { isRendered } from '../dom/text.ts';
import { childrenOf, isText, reachablePart } from '../dom/tree.ts';
import { imageOfPage } from './picture.ts';

export interface Area {
  /** The smallest element around the Area. */
  element: Element;
  /** The outermost elements that lie wholly in the Area. */
  enclosed: Element[];
  /** The box as it was drawn, and the box that it moves with, as that was at the time. */
  drawn: Box;
  reference: Box;
}

/** An element's box as the eye sees it. A heading's ends with its words, not at the page's edge. */
export function seenBoxOf(element: Element): Box {
  const hasWords = [...element.childNodes].some((node) => isText(node) && node.data.trim());
  return (hasWords && union(boxesOfRange(rangeAround(element)))) || boxOf(element);
}

function liesIn(box: Box, element: Element): boolean {
  const own = boxOf(element);
  const fits = surrounds(box, own) || surrounds(box, seenBoxOf(element));
  return own.width + own.height > 0 && fits && visibleBoxOf(element) !== undefined;
}

function enclosedBy(box: Box, parent: Element): Element[] {
  return childrenOf(parent)
    .filter(isRendered)
    .flatMap((child) => (liesIn(box, child) ? [child] : enclosedBy(box, child)));
}

/** The box that an Area moves with: around its elements, or else the content around it. */
function referenceOf({ element, enclosed }: Pick<Area, 'element' | 'enclosed'>): Box {
  const around = union(enclosed.filter(({ isConnected }) => isConnected).map(seenBoxOf));
  return around ?? { ...contentBoxOf(element), width: 0 };
}

export function areaOf(drawn: Box, element: Element, enclosed: Element[]): Area {
  return { element, enclosed, drawn, reference: referenceOf({ element, enclosed }) };
}

/** `under` is what lies under the middle of the box, topmost first. */
export function areaAt(box: Box, under: Element[]): Area {
  const enclosed = enclosedBy(box, reachablePart());
  const isAround = (element: Element) =>
    surrounds(boxOf(element), box) && !enclosed.includes(element);
  // An Area that reaches over the edge of an image under review is still on that image.
  const image = enclosed.length === 0 ? imageOfPage() : undefined;
  return areaOf(box, image ?? under.find(isAround) ?? reachablePart(), enclosed);
}

/** Where the Area is now. It keeps its margins around what it encloses. */
export function boxOfArea(area: Area): Box {
  const { drawn, reference: then } = area;
  const now = referenceOf(area);
  return {
    x: drawn.x + now.x - then.x,
    y: drawn.y + now.y - then.y,
    width: Math.max(0, drawn.width + now.width - then.width),
    height: Math.max(0, drawn.height + now.height - then.height),
  };
}

/** The box around these elements, as the eye sees them. */
export function boxAround(elements: Element[]): Box | undefined {
  return union(elements.map(seenBoxOf));
}

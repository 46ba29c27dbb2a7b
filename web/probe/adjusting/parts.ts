/**
 * The parts of the page that an adjustment touches. The service finds the same in an outline, in
 * src/evidence/measuring/wanted_values.cpp and wanted_layout.cpp.
 */
import { comesBefore } from '../../protocol/order.ts';
import { boxOf } from '../dom/geometry.ts';
import { positionOf } from '../dom/position.ts';
import { isRead, isRendered } from '../dom/text.ts';
import { elementsIn, isElement, isText } from '../dom/tree.ts';

/** The text nodes that an element shows, in order, as they are wanted. */
export function* textNodesOf(element: Element): Generator<Text> {
  for (const node of isRead(element) ? element.childNodes : []) {
    if (isText(node)) {
      yield node;
    } else if (isElement(node)) {
      yield* textNodesOf(node);
    }
  }
}

export function hasOwnText(element: Element): boolean {
  return [...element.childNodes].some((node) => isText(node) && node.data.trim());
}

/** The first element that text stands in directly. */
export function textHolderOf(element: Element): Element | undefined {
  if (hasOwnText(element)) {
    return element;
  }
  for (const node of textNodesOf(element)) {
    if (node.data.trim()) {
      return node.parentElement ?? undefined;
    }
  }
  return undefined;
}

/**
 * A selector for the elements with this one's tag and classes. If it has no class, they need its
 * parent's too, and an id makes an element one of a kind.
 */
export function alikeSelector(element: Element): string {
  const own = (one: Element) => {
    const classes = one.getAttribute('class');
    const condition = classes === null ? ':not([class])' : `[class="${CSS.escape(classes)}"]`;
    return CSS.escape(one.localName) + condition;
  };
  const { parentElement } = element;
  const isTelling = element.getAttribute('class') || !parentElement;
  if (isTelling) {
    return own(element);
  }
  return element.hasAttribute('id')
    ? positionOf(element)
    : `${own(parentElement)} > ${own(element)}:not([id])`;
}

export function isRightToLeftIn(element: Element): boolean {
  return getComputedStyle(element.parentElement ?? element).direction === 'rtl';
}

/** The element and its siblings that are in the flow, in reading order. */
export function siblingsOf(element: Element): Element[] {
  const isRightToLeft = isRightToLeftIn(element);
  return elementsIn(element.parentNode)
    .map((sibling) => ({ sibling, box: boxOf(sibling) }))
    .filter(({ sibling, box }) => box.width > 0 && box.height > 0 && isRendered(sibling))
    .filter(({ sibling }) => !/absolute|fixed/.test(getComputedStyle(sibling).position))
    .sort((one, other) => (comesBefore(one.box, other.box, isRightToLeft) ? -1 : 1))
    .map(({ sibling }) => sibling);
}

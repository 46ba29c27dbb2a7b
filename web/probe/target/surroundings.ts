import { memoized } from '../dom/memoized.ts';
import { isRendered, leadingText, shorten } from '../dom/text.ts';
import { elementsIn, isElement, isText, ownerOf, selfAndAncestors } from '../dom/tree.ts';
import { accessibleNameOf, HEADINGS, MAX_WORDS } from './naming.ts';

/** A heading inside one of these elements names only that element, never its neighbours. */
const SELF_CONTAINED = 'article, section, aside, nav, li, tr, dialog, form, fieldset, figure';
/** An element inside one of these is not named by a heading outside it. */
const PAGE_PARTS = 'main, nav, aside, dialog, body > header, body > footer';
const TITLES = ':scope > :is(legend, caption, figcaption, summary)';

function arePeers(one: Element, other: Element): boolean {
  return (
    one !== other && one.localName === other.localName && one.classList[0] === other.classList[0]
  );
}

/** Whether an element is drawn, and is not in a box of one pixel for screen readers. */
function isInSight(element: Element): boolean {
  const isForScreenReaders = (one: Element) => {
    const { width, height } = one.getBoundingClientRect();
    return width <= 1 && height <= 1 && getComputedStyle(one).overflow !== 'visible';
  };
  return isRendered(element) && !selfAndAncestors(element).some(isForScreenReaders);
}

/** The cells of a header row are equals, so none of them names the row. */
function isHeaderRow(item: Element): boolean {
  return item.matches('thead > tr, tr:not(:has(> td)), [role="row"]:has(> [role="columnheader"])');
}

function rankOf(element: Element): number {
  if (!element.matches(HEADINGS)) {
    return Number.POSITIVE_INFINITY;
  }
  return Number(element.getAttribute('aria-level') ?? element.localName.slice(1)) || 2;
}

/** The heading that `sibling` is, or wraps on behalf of the container around it. */
function headingOffered(sibling: Element, branch: Element): Element | undefined {
  if (sibling.matches(HEADINGS)) {
    return sibling;
  }
  if (sibling.matches(SELF_CONTAINED) || sibling.matches(PAGE_PARTS)) {
    return undefined;
  }
  const [heading, another] = sibling.querySelectorAll(HEADINGS);
  const isTwin = arePeers(sibling, branch) && branch.querySelector(HEADINGS) !== null;
  const owner = heading?.closest(SELF_CONTAINED);
  return another || isTwin || (owner && sibling.contains(owner)) ? undefined : heading;
}

function isRepeated(element: Element): boolean {
  return elementsIn(element.parentElement).some((other) => arePeers(element, other));
}

/** The closest heading before `branch`, or in a card the first after it, as under a picture. */
function headingBeside(branch: Element, container: Element, rank: number): Element | undefined {
  const siblings = elementsIn(branch.parentNode);
  const index = siblings.indexOf(branch);
  const isCard = container.matches(SELF_CONTAINED) || isRepeated(container);
  const after = isCard ? siblings.slice(index + 1) : [];
  for (const sibling of [...siblings.slice(0, index).reverse(), ...after]) {
    const heading = headingOffered(sibling, branch);
    if (heading && rankOf(heading) < rank && isInSight(heading)) {
      return heading;
    }
  }
  return undefined;
}

/** The first words in an item other than those of `branch`, as a row's first cell. */
function openingWords(item: Element, branch: Element): string {
  for (const node of isHeaderRow(item) ? [] : (branch.parentNode ?? item).childNodes) {
    let words = '';
    if (isText(node)) {
      words = shorten(node.data, MAX_WORDS);
    } else if (isElement(node) && node !== branch && isInSight(node)) {
      words = leadingText(node, MAX_WORDS);
    }
    if (words) {
      return words;
    }
  }
  return '';
}

function opensRow(cell: Element): boolean {
  return elementsIn(cell.parentNode).find((one) => leadingText(one, 1)) === cell;
}

function labelOf(container: Element, branch: Element, rank: number): string {
  if (container.matches('[aria-label], [aria-labelledby]')) {
    return shorten(accessibleNameOf(container), MAX_WORDS);
  }
  const title = container.querySelector(TITLES) ?? headingBeside(branch, container, rank);
  if (title && title !== branch) {
    return leadingText(title, MAX_WORDS);
  }
  // The cell with a row's opening words is not named by the cell after it.
  return container.matches('tr, [role="row"]') && !opensRow(branch)
    ? openingWords(container, branch)
    : '';
}

/** How many of these elements each of their ancestors holds. A list is counted only once. */
const countsWithin = memoized((elements: Element[]) => {
  const counts = new Map<Element, number>();
  for (const holder of elements.flatMap(selfAndAncestors)) {
    counts.set(holder, (counts.get(holder) ?? 0) + 1);
  }
  return counts;
});

/**
 * The heading or label of the nearest card, row or section. An item without one is named by its
 * opening words, if that is what sets the element apart from its `lookAlikes`.
 */
export function surroundingsOf(element: Element, lookAlikes: Element[]): string | undefined {
  const rank = rankOf(element.closest(HEADINGS) ?? element);
  const held = countsWithin(lookAlikes);
  const ownLine = lookAlikes.includes(element) ? selfAndAncestors(element) : [];
  let branch = element;
  let opening = '';
  while (!branch.matches(PAGE_PARTS)) {
    const container = ownerOf(branch);
    if (!container) {
      break;
    }
    const isShared = (held.get(container) ?? 0) > (ownLine.includes(container) ? 1 : 0);
    if (isShared && opening) {
      return opening;
    }
    const label = labelOf(container, branch, rank);
    if (label) {
      return label;
    }
    const isItem = container.matches(SELF_CONTAINED) || isRepeated(container);
    if (lookAlikes.length > 1 && !isShared && isItem && !container.querySelector(PAGE_PARTS)) {
      opening = openingWords(container, branch) || opening;
    }
    branch = container;
  }
  return undefined;
}

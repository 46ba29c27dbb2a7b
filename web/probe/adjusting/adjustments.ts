/** What has to be overridden to show an adjustment. Ask while the page has no overrides. */
import { TEXT_PROPERTIES } from '../../protocol/adjusting.ts';
import type { Adjustment } from '../../protocol/tab.ts';
import { boxOf } from '../dom/geometry.ts';
import { positionOf } from '../dom/position.ts';
import { rootOf } from '../dom/tree.ts';
import type { Override, StyleOverride, TextOverride, Variable } from './overrides.ts';
import { alikeSelector, siblingsOf, textHolderOf, textNodesOf } from './parts.ts';

export function styling(element: Element, css: string): StyleOverride {
  return { root: rootOf(element), selector: positionOf(element), css };
}

/** Each text node with what it adds to the element's words, whose white space is collapsed. */
export function wordsByNode(element: Element): TextOverride[] {
  let isAfterSpace = true;
  return [...textNodesOf(element)].map((node) => {
    const collapsed = node.data.replace(/[ \t\r\n\f]+/g, ' ');
    const data = isAfterSpace ? collapsed.replace(/^ /, '') : collapsed;
    isAfterSpace = data ? data.endsWith(' ') : isAfterSpace;
    return { node, data };
  });
}

/** Rewrites only what lies between the common start and end, so a bold word elsewhere stays bold. */
function rewording(element: Element, wanted: string): TextOverride[] {
  const pieces = wordsByNode(element);
  const words = pieces
    .map(({ data }) => data)
    .join('')
    .trimEnd();
  let [start, end] = [0, 0];
  while (start < words.length && words[start] === wanted[start]) {
    start += 1;
  }
  const rest = Math.min(words.length, wanted.length) - start;
  while (end < rest && words.at(-1 - end) === wanted.at(-1 - end)) {
    end += 1;
  }
  let added = wanted.slice(start, wanted.length - end);
  let offset = 0;
  return pieces.flatMap(({ node, data }) => {
    const [from, to] = [start - offset, words.length - end - offset];
    offset += data.length;
    if (!data || from > data.length || to < 0) {
      return [];
    }
    const lead = /^\s/.test(node.data) && !data.startsWith(' ') ? ' ' : '';
    const changed = lead + data.slice(0, Math.max(0, from)) + added + data.slice(to);
    added = '';
    return { node, data: changed };
  });
}

/** A flex or grid container is given an order. Elsewhere each box is moved to where it would be. */
function reordering(element: Element, place: number): StyleOverride[] {
  const siblings = siblingsOf(element);
  const reordered = siblings.filter((one) => one !== element).toSpliced(place - 1, 0, element);
  const { display, flexDirection } = getComputedStyle(element.parentElement ?? element);
  if (/flex|grid/.test(display)) {
    const step = display.includes('flex') && flexDirection.endsWith('reverse') ? -1 : 1;
    return reordered.map((one, at) => styling(one, `order: ${step * at}`));
  }
  const slots = siblings.map(boxOf);
  const isStacked = slots.every(({ y }, at) => at === 0 || y > (slots[at - 1]?.y ?? 0));
  const [start, size] = isStacked ? (['y', 'height'] as const) : (['x', 'width'] as const);
  let drift = 0;
  return reordered.flatMap((one, at) => {
    const own = boxOf(one);
    const slot = slots[at] ?? own;
    drift = isStacked || slot.y === slots[at - 1]?.y ? drift : 0;
    const to = { ...slot, [start]: slot[start] + drift };
    drift += own[size] - slot[size];
    const [across, down] = [isStacked ? 0 : to.x - own.x, to.y - own.y];
    const css = `translate: ${across}px ${down}px${blockIfInline(one)}`;
    return across === 0 && down === 0 ? [] : styling(one, css);
  });
}

function blockIfInline(element: Element): string {
  return getComputedStyle(element).display === 'inline' ? '; display: inline-block' : '';
}

function cssFor(element: Element, { property, before, wanted }: Adjustment): string {
  if (property === 'presence') {
    return 'display: none';
  }
  const css = `${property}: ${property === 'font-family' ? fontNamed(wanted) : wanted}`;
  if (property === 'width' || property === 'height') {
    const limits = `min-${property}: 0; max-${property}: none`;
    return `${css}; box-sizing: border-box; flex: none; ${limits}${blockIfInline(element)}`;
  }
  if (
    property === 'background-color' &&
    getComputedStyle(element).backgroundImage.includes('gradient(')
  ) {
    return `${css}; background-image: none`;
  }
  return property === 'border-width' && before === '0px' ? `${css}; border-style: solid` : css;
}

/** A generic family may not be quoted, and some other names must be. */
function fontNamed(name: string): string {
  return /^[a-z-]+$/.test(name) ? name : `"${name}"`;
}

/** Whether the wanted value goes into a declaration as it is, so that a variable can stand for it. */
export function isPlainValue({ property }: Adjustment): boolean {
  return !['text', 'place', 'presence', 'font-family'].includes(property);
}

export function overridesFor(
  element: Element,
  adjustment: Adjustment,
  variable?: Variable,
): Override[] {
  const { property, wanted, isForAll } = adjustment;
  if (property === 'text') {
    return rewording(element, wanted);
  }
  if (property === 'place') {
    return reordering(element, Number.parseInt(wanted, 10));
  }
  const style = styling(
    element,
    cssFor(element, { ...adjustment, wanted: variable?.reference ?? wanted }),
  );
  const selector = isForAll ? alikeSelector(element) : style.selector;
  const holder = TEXT_PROPERTIES.some((one) => one === property) && textHolderOf(element);
  const inner = holder && holder !== element ? `, ${selector} ${CSS.escape(holder.localName)}` : '';
  return [{ ...style, selector: selector + inner, variable }];
}

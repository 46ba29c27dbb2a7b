/**
 * The rendered page as a tree of elements. src/resolution/outline/outline_format.cpp reads it, and
 * describes the format.
 */

import { Table } from '../dom/table.ts';
import { documentIn, isElement, isText, LAYER_TAG } from '../dom/tree.ts';
import { STYLE_NAMES, styleRow } from './outline-styles.ts';
import { attributesOf, portableStyle } from './outline-values.ts';

const FORMAT_VERSION = 1;
const MAX_ELEMENTS = 200_000;
const UNITS_PER_PIXEL = 16;
const MAX_UNITS = 2 ** 31 - 1;
const LEFT_OUT = new Set(['script', 'style', 'link', 'meta', 'template', 'noscript', LAYER_TAG]);
const ENTRY = { none: 0, shadow: 1, frame: 2 };
const RENDERED_FLAG = 4;

export interface Outline {
  text: string;
  /** `elements[i]` is node i. */
  elements: Element[];
  /** A node's `styleRow`. */
  stylesOf: (node: number) => string[];
}

interface Entry {
  element: Element;
  parent: number;
  childNumber: number;
  entry: number;
  text: string;
  tail: string;
}

/** What to add to a client rectangle to place it on the page, as if nothing were scrolled. */
interface Shift {
  x: number;
  y: number;
}

/** Lists an element's children, and shares out its text between it and them. */
function childEntries(owner: Entry, parent: number): Entry[] {
  const children: Entry[] = [];
  const addFrom = (container: Node, entry: number) => {
    let childNumber = 0;
    for (let node = container.firstChild; node; node = node.nextSibling) {
      if (isElement(node)) {
        childNumber += 1;
        if (!LEFT_OUT.has(node.localName)) {
          children.push({ element: node, parent, childNumber, entry, text: '', tail: '' });
        }
      } else if (isText(node)) {
        const previous = children.at(-1);
        if (previous) {
          previous.tail += node.data;
        } else {
          owner.text += node.data;
        }
      }
    }
  };
  const body = documentIn(owner.element)?.body;
  if (body) {
    return [{ element: body, parent, childNumber: 1, entry: ENTRY.frame, text: '', tail: '' }];
  }
  if (owner.element.shadowRoot) {
    addFrom(owner.element.shadowRoot, ENTRY.shadow);
  }
  addFrom(owner.element, ENTRY.none);
  return children;
}

/** Lists the page's elements. It reads no style or layout, so a page too large fails at once. */
function listEntries(): Entry[] {
  const element = document.body ?? document.documentElement;
  const stack: Entry[] = [
    { element, parent: -1, childNumber: 1, entry: ENTRY.none, text: '', tail: '' },
  ];
  const entries: Entry[] = [];
  for (let next = stack.pop(); next; next = stack.pop()) {
    if (entries.length === MAX_ELEMENTS) {
      const limit = MAX_ELEMENTS.toLocaleString('en');
      throw new Error(`The page has more than ${limit} elements, the most that can be compared.`);
    }
    for (const child of childEntries(next, entries.length).reverse()) {
      stack.push(child);
    }
    entries.push(next);
  }
  return entries;
}

/** Throws if the page is past the limit. It costs next to nothing for a page that is well within. */
export function refuseIfTooLarge(): void {
  if (document.getElementsByTagName('*').length > MAX_ELEMENTS) {
    listEntries();
  }
}

function shiftInside(
  element: Element,
  style: CSSStyleDeclaration,
  box: DOMRect,
  own: Shift,
): Shift {
  const view = documentIn(element)?.defaultView;
  if (view) {
    return {
      x: own.x + box.x + element.clientLeft + view.scrollX,
      y: own.y + box.y + element.clientTop + view.scrollY,
    };
  }
  if (style.overflow === 'visible' || element === element.ownerDocument.scrollingElement) {
    return own;
  }
  return { x: own.x + element.scrollLeft, y: own.y + element.scrollTop };
}

function unitsOf(pixels: number): number {
  return Math.max(-MAX_UNITS, Math.min(MAX_UNITS, Math.round(pixels * UNITS_PER_PIXEL) || 0));
}

function collapsed(text: string): string {
  return text.replace(/[ \t\r\n\f]+/g, ' ');
}

/** The text as one line, with no half of a surrogate pair, which UTF-8 cannot carry. */
function asLine(text: string): string {
  return text.replace(/[\r\n]/g, ' ').replace(/\p{Surrogate}/gu, '\ufffd');
}

/** `lineOf` gives the source line of an element's own start tag. Throws for too many elements. */
export function takeOutline(lineOf?: (element: Element) => number | undefined): Outline {
  const entries = listEntries();
  const strings = new Table<string>();
  const styleRows = new Table<string>();
  const pageShift = { x: scrollX, y: scrollY };
  const shifts: Shift[] = [];
  const nodes: number[] = [];
  const rowNumbers: number[] = [];
  for (const { element, parent, childNumber, entry, text, tail } of entries) {
    const style = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    const isFixed = style.position === 'fixed' && element.ownerDocument === document;
    const shift = isFixed ? { x: 0, y: 0 } : (shifts[parent] ?? pageShift);
    const isRendered = element.checkVisibility({ visibilityProperty: true });
    const hasBox = box.width > 0 || box.height > 0 || isRendered;
    const attributes = attributesOf(element);
    nodes.push(parent + 1, childNumber, entry + (isRendered ? RENDERED_FLAG : 0));
    nodes.push(strings.numberOf(element.localName));
    nodes.push(strings.numberOf(collapsed(text)), strings.numberOf(collapsed(tail)));
    nodes.push(unitsOf(hasBox ? box.x + shift.x : 0), unitsOf(hasBox ? box.y + shift.y : 0));
    nodes.push(unitsOf(box.width), unitsOf(box.height));
    const row = styleRows.numberOf(styleRow(element, style).join('\0'));
    rowNumbers.push(row);
    nodes.push(row);
    nodes.push(lineOf?.(element) ?? 0, attributes.size);
    for (const [name, value] of attributes) {
      nodes.push(strings.numberOf(name), strings.numberOf(value));
    }
    shifts.push(shiftInside(element, style, box, shift));
  }

  const styles = styleRows.rows;
  const values = styles.flatMap((row) => row.split('\0').map(portableStyle));
  const head = [FORMAT_VERSION, STYLE_NAMES.length, styles.length, entries.length];
  const numbers = head.concat(
    STYLE_NAMES.concat(values).map((text) => strings.numberOf(text)),
    nodes,
  );
  return {
    text: [numbers.join(' ')].concat(strings.rows.map(asLine)).join('\n'),
    elements: entries.map(({ element }) => element),
    stylesOf: (node) => styles[rowNumbers[node] ?? -1]?.split('\0') ?? [],
  };
}

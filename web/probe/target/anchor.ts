/** A target as a place in an outline. The C++ side is src/resolution/outline/anchor.hpp. */

import { MAX_PASSAGE, PIERCE } from '../../protocol/port.ts';
import type { Box, ProposedTarget } from '../../protocol/tab.ts';
import { boxOf, grown, surrounds } from '../dom/geometry.ts';
import { resolve } from '../dom/path.ts';
import { onlyMatch } from '../dom/selector.ts';
import { documentIn, type Root } from '../dom/tree.ts';
import { areaOf, boxAround } from './area.ts';
import type { LiveTarget } from './live-target.ts';
import { pointOfSpot } from './spots.ts';
import { type Quote, rangeOfQuote } from './words.ts';

const AREA_MARGIN = 4;
/** Matches the tab's origin in a selector taken there. A still's links name no origin. */
const TABS_ORIGIN = /(?<=\[href=")http:\/\/(localhost|127\.0\.0\.1):\d+(?=\/)/g;

export interface Anchor {
  kind: ProposedTarget['kind'];
  node: number;
  words?: Quote;
  enclosed: number[];
  area?: Box;
}

/** Follows selectors joined by PIERCE through shadow roots and frames. */
export function pierce(selector: string): Element[] {
  const steps = selector.split(PIERCE);
  const last = steps.pop() ?? '';
  let root: Root | undefined = document;
  for (const step of steps) {
    const outer: Element | undefined = root && onlyMatch(step, root);
    root = outer && (outer.shadowRoot ?? documentIn(outer));
  }
  return [...(root?.querySelectorAll(last) ?? [])];
}

/** The elements of one outline, and the targets among them. */
export class Anchors {
  readonly #elements: Element[];
  readonly #nodes: Map<Element, number>;

  constructor(elements: Element[]) {
    this.#elements = elements;
    this.#nodes = new Map(elements.map((element, node) => [element, node]));
  }

  /** An outline starts at the body, which also stands for the root element. */
  nodeOf(element: Element): number | undefined {
    const { documentElement, body } = element.ownerDocument;
    return this.#nodes.get(element === documentElement ? body : element);
  }

  /** Finds a target in the outline. A still must be scrolled as it was when pointed at. */
  find(target: ProposedTarget, isStill: boolean): Anchor | undefined {
    const { kind, path, description, renderedGrounding } = target;
    const { selectors = [], textEvidence, boundingBox } = renderedGrounding;
    const at = (selector: string) =>
      resolve({ path, selector }) ?? resolve({ path, selector: selector.replace(TABS_ORIGIN, '') });
    const [found, another] = new Set(selectors.flatMap((selector) => at(selector) ?? []));
    const node = found && !another ? this.nodeOf(found) : undefined;
    if (node === undefined) {
      return undefined;
    }
    if (kind === 'element') {
      const point = description.spot && pointOfSpot(this.#element(node), description.spot);
      return { kind, node, enclosed: [], area: point && { ...point, width: 0, height: 0 } };
    }
    if (kind === 'text-range') {
      const { exactText = '', prefix = '', suffix = '' } = textEvidence ?? {};
      // A passage that was cut ends in an ellipsis, and its suffix does not follow it.
      const characters = Array.from(exactText);
      const exact = characters.slice(0, MAX_PASSAGE).join('');
      const words = { exact, prefix, suffix: characters.length > MAX_PASSAGE ? '' : suffix };
      return { kind, node, words, enclosed: [] };
    }
    const enclosed = (target.encloses ?? []).flatMap(({ selector }) => {
      const inner = selector.includes(PIERCE) ? pierce(selector) : [at(selector)];
      return (inner.length === 1 && inner[0] ? this.nodeOf(inner[0]) : undefined) ?? [];
    });
    const { x, y, width, height, scrollX: left = 0, scrollY: top = 0 } = boundingBox;
    const moved = isStill ? { x: 0, y: 0 } : { x: left - scrollX, y: top - scrollY };
    const origin = boxOf(this.#element(node));
    const area = { x: x + moved.x - origin.x, y: y + moved.y - origin.y, width, height };
    return { kind, node, enclosed, area };
  }

  /** The live target for an anchor. If its words are not there, it is their element. */
  targetOf({ kind, node, words, enclosed, area }: Anchor): LiveTarget {
    const element = this.#element(node);
    if (kind === 'region') {
      const inner = enclosed.map((one) => this.#element(one));
      const origin = boxOf(element);
      const drawn = area && { ...area, x: origin.x + area.x, y: origin.y + area.y };
      const around = boxAround(inner);
      const fits = drawn && (!around || surrounds(drawn, around));
      const box = fits ? drawn : around && grown(around, AREA_MARGIN);
      return { kind, ...areaOf(box ?? origin, element, inner) };
    }
    const range = kind === 'text-range' && words && rangeOfQuote(element, words);
    return range
      ? { kind: 'text-range', element, range }
      : { kind: 'element', element, point: area };
  }

  #element(node: number): Element {
    const element = this.#elements[node];
    if (!element) {
      throw new Error(`The page's outline has no element ${node}.`);
    }
    return element;
  }
}

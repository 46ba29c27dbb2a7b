import { atOnce } from '../../probe/adjusting/overrides.ts';
import { positionOf } from '../../probe/dom/position.ts';
import {
  isElement,
  type Root,
  rootOf,
  rulesOfRoot,
  selfAndAncestors,
} from '../../probe/dom/tree.ts';
import type { Frames } from '../base/frames.ts';

/** Matches `:hover`, but not the escaped colon in a class name such as `md\:hover\:underline`. */
const HOVER = /(?<!\\):hover(?![\w-])/g;
const LEAVING = ['pointerout', 'pointerleave', 'mouseout', 'mouseleave'] as const;

function hoverRulesOf(root: Root): CSSStyleRule[] {
  return (rulesOfRoot(root) as CSSStyleRule[]).filter((rule) => rule.selectorText?.match(HOVER));
}

/**
 * Keeps what was hovered at the moment of pointing hovered until its card closes, so that a menu
 * stays open while the pointer is away writing about it. `:hover` rules are widened in place, which
 * keeps their order and weight, and the page hears of the pointer's leaving only afterwards.
 */
export class HeldHover {
  readonly #held = new Map<string, Element[]>();
  readonly #selectors = new Map<CSSStyleRule, string>();
  readonly #withheld = new Map<Element, Map<string, MouseEvent>>();
  #atRest: Element[] = [];

  constructor(frames: Frames) {
    frames.listen(LEAVING, (event) => {
      const [target] = event.composedPath();
      if (isElement(target) && event.isTrusted && this.elements.includes(target)) {
        event.stopImmediatePropagation();
        const events = this.#withheld.get(target) ?? new Map();
        this.#withheld.set(target, events.set(event.type, event));
      }
    });
  }

  /** The elements that are being held as hovered. */
  get elements(): Element[] {
    return [...this.#held.values()].flat();
  }

  hold(targetId: string, element: Element): void {
    const hovered = selfAndAncestors(element).filter((at) => at.matches(':hover'));
    const inner = [...rootOf(element).querySelectorAll(':hover')];
    this.#held.set(targetId, [...new Set([...hovered, ...inner])]);
    this.#apply();
  }

  /** Shows these elements and their insides as not hovered. What is around them stays open. */
  putAtRest(elements: Element[]): void {
    this.#atRest = elements;
    for (const [id, held] of this.#held) {
      this.#held.set(
        id,
        held.filter((one) => !elements.some((element) => element.contains(one))),
      );
    }
    atOnce([...new Set(elements.map(rootOf))], () => this.#apply());
  }

  /** Ends the held hover of all but these targets. */
  keepOnly(targetIds: string[]): void {
    const dropped = [...this.#held.keys()].filter((id) => !targetIds.includes(id));
    for (const id of dropped) {
      this.#held.delete(id);
    }
    if (dropped.length > 0) {
      this.#atRest = [];
      this.#apply();
      this.#deliverWithheld();
    }
  }

  #apply(): void {
    for (const [rule, selector] of this.#selectors) {
      rule.selectorText = selector;
    }
    this.#selectors.clear();
    const { elements } = this;
    for (const root of new Set([...elements, ...this.#atRest].map(rootOf))) {
      const anyOf = (some: Element[]) =>
        `:where(${some
          .filter((one) => rootOf(one) === root)
          .map(positionOf)
          .join(', ')})`;
      const atRest = anyOf(this.#atRest);
      const widened = `:is(:hover:not(${atRest}, ${atRest} *), ${anyOf(elements)})`;
      for (const rule of hoverRulesOf(root)) {
        this.#selectors.set(rule, rule.selectorText);
        rule.selectorText = rule.selectorText.replace(HOVER, widened);
      }
    }
  }

  #deliverWithheld(): void {
    for (const [target, events] of this.#withheld) {
      if (!this.elements.includes(target)) {
        this.#withheld.delete(target);
        for (const event of target.matches(':hover') ? [] : events.values()) {
          target.dispatchEvent(new PointerEvent(event.type, event));
        }
      }
    }
  }
}

/**
 * The styles that a target takes under hover, focus and active. The browser is told from outside to
 * force each state, and this reads what then differs.
 */

import { allRoots, parentOf, rulesOfRoot, selfAndAncestors } from '../dom/tree.ts';
import { restAnimations } from '../still/motion.ts';
import type { LiveTarget } from '../target/live-target.ts';
import { ancestorsBehind, contentsOf, partsOf } from '../target/target-parts.ts';
import { portableStyle } from './outline-values.ts';
import { mayMatchStateRule } from './state-rules.ts';

const FOCUSABLE =
  ':is(a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]):not(:disabled)';
const CONTROL = 'a[href], button, summary';
const STATE_SELECTOR = /:(hover|focus|active)/;
/** The properties that are always read, since a rule may set them through a variable. */
const ALWAYS_READ = `color background-color background-image box-shadow opacity filter transform
  translate scale rotate border-top-color border-bottom-color outline-style outline-color
  outline-width text-decoration-line fill stroke`.split(/\s+/);
const BEHIND = ['background-color', 'background-image'];
const OVER_ALL = ['opacity', 'filter'];
/** In a larger target, only the first few of each kind of element are read. */
const MAX_READ_WHOLE = 100;
const OF_EACH_KIND = 3;

/** The C++ side is src/evidence/model/appearance.hpp. */
export interface StateStyle {
  element: Element;
  property: string;
  /** The property's value without the state. */
  rest: string;
  value: string;
}

type Reading = Map<Element, Map<string, string>>;

let declared: string[] | undefined;

function declaredIn(rule: CSSRule): string[] {
  const { style = [], cssRules = [] } = rule as Partial<CSSStyleRule>;
  return [...style, ...[...cssRules].flatMap(declaredIn)];
}

function propertiesOfStateRules(): string[] {
  declared ??= allRoots()
    .flatMap(rulesOfRoot)
    .filter((rule) => STATE_SELECTOR.test((rule as CSSStyleRule).selectorText ?? ''))
    .flatMap(declaredIn)
    .filter((name) => !name.startsWith('--'));
  return [...new Set([...ALWAYS_READ, ...declared])];
}

function sampleOf(elements: Element[]): Element[] {
  const counts = new Map<string, number>();
  const kindOf = (one?: Element) => `${one?.localName} ${one?.getAttribute('class')}`;
  return elements.filter((element) => {
    const kind = `${kindOf(parentOf(element))} ${kindOf(element)}`;
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    return elements.length <= MAX_READ_WHOLE || count <= OF_EACH_KIND;
  });
}

function isDrawn(style: CSSStyleDeclaration, name: string): boolean {
  if (name.startsWith('outline-') && name !== 'outline-style') {
    return style.outlineStyle !== 'none';
  }
  const isBorderColour = /^border-.*-color$/.test(name);
  return !isBorderColour || style.getPropertyValue(name.replace(/color$/, 'width')) !== '0px';
}

function valuesOf(element: Element, names: string[], pseudoElements: string[]) {
  const values = new Map<string, string>();
  for (const pseudo of pseudoElements) {
    const style = getComputedStyle(element, pseudo);
    if (pseudo && ['none', 'normal'].includes(style.content)) {
      continue;
    }
    for (const name of names.filter((one) => isDrawn(style, one))) {
      const value = style.getPropertyValue(name);
      // A border or a fill that follows the text's colour says nothing of its own.
      const followsColour = value === style.color && !/^(background-)?color$/.test(name);
      values.set(`${pseudo} ${name}`.trim(), followsColour ? 'currentcolor' : value);
    }
  }
  return values;
}

/** False only if no state can restyle the target. The browser's own rules restyle only controls. */
export function mayHaveStates(target: LiveTarget): boolean {
  const inside = sampleOf(contentsOf(target));
  const around = partsOf(target).flatMap(selfAndAncestors);
  return (
    inside.some((one) => one.matches(FOCUSABLE)) ||
    around.some((one) => one.matches(CONTROL)) ||
    mayMatchStateRule([...inside, ...around])
  );
}

export class StateStyles {
  /** The target's own elements whose styles are read. */
  readonly inside: Element[];
  readonly #around: Element[];
  readonly #behind: Element[];
  readonly #readings = new Map<string, Reading>();

  /** Construct it before any state is forced. */
  constructor(target: LiveTarget) {
    const parts = partsOf(target);
    this.inside = sampleOf(contentsOf(target));
    this.#around = [...new Set(parts.flatMap((part) => selfAndAncestors(part).slice(1)))];
    this.#behind = parts.flatMap(ancestorsBehind);
    this.#readings.set('rest', this.#read());
  }

  /** The elements that the pointer is put over. */
  get hovered(): Element[] {
    return [...this.inside, ...this.#around];
  }

  /** The elements that are given the focus. A scrolling pane around the target is not. */
  get focused(): Element[] {
    const control = this.#around.find((one) => one.matches(CONTROL));
    return [...this.inside, ...(control ? [control] : [])].filter((one) => one.matches(FOCUSABLE));
  }

  /** What differs, with `state` forced, from the state that was read as `base`. */
  differences(state: string, base: string): StateStyle[] {
    const [was, reading] = [this.#readings.get(base), this.#read()];
    this.#readings.set(state, reading);
    const found: StateStyle[] = [];
    for (const [element, values] of reading) {
      const parent = parentOf(element);
      const outer = parent && this.inside.includes(parent) ? parent : undefined;
      for (const [property, value] of values) {
        const rest = was?.get(element)?.get(property) ?? '';
        const followsParent =
          outer &&
          reading.get(outer)?.get(property) === value &&
          was?.get(outer)?.get(property) === rest;
        if (value !== rest && !followsParent) {
          found.push({ element, property, rest: portableStyle(rest), value: portableStyle(value) });
        }
      }
    }
    return found;
  }

  #read(): Reading {
    restAnimations();
    const names = propertiesOfStateRules();
    const reading: Reading = new Map();
    for (const element of this.#around) {
      const shown = this.#behind.includes(element) ? [...BEHIND, ...OVER_ALL] : OVER_ALL;
      reading.set(element, valuesOf(element, shown, ['']));
    }
    for (const element of this.inside) {
      reading.set(element, valuesOf(element, names, ['', '::before', '::after']));
    }
    return reading;
  }
}

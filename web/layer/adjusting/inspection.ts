/** Reads what the card's controls start from. Call it with no preview on the page. */
import { wordsByNode } from '../../probe/adjusting/adjustments.ts';
import {
  alikeSelector,
  hasOwnText,
  isRightToLeftIn,
  siblingsOf,
  textHolderOf,
  textNodesOf,
} from '../../probe/adjusting/parts.ts';
import { isRendered, runsOn } from '../../probe/dom/text.ts';
import { rootOf, rulesOfRoot } from '../../probe/dom/tree.ts';
import { withoutSureEchoes } from '../../probe/target/secrets.ts';
import {
  type InspectedTarget,
  type Inspection,
  MAX_ADJUSTED_TEXT,
  MAX_PALETTE,
  MAX_VARIABLES,
  type NamedValue,
  PROPERTIES,
  type Property,
  TEXT_PROPERTIES,
} from '../../protocol/adjusting.ts';
import { hexOf } from '../../protocol/colours.ts';

/** How many elements the palette is drawn from. */
const SAMPLED = 1500;
const MAX_VALUE = 200;

/** Whether all the element's words are one run, as a heading's are and a card's are not. */
function hasOneRunOfText(element: Element): boolean {
  const blocks = new Set<Element>();
  for (const node of textNodesOf(element)) {
    let block = node.data.trim() ? node.parentElement : undefined;
    while (block && block !== element && runsOn(block)) {
      block = block.parentElement;
    }
    if (block && blocks.add(block).size > 1) {
      return false;
    }
  }
  return blocks.size === 1;
}

function firstFamily(families: string): string {
  return (families.split(',')[0] ?? '').replaceAll('"', '');
}

/** A value in the one spelling that the service measures in. */
function plainValue(element: Element, property: Property): string {
  if (property === 'width' || property === 'height') {
    return `${Math.round(element.getBoundingClientRect()[property] * 100) / 100}px`;
  }
  const style = getComputedStyle(element);
  const value = style.getPropertyValue(property);
  switch (property) {
    case 'color':
    case 'background-color':
      return hexOf(value) ?? value;
    case 'border-color':
      return hexOf(style.borderTopColor) ?? value;
    case 'font-family':
      return firstFamily(value);
    case 'text-align': {
      const [start, end] = style.direction === 'rtl' ? ['right', 'left'] : ['left', 'right'];
      return { start, end }[value] ?? value;
    }
    case 'justify-content':
    case 'align-items':
      return value
        .replace('flex-', '')
        .replace('normal', property === 'align-items' ? 'stretch' : 'start');
    case 'gap':
    case 'letter-spacing':
      return value.replaceAll('normal', '0px');
    case 'margin':
      return element.computedStyleMap?.().get(property)?.toString() || value;
    case 'border-radius':
      return value.replace(/[\d.]+e\+\d+px/g, '9999px');
    default:
      return value;
  }
}

function valuesOf(element: Element): NamedValue[] {
  const isField = element.matches('input, textarea, select');
  const hasType = isField || hasOwnText(element) || hasOneRunOfText(element);
  const holder = (hasType && textHolderOf(element)) || element;
  const { display } = getComputedStyle(element);
  const isContainer = /flex|grid/.test(display) && element.childNodes.length > 1;
  return PROPERTIES.flatMap((name) => {
    const isOfText = TEXT_PROPERTIES.some((one) => one === name);
    const suits =
      name === 'text-align'
        ? hasType && !/^inline$|flex|grid/.test(display)
        : /^(gap|justify-|align-)/.test(name)
          ? isContainer
          : !isOfText || hasType || (name === 'color' && element.matches('svg, :has(> svg)'));
    const value = suits && plainValue(isOfText ? holder : element, name).slice(0, MAX_VALUE);
    return value === false ? [] : { name, value };
  });
}

/** The words, unless a line break, their length or a secret in them keeps a field from holding them. */
function textOf(element: Element): string | undefined {
  if (!hasOneRunOfText(element) || element.querySelector('br')) {
    return undefined;
  }
  const text = wordsByNode(element)
    .map(({ data }) => data)
    .join('')
    .trim();
  return text.length <= MAX_ADJUSTED_TEXT && withoutSureEchoes(text) === text ? text : undefined;
}

function inspectTarget(targetId: string, element: Element): InspectedTarget {
  const siblings = siblingsOf(element);
  const alike = [...rootOf(element).querySelectorAll(alikeSelector(element))];
  return {
    targetId,
    values: valuesOf(element),
    text: textOf(element),
    place: siblings.indexOf(element) + 1,
    siblingCount: siblings.length,
    alikeCount: alike.filter(isRendered).length,
  };
}

/** The variables that a stylesheet or the root sets, but not a utility framework's private ones. */
function variablesAt(element: Element): NamedValue[] {
  const rules = [...new Set([document, rootOf(element)])].flatMap(rulesOfRoot) as CSSStyleRule[];
  const names = [document.documentElement, ...rules]
    .flatMap(({ style }) => [...(style ?? [])])
    .filter((name) => name.startsWith('--') && !name.startsWith('--tw-'));
  const style = getComputedStyle(element);
  return [...new Set(names)]
    .map((name) => ({ name, value: style.getPropertyValue(name).trim() }))
    .filter(({ name, value }) => value && Math.max(name.length, value.length) <= MAX_VALUE)
    .slice(0, MAX_VARIABLES);
}

function commonest(values: string[]): string[] {
  const counts = new Map<string, number>();
  for (const value of values) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return [...counts].sort(([, one], [, other]) => other - one).map(([value]) => value);
}

export function inspect(targets: [string, Element][], first: Element): Inspection {
  const all = [...first.ownerDocument.body.querySelectorAll('*')];
  const styles = all
    .filter((_, at) => at % Math.ceil(all.length / SAMPLED) === 0)
    .map((one) => getComputedStyle(one));
  const colours = commonest(styles.flatMap((style) => [style.color, style.backgroundColor]));
  const palette = new Set(colours.slice(0, 2 * MAX_PALETTE).flatMap((one) => hexOf(one) ?? []));
  const fonts = commonest(styles.map((style) => firstFamily(style.fontFamily).slice(0, MAX_VALUE)));
  return {
    targets: targets.map(([targetId, element]) => inspectTarget(targetId, element)),
    rootFontSize: Number.parseFloat(getComputedStyle(first.ownerDocument.documentElement).fontSize),
    isRightToLeft: isRightToLeftIn(first),
    variables: variablesAt(first),
    palette: [...palette].slice(0, MAX_PALETTE),
    fonts: fonts.slice(0, MAX_PALETTE),
  };
}

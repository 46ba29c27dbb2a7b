/** Which declarations take effect on an element, from the DevTools protocol's matched rules. */

import { attempt } from '../dom/attempt.ts';
import { leadingText } from '../dom/text.ts';
import { rootOf, rulesOfRoot, selfAndAncestors } from '../dom/tree.ts';
import { declarationsIn, longhandsOf, textOfStyle } from '../still/shorthands.ts';
import { plainRulesOfPage, wholeSelectorOf } from './page-rules.ts';

/** The service folds the rules of utility classes into one, and then keeps ten. */
const MAX_RULES = 60;
const MAX_DECLARATIONS = 16;
const INHERITED =
  /^(--|color$|font-|line-height|letter-spacing|word-spacing|text-(align|transform|indent|shadow|wrap)|white-space|list-style|fill$|stroke)/;
const OF_TEXT = /^(color$|font-|line-|letter-|word-|text-|white-)/;
const MATTERS =
  /^(color$|background-(color|image|size|position)|font-(family|size|weight|style)$|line-height|letter-spacing|text-(align|transform|indent|shadow|overflow|decoration-line|wrap-mode)|padding-|margin-|border-.*(width|style|color|radius)$|(min-|max-)?(width|height)$|aspect-ratio|display|position$|top|right|bottom|left|z-index|float|flex-|grid-|(row|column)-gap|(align|justify)-|order|overflow-[xy]|box-shadow|opacity|transform$|translate|rotate|scale|filter|object-fit|list-style-type|fill$|stroke(-width)?$)/;
const UNIVERSAL = /^\*?(::?(before|after|backdrop))?$/;

interface Range {
  startLine: number;
  startColumn: number;
}

interface Property {
  name: string;
  value: string;
  important?: boolean;
  disabled?: boolean;
  parsedOk?: boolean;
  range?: Range;
}

interface Style {
  cssProperties: Property[];
  range?: Range;
}

interface Condition {
  text: string;
}

interface Rule {
  styleSheetId?: string;
  origin: string;
  selectorList: { text: string; selectors: { text: string; range?: Range }[] };
  /** The selectors that the rule is nested in, from the innermost outwards. */
  nestingSelectors?: string[];
  layers?: { text: string; range?: Range; styleSheetId?: string }[];
  media?: Condition[];
  containerQueries?: Condition[];
  supports?: Condition[];
  style: Style;
}

interface Matches {
  inlineStyle?: Style;
  attributesStyle?: Style;
  /** The weakest rule comes first, leaving `!important` aside. */
  matchedCSSRules?: { rule: Rule; matchingSelectors: number[] }[];
}

/** The result of `CSS.getMatchedStylesForNode`. */
export interface MatchedStyles extends Matches {
  /** The matches of each ancestor, from the parent outwards. */
  inherited?: Matches[];
}

export interface WinningRule {
  selector: string;
  declarations: string[];
  inherited: boolean;
  condition?: string;
  styleSheetId?: string;
  /** The rule's line in its sheet, from 0. */
  line?: number;
}

/** A rule or a style attribute, as it applies to the element or to one ancestor. */
interface Block extends Omit<WinningRule, 'declarations'> {
  properties: Property[];
  isShown: boolean;
  /** Among important declarations, the block with the highest importance wins. */
  importance: number;
}

interface Winner {
  block: Block;
  property: Property;
}

function plainValueOf({ value }: Property): string {
  return value.replace(/\s*!\s*important\s*$/i, '');
}

function isBlank(property: Property): boolean {
  return plainValueOf(property) === '' && !property.name.startsWith('--');
}

/**
 * Authored properties have a range. A sheet that a script made has no text to have ranges in, and
 * lists a shorthand with `var()` as blank longhands, so `findInPage` is asked for the real block.
 */
function propertiesOf(
  { cssProperties }: Style,
  findInPage?: () => CSSStyleDeclaration | undefined,
): Property[] {
  const authored = cssProperties.filter(({ range }) => range);
  const listed = authored.length > 0 ? authored : cssProperties;
  const style = listed.some(isBlank) ? findInPage?.() : undefined;
  return style
    ? declarationsIn(textOfStyle(style))
    : listed.filter(({ disabled, parsedOk }) => !disabled && parsedOk !== false);
}

/** Finds a rule's live declarations by likeness, since the protocol gives no handle on them. */
function styleInPage(rule: Rule, element: Element): CSSStyleDeclaration | undefined {
  const { media = [], containerQueries = [], supports = [], selectorList, style } = rule;
  const conditions = [...media, ...containerQueries, ...supports].map(({ text }) => text);
  const applies = (group: CSSRule | null): boolean => {
    const { containerQuery, conditionText } = (group ?? {}) as Partial<CSSContainerRule>;
    const condition = containerQuery ?? conditionText;
    return !group || ((!condition || conditions.includes(condition)) && applies(group.parentRule));
  };
  const names = new Set(style.cssProperties.map(({ name }) => name));
  const blanks = style.cssProperties.filter(isBlank).map(({ name }) => name);
  const isAlike = ({ selectorText, style: own, parentRule }: CSSStyleRule) =>
    selectorText === selectorList.text &&
    [...own].every((name) => names.has(name)) &&
    blanks.every((name) => [...own].includes(name)) &&
    applies(parentRule);
  const roots = new Set([element.shadowRoot ?? [], selfAndAncestors(element).map(rootOf)].flat());
  return ([...roots].flatMap(rulesOfRoot) as CSSStyleRule[]).findLast(isAlike)?.style;
}

function selectorOf({ nestingSelectors = [] }: Rule, matching: string[]): string {
  return nestingSelectors.reduce((inner, outer) => {
    const parent = outer.includes(',') ? `:is(${outer})` : outer;
    return inner ? inner.replaceAll('&', () => parent) : outer;
  }, matching.join(', '));
}

function conditionOf({ media = [], containerQueries = [], supports = [] }: Rule) {
  const written = [
    ...media.filter(({ text }) => text !== 'all').map(({ text }) => `@media ${text}`),
    ...containerQueries.map(({ text }) => `@container ${text}`),
    ...supports.map(({ text }) => `@supports ${text}`),
  ];
  return written.join(' ') || undefined;
}

/** The blocks of declarations that apply, the weakest first. */
function blocksOf(matches: Matches, element: Element | undefined, inherited: boolean): Block[] {
  const layers: string[] = [];
  const blocks = (matches.matchedCSSRules ?? []).map(({ rule, matchingSelectors }): Block => {
    const { selectors } = rule.selectorList;
    const matching = matchingSelectors.flatMap((index) => selectors[index]?.text ?? []);
    const isOwn = rule.origin === 'regular';
    // Importance reverses the order of layers, and of a shadow tree and the page around it.
    const layer = JSON.stringify([
      isOwn,
      /:host|::slotted/.test(rule.selectorList.text),
      rule.layers?.map((one) => one.text || one) ?? [],
    ]);
    if (!layers.includes(layer)) {
      layers.push(layer);
    }
    const isReset = !rule.nestingSelectors?.length && matching.every((one) => UNIVERSAL.test(one));
    return {
      selector: selectorOf(rule, matching),
      inherited,
      condition: conditionOf(rule),
      styleSheetId: rule.styleSheetId,
      line: (selectors[0]?.range ?? rule.style.range)?.startLine,
      properties: propertiesOf(rule.style, () => element && styleInPage(rule, element)),
      isShown: isOwn && !isReset,
      importance: isOwn ? -layers.indexOf(layer) : 2,
    };
  });
  const ofAttribute = (style: Style | undefined, isShown: boolean): Block[] => {
    const inline = () => (isShown ? (element as HTMLElement | undefined)?.style : undefined);
    const properties = style && propertiesOf(style, inline);
    return properties ? [{ selector: '', inherited, properties, isShown, importance: 1 }] : [];
  };
  return [
    ...ofAttribute(matches.attributesStyle, false),
    ...blocks,
    ...ofAttribute(matches.inlineStyle, true),
  ];
}

/** The physical property that a logical one stands for, in horizontal writing. */
function physical(name: string, isRightToLeft: boolean): string {
  const [start, end] = isRightToLeft ? ['right', 'left'] : ['left', 'right'];
  return name
    .replace('inline-size', 'width')
    .replace('block-size', 'height')
    .replace('block-start', 'top')
    .replace('block-end', 'bottom')
    .replace('inline-start', start)
    .replace('inline-end', end)
    .replace(/^inset-/, '');
}

function physicalLonghandsOf(name: string, computed: CSSStyleDeclaration): string[] {
  if (name.startsWith('--')) {
    return [name];
  }
  const longhands = name === 'all' ? [...computed] : longhandsOf(name);
  return longhands.map((longhand) => physical(longhand, computed.direction === 'rtl'));
}

function winnersAmong(blocks: Block[], computed: CSSStyleDeclaration): Map<string, Winner> {
  const winners = new Map<string, Winner>();
  for (const block of blocks) {
    for (const property of block.properties) {
      for (const longhand of physicalLonghandsOf(property.name, computed)) {
        const held = winners.get(longhand);
        const outranks = property.important && block.importance >= (held?.block.importance ?? 0);
        if (!held?.property.important || outranks) {
          winners.set(longhand, { block, property });
        }
      }
    }
  }
  return winners;
}

/** The declaration that gives the element its value, on itself or on the ancestor it inherits from. */
function sourceOf(longhand: string, levels: Map<string, Winner>[]): Winner | undefined {
  for (const level of levels) {
    const winner = level.get(longhand);
    const value = winner?.property.value ?? 'unset';
    const passesOn =
      /^inherit\b/.test(value) || (/^unset\b/.test(value) && INHERITED.test(longhand));
    if (!passesOn) {
      return winner;
    }
  }
  return undefined;
}

function written(property: Property): string {
  const plain = plainValueOf(property).replace(/\s+/g, ' ');
  return `${property.name}: ${plain}${property.important ? ' !important' : ''}`;
}

function hasText(element: Element): boolean {
  return leadingText(element, 1) !== '' || element.matches('input, textarea, select');
}

/** An element's tag, and its size if container queries can ask for that. */
function selectableOf(element: Element): unknown[] {
  const { containerType, width, height } = getComputedStyle(element);
  return [
    element.localName,
    element.getAttributeNames().map((name) => [name, element.getAttribute(name)]),
    containerType === 'normal' ? [] : [width, height],
  ];
}

/** What decides an element's winning rules besides the sheets' text. Null if that is not known. */
export function styleInputsOf(element: Element): unknown[] | null {
  const selectors = plainRulesOfPage()
    ?.filter((rule) => rule instanceof CSSStyleRule)
    .map(wholeSelectorOf);
  const line = selfAndAncestors(element);
  // Only these selectors ask about more than the tags of an element and its ancestors.
  const matched = attempt(() =>
    selectors
      ?.filter((selector) => /[:+~]/.test(selector))
      .map((selector) => line.flatMap((one, up) => (one.matches(selector) ? up : [])))
      .map(String),
  );
  if (!matched) {
    return null;
  }
  const computed = getComputedStyle(element);
  // Variables are listed in an order that differs from tab to tab.
  const values = [...computed].sort().map((name) => computed.getPropertyValue(name));
  return [innerWidth, innerHeight, hasText(element), line.map(selectableOf), matched, values];
}

/** The element's own rules, the strongest first, and then those that it inherits from. */
export function winningRules(element: Element, matched: MatchedStyles): WinningRule[] {
  const computed = getComputedStyle(element);
  const outwards = selfAndAncestors(element);
  const blocks = [matched, ...(matched.inherited ?? [])].map((one, up) =>
    blocksOf(one, outwards[up], up > 0),
  );
  const levels = blocks.map((level) => winnersAmong(level, computed));
  const showsText = hasText(element);
  const matters = (name: string) =>
    MATTERS.test(name) &&
    (showsText || !OF_TEXT.test(name) || levels[0]?.has(name) || element.matches('svg, svg *'));
  const wanted = new Set(levels.flatMap((level) => [...level.keys()]).filter(matters));
  const won = new Map<Block, Set<Property>>();
  // The loop also visits the variables that it adds to `wanted`.
  for (const longhand of wanted) {
    const { block, property } = sourceOf(longhand, levels) ?? {};
    if (block?.isShown && property && !isBlank(property)) {
      won.set(block, (won.get(block) ?? new Set()).add(property));
      for (const [variable] of property.value.matchAll(/(?<=var\(\s*)--[^\s,)]+/g)) {
        wanted.add(variable);
      }
    }
  }
  return blocks
    .flatMap((level) => level.toReversed())
    .filter((block) => won.has(block))
    .slice(0, MAX_RULES)
    .map((block) => {
      const { selector, inherited, condition, styleSheetId, line, properties } = block;
      const winning = properties.filter((property) => won.get(block)?.has(property));
      const declarations = winning.slice(0, MAX_DECLARATIONS).map(written);
      return { selector, declarations, inherited, condition, styleSheetId, line };
    });
}

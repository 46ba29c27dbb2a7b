/** Tells which elements no rule can style under hover, focus or active, so need none forced. */
import { allRoots, rulesOfRoot } from '../dom/tree.ts';

/** Escapes and strings come first, so that nothing inside one is taken for syntax. */
const TOKEN =
  /\\.|"(?:\\.|[^"\\])*"|&|:not\(|::[\w-]+(?:\([^)]*\))?|:(?:hover|focus(?:-visible|-within)?|active)(?![\w-])/g;
const STATE = /:(hover|focus|active)/;
const ANY = ':is(*)';

/** A selector that matches whatever this rule, or its ::before or ::after, does in any state. */
function widened(rule: CSSRule | null): string {
  if (!(rule instanceof CSSStyleRule)) {
    return rule ? widened(rule.parentRule) : ':root';
  }
  return rule.selectorText.replace(TOKEN, (token) => {
    if (token === '&') {
      return `:is(${widened(rule.parentRule)})`;
    }
    if (token === ':not(') {
      return ':is(*,';
    }
    if (token.startsWith('::')) {
      return /^::(before|after)$/.test(token) ? ANY : ':not(*)';
    }
    return token.startsWith(':') ? ANY : token;
  });
}

function dependsOnState(rule: CSSRule | null): boolean {
  const selector = rule instanceof CSSStyleRule ? rule.selectorText : '';
  return rule !== null && (STATE.test(selector) || dependsOnState(rule.parentRule));
}

function isReadable(sheet: CSSStyleSheet | null): boolean {
  try {
    return Boolean(sheet?.cssRules);
  } catch {
    return false;
  }
}

/** Where rules are out of reach, or have a root or a scope of their own, every element may match. */
function selectorsOfPage(): string[] {
  const rules = rulesOfRoot(document);
  const imported = rules.flatMap((rule) => (rule instanceof CSSImportRule ? rule.styleSheet : []));
  const isPlain =
    allRoots().length === 1 &&
    [...document.styleSheets, ...imported].every(isReadable) &&
    !rules.some((rule) => rule.constructor.name === 'CSSScopeRule');
  const stateRules = rules.filter((rule) => rule instanceof CSSStyleRule && dependsOnState(rule));
  return isPlain ? stateRules.map(widened) : ['*'];
}

let selectors: string[] | undefined;

export function mayMatchStateRule(elements: Element[]): boolean {
  selectors ??= selectorsOfPage();
  try {
    return selectors.some((selector) => elements.some((element) => element.matches(selector)));
  } catch {
    // The selector needs its sheet's namespaces.
    return true;
  }
}

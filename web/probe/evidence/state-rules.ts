/** Tells which elements no rule can style under hover, focus or active, so need none forced. */
import { plainRulesOfPage } from './page-rules.ts';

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

function selectorsOfPage(): string[] {
  const isStateRule = (rule: CSSRule) => rule instanceof CSSStyleRule && dependsOnState(rule);
  return plainRulesOfPage()?.filter(isStateRule).map(widened) ?? ['*'];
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

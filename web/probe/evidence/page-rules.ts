/** The page's rules, where a script can tell which elements they match. */
import { attempt } from '../dom/attempt.ts';
import { allRoots, rulesOfRoot } from '../dom/tree.ts';

/** Escapes and strings come first, so that nothing inside one is taken for syntax. */
const PARENT = /\\.|"(?:\\.|[^"\\])*"|&/g;

/** Nothing if some rules are out of reach, or have a root or a scope of their own. */
export function plainRulesOfPage(): CSSRule[] | undefined {
  const rules = rulesOfRoot(document);
  const imported = rules.flatMap((rule) => (rule instanceof CSSImportRule ? rule.styleSheet : []));
  const isPlain =
    allRoots().length === 1 &&
    [...document.styleSheets, ...imported].every((sheet) => attempt(() => sheet?.cssRules)) &&
    !rules.some((rule) => rule.constructor.name === 'CSSScopeRule');
  return isPlain ? rules : undefined;
}

/** A rule's selector, with those that it is nested in written out. */
export function wholeSelectorOf(rule: CSSRule | null): string {
  if (!(rule instanceof CSSStyleRule)) {
    return rule ? wholeSelectorOf(rule.parentRule) : ':root';
  }
  return rule.selectorText.replace(PARENT, (token) =>
    token === '&' ? `:is(${wholeSelectorOf(rule.parentRule)})` : token,
  );
}

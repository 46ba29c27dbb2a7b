import { withoutSecrets } from '../../protocol/secrets.ts';
import { attempt } from './attempt.ts';
import { elementsIn, hostOf, type Root, rootOf } from './tree.ts';

const NAMING_ATTRIBUTES = ['data-testid', 'data-id', 'data-key', 'name', 'aria-label', 'href'];
const MAX_NAME = 60;
const MAX_CLASSES = 2;
/** Characters that need escaping. A briefing makes spaces of most, which breaks the selector. */
const NEEDS_ESCAPE = /["\\\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/u;

/** Ids that a framework numbers. src/resolution/outline/naming.cpp has the same pattern. */
const GENERATED_ID =
  /_r_\w*_|^(radix|headlessui|mui|mat|cdk|ng|react|rc|el-id|reka|bits|melt|ember|downshift|mantine|base-ui|recharts|chakra|ark|pv_id|v|select2|mermaid)([-_][\w-]*)?\d/i;

/** Whether a name has no hashes, counters or utility syntax, which seldom survive an edit. */
function isReadable(name: string): boolean {
  return name.length <= MAX_NAME && /^[a-z][\w-]*$/i.test(name) && !/\d{3}|\d[a-z]+\d/i.test(name);
}

/** The element that the selector finds, if it is valid and finds just one. */
export function onlyMatch(selector: string, root: Root): Element | undefined {
  const [first, second] = attempt(() => root.querySelectorAll(selector)) ?? [];
  return second ? undefined : first;
}

function findsOnly(selector: string, element: Element): boolean {
  return onlyMatch(selector, rootOf(element)) === element;
}

/** A short name such as `article.plan.featured` or `section#prices`. It need not be unique. */
export function shortName(element: Element): string {
  const tag = CSS.escape(element.localName);
  const id = element.getAttribute('id') ?? '';
  if (isReadable(id) && !GENERATED_ID.test(id)) {
    return `${tag}#${id}`;
  }
  const classes = [...element.classList].filter(isReadable).slice(0, MAX_CLASSES);
  return [tag, ...classes].join('.');
}

function attributeNames(element: Element): string[] {
  return NAMING_ATTRIBUTES.flatMap((attribute) => {
    const value = element.getAttribute(attribute);
    const isPlain = value && value.length <= MAX_NAME && !NEEDS_ESCAPE.test(value);
    const isGenerated = GENERATED_ID.test(value?.replace(/^#/, '') ?? '');
    const isUsable = isPlain && !isGenerated && withoutSecrets(value, () => false) === value;
    return isUsable ? [`${CSS.escape(element.localName)}[${attribute}="${value}"]`] : [];
  });
}

/** A selector that tells the element from its siblings: by name if it can, else by position. */
function step(element: Element): string {
  const siblings = elementsIn(element.parentNode);
  const name = shortName(element);
  const distinct = [name, ...attributeNames(element)].find((candidate) =>
    siblings.every((sibling) => sibling === element || !sibling.matches(candidate)),
  );
  const sameTag = siblings.filter((sibling) => sibling.localName === element.localName);
  return distinct ?? `${name}:nth-of-type(${sameTag.indexOf(element) + 1})`;
}

function shortestPath(element: Element): string | undefined {
  const last = step(element);
  let path = last;
  for (let above = element.parentElement; above; above = above.parentElement) {
    if (findsOnly(path, element)) {
      return path;
    }
    const start = step(above);
    if (findsOnly(`${start} ${last}`, element)) {
      return `${start} ${last}`;
    }
    path = `${start} > ${path}`;
  }
  const fromTop = hostOf(rootOf(element)) ? `:host > ${path}` : path;
  return [path, fromTop].find((selector) => findsOnly(selector, element));
}

/** Selectors that each find this element alone in its own root, the most readable first. */
export function selectorsFor(element: Element): string[] {
  const names = [shortName(element), ...attributeNames(element)];
  const unique = names.filter((name) => findsOnly(name, element));
  const path = unique.length > 0 ? undefined : shortestPath(element);
  return path ? [path] : unique;
}

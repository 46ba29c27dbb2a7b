import { shorten } from '../dom/text.ts';
import { elementsIn, selfAndAncestors } from '../dom/tree.ts';
import { MAX_WORDS } from './naming.ts';

/** Matches names such as `key`, `data-id`, `data-sku`, `data-row-key` and `data-product-id`. */
const KEY_ATTRIBUTE = /^(key|data-(?!test-)([a-z-]+-)?(key|id|uid|uuid|sku|slug))$/;
const ITEMS = 'li, tr, article, [role="listitem"], [role="row"], [role="option"]';

type KeySource = (element: Element) => string | undefined;

let frameworkKeyOf: KeySource = () => undefined;

/** Sets where to read an app's framework's list keys, which no attribute shows. */
export function takeKeysFrom(source: KeySource): void {
  frameworkKeyOf = source;
}

/** Whether an attribute tells an item from the others in its list, by a value of its own. */
function isKey(item: Element, { name, value }: Attr): boolean {
  if (!value || !KEY_ATTRIBUTE.test(name)) {
    return false;
  }
  const siblings = elementsIn(item.parentNode);
  const others = siblings.filter((other) => other !== item && other.hasAttribute(name));
  const isInList = others.length > 0 || item.matches(ITEMS) || /^(data-)?key$/.test(name);
  return isInList && others.every((other) => other.getAttribute(name) !== value);
}

/** The key of the nearest list item that the element is or lies in. */
export function listKeyOf(element: Element): string | undefined {
  const known = frameworkKeyOf(element);
  if (known) {
    return shorten(known, MAX_WORDS);
  }
  for (const item of selfAndAncestors(element)) {
    const key = [...item.attributes].find((attribute) => isKey(item, attribute));
    if (key) {
      return shorten(key.value, MAX_WORDS);
    }
  }
  return undefined;
}

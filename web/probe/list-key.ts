import { MAX_WORDS } from './naming.ts';
import { shorten } from './text.ts';
import { lineOf } from './tree.ts';

/** Such as `key`, `data-id`, `data-sku`, `data-row-key` and `data-product-id`. */
const KEY_ATTRIBUTE = /^(key|data-(?!test-)([a-z-]+-)?(key|id|uid|uuid|sku|slug))$/;
const ITEMS = 'li, tr, article, [role="listitem"], [role="row"], [role="option"]';

/** A key tells an item from the others in its list, so a value that they share is not one. */
function isKey(item: Element, { name, value }: Attr): boolean {
  if (!value || !KEY_ATTRIBUTE.test(name)) {
    return false;
  }
  const siblings = [...(item.parentNode?.children ?? [])];
  const others = siblings.filter((other) => other !== item && other.hasAttribute(name));
  const isInList = others.length > 0 || item.matches(ITEMS) || /^(data-)?key$/.test(name);
  return isInList && others.every((other) => other.getAttribute(name) !== value);
}

/** The key of the nearest list item that the element is or lies in. */
export function listKeyOf(element: Element): string | undefined {
  for (const item of lineOf(element)) {
    const key = [...item.attributes].find((attribute) => isKey(item, attribute));
    if (key) {
      return shorten(key.value, MAX_WORDS);
    }
  }
  return undefined;
}

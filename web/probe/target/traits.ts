/** What an element and its neighbours show of the tags that made them. */
import { withoutSecrets } from '../../protocol/secrets.ts';
import {
  type Attribute,
  MAX_CLASSES,
  MAX_LINEAGE,
  MAX_NEIGHBOUR_CLASSES,
  type Neighbour,
  type Traits,
} from '../../protocol/tab.ts';
import { isRead, leadingText, shorten } from '../dom/text.ts';
import { elementsIn, isText, LAYER_TAG } from '../dom/tree.ts';
import { withoutSureEchoes } from './secrets.ts';

const MAX_NAME = 120;
const MAX_TEXT = 80;
const MAX_INNER = 3;
/** How many runs of text are taken on each side of an element's words, and looked at for them. */
const NEAR_RUNS = 4;
const MAX_RUNS_PASSED = 200;
const LABELS = ['placeholder', 'aria-label', 'alt', 'title'];
const ADDRESSES = ['href', 'src', 'action'];
/** The attributes that tell tags apart, and that hold nothing typed. */
const TELLING = [...LABELS, ...ADDRESSES, 'name', 'type', 'for', 'role', 'data-testid'];

function told(text: string): string {
  return withoutSureEchoes(shorten(text, MAX_TEXT));
}

function ownText(element: Element): string {
  let text = '';
  for (let node = element.firstChild; node && text.length < 4 * MAX_TEXT; node = node.nextSibling) {
    text += isText(node) ? node.data.replace(/\s+/g, ' ') : '';
  }
  return text;
}

function namesOf(element: Element, maxClasses: number): Pick<Traits, 'id' | 'classes'> {
  const id = element.getAttribute('id');
  return {
    id: id ? shorten(id, MAX_NAME) : undefined,
    classes: [...element.classList].slice(0, maxClasses).map((name) => shorten(name, MAX_NAME)),
  };
}

function siblingsOf(element: Element): Element[] {
  const all = element.parentNode ? elementsIn(element.parentNode) : [element];
  return all.filter((one) => one === element || !one.matches(`script, style, ${LAYER_TAG}`));
}

function neighbourOf(element: Element): Neighbour {
  const siblings = siblingsOf(element);
  return {
    tag: shorten(element.localName.toLowerCase(), MAX_NAME),
    ...namesOf(element, MAX_NEIGHBOUR_CLASSES),
    text: told(leadingText(element, MAX_TEXT)),
    index: siblings.indexOf(element),
    count: siblings.length,
  };
}

function attributesOf(element: Element): Attribute[] {
  return TELLING.flatMap((name) => {
    const value = element.getAttribute(name);
    const isAddress = value && ADDRESSES.includes(name);
    const isSecret = isAddress && withoutSecrets(value, () => false) !== value;
    return value && !isSecret ? { name, value: told(value) } : [];
  });
}

/** The runs of text that can be read, from `from` onwards or backwards. */
function runsFrom(from: Node, step: 'nextNode' | 'previousNode', count: number): Text[] {
  const walker = document.createTreeWalker(from.getRootNode(), NodeFilter.SHOW_TEXT);
  walker.currentNode = from;
  const runs: Text[] = [];
  for (let left = MAX_RUNS_PASSED; left > 0 && runs.length < count && walker[step](); left -= 1) {
    const run = walker.currentNode as Text;
    const parent = run.parentElement;
    if (run.data.trim() && parent && isRead(parent) && !(parent as HTMLElement).isContentEditable) {
      runs.push(run);
    }
  }
  return runs;
}

export function traitsOf(element: Element): Traits {
  const lineage: Neighbour[] = [];
  let at: Element | null = element;
  for (; at && lineage.length < MAX_LINEAGE; at = at.parentElement) {
    lineage.push(neighbourOf(at));
  }
  const siblings = siblingsOf(element);
  const [before, after] = [-1, 1].map((by) => siblings[siblings.indexOf(element) + by]);
  const attributes = attributesOf(element);
  const following = runsFrom(element, 'nextNode', NEAR_RUNS + 1);
  const first = following[0] && element.contains(following[0]) ? following.shift() : undefined;
  const near = [...runsFrom(element, 'previousNode', NEAR_RUNS), ...following.slice(0, NEAR_RUNS)];
  const [labelling] = (element as HTMLInputElement).labels ?? [];
  const label =
    attributes.find(({ name }) => LABELS.includes(name))?.value ??
    (labelling && told(leadingText(labelling, MAX_TEXT)));
  return {
    ...namesOf(element, MAX_CLASSES),
    // A textarea's text was typed, and is never read.
    text: element.localName === 'textarea' ? '' : told(ownText(element)),
    words: first ? told(first.data) : (label ?? ''),
    attributes,
    lineage,
    before: before && neighbourOf(before),
    after: after && neighbourOf(after),
    inner: elementsIn(element).slice(0, MAX_INNER).map(neighbourOf),
    nearWords: near.map(({ data }) => told(data)),
  };
}

/** Traits with few neighbours, for the many elements that an Area or a stroke may name. */
export function fewerTraits({ before: _, after: __, lineage, ...traits }: Traits): Traits {
  return {
    ...traits,
    lineage: lineage.slice(0, 3),
    inner: traits.inner.slice(0, 1),
    nearWords: [],
  };
}

/**
 * Takes a still. Stylesheets stay as they were written, and are served again when it is drawn, so
 * their rules keep their file and line.
 */

import { documentIn, isElement, isText, LAYER_TAG, type Root } from '../dom/tree.ts';
import { circumstances, pastOf } from '../past/page-past.ts';
import { isSecret, masked, withoutSecretRuns, withoutSureEchoes } from '../target/secrets.ts';
import { STAMP_ATTRIBUTE, type StampSource } from '../target/stamps.ts';
import { blobsIn } from './blobs.ts';
import { fontsOf } from './fonts.ts';
import {
  HTML,
  type Still,
  type StillDocument,
  type StillElement,
  type StillNode,
  type StillPage,
  type StillRoot,
  withoutOrigin,
} from './format.ts';
import { posesIn } from './motion.ts';
import { boxInView, needsBoxes } from './pixels.ts';
import { records, shadowOf } from './records.ts';
import { brokenPathsOf, hasStyleImages, resourcesOf } from './resources.ts';
import { adoptedBy } from './sheets.ts';
import { hasBlanks, textOfStyle } from './shorthands.ts';
import { StampPacker } from './stamps.ts';
import { stateOf } from './state.ts';

const LEFT_OUT = [STAMP_ATTRIBUTE, 'srcdoc', 'nonce', 'integrity'];
const SHADOW_HOSTS = /-|^(article|aside|div|footer|header|main|nav|p|section|span)$/;

/** `rest` leaves out how far animations have got, so that an untouched page reads the same twice. */
export type Moment = 'now' | 'rest';

/** Changes the words and the typed values as they are copied. */
type Conceal = (text: string) => string;

/** Whether to copy the element empty, since it shows nothing and may hold secrets. */
function isBlanked(element: Element): boolean {
  switch (element.localName) {
    case 'script':
    case 'noscript':
    case 'template':
      return true;
    case 'meta':
      return !element.matches('[name="color-scheme" i], [name="viewport" i]');
    case 'link':
      return !element.matches('[rel~="stylesheet" i]');
    case 'input':
      return (element as HTMLInputElement).type === 'hidden';
    default:
      return false;
  }
}

function attributeOf(element: Element, name: string): string {
  const written = element.getAttribute(name) ?? '';
  if (name === 'value') {
    return isSecret(element) ? masked(written) : withoutSureEchoes(written);
  }
  if (name === 'style' && hasBlanks(written) && 'style' in element) {
    return withoutOrigin(textOfStyle((element as HTMLElement).style, getComputedStyle(element)));
  }
  // A file that is offered for download is not on show, so it stays in the tab.
  const isDownload = written.startsWith('blob:') && element.matches(':any-link');
  return isDownload ? 'blob:' : withoutOrigin(written);
}

function shownText({ data, parentElement }: Text): string {
  const isField = parentElement?.localName === 'textarea' || parentElement?.isContentEditable;
  return isField ? withoutSecretRuns(data) : data;
}

function isCopied(node: Node): boolean {
  return isText(node) || (isElement(node) && node.localName !== LAYER_TAG);
}

function stateOfCustomElement(element: Element): Partial<StillElement> {
  const states = [...(records.internals.get(element)?.states ?? [])];
  return {
    defined: element.matches(':defined') || undefined,
    states: states.length > 0 ? states : undefined,
  };
}

/** An empty-looking element's height, which is the only sign of an unseen closed shadow root. */
function heightIfEmpty(element: Element): number | undefined {
  const seemsEmpty =
    !element.firstElementChild &&
    SHADOW_HOSTS.test(element.localName) &&
    !shadowOf(element) &&
    !element.textContent?.trim();
  return (seemsEmpty && (element as HTMLElement).offsetHeight) || undefined;
}

/** The elements whose words a script has painted with the highlight API. */
function highlightedIn({ defaultView }: Document): Element[] {
  const ranges = [...(defaultView?.CSS.highlights?.values() ?? [])].flatMap((one) => [...one]);
  return ranges.flatMap(({ startContainer: start }) =>
    isElement(start) ? start : (start.parentElement ?? []),
  );
}

function attributesOf(element: Element): StillElement['attributes'] {
  const attributes: StillElement['attributes'] = [];
  // Names are far cheaper to read than attribute nodes.
  for (const name of element.getAttributeNames()) {
    if (LEFT_OUT.includes(name) || (name.startsWith('on') && name in element)) {
      continue;
    }
    const value = attributeOf(element, name);
    const namespace = name.includes(':') && element.getAttributeNode(name)?.namespaceURI;
    attributes.push(namespace ? [name, value, namespace] : [name, value]);
  }
  return attributes;
}

class Copier {
  readonly documents: Document[] = [];
  readonly copies: [Element, StillElement][] = [];
  readonly #moment: Moment;
  readonly #conceal: Conceal;
  readonly #copies = new Map<Element, StillElement>();
  readonly #sheetTexts = new Map<CSSStyleSheet, string>();

  constructor(moment: Moment, conceal: Conceal) {
    this.#conceal = conceal;
    this.#moment = moment;
  }

  document(shown: Document): StillDocument {
    this.documents.push(shown);
    const root = this.#root(shown);
    for (const element of highlightedIn(shown)) {
      Object.assign(this.#copies.get(element) ?? {}, { missing: 'highlight' });
    }
    return {
      path: shown.location.pathname,
      // The query is dropped: no relative URL needs it, and a form may have put a password there.
      base: withoutOrigin(shown.baseURI).replace(/[?#].*/, ''),
      quirks: shown.compatMode === 'BackCompat',
      properties: records.properties.get(shown),
      brokenPaths: brokenPathsOf(shown),
      ...fontsOf(shown),
      ...root,
    };
  }

  #shadow(root: ShadowRoot): StillRoot {
    const copy = this.#root(root);
    if (root.mode === 'closed') {
      copy.closed = true;
    }
    if (root.slotAssignment === 'manual') {
      copy.manualSlots = true;
      const children: Node[] = [...root.host.childNodes].filter(isCopied);
      for (const slot of root.querySelectorAll('slot')) {
        const assigned = slot.assignedNodes().map((node) => children.indexOf(node));
        Object.assign(this.#copies.get(slot) ?? {}, { assigned });
      }
    }
    return copy;
  }

  #root(root: Root): StillRoot {
    const children = this.#children(root);
    const amend = (element: Element, state: Partial<StillElement>) =>
      Object.assign(this.#copies.get(element) ?? {}, state);
    for (const element of root.querySelectorAll('dialog:modal, [popover]:popover-open')) {
      amend(element, { open: element.matches(':modal') ? 'modal' : 'popover' });
    }
    const focused = root.activeElement;
    if (focused?.matches(':focus') && !shadowOf(focused)?.activeElement) {
      amend(focused, { focus: focused.matches(':focus-visible') ? 'visible' : 'plain' });
    }
    for (const [element, pose] of posesIn(root)) {
      if (this.#moment === 'now' || !pose.midway) {
        amend(element, { poses: [...(this.#copies.get(element)?.poses ?? []), pose] });
      }
    }
    return { children, adopted: adoptedBy(root, this.#sheetTexts) };
  }

  #children(parent: Node): StillNode[] {
    const children: StillNode[] = [];
    const isSheet = isElement(parent) && parent.localName === 'style';
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (isText(node)) {
        children.push(isSheet ? withoutOrigin(node.data) : this.#conceal(shownText(node)));
      } else if (isElement(node) && node.localName !== LAYER_TAG) {
        children.push(this.#element(node));
      }
    }
    return children;
  }

  #element(element: Element): StillElement {
    const { localName: tag, namespaceURI } = element;
    const copy: StillElement = { tag };
    this.copies.push([element, copy]);
    if (namespaceURI !== HTML) {
      copy.namespace = namespaceURI ?? '';
    }
    if (isBlanked(element)) {
      return tag === 'input' ? Object.assign(copy, { attributes: [['type', 'hidden']] }) : copy;
    }
    this.#copies.set(element, copy);
    if (element.hasAttributes()) {
      copy.attributes = attributesOf(element);
    }
    if (element.firstChild) {
      copy.children = this.#children(element);
    }
    const shadow = shadowOf(element);
    if (shadow) {
      copy.shadow = this.#shadow(shadow);
    }
    const shown = tag === 'iframe' || tag === 'frame' ? documentIn(element) : undefined;
    if (shown) {
      copy.frame = this.document(shown);
    }
    const { scrollLeft, scrollTop } = element;
    if (scrollLeft || scrollTop) {
      copy.scroll = [scrollLeft, scrollTop];
    }
    if (tag.includes('-')) {
      Object.assign(copy, stateOfCustomElement(element));
    }
    Object.assign(copy, { height: heightIfEmpty(element) }, pastOf(element), stateOf(element));
    if (copy.value) {
      copy.value = this.#conceal(copy.value);
    }
    if (this.#moment === 'rest' && copy.time) {
      copy.time = 0;
    }
    return copy;
  }
}

/** Gives a still as JSON. `sources` becomes the still's field of that name. */
export type UnstampedStill = (stamps: StampSource, sources?: string[]) => string;

/** Copies the page as it is at this moment. Stamps are added later, since an app's take time. */
export function copyPage(moment: Moment, conceal: Conceal = withoutSureEchoes): UnstampedStill {
  const copier = new Copier(moment, conceal);
  const copied = copier.document(document);
  for (const [element, copy] of needsBoxes() ? copier.copies : []) {
    copy.box = boxInView(element);
  }
  const resources = resourcesOf(copier.documents);
  const whole = { ...copied, hasStyleImages: hasStyleImages() };
  const head = circumstances();
  return (stamps, sources) => {
    const packer = new StampPacker();
    for (const [element, copy] of copier.copies) {
      const stamp = stamps(element);
      copy.stamp = stamp && packer.pack(stamp);
    }
    const page = JSON.stringify({ ...whole, ...packer.tables } satisfies StillPage);
    const still: Still = { ...head, resources, sources, blobs: blobsIn(page), page };
    return JSON.stringify(still);
  };
}

/** The page as it is at this moment, as JSON. */
export function takeStill(stamps: StampSource): string {
  return copyPage('now')(stamps);
}

/**
 * The page as one tree, through open shadow roots and same-origin frames. A frame's nodes come from
 * another realm, where `instanceof` fails, so kinds are told by their fields.
 */
export const LAYER_TAG = 'visual-intent-layer';
export const FRAMES = 'iframe, frame, object, embed';

export type Root = Document | ShadowRoot;

export function isElement(node: EventTarget | null | undefined): node is Element {
  return (node as Node | null | undefined)?.nodeType === Node.ELEMENT_NODE;
}

export function isText(node: Node): node is Text {
  return node.nodeType === Node.TEXT_NODE;
}

/** A node's `children`, which in a form with a field of that name is the field instead. */
export function elementsIn(node: Node | null): Element[] {
  return [...(node?.childNodes ?? [])].filter(isElement);
}

export function rootOf(node: Node): Root {
  return node.getRootNode() as Root;
}

/** A shadow root's host. On a document, `root.host` would be whatever element has that name. */
export function hostOf(root: Root): Element | undefined {
  return root.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? (root as ShadowRoot).host : undefined;
}

/** The frame that shows this document, unless it is the page's own. */
export function frameOf(shown: Document): Element | undefined {
  return shown === document ? undefined : (shown.defaultView?.frameElement ?? undefined);
}

/** The outermost window that this one can reach through frames of its own origin. */
export function outermostWindow(): Window {
  let outer: Window = window;
  while (outer.frameElement?.ownerDocument.defaultView) {
    outer = outer.frameElement.ownerDocument.defaultView;
  }
  return outer;
}

export function documentIn(element: Element): Document | undefined {
  return (element as HTMLIFrameElement).contentDocument ?? undefined;
}

export function isCrossOriginFrame(element: Element): boolean {
  return element.matches('iframe, frame') && !documentIn(element);
}

/** The parent as written: the parent element, or else the shadow host or the frame. */
export function ownerOf(element: Element): Element | undefined {
  return element.parentElement ?? hostOf(rootOf(element)) ?? frameOf(element.ownerDocument);
}

/** The parent as rendered, which for slotted content is its slot. */
export function parentOf(element: Element): Element | undefined {
  return element.assignedSlot ?? ownerOf(element);
}

/** The element, then its rendered ancestors. */
export function selfAndAncestors(element: Element): Element[] {
  const line: Element[] = [];
  for (let at: Element | undefined = element; at; at = parentOf(at)) {
    line.push(at);
  }
  return line;
}

export function holds(outer: Element, inner: Element): boolean {
  return selfAndAncestors(inner).includes(outer);
}

/** The child nodes as rendered, within one document. */
export function nodesIn(element: Element): Iterable<Node> {
  const slotted = (element as HTMLSlotElement).assignedNodes?.();
  return slotted?.length ? slotted : (element.shadowRoot ?? element).childNodes;
}

/** The child elements as rendered. A frame's is its body. */
export function childrenOf(element: Element): Element[] {
  const body = documentIn(element)?.body;
  return body ? [body] : [...nodesIn(element)].filter(isElement);
}

/** Every element of the page, in order. */
export function allElements(root: Root = document, found: Element[] = []): Element[] {
  for (const element of root.querySelectorAll(`:not(${LAYER_TAG})`)) {
    found.push(element);
    const inner = element.shadowRoot ?? documentIn(element);
    if (inner) {
      allElements(inner, found);
    }
  }
  return found;
}

export function allRoots(elements = allElements()): Root[] {
  const inner = elements.flatMap((element) => element.shadowRoot ?? documentIn(element) ?? []);
  return [document, ...inner];
}

function rulesIn(group: CSSStyleSheet | CSSRule): CSSRule[] {
  try {
    const { cssRules = [] } = (group as CSSImportRule).styleSheet ?? (group as CSSStyleSheet);
    return [...cssRules].flatMap((rule) => [rule, ...rulesIn(rule)]);
  } catch {
    // A stylesheet of another origin cannot be read.
    return [];
  }
}

/** Every rule of a root's stylesheets, nested and imported ones included. */
export function rulesOfRoot(root: Root): CSSRule[] {
  return [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(rulesIn);
}

/** The part of the page that can be used just now: the open modal dialog, or else the body. */
export function reachablePart(): Element {
  const modal = [...document.querySelectorAll('dialog:modal')].at(-1);
  return modal ?? document.body ?? document.documentElement;
}

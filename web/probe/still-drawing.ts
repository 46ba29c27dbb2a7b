/** Draws a still in place of the document. */
import type { Stamp } from '../protocol/subject.ts';
import type { Past } from './handling.ts';
import { pin, restAnimations } from './motion.ts';
import type {
  Still,
  StillDocument,
  StillElement,
  StillNode,
  StillPage,
  StillRoot,
} from './still-format.ts';
import { startLoading } from './still-loading.ts';
import { attempt, blank, harmlessElement } from './still-safety.ts';
import { applyEdits } from './still-sheets.ts';
import { unpackStamp } from './still-stamps.ts';
import { documentIn, lineOf, type Root, rootOf } from './tree.ts';
import { loadImagesAndFonts, nextFrame, within } from './waiting.ts';

const LOADING_MS = 5000;

function define(element: Element): void {
  const view = element.ownerDocument.defaultView;
  if (view && !view.customElements.get(element.localName)) {
    view.customElements.define(element.localName, class extends view.HTMLElement {});
  }
}

/** Opens a popover after the one that holds it or its button, which would otherwise close it. */
function raisePopover(popover: Element, waiting: Set<Element>): void {
  if (!waiting.delete(popover)) {
    return;
  }
  const id = CSS.escape(popover.id);
  const source = rootOf(popover).querySelector(`[popovertarget="${id}"], [commandfor="${id}"]`);
  for (const outer of [...lineOf(popover), ...(source ? lineOf(source) : [])]) {
    raisePopover(outer, waiting);
  }
  const { showPopover } = popover as HTMLElement;
  attempt(() => Reflect.apply(showPopover, popover, source ? [{ source }] : []));
}

export class DrawnStill {
  readonly #made = new Map<Element, StillElement>();
  readonly #paths = new Map<Document, string>();
  readonly #loads: Promise<unknown>[] = [];
  readonly #midway: Animation[] = [];
  readonly #page: StillPage;

  private constructor(still: Still) {
    this.#page = JSON.parse(still.page);
  }

  static async draw(text: string): Promise<DrawnStill> {
    const drawn = new DrawnStill(JSON.parse(text));
    await drawn.#draw();
    return drawn;
  }

  stampOf(element: Element): Stamp | undefined {
    const stamp = this.#made.get(element)?.stamp;
    return stamp && unpackStamp(stamp, this.#page, element);
  }

  pastOf(element: Element): Past | undefined {
    return this.#made.get(element);
  }

  /** The path that a document had in the tab. */
  pathOf(shown: Document): string | undefined {
    return this.#paths.get(shown);
  }

  /** Puts unfinished animations at rest, as in a page that was loaded. Gives the way back. */
  rest(): () => void {
    for (const animation of this.#midway) {
      animation.cancel();
    }
    return () => {
      for (const animation of this.#midway) {
        animation.finish();
      }
    };
  }

  async #draw(): Promise<void> {
    this.#document(document, this.#page);
    // This also reaches the elements that are made on the way, inside frames.
    this.#each((element, copy) => this.#connect(element, copy));
    await within(LOADING_MS, Promise.allSettled(this.#loads));
    this.#each((element, copy) => this.#restoreSheet(element as HTMLStyleElement, copy));
    if (location.hash) {
      // For `:target`.
      location.replace(location.href);
    }
    this.#raise();
    for (const shown of this.#paths.keys()) {
      (shown.activeElement as HTMLElement | null)?.blur();
    }
    this.#each((element, copy) => this.#restorePose(element as HTMLElement, copy));
    await loadImagesAndFonts();
    restAnimations();
    for (const shown of this.#paths.keys()) {
      shown.defaultView?.scrollTo({ left: 0, top: 0, behavior: 'instant' });
    }
    this.#each((element, { scroll }) => {
      if (scroll) {
        element.scrollTo({ left: scroll[0], top: scroll[1], behavior: 'instant' });
      }
    });
    await nextFrame();
  }

  #raise(): void {
    const popovers = new Set<Element>();
    this.#each((element, { open }) => {
      if (open === 'modal') {
        element.removeAttribute('open');
        (element as HTMLDialogElement).showModal();
      } else if (open) {
        popovers.add(element);
      }
    });
    for (const popover of popovers) {
      raisePopover(popover, popovers);
    }
  }

  #each(work: (element: Element, copy: StillElement) => void): void {
    for (const [element, copy] of this.#made) {
      attempt(() => work(element, copy));
    }
  }

  #document(shown: Document, copy: StillDocument): void {
    blank(shown, copy.quirks);
    this.#paths.set(shown, copy.path);
    const base = shown.createElement('base');
    base.href = copy.base;
    shown.head.append(base);
    const top = copy.children.find((child) => typeof child !== 'string');
    const built = top ? this.#node(shown, top) : shown.createElement('html');
    // It must be in place before the first stylesheet is.
    ((built as Element).querySelector('head') ?? (built as Element)).prepend(base);
    shown.documentElement.replaceWith(built);
    this.#adopt(shown, copy);
  }

  #adopt(root: Root, { adopted = [] }: StillRoot): void {
    const view = (root.ownerDocument ?? root).defaultView ?? window;
    root.adoptedStyleSheets = adopted.map(({ text, media }) => {
      const sheet = new view.CSSStyleSheet({ media });
      sheet.replaceSync(text);
      return sheet;
    });
  }

  #node(shown: Document, copy: StillNode): Node {
    if (typeof copy === 'string') {
      return shown.createTextNode(copy);
    }
    const element = harmlessElement(shown, copy);
    this.#made.set(element, copy);
    const { shadow, children = [] } = copy;
    if (shadow) {
      attempt(() => this.#append(element.attachShadow({ mode: 'open' }), shadow.children));
    }
    if (element.localName !== 'script') {
      this.#append(element, children);
    }
    return element;
  }

  #append(parent: Element | ShadowRoot, children: StillNode[]): void {
    for (const child of children) {
      parent.appendChild(this.#node(parent.ownerDocument, child));
    }
  }

  /** What can be done only once the element is in its document. */
  #connect(element: Element, copy: StillElement): void {
    const shown = copy.frame && documentIn(element);
    if (shown && copy.frame) {
      this.#document(shown, copy.frame);
    }
    if (element.shadowRoot && copy.shadow) {
      this.#adopt(element.shadowRoot, copy.shadow);
    }
    if (copy.defined) {
      attempt(() => define(element));
    }
    switch (element.localName) {
      case 'input':
      case 'textarea': {
        const { value, checked, indeterminate } = copy;
        Object.assign(element, value === undefined ? { checked, indeterminate } : { value });
        break;
      }
      case 'option':
        (element as HTMLOptionElement).selected = copy.checked === true;
        break;
      default: {
        const loading = startLoading(element, copy);
        if (loading) {
          this.#loads.push(loading);
        }
      }
    }
  }

  #restoreSheet({ sheet }: HTMLStyleElement, { disabledSheet, edits }: StillElement): void {
    if (sheet && disabledSheet) {
      sheet.disabled = true;
    } else if (sheet && edits) {
      applyEdits(sheet, edits);
    }
  }

  #restorePose(element: HTMLElement, { focus, poses = [] }: StillElement): void {
    if (focus) {
      const options = { preventScroll: true, focusVisible: focus === 'visible' };
      element.focus(options);
    }
    for (const { values, pseudoElement, midway } of poses) {
      const animation = pin(element, values, pseudoElement);
      if (midway) {
        this.#midway.push(animation);
      }
    }
  }
}

/** Draws a still in place of the document. */
import type { Box, Stamp } from '../../protocol/tab.ts';
import { attempt } from '../dom/attempt.ts';
import { intersection, viewportBox } from '../dom/geometry.ts';
import { documentIn, hostOf, type Root, rootOf, selfAndAncestors } from '../dom/tree.ts';
import { loadImagesAndFonts, nextFrame, within } from '../dom/waiting.ts';
import type { Past } from '../past/page-past.ts';
import { withBlobs } from './blobs.ts';
import { addFonts } from './fonts.ts';
import type {
  Gap,
  Still,
  StillDocument,
  StillElement,
  StillNode,
  StillPage,
  StillRoot,
} from './format.ts';
import { gapsIn } from './gaps.ts';
import { loadStyleImages, startLoading } from './loading.ts';
import { pin, restAnimations } from './motion.ts';
import { standInForImage } from './pixels.ts';
import { blank, harmlessElement } from './safety.ts';
import { applyEdits } from './sheets.ts';
import { noteRules } from './shorthands.ts';
import { unpackStamp } from './stamps.ts';

const LOADING_MS = 5000;
const STYLE_IMAGES_MS = 3000;

function define(element: Element, states: string[] = []): void {
  const view = element.ownerDocument.defaultView;
  if (view && !view.customElements.get(element.localName)) {
    view.customElements.define(element.localName, class extends view.HTMLElement {});
  }
  const internals = states.length > 0 ? (element as HTMLElement).attachInternals() : undefined;
  for (const state of states) {
    internals?.states.add(state);
  }
}

/** Opens a popover after the one that holds it or its button, which would otherwise close it. */
function raisePopover(popover: Element, waiting: Set<Element>): void {
  if (!waiting.delete(popover)) {
    return;
  }
  const id = CSS.escape(popover.id);
  const source = rootOf(popover).querySelector(`[popovertarget="${id}"], [commandfor="${id}"]`);
  for (const outer of [...selfAndAncestors(popover), ...(source ? selfAndAncestors(source) : [])]) {
    raisePopover(outer, waiting);
  }
  const { showPopover } = popover as HTMLElement;
  attempt(() => Reflect.apply(showPopover, popover, source ? [{ source }] : []));
}

export class DrawnStill {
  readonly #made = new Map<Element, StillElement>();
  readonly #documents = new Map<Document, StillDocument>();
  readonly #shadows = new Map<Element, ShadowRoot>();
  readonly #failed = new Set<Element | string>();
  readonly #loads: Promise<unknown>[] = [];
  readonly #midway: Animation[] = [];
  readonly #page: StillPage;
  readonly serverData: Still['serverData'];
  readonly pixels: Still['pixels'];

  private constructor(still: Still) {
    this.#page = JSON.parse(withBlobs(still.page, still.blobs));
    this.serverData = still.serverData;
    this.pixels = still.pixels?.startsWith('data:image/') ? still.pixels : undefined;
  }

  static async draw(text: string): Promise<DrawnStill> {
    const drawn = new DrawnStill(JSON.parse(text));
    await drawn.#draw();
    return drawn;
  }

  stampOf(element: Element): Stamp | undefined {
    const stamp = this.#made.get(element)?.stamp;
    return stamp && unpackStamp(stamp, this.#page);
  }

  pastOf(element: Element): Past | undefined {
    return this.#made.get(element);
  }

  /** The path that a document had in the tab. */
  pathOf(shown: Document): string | undefined {
    return this.#documents.get(shown)?.path;
  }

  /** What the tab showed in this part of the viewport, and this drawing does not. */
  gapsIn(box: Box): Gap[] {
    return gapsIn(box, { made: this.#made, documents: this.#documents, failed: this.#failed });
  }

  /**
   * Where a target is among the real pixels, if those show more than this drawing. `box` is the
   * target's here, with nothing scrolled, and `element` is the one that holds it.
   */
  placeInPixels(box: Box, element: Element): Box | undefined {
    const gaps = this.pixels ? this.gapsIn(viewportBox()) : [];
    const isLaidOut = gaps.every(({ kind }) => kind !== 'stylesheet');
    const place = isLaidOut ? box : this.#made.get(element)?.box;
    // A frame of another origin is masked there, so the pixels would add nothing.
    const gains = gaps.some(({ kind }) => kind !== 'frame');
    return gains && place ? intersection(place, viewportBox()) : undefined;
  }

  /** Puts unfinished animations at rest, as in a loaded page. Returns an undo function. */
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
    // The loop also reaches the elements that it makes on the way, inside frames.
    this.#each((element, copy) => this.#connect(element, copy));
    await within(LOADING_MS, Promise.allSettled(this.#loads));
    this.#each((element, copy) => this.#restoreSheet(element as HTMLStyleElement, copy));
    if (location.hash) {
      // Navigating to the fragment makes `:target` match.
      location.replace(location.href);
    }
    this.#raise();
    for (const shown of this.#documents.keys()) {
      (shown.activeElement as HTMLElement | null)?.blur();
    }
    this.#each((element, copy) => this.#restorePose(element as HTMLElement, copy));
    const elements = [...this.#made.keys()];
    const styled = this.#page.hasStyleImages ? elements : [];
    await Promise.all([
      loadImagesAndFonts(elements),
      within(STYLE_IMAGES_MS, loadStyleImages(styled, this.#failed)),
    ]);
    this.#each((element, copy) => standInForImage(element as HTMLImageElement, copy));
    restAnimations([...this.#documents.keys(), ...this.#shadows.values()]);
    for (const shown of this.#documents.keys()) {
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
    this.#documents.set(shown, copy);
    const base = shown.createElement('base');
    base.href = copy.base;
    shown.head.append(base);
    const top = copy.children.find((child) => typeof child !== 'string');
    const built = top ? this.#node(shown, top) : shown.createElement('html');
    // The base must be in place before the first stylesheet is.
    ((built as Element).querySelector('head') ?? (built as Element)).prepend(base);
    shown.documentElement.replaceWith(built);
    this.#adopt(shown, copy);
    const view = shown.defaultView ?? window;
    addFonts(view, copy.fonts ?? []);
    for (const property of copy.properties ?? []) {
      attempt(() => view.CSS.registerProperty(property));
    }
  }

  #adopt(root: Root, { adopted = [] }: StillRoot): void {
    const view = (root.ownerDocument ?? root).defaultView ?? window;
    root.adoptedStyleSheets = adopted.map(({ text, media }) => {
      const sheet = new view.CSSStyleSheet({ media });
      sheet.replaceSync(text);
      noteRules(sheet.cssRules, text);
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
      attempt(() => this.#shadow(element, shadow));
    }
    if (element.localName !== 'script') {
      this.#append(element, children);
    }
    return element;
  }

  /** A closed root stays closed, so that the outline is that of a loaded page. */
  #shadow(host: Element, { closed, manualSlots, children }: StillRoot): void {
    const root = host.attachShadow({
      mode: closed ? 'closed' : 'open',
      slotAssignment: manualSlots ? 'manual' : 'named',
    });
    this.#shadows.set(host, root);
    this.#append(root, children);
  }

  #append(parent: Element | ShadowRoot, children: StillNode[]): void {
    for (const child of children) {
      parent.appendChild(this.#node(parent.ownerDocument, child));
    }
  }

  /** Restores the state that can be set only once the element is in its document. */
  #connect(element: Element, copy: StillElement): void {
    const shown = copy.frame && documentIn(element);
    if (shown && copy.frame) {
      this.#document(shown, copy.frame);
    }
    const shadow = this.#shadows.get(element);
    if (shadow && copy.shadow) {
      this.#adopt(shadow, copy.shadow);
    }
    if (copy.defined) {
      attempt(() => define(element, copy.states));
    }
    switch (element.localName) {
      case 'input':
      case 'textarea': {
        const { value, checked, indeterminate } = copy;
        Object.assign(element, value === undefined ? { checked, indeterminate } : { value });
        (element as HTMLInputElement).setCustomValidity(copy.invalid ? 'Invalid' : '');
        break;
      }
      case 'slot': {
        const children = hostOf(rootOf(element))?.childNodes;
        const nodes = (copy.assigned ?? []).flatMap((index) => children?.[index] ?? []);
        (element as HTMLSlotElement).assign(...(nodes as Element[]));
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
        if (element.localName === 'link') {
          element.addEventListener('error', () => this.#failed.add(element));
        }
      }
    }
  }

  #restoreSheet({ sheet }: HTMLStyleElement, { disabledSheet, media, edits }: StillElement): void {
    if (sheet && media !== undefined) {
      sheet.media.mediaText = media;
    }
    if (sheet && disabledSheet) {
      sheet.disabled = true;
    } else if (sheet && edits) {
      // Chromium may not restyle the page for an edit to an imported sheet. It does for a sheet
      // that was off when the page was last laid out.
      if (edits.imported) {
        sheet.disabled = true;
        document.documentElement.getBoundingClientRect();
        sheet.disabled = false;
      }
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

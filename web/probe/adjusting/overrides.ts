/**
 * Shows other styles and words on a page, and takes them back. It adds, removes and marks no node,
 * so a framework's record of its DOM stays true.
 */
import type { Root } from '../dom/tree.ts';

export interface StyleOverride {
  root: Root;
  selector: string;
  /** Declarations, which name no resource. */
  css: string;
  /** A value that `css` takes from a variable. */
  variable?: Variable;
}

/**
 * A value that can change while it is shown. It is kept in a sheet with no layer, since any change
 * to a sheet with one has Chromium work out the style of every element again.
 */
export class Variable {
  readonly reference: string;
  readonly #name: string;
  #value: string;
  #style: CSSStyleDeclaration | undefined;

  constructor(number: number, value: string) {
    this.#name = `--visual-intent-${number}`;
    this.reference = `var(${this.#name})`;
    this.#value = value;
  }

  declareIn(style: CSSStyleDeclaration): void {
    this.#style = style;
    style.setProperty(this.#name, this.#value);
  }

  set(value: string): void {
    if (value !== this.#value) {
      this.#value = value;
      this.#style?.setProperty(this.#name, value);
    }
  }
}

export interface TextOverride {
  node: Text;
  data: string;
}

export type Override = StyleOverride | TextOverride;

/** A string, or the end of a declaration with any priority that it has. */
const STRING_OR_END = /("[^"]*"|'[^']*')|(?:!\s*important\s*)?(?:;|$)/gi;

/** How many of the changes that an observer has yet to hear of on each node are ours. */
const ownWrites = new WeakMap<Node, number>();

/** Whether the change was an override's. Ask once for each record. */
export function isOverride({ type, target }: MutationRecord): boolean {
  const count = type === 'characterData' ? (ownWrites.get(target) ?? 0) : 0;
  if (count > 0) {
    ownWrites.set(target, count - 1);
  }
  return count > 0;
}

function write(node: Text, data: string): void {
  ownWrites.set(node, (ownWrites.get(node) ?? 0) + 1);
  node.data = data;
}

/** An important declaration in a layer outranks the page's own important ones outside layers. */
function sheetsFor(root: Root, styles: StyleOverride[]): CSSStyleSheet[] {
  // A frame's document adopts only sheets that its own window has made.
  const view = (root.ownerDocument ?? (root as Document)).defaultView ?? window;
  const [layered, values] = [new view.CSSStyleSheet(), new view.CSSStyleSheet()];
  layered.replaceSync('@layer {}');
  const add = (to: CSSStyleSheet | CSSLayerBlockRule, selector: string) =>
    (to.cssRules[to.insertRule(`${selector} {}`, to.cssRules.length)] as CSSStyleRule).style;
  for (const { selector, css, variable } of styles) {
    const marked = css.replace(STRING_OR_END, (_, quoted?: string) => quoted ?? ' !important;');
    add(layered.cssRules[0] as CSSLayerBlockRule, selector).cssText = marked;
    variable?.declareIn(add(values, selector));
  }
  return [layered, values];
}

/** Runs a change of styles, and skips the transitions that it starts. */
export function atOnce(roots: Root[], change: () => void): void {
  const animations = () => roots.flatMap((root) => root.getAnimations());
  const before = new Set(animations());
  change();
  for (const animation of animations()) {
    if (!before.has(animation) && 'transitionProperty' in animation) {
      animation.finish();
    }
  }
}

/** Applies the overrides, and returns a function that undoes them. */
export function applyOverrides(overrides: Override[]): () => void {
  const styles = overrides.filter((one) => 'css' in one);
  const sheets = [...new Set(styles.map(({ root }) => root))].map((root) => {
    const added = sheetsFor(
      root,
      styles.filter((one) => one.root === root),
    );
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, ...added];
    return { root, added };
  });
  const texts = overrides
    .filter((one) => 'node' in one)
    .map(({ node, data }) => {
      const original = node.data;
      write(node, data);
      return { node, data, original };
    });
  return () => {
    for (const { root, added } of sheets) {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((one) => !added.includes(one));
    }
    // Words that the page has written since are the page's.
    for (const { node, data, original } of texts.toReversed()) {
      if (node.data === data) {
        write(node, original);
      }
    }
  };
}

/** Styles that the person is shown for a moment. They touch no element, and no still has them. */
import { positionOf } from '../../probe/dom/position.ts';
import { type Root, rootOf } from '../../probe/dom/tree.ts';

interface Styled {
  elements: Element[];
  /** Declarations, which name no resource. */
  css: string;
}

/** A string, or the end of a declaration with any priority that it has. */
const STRING_OR_END = /("[^"]*"|'[^']*')|(?:!\s*important\s*)?(?:;|$)/gi;

let wanted: Styled | undefined;
let adopted: [Root, CSSStyleSheet][] = [];
let suspensions = 0;

/** An important declaration in a layer outranks the page's own important ones outside layers. */
function sheetFor(root: Root, { elements, css }: Styled): CSSStyleSheet {
  const own = elements.filter((element) => rootOf(element) === root);
  // A frame's document adopts only sheets that its own window has made.
  const view = own[0]?.ownerDocument.defaultView ?? window;
  const sheet = new view.CSSStyleSheet();
  sheet.replaceSync(`@layer { ${own.map(positionOf).join(', ')} {} }`);
  const { style } = (sheet.cssRules[0] as CSSLayerBlockRule).cssRules[0] as CSSStyleRule;
  const marked = (_: string, quoted?: string) => quoted ?? ' !important;';
  style.cssText = css.replace(STRING_OR_END, marked);
  return sheet;
}

/** Runs a change of styles, and skips the transitions that it starts. */
function atOnce(roots: Root[], change: () => void): void {
  const animations = () => roots.flatMap((root) => root.getAnimations());
  const before = new Set(animations());
  change();
  for (const animation of animations()) {
    if (!before.has(animation) && 'transitionProperty' in animation) {
      animation.finish();
    }
  }
}

function apply(): void {
  const shown = suspensions === 0 ? wanted : undefined;
  const next = shown
    ? [...new Set(shown.elements.map(rootOf))].map((root): [Root, CSSStyleSheet] => [
        root,
        sheetFor(root, shown),
      ])
    : [];
  atOnce(
    [...adopted, ...next].map(([root]) => root),
    () => {
      for (const [root, sheet] of adopted) {
        root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
      }
      for (const [root, sheet] of next) {
        root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
      }
    },
  );
  adopted = next;
}

export function setPreview(styled: Styled | undefined): void {
  wanted = styled;
  apply();
}

/** Takes the preview off the page until the returned function is called. */
export function suspendPreview(): () => void {
  suspensions += 1;
  apply();
  return () => {
    suspensions -= 1;
    apply();
  };
}

export function withoutPreview<Result>(read: () => Result): Result {
  const resume = suspendPreview();
  try {
    return read();
  } finally {
    resume();
  }
}

import type { RenderedGrounding } from '../../protocol/envelope.ts';
import type { Box } from '../../protocol/tab.ts';
import { selectorsFor, shortName } from '../dom/selector.ts';
import { leadingText, shorten } from '../dom/text.ts';
import { elementsIn } from '../dom/tree.ts';
import { accessibleNameOf, roleOf } from './naming.ts';
import { withoutSureEchoes } from './secrets.ts';

const MAX_TEXT = 500;
const MAX_ANCESTORS = 12;

function rounded(pixels: number): number {
  return Math.round(pixels * 100) / 100;
}

/** The nearest ancestors, outermost first. */
function ancestorChain(element: Element): string[] {
  const chain: string[] = [];
  let above = element.parentElement;
  while (above && chain.length < MAX_ANCESTORS) {
    chain.unshift(shortName(above));
    above = above.parentElement;
  }
  return chain;
}

/** How an element is rendered just now, without any field's value. `box` is the target's. */
export function ground(element: Element, box: Box): RenderedGrounding {
  // The body's siblings are left out: they are the head, and what extensions and the layer add.
  const isOutermost = element.matches('html, body');
  const siblings = isOutermost || !element.parentNode ? [element] : elementsIn(element.parentNode);
  const exactText = withoutSureEchoes(leadingText(element, MAX_TEXT));
  return {
    boundingBox: {
      x: rounded(box.x),
      y: rounded(box.y),
      width: rounded(box.width),
      height: rounded(box.height),
      viewportWidth: innerWidth,
      viewportHeight: innerHeight,
      devicePixelRatio,
      scrollX: rounded(scrollX),
      scrollY: rounded(scrollY),
    },
    selectors: selectorsFor(element),
    textEvidence: exactText ? { exactText } : undefined,
    semanticRole: roleOf(element),
    accessibleName: shorten(withoutSureEchoes(accessibleNameOf(element)), MAX_TEXT) || undefined,
    structuralContext: {
      ancestorChain: ancestorChain(element),
      siblingIndex: siblings.indexOf(element),
      siblingCount: siblings.length,
    },
  };
}

const NEVER_READ = 'script, style, template, noscript, textarea, select';

export function isRendered(element: Element): boolean {
  if (getComputedStyle(element).display === 'contents') {
    return element.parentElement === null || isRendered(element.parentElement);
  }
  return element.checkVisibility?.({ visibilityProperty: true }) ?? true;
}

/** One line of at most `limit` characters, ending in an ellipsis if it was cut. */
export function shorten(text: string, limit: number): string {
  const characters = Array.from(text.replace(/\s+/g, ' ').trim());
  if (characters.length <= limit) {
    return characters.join('');
  }
  const start = characters.slice(0, limit - 1).join('');
  return `${start.trimEnd()}…`;
}

function* textPieces(element: Element): Generator<string> {
  for (const node of element.childNodes) {
    if (node instanceof Text) {
      yield node.data.replace(/\s+/g, ' ');
    } else if (node instanceof Element && !node.matches(NEVER_READ) && isRendered(node)) {
      const runsOn = node.localName !== 'br' && getComputedStyle(node).display === 'inline';
      const gap = runsOn ? '' : ' ';
      yield gap;
      yield* textPieces(node);
      yield gap;
    }
  }
}

/**
 * The start of the text that the element shows, never what was typed into a field. Unlike
 * `innerText` it stops early, so it is cheap on a large container.
 */
export function leadingText(element: Element, limit: number): string {
  let text = '';
  for (const piece of element.matches(NEVER_READ) ? [] : textPieces(element)) {
    text += text.endsWith(' ') ? piece.trimStart() : piece;
    // A character takes up to two units, and the ends may yet be trimmed.
    if (text.length > 2 * limit + 2) {
      break;
    }
  }
  return shorten(text, limit);
}

/** The computed properties in an outline: those that a person would see change. */
const PROPERTIES = `
  display position float visibility opacity z-index overflow box-sizing
  color background-color background-image background-size background-position
  font-family font-size font-weight font-style line-height letter-spacing
  text-align text-transform text-decoration-line text-shadow text-overflow white-space
  vertical-align margin padding gap
  border-width border-style border-color border-radius outline box-shadow
  transform translate rotate scale filter backdrop-filter clip-path
  flex-direction flex-wrap justify-content align-items order grid-template-columns
  list-style-type object-fit accent-color cursor fill stroke stroke-width
  word-spacing text-indent text-decoration-style object-position background-repeat
  mix-blend-mode column-count animation-name animation-duration transition-duration
  text-decoration-color text-decoration-thickness direction
`
  .trim()
  .split(/\s+/);
const PSEUDO_ELEMENTS = ['::before', '::after'];
const PSEUDO_PROPERTIES = [
  'content',
  'color',
  'background-color',
  'background-image',
  'width',
  'height',
];
const NO_PSEUDO_ELEMENT = PSEUDO_PROPERTIES.map(() => '');

/** Parts that only some elements have, and of which only the colour is read. */
const PARTS: Record<string, (element: Element, style: CSSStyleDeclaration) => boolean> = {
  marker: (_, style) => style.display === 'list-item' && style.listStyleType !== 'none',
  placeholder: (element) => element.hasAttribute('placeholder'),
};

export const STYLE_NAMES = [
  ...PROPERTIES,
  ...Object.keys(PARTS).map((part) => `${part}-color`),
  ...PSEUDO_ELEMENTS.flatMap((pseudo) => PSEUDO_PROPERTIES.map((name) => `${pseudo} ${name}`)),
];

/**
 * The properties for which `getComputedStyle` turns `auto`, `%` and `fr` into pixels, which would
 * make them change with the element's surroundings. Each has the value that needs no second look. A
 * margin has none, since `auto` is `0px` wherever there is no room to spare.
 */
const LAID_OUT = new Map([
  ['margin', ''],
  ['padding', '0px'],
  ['grid-template-columns', 'none'],
]);

const NO_BACKGROUND = new Map([
  ['background-color', 'rgba(0, 0, 0, 0)'],
  ['background-image', 'none'],
]);

function readProperty(element: Element, style: CSSStyleDeclaration, name: string): string {
  const value = style.getPropertyValue(name);
  const plain = LAID_OUT.get(name);
  if (plain !== undefined && value !== plain) {
    return element.computedStyleMap?.().get(name)?.toString() || value;
  }
  // The page's own background may be on the root, which an outline does not have.
  if (element.localName === 'body' && value === NO_BACKGROUND.get(name) && element.parentElement) {
    return getComputedStyle(element.parentElement).getPropertyValue(name);
  }
  // Border and decoration colours follow `color` even where nothing is drawn.
  if (name === 'border-color' && style.borderWidth === '0px') {
    return '';
  }
  if (name === 'text-decoration-color' && style.textDecorationLine === 'none') {
    return '';
  }
  return name === 'outline' && style.outlineStyle === 'none' ? 'none' : value;
}

/** The value of each of `STYLE_NAMES`. Those of a pseudo-element that is not there are empty. */
export function styleRow(element: Element, style: CSSStyleDeclaration): string[] {
  const row = PROPERTIES.map((name) => readProperty(element, style, name));
  for (const [part, hasIt] of Object.entries(PARTS)) {
    row.push(hasIt(element, style) ? getComputedStyle(element, `::${part}`).color : '');
  }
  for (const pseudo of PSEUDO_ELEMENTS) {
    const own = getComputedStyle(element, pseudo);
    const isThere = !['none', 'normal', ''].includes(own.content);
    row.push(
      ...(isThere
        ? PSEUDO_PROPERTIES.map((name) => own.getPropertyValue(name))
        : NO_PSEUDO_ELEMENT),
    );
  }
  return row;
}

/** What an element shows that its markup does not say. */
import { isSecret, masked } from './secrets.ts';
import { type StillElement, withoutOrigin } from './still-format.ts';
import { editsTo } from './still-sheets.ts';

/** Their value is their attribute, or cannot be set. */
const NOT_TYPED = ['button', 'submit', 'reset', 'image', 'file'];
/** More pixels than this are scaled down, since encoding them holds up the page. */
const MAX_PIXELS = 2_000_000;

function pixelsOf(source: CanvasImageSource, width: number, height: number): string | undefined {
  const scale = Math.min(1, Math.sqrt(MAX_PIXELS / (width * height)));
  const copy = document.createElement('canvas');
  copy.width = width * scale;
  copy.height = height * scale;
  try {
    copy.getContext('2d')?.drawImage(source, 0, 0, copy.width, copy.height);
    return copy.toDataURL();
  } catch {
    // It is empty, or holds another origin's pixels.
    return undefined;
  }
}

function shownValue(field: HTMLInputElement | HTMLTextAreaElement): Partial<StillElement> {
  return { value: isSecret(field) ? masked(field.value) : field.value };
}

function stateOfInput(input: HTMLInputElement): Partial<StillElement> {
  if (input.type === 'checkbox' || input.type === 'radio') {
    return { checked: input.checked, indeterminate: input.indeterminate || undefined };
  }
  if (NOT_TYPED.includes(input.type)) {
    return {};
  }
  return shownValue(input);
}

/** What these embed could run scripts, so a still keeps their size, and shows an image as one. */
function standInFor(element: Element, url: string): Partial<StillElement> {
  const { display, width, height } = getComputedStyle(element);
  const values = {
    display: display === 'inline' ? 'inline-block' : display,
    width,
    height,
    contentVisibility: 'hidden',
    backgroundImage: `url(${JSON.stringify(withoutOrigin(url))})`,
    backgroundSize: 'contain',
    backgroundRepeat: 'no-repeat',
  };
  return { poses: [{ values, midway: false }] };
}

export function stateOf(element: Element): Partial<StillElement> | undefined {
  switch (element.localName) {
    case 'input':
      return stateOfInput(element as HTMLInputElement);
    case 'textarea':
      return shownValue(element as HTMLTextAreaElement);
    case 'option':
      return { checked: (element as HTMLOptionElement).selected };
    case 'canvas': {
      const canvas = element as HTMLCanvasElement;
      return { pixels: pixelsOf(canvas, canvas.width, canvas.height) };
    }
    case 'img': {
      const image = element as HTMLImageElement;
      return image.currentSrc.startsWith('blob:')
        ? { pixels: pixelsOf(image, image.naturalWidth, image.naturalHeight) }
        : undefined;
    }
    case 'object':
      return standInFor(element, (element as HTMLObjectElement).data);
    case 'embed':
      return standInFor(element, (element as HTMLEmbedElement).src);
    case 'video':
      return { time: (element as HTMLVideoElement).currentTime || undefined };
    case 'svg':
      return element.querySelector('animate, animateMotion, animateTransform, set')
        ? { time: (element as SVGSVGElement).getCurrentTime() }
        : undefined;
    case 'link':
      return { disabledSheet: (element as HTMLLinkElement).sheet?.disabled || undefined };
    case 'style': {
      const { sheet, textContent } = element as HTMLStyleElement;
      return !sheet || sheet.disabled
        ? { disabledSheet: true }
        : { edits: editsTo(sheet, textContent ?? '') };
    }
    default:
      return undefined;
  }
}

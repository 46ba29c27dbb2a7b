/** What an element shows that its markup does not say. */

import { documentIn } from '../dom/tree.ts';
import { isSecret, masked, withoutSecretRuns } from '../target/secrets.ts';
import { isKeptBlob } from './blobs.ts';
import { type StillElement, withoutOrigin } from './format.ts';
import { mayLackFiles } from './pixels.ts';
import { records } from './records.ts';
import { editsTo } from './sheets.ts';
import { hasBlanks } from './shorthands.ts';

/** The input types whose value is their attribute, or cannot be set. */
const NOT_TYPED = ['button', 'submit', 'reset', 'image', 'file'];
/** More pixels than this are scaled down, since encoding them holds up the page. */
const MAX_PIXELS = 2_000_000;

const IMAGE_FILE = /\.(svg|png|jpe?g|gif|webp|avif)($|[?#])|^data:image\//i;

/** The source's pixels as a data URL. Without a source, it gives an empty canvas of that size. */
function pixelsOf(width: number, height: number, source?: CanvasImageSource): string | undefined {
  const scale = Math.min(1, Math.sqrt(MAX_PIXELS / (width * height)));
  const copy = document.createElement('canvas');
  copy.width = width * scale;
  copy.height = height * scale;
  try {
    const context = copy.getContext('2d');
    if (source) {
      context?.drawImage(source, 0, 0, copy.width, copy.height);
    }
    return copy.toDataURL();
  } catch {
    // The canvas is empty, or holds another origin's pixels.
    return undefined;
  }
}

function stateOfCanvas(canvas: HTMLCanvasElement): Partial<StillElement> {
  const { width, height, ownerDocument } = canvas;
  if (width * height === 0) {
    return {};
  }
  const pixels = pixelsOf(width, height, canvas);
  // A WebGPU canvas reads as empty. So may one in a `srcdoc` frame, whose scripts ran unwatched.
  const type = records.contextTypes.get(canvas);
  const isDoubtful = type ? type === 'webgpu' : ownerDocument !== document;
  const isLost = !pixels || (isDoubtful && pixels === pixelsOf(width, height));
  return isLost ? { missing: 'canvas' } : { pixels };
}

function stateOfImage(image: HTMLImageElement): Partial<StillElement> | undefined {
  const { currentSrc, complete, naturalWidth: width, naturalHeight: height } = image;
  if (width === 0) {
    return complete ? { broken: true } : undefined;
  }
  if (currentSrc.startsWith('blob:') && !isKeptBlob(currentSrc)) {
    return { pixels: pixelsOf(width, height, image), size: [width, height] };
  }
  return mayLackFiles() ? { size: [width, height] } : undefined;
}

function stateOfVideo(video: HTMLVideoElement): Partial<StillElement> {
  const { videoWidth: width, videoHeight: height, currentTime } = video;
  const showsPoster = video.poster !== '' && video.paused && currentTime === 0;
  if (showsPoster || width === 0 || video.readyState < video.HAVE_CURRENT_DATA) {
    return { time: currentTime || undefined };
  }
  const pixels = pixelsOf(width, height, video);
  return { pixels, size: [width, height], time: pixels ? undefined : currentTime || undefined };
}

function stateOfSheet(owner: HTMLStyleElement | HTMLLinkElement): Partial<StillElement> {
  const { sheet, localName, textContent } = owner;
  const isLink = localName === 'link';
  if (records.failedLinks.has(owner)) {
    return { broken: true };
  }
  if (!sheet || sheet.disabled) {
    return { disabledSheet: !isLink || sheet?.disabled };
  }
  const edits = editsTo(sheet, isLink ? undefined : (textContent ?? ''));
  const { mediaText } = sheet.media;
  return {
    edits,
    media: mediaText === owner.media ? undefined : mediaText,
    enabledSheet: records.enabledLinks.has(owner) || undefined,
    missing: edits?.added.some(([, rule]) => hasBlanks(rule)) ? 'stylesheet' : undefined,
  };
}

function shownValue(field: HTMLInputElement | HTMLTextAreaElement): Partial<StillElement> {
  const value = isSecret(field) ? masked(field.value) : withoutSecretRuns(field.value);
  return { value, invalid: field.validity.customError || undefined };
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

/** A stand-in for an object or embed, which could run scripts. It keeps the size, and any image. */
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
  const type = documentIn(element)?.contentType ?? element.getAttribute('type');
  const isImage = type ? type.startsWith('image/') : IMAGE_FILE.test(url);
  return { poses: [{ values, midway: false }], missing: isImage ? undefined : 'frame' };
}

export function stateOf(element: Element): Partial<StillElement> | undefined {
  switch (element.localName) {
    case 'input':
      return stateOfInput(element as HTMLInputElement);
    case 'textarea':
      return shownValue(element as HTMLTextAreaElement);
    case 'option':
      return { checked: (element as HTMLOptionElement).selected };
    case 'canvas':
      return stateOfCanvas(element as HTMLCanvasElement);
    case 'img':
      return stateOfImage(element as HTMLImageElement);
    case 'object':
      return standInFor(element, (element as HTMLObjectElement).data);
    case 'embed':
      return standInFor(element, (element as HTMLEmbedElement).src);
    case 'video':
      return stateOfVideo(element as HTMLVideoElement);
    case 'svg':
      return element.querySelector('animate, animateMotion, animateTransform, set')
        ? { time: (element as SVGSVGElement).getCurrentTime() }
        : undefined;
    case 'link':
    case 'style':
      return stateOfSheet(element as HTMLStyleElement);
    default:
      return undefined;
  }
}

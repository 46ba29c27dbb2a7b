/** What the tab showed that a drawn still does not. */
import type { Box } from '../../protocol/tab.ts';
import { boxOf, intersection } from '../dom/geometry.ts';
import { frameOf, isText } from '../dom/tree.ts';
import { familiesOf, unquoted } from './fonts.ts';
import { type Gap, type StillDocument, type StillElement, withoutOrigin } from './format.ts';
import { imageStylesOf, urlsIn } from './loading.ts';

/** A file's name or another origin's host, without the query, which may hold a secret. */
function nameOf(element: Element, address: string | null): string | undefined {
  const url = address ? URL.parse(address, element.baseURI) : null;
  if (!url?.protocol.startsWith('http')) {
    return undefined;
  }
  return url.origin === location.origin ? url.pathname.split('/').at(-1) || undefined : url.host;
}

function gapOfContent(element: Element, copy: StillElement): Gap | undefined {
  const attribute = (name: string) => copy.attributes?.find(([one]) => one === name)?.[1] ?? null;
  const what = nameOf(element, attribute('src') ?? attribute('data'));
  if (copy.missing) {
    return { kind: copy.missing, what };
  }
  switch (element.localName) {
    case 'iframe':
    case 'frame':
      return copy.frame ? undefined : { kind: 'frame', what };
    case 'img': {
      const { currentSrc, naturalWidth } = element as HTMLImageElement;
      return currentSrc && naturalWidth === 0 && !copy.broken ? { kind: 'image', what } : undefined;
    }
    case 'video': {
      const { readyState, HAVE_CURRENT_DATA } = element as HTMLVideoElement;
      const isLost = copy.size && !copy.pixels && readyState < HAVE_CURRENT_DATA;
      return isLost ? { kind: 'video', what } : undefined;
    }
    default:
      return undefined;
  }
}

function gapsOfStyles(element: Element, failed: Drawing['failed'], broken: string[]): Gap[] {
  const values = imageStylesOf(element);
  const lost = urlsIn(values).filter((url) => {
    const isLostFile = failed.has(url) && !broken.includes(withoutOrigin(url).split('?')[0] ?? '');
    return isLostFile || url.startsWith('blob:');
  });
  const gaps = lost.map((url): Gap => ({ kind: 'image', what: nameOf(element, url) }));
  // A paint worklet is a script, so a still cannot draw it.
  return /\bpaint\(/.test(values) ? [...gaps, { kind: 'image' }] : gaps;
}

function showsText(element: Element): boolean {
  return (
    [...element.childNodes].some((node) => isText(node) && node.data.trim() !== '') ||
    element.matches('input, textarea, select') ||
    ['::before', '::after'].some((one) => /^"[^"]/.test(getComputedStyle(element, one).content))
  );
}

/** The font families that the tab had loaded, and that are absent here or have failed. */
function lostFamilies(shown: Document, { loadedFamilies = [] }: StillDocument): string[] {
  const [failed, present] = [familiesOf(shown, 'error'), familiesOf(shown, 'loaded', 'unloaded')];
  return loadedFamilies.filter((family) => failed.has(family) || !present.has(family));
}

function gapOfFont(element: Element, loaded: string[], lost: string[]): Gap | undefined {
  const named = (list: string[], family: string) =>
    list.find((one) => one.toLowerCase() === family.toLowerCase());
  const families = getComputedStyle(element).fontFamily.split(',').map(unquoted);
  const what = named(lost, families.find((family) => named(loaded, family)) ?? '');
  return what && showsText(element) ? { kind: 'font', what } : undefined;
}

/** Whether any of the element is in the box, counting only what its frames do not cut off. */
function isIn(box: Box, element: Element): boolean {
  const part = intersection(boxOf(element), box);
  const frame = frameOf(element.ownerDocument);
  return part !== undefined && (!frame || isIn(part, frame));
}

export interface Drawing {
  made: Map<Element, StillElement>;
  documents: Map<Document, StillDocument>;
  /** The links whose sheet did not load, and the URLs of the styles' images that did not. */
  failed: Set<Element | string>;
}

export function gapsIn(box: Box, { made, documents, failed }: Drawing): Gap[] {
  const lost = new Map([...documents].map(([shown, copy]) => [shown, lostFamilies(shown, copy)]));
  const gaps: (Gap | undefined)[] = [];
  /** The documents and shadow roots that have something in the box. */
  const roots = new Set<Node>();
  for (const [element, copy] of made) {
    if (!element.checkVisibility({ visibilityProperty: true }) || !isIn(box, element)) {
      continue;
    }
    const place = boxOf(element);
    roots.add(element.getRootNode()).add(element.ownerDocument);
    if (copy.height && Math.abs(copy.height - (element as HTMLElement).offsetHeight) > 1) {
      gaps.push({ kind: 'shadow', what: element.localName });
    }
    // A frame of no size shows nothing, but a broken image may have none.
    if (place.width * place.height > 0 || element.localName === 'img') {
      gaps.push(gapOfContent(element, copy));
    }
    const { loadedFamilies = [], brokenPaths = [] } = documents.get(element.ownerDocument) ?? {};
    gaps.push(...(copy.missing ? [] : gapsOfStyles(element, failed, brokenPaths)));
    const families = lost.get(element.ownerDocument) ?? [];
    if (families.length > 0) {
      gaps.push(gapOfFont(element, loadedFamilies, families));
    }
  }
  for (const [element, copy] of made) {
    const isLost = copy.missing === 'stylesheet' || (failed.has(element) && !copy.broken);
    if (isLost && !copy.disabledSheet && roots.has(element.getRootNode())) {
      gaps.push({ kind: 'stylesheet', what: nameOf(element, element.getAttribute('href')) });
    }
  }
  const distinct = new Map(gaps.flatMap((gap) => (gap ? [[JSON.stringify(gap), gap]] : [])));
  return [...distinct.values()];
}

/** The files that a page asked for and did not get. */
import { isRendered } from '../../dom/text.ts';
import { allElements } from '../../dom/tree.ts';
import { catchUpOnLoads, pageFailures } from '../../past/failures.ts';
import type { Fault, Judgement } from '../base/fault.ts';
import { quoted } from '../base/wording.ts';

const MAX_PATH = 120;
const MAX_LISTED = 12;
/** Files that a browser asks for by itself, or shows nothing of. */
const UNSEEN = /\/favicon\.ico$|\.map$|\/\.well-known\//;
const FONT = /\.(woff2?|ttf|otf|eot)$/;

interface Failure {
  url: string;
  element?: Element;
}

function isBrokenImage(element: Element): element is HTMLImageElement {
  // An SVG with no size of its own has no natural width either, but it decodes.
  return (
    element instanceof HTMLImageElement &&
    element.complete &&
    element.currentSrc !== '' &&
    element.naturalWidth === 0
  );
}

/** An image that fell back on another source has not failed. */
function hasRecovered(element: Element): boolean {
  return element instanceof HTMLImageElement && element.naturalWidth > 0;
}

function userOfBackground(url: string, elements: Element[]): Element | undefined {
  const uses = (element: Element, pseudo?: string) =>
    getComputedStyle(element, pseudo).backgroundImage.includes(url);
  return elements.find((one) => uses(one) || uses(one, '::before') || uses(one, '::after'));
}

function failures(): Failure[] {
  catchUpOnLoads();
  const elements = allElements();
  const failed = new Map(pageFailures.failed);
  // Broken images are also looked for, since an error in a shadow root does not reach the window.
  for (const image of elements.filter(isBrokenImage)) {
    if (pageFailures.statuses.has(image.currentSrc)) {
      failed.set(image, image.currentSrc);
    }
  }
  const named = new Set(failed.values());
  const unnamed = [...pageFailures.statuses.keys()].filter((url) => !named.has(url));
  return [
    // Failures are listed in the page's order, and not in the order that they failed in.
    ...elements.flatMap((element) => {
      const url = failed.get(element);
      return url && !hasRecovered(element) ? { url, element } : [];
    }),
    ...unnamed.map((url, at) => ({
      url,
      element: at < MAX_LISTED ? userOfBackground(url, elements) : undefined,
    })),
  ];
}

function kindOf({ url, element }: Failure): { noun: string; matters: boolean } {
  if (element?.matches('script')) {
    return { noun: 'script', matters: true };
  }
  if (element?.matches('link')) {
    const isSheet = element.matches('[rel~=stylesheet]');
    return { noun: isSheet ? 'stylesheet' : 'linked file', matters: isSheet };
  }
  if (element?.matches('video, audio, source, track, object, embed')) {
    return { noun: 'media file', matters: false };
  }
  if (element) {
    const isImage = element.matches('img, image, input');
    return { noun: isImage ? 'image' : 'background image', matters: isRendered(element) };
  }
  return { noun: FONT.test(new URL(url).pathname) ? 'font' : 'file', matters: false };
}

function faultOf(failure: Failure): Fault {
  const { pathname, protocol } = new URL(failure.url);
  const { noun, matters } = kindOf(failure);
  const status = pageFailures.statuses.get(failure.url);
  const name = protocol.startsWith('http') ? quoted(pathname, MAX_PATH) : `in a ${protocol} URL`;
  const outcome = status ? `did not load (HTTP ${status})` : 'did not load, or could not be read';
  return {
    check: 'broken-asset',
    severity: matters ? 'error' : 'warning',
    element: failure.element ?? document.documentElement,
    message: `The ${noun} ${name} ${outcome}.`,
    resource: { path: pathname },
  };
}

/**
 * One fault for each failed file that an element `within` asked for. A remote file is only a doubt,
 * since the network may be at fault.
 */
export function judgeAssets(within: (element: Element) => boolean = () => true): Judgement {
  const faults = new Map<string, Fault>();
  const unreached = new Set<string>();
  const isJudged = ({ url, element = document.documentElement }: Failure) =>
    URL.canParse(url) && within(element);
  for (const failure of failures().filter(isJudged)) {
    const { origin, protocol, pathname } = new URL(failure.url);
    const isRemote = protocol.startsWith('http') && origin !== location.origin;
    const known = faults.get(failure.url);
    if (isRemote && !pageFailures.statuses.has(failure.url)) {
      unreached.add(origin);
    } else if (known) {
      known.repeats = (known.repeats ?? 0) + 1;
    } else if (!UNSEEN.test(pathname)) {
      faults.set(failure.url, faultOf(failure));
    }
  }
  const doubts = [...unreached]
    .filter((origin) => !pageFailures.blocked.has(origin))
    .map((origin) => `A file from ${origin} did not load. Its address or the network is at fault.`);
  return { faults: [...faults.values()], doubts };
}

import { withoutOrigin } from './format.ts';

const GATEWAYS_OWN = '/.visual-intent/';
/** How a browser names the loading of a stylesheet, an image or a font. */
export const DRAWN = ['link', 'css', 'img', 'image', 'input'];
export const SCRIPT = /\.([cm]?[jt]sx?|json|wasm)($|\?)/;
const FONT_OR_SHEET = /\.(woff2?|[ot]tf|css)($|[?#])/;

/** The initiator type of each URL that the page has loaded. */
const heard = new Map<string, string>();
let listsOnlyWhatIsDrawn = false;

/** Starts to note loads. Call it early: the browser's list ends at 250, and a page may clear it. */
export function watchResources(): void {
  const observer = new PerformanceObserver((list) => note(list.getEntries()));
  observer.observe({ type: 'resource', buffered: true });
}

/** Lists only styles, images and fonts, with their queries. An app's scripts are not run again. */
export function listOnlyWhatIsDrawn(): void {
  listsOnlyWhatIsDrawn = true;
}

function note(entries: PerformanceEntryList): void {
  for (const { name, initiatorType } of entries as PerformanceResourceTiming[]) {
    if (!DRAWN.includes(heard.get(name) ?? '')) {
      heard.set(name, initiatorType);
    }
  }
}

/** The percent-encoded paths of what these documents have loaded from the page's origin. */
export function resourcesOf(documents: Document[]): string[] {
  for (const { defaultView } of documents) {
    note(defaultView?.performance.getEntriesByType('resource') ?? []);
  }
  const isListed = (url: string, initiator: string) =>
    !listsOnlyWhatIsDrawn || (DRAWN.includes(initiator) && !SCRIPT.test(url));
  const paths = [...heard]
    .filter(([url, initiator]) => url.startsWith(`${location.origin}/`) && isListed(url, initiator))
    .map(([url]) => new URL(url))
    .map(({ pathname, search }) => (listsOnlyWhatIsDrawn ? pathname + search : pathname))
    .filter((path) => !path.startsWith(GATEWAYS_OWN));
  return [...new Set(paths)].sort();
}

/** Whether a style may have loaded an image. Call `resourcesOf` first. */
export function hasStyleImages(): boolean {
  return [...heard].some(([url, initiator]) => initiator === 'css' && !FONT_OR_SHEET.test(url));
}

/** Whether a remote image has loaded. Its answer has no status, so the browser's cache is asked. */
function hasLoadedImage(url: string): boolean {
  // A lazy image that is in no document sends no request.
  return Object.assign(new Image(), { loading: 'lazy', src: url }).naturalWidth > 0;
}

/** The files that a document's styles name and that did not load, without their queries. */
export function brokenPathsOf({ defaultView }: Document): string[] | undefined {
  const entries = defaultView?.performance.getEntriesByType('resource') ?? [];
  const isBroken = ({ name, responseStatus }: PerformanceResourceTiming) =>
    name.startsWith(`${location.origin}/`) ? responseStatus >= 400 : !hasLoadedImage(name);
  const paths = (entries as PerformanceResourceTiming[])
    .filter((entry) => entry.initiatorType === 'css' && isBroken(entry))
    .map(({ name }) => withoutOrigin(name).split('?')[0] ?? '');
  return paths.length > 0 ? paths.sort() : undefined;
}

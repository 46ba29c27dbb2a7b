/**
 * The stylesheets, images and fonts that the page has loaded, for drawing its stills. Each is asked
 * for again as the page did, which the browser's cache usually answers.
 */
import { DRAWN, SCRIPT } from '../../probe/still/resources.ts';
import { MAX_SUPPLIED_FILES } from '../../protocol/tab.ts';
import type { TabFile } from './messages.ts';

const MAX_FILE_BYTES = 8 * 2 ** 20;
const MAX_TOTAL_BYTES = 24 * 2 ** 20;
const TIMEOUT_MS = 2000;
/** A link may also load a page or data. Servers give fonts all sorts of types, so none is asked for. */
const NOT_DRAWN = /html|json|script/;

/** Each URL that has been loaded, with its content once that has been asked for. */
const loaded = new Map<string, Promise<Blob | undefined> | undefined>();

async function fetchAgain(url: string): Promise<Blob | undefined> {
  try {
    const response = await fetch(url, {
      cache: 'force-cache',
      // Vite gives a stylesheet as a script unless it is asked for as one.
      headers: { Accept: 'text/css,image/*,*/*;q=0.1' },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const blob = await response.blob();
    return response.ok && blob.size <= MAX_FILE_BYTES && !NOT_DRAWN.test(blob.type)
      ? blob
      : undefined;
  } catch {
    // Another origin's file can be read only if its server allows that.
    return undefined;
  }
}

function note(entries: PerformanceEntryList): void {
  for (const { name, initiatorType } of entries as PerformanceResourceTiming[]) {
    const url = name.replace(/#.*/, '');
    const isDrawn = DRAWN.includes(initiatorType) && !SCRIPT.test(url);
    if (isDrawn && !loaded.has(url) && loaded.size < MAX_SUPPLIED_FILES) {
      // A stylesheet is read at once, since an edit may replace it before a still is taken.
      loaded.set(url, /\.css($|\?)/.test(url) ? fetchAgain(url) : undefined);
    }
  }
}

export function watchFiles(): void {
  const observer = new PerformanceObserver((list) => note(list.getEntries()));
  observer.observe({ type: 'resource', buffered: true });
}

function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result));
    reader.readAsDataURL(blob);
  });
}

function pathOf(url: string): string {
  const { origin, host, pathname, search } = new URL(url);
  return `${origin === location.origin ? '' : `//${host}`}${pathname}${search}`;
}

/** Returns a function that gives the files which it has not given before. */
export function newFiles(): () => Promise<TabFile[]> {
  const given = new Set<string>();
  let bytes = 0;
  return () => {
    const frames = Array.from({ length: window.length }, (_, index) => window[index]);
    for (const view of [window, ...frames]) {
      try {
        note(view?.performance.getEntriesByType('resource') ?? []);
      } catch {
        // The frame is of another origin, and no still has its content.
      }
    }
    const urls = [...loaded.keys()].filter((url) => !given.has(url));
    return Promise.all(
      urls.map(async (url) => {
        given.add(url);
        const reading = loaded.get(url) ?? fetchAgain(url);
        loaded.set(url, reading);
        const blob = await reading;
        const fits = blob && bytes + blob.size <= MAX_TOTAL_BYTES;
        bytes += fits ? blob.size : 0;
        return { path: pathOf(url), dataUrl: fits ? await dataUrlOf(blob) : undefined };
      }),
    );
  };
}

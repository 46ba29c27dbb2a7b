const GATEWAYS_OWN = '/.visual-intent/';

const heard = new Set<string>();

/** Call it early: the browser's own list ends after 250 loads, and a page may clear it. */
export function watchResources(): void {
  const observer = new PerformanceObserver((list) => {
    for (const { name } of list.getEntries()) {
      heard.add(name);
    }
  });
  observer.observe({ type: 'resource', buffered: true });
}

/** The percent-encoded paths of what these documents have loaded from the page's origin. */
export function resourcesOf(documents: Document[]): string[] {
  const listed = documents.flatMap(
    ({ defaultView }) => defaultView?.performance.getEntriesByType('resource') ?? [],
  );
  const paths = [...heard, ...listed.map(({ name }) => name)]
    .filter((url) => url.startsWith(`${location.origin}/`))
    .map((url) => new URL(url).pathname)
    .filter((path) => !path.startsWith(GATEWAYS_OWN));
  return [...new Set(paths)].sort();
}

/**
 * While one module does not compile, Vite's update of any module that imports it fails too, and is
 * not tried again. Once the first is mended, the page would look well and yet be out of date.
 */

/** Files that are saved together are updated in any order. */
const SAVED_TOGETHER_MS = 1000;
const STYLESHEET = /\.(css|s[ac]ss|less)$/;

/** Reloads the page if an update may have been lost in that way, as Vite does for one it cannot apply. */
export function reloadAfterLostUpdates(): void {
  /** When each module was last edited, by its path. An update's address has that time. */
  const edits = new Map<string, number>();
  const broken = new Set<string>();
  let brokenAt = 0;

  function note({ name, initiatorType, responseStatus }: PerformanceResourceTiming): void {
    const { origin, pathname, searchParams } = new URL(name);
    const editedAt = Number(searchParams.get('t'));
    const isUpdate = initiatorType === 'script' && origin === location.origin && editedAt > 0;
    if (!isUpdate || STYLESHEET.test(pathname)) {
      return;
    }
    edits.set(pathname, editedAt);
    if (responseStatus === 500) {
      brokenAt = broken.size === 0 ? editedAt : brokenAt;
      broken.add(pathname);
    } else if (broken.delete(pathname) && broken.size === 0) {
      const wasMeanwhile = (at: number) => at > brokenAt - SAVED_TOGETHER_MS && at < editedAt;
      if ([...edits.values()].some(wasMeanwhile)) {
        location.reload();
      }
    }
  }

  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) {
      note(entry as PerformanceResourceTiming);
    }
  }).observe({ type: 'resource' });
}

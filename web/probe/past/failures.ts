/** Listens, from before the page's own scripts, for what fails as it loads and runs. */

import { attempt } from '../dom/attempt.ts';
import { onViolation } from './violations.ts';

const MAX_KEPT = 50;

export interface Thrown {
  message: string;
  /** The error was only logged, and the page went on. */
  isLogged: boolean;
  /** What was logged is an error object, as when a framework's error boundary catches one. */
  isCaught?: boolean;
  /** Whether the page has been updated since, and no longer shows the error's effect. */
  isOver?: () => boolean;
  url?: string;
  line?: number;
}

export const pageFailures = {
  thrown: [] as Thrown[],
  /** The elements whose file did not load, with its URL. */
  failed: new Map<Element, string>(),
  /** The modules whose hot update failed, by their path, with the error. */
  failedUpdates: new Map<string, string>(),
  /** The statuses of the requests that were answered with an error, by their URL. */
  statuses: new Map<string, number>(),
  /** The origins that the gateway's policy blocked. */
  blocked: new Set<string>(),
  /** A script or data was blocked, so an error may be no fault of the page's. */
  lacksCode: false,
  /** A stylesheet was blocked, so the layout may be wrong. A font service's is ignored. */
  lacksStylesheet: false,
};

function wordsOf(thrown: unknown): string {
  return attempt(() => String(thrown)) ?? 'a value that has no words';
}

function placeOf(error: unknown): Pick<Thrown, 'url' | 'line'> {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const [, url, line] = /^\s+at .*?(https?:\/\/\S+?):(\d+):\d+/m.exec(stack) ?? [];
  return url ? { url, line: Number(line) } : {};
}

let onThrown: ((thrown: Thrown) => void) | undefined;

function keep(thrown: Thrown): void {
  pageFailures.thrown = pageFailures.thrown.filter(
    (one) => !one.isOver?.() && !(one.isOver && one.message === thrown.message),
  );
  if (pageFailures.thrown.length < MAX_KEPT) {
    pageFailures.thrown.push(thrown);
    onThrown?.(thrown);
  }
}

function onError(event: Event): void {
  const { target } = event;
  if (event instanceof ErrorEvent && target === window) {
    // "ResizeObserver loop" is only the browser's remark that it put observers off for a frame.
    if (!event.message.startsWith('ResizeObserver loop')) {
      const message = event.message.replace(/^Uncaught /, '');
      keep({ message, isLogged: false, url: event.filename, line: event.lineno });
    }
  } else if (target instanceof Element) {
    const url = ['currentSrc', 'src', 'href', 'data']
      .map((name) => Reflect.get(target, name))
      .find((value) => typeof value === 'string' && value !== '');
    pageFailures.failed.set(target, url ?? '');
  }
}

function noteStatuses(entries: PerformanceEntryList): void {
  for (const { name, responseStatus } of entries as PerformanceResourceTiming[]) {
    if (responseStatus >= 400) {
      pageFailures.statuses.set(name, responseStatus);
    }
  }
}

const loads = new PerformanceObserver((list) => noteStatuses(list.getEntries()));

/** Notes the loads that the observer has not been told of yet. */
export function catchUpOnLoads(): void {
  noteStatuses(loads.takeRecords());
}

function watchUncaught(): void {
  addEventListener('error', onError, true);
  addEventListener('unhandledrejection', ({ reason }) =>
    keep({ message: wordsOf(reason), isLogged: false, ...placeOf(reason) }),
  );
}

/** The listener gets what `console.error` is given, and the line that it prints. */
export function onLoggedError(listener: (given: unknown[], line: string) => void): void {
  console.error = new Proxy(console.error, {
    apply(original, target, given) {
      const [first, ...rest] = given.map(wordsOf);
      const filled = first?.replace(/%[sdoO]/g, () => rest.shift() ?? '');
      listener(given, [filled, ...rest].join(' '));
      return Reflect.apply(original, target, given);
    },
  });
}

/** Hears errors that a Svelte boundary catches, which its dev build inspects but never logs. */
function onInspectedError(listener: (error: Error) => void): void {
  const describe = Object.getOwnPropertyDescriptor;
  Object.getOwnPropertyDescriptor = (object, key) => {
    if (key === 'message' && object instanceof Error && '__svelte' in window) {
      listener(object);
    }
    return describe(object, key);
  };
}

/** Fills in only `failed` and `thrown`. The listener hears of each error that is thrown. */
export function watchFailures(listener?: (thrown: Thrown) => void): void {
  onThrown = listener;
  watchUncaught();
  const keepCaught = (error: Error) =>
    keep({ message: wordsOf(error), isLogged: true, isCaught: true, ...placeOf(error) });
  onLoggedError((given) =>
    given
      .filter((one) => one instanceof Error)
      .slice(0, 1)
      .forEach(keepCaught),
  );
  onInspectedError(keepCaught);
}

export function watchAllFailures(): void {
  watchUncaught();
  onLoggedError((_, message) => keep({ message, isLogged: true, ...placeOf(new Error()) }));
  loads.observe({ type: 'resource', buffered: true });
  onViolation((origin, use) => {
    pageFailures.blocked.add(origin);
    pageFailures.lacksCode ||= use === 'script' || use === 'data';
    pageFailures.lacksStylesheet ||= use === 'style' && !origin.includes('font');
  });
}

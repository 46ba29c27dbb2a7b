/** Makes a page that runs its scripts come to rest quickly, and the same way on every load. */
import type { Stamp } from '../../protocol/tab.ts';
import { before } from '../dom/hooks.ts';
import { allElements } from '../dom/tree.ts';
import {
  documentsOfPage,
  loadImagesAndFonts,
  nextFrame,
  nextTask,
  within,
} from '../dom/waiting.ts';
import type { Answer } from '../past/server-data.ts';
import { AppStamps } from '../sources/app-stamps.ts';
import { restAnimations } from '../still/motion.ts';
import {
  ARRIVAL,
  type Arrival,
  type DocumentStamps,
  prepareStamps,
  Stamps,
} from '../target/stamps.ts';
import { PageClock } from './page-clock.ts';
import { awaitDataRequests, watchDataRequests } from './requests.ts';
import { SizeWatch } from './size-watch.ts';

const PREPARED = Symbol.for('visual-intent:prepared');
/** How much of the page's own time is made to pass after it has loaded, and after each scroll. */
const OPENING_MS = 2500;
const SECOND_LOAD_MS = 9800;
const REACTION_MS = 200;
const DEBOUNCE_MS = 600;
/** The real time that advancing the page's clock may take. */
const ADVANCE_TIMEOUT_MS = 600;
const STAMPS_MS = 3000;
const MAX_SCROLL_STOPS = 40;
const MAX_QUIET_FRAMES = 10;
/** A second load is made on another day, at another hour, minute and second. */
const SECOND_LOAD_AHEAD_MS = ((37 * 60 + 17) * 60 + 23) * 1000;
/** A first load's clock begins no later in its minute, so that a replay shows the same minute. */
const LATEST_IN_MINUTE_MS = 35_000;
const EVERYWHERE = '1000000px 0px';

/** The C++ side is src/browser/reading/inspector.hpp. */
export interface Load {
  /** A second load has another clock and other random numbers, to show what changes by itself. */
  isSecond?: boolean;
  /** The date at which the page's clock begins, if that is not now. */
  beganAt?: number;
  /** The page is given these answers in place of what its server answers now. */
  answers?: Answer[];
}

interface Prepared {
  beganAt: number;
  clock: PageClock;
  /** Whether the document has the layer's tag, which only a saved page has here. */
  isSaved: () => boolean;
  saved: DocumentStamps;
  app: DocumentStamps;
  hearsScroll: () => boolean;
  size: SizeWatch;
  observesView: () => boolean;
}

/**
 * The stamps that frames' layers have taken. A frame that a script touches before it has loaded
 * keeps its first window, and so is not prepared again.
 */
const stampsOfLayers = new WeakMap<Document, DocumentStamps>();

function preparedOf(shown: Document): Prepared | undefined {
  return shown.defaultView ? Reflect.get(shown.defaultView, PREPARED) : undefined;
}

/** A linear congruential generator, with the constants of Numerical Recipes. */
function seedRandom(seed: number): void {
  let state = seed;
  Math.random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Whether an observer leaves out half the viewport, and so tracks where the reader is. */
function tracksReader({ rootMargin = '' }: IntersectionObserverInit): boolean {
  const [top = '', , bottom = top] = rootMargin.trim().split(/\s+/);
  const percent = (margin: string) => (margin.endsWith('%') ? Number.parseFloat(margin) : 0);
  return percent(top) + percent(bottom) <= -50;
}

/** Makes observers see everything as in view. Returns a test of whether the page has made one. */
function bringEverythingIntoView(): () => boolean {
  let isObserved = false;
  window.IntersectionObserver = new Proxy(IntersectionObserver, {
    construct(original, [callback, given], made) {
      isObserved = true;
      const options = given ?? {};
      const widened = tracksReader(options) ? options : { ...options, rootMargin: EVERYWHERE };
      return Reflect.construct(original, [callback, widened], made);
    },
  });
  return () => isObserved;
}

function watchForScrollListeners(): () => boolean {
  let isHeard = false;
  before(EventTarget.prototype, 'addEventListener', (target, [type]) => {
    isHeard ||= type === 'scroll' && (!target || target === window || target === document);
  });
  return () => isHeard || Boolean(window.onscroll ?? document.onscroll);
}

/** Reads a saved page's stamps. Its name is on the layer's tag, which the layer removes. */
function readStamps(): Pick<Prepared, 'isSaved' | 'saved'> {
  let name = '';
  const observer = new MutationObserver(look);
  function look(): void {
    name = document.querySelector<HTMLElement>('script[data-document]')?.dataset.document ?? '';
    if (name || document.body) {
      observer.disconnect();
    }
  }
  observer.observe(document, { childList: true, subtree: true });
  // A frame is not prepared until its first script, which is that tag, is about to run.
  look();
  const stamps = new Stamps('');
  const own = document;
  const of = (element: Element) => {
    const stamp = element.ownerDocument === own ? stamps.of(element) : undefined;
    return stamp && { ...stamp, document: name };
  };
  return { isSaved: () => name !== '', saved: { of } };
}

/** Call it in each document, before the document's own scripts. */
export function prepareDocument({ isSecond, ...load }: Load = {}): void {
  seedRandom(isSecond ? 0x9e3779b9 : 0x2545f491);
  watchDataRequests();
  const now = Date.now();
  const aheadMs = isSecond
    ? SECOND_LOAD_AHEAD_MS
    : Math.min(0, LATEST_IN_MINUTE_MS - (now % 60_000));
  const beganAt = load.beganAt ?? now + aheadMs;
  const prepared: Prepared = {
    ...readStamps(),
    app: new AppStamps(),
    beganAt,
    clock: new PageClock(beganAt - now),
    hearsScroll: watchForScrollListeners(),
    size: new SizeWatch(),
    observesView: bringEverythingIntoView(),
  };
  Reflect.set(window, PREPARED, prepared);
  addEventListener(ARRIVAL, (event) => {
    const { view, stamps } = (event as CustomEvent<Arrival>).detail;
    stampsOfLayers.set(view.document, stamps);
  });
}

export function beginningOfClock(): number | undefined {
  return preparedOf(document)?.beganAt;
}

/** A document's app stamps. The top document decides, since a page's frame may have no tag. */
function appStampsOf(shown: Document): DocumentStamps | undefined {
  return preparedOf(document)?.isSaved() ? undefined : preparedOf(shown)?.app;
}

/** Waits until these elements' stamps are ready, for at most STAMPS_MS. */
export async function prepareInLoadedPage(elements: Element[]): Promise<void> {
  if (appStampsOf(document)) {
    await within(STAMPS_MS, prepareStamps(elements, appStampsOf));
  }
}

export function keyInLoadedPage(element: Element): string | undefined {
  return appStampsOf(element.ownerDocument)?.keyOf?.(element);
}

export function stampInLoadedPage(element: Element): Stamp | undefined {
  const shown = element.ownerDocument;
  const stamps = appStampsOf(shown) ?? preparedOf(shown)?.saved;
  return stamps?.of(element) ?? stampsOfLayers.get(shown)?.of(element);
}

function clocksOfPage(): PageClock[] {
  return documentsOfPage().flatMap((shown) => preparedOf(shown)?.clock ?? []);
}

async function advance(milliseconds: number, clocks = clocksOfPage()): Promise<void> {
  await Promise.all(clocks.map((clock) => clock.advance(milliseconds, ADVANCE_TIMEOUT_MS)));
}

/** Waits for one frame, for an app that is still fetching its modules and data. */
export async function letTimePass(advances: boolean): Promise<void> {
  await advance(advances ? REACTION_MS : 0);
  await nextFrame();
}

/** Lets the page respond to a scroll, without waiting for the frame that would tell it. */
export async function announceScroll(clocks?: PageClock[]): Promise<void> {
  if (preparedOf(document)?.hearsScroll()) {
    document.dispatchEvent(new Event('scroll', { bubbles: true }));
    await advance(REACTION_MS, clocks);
  }
}

/** Whether the page's scripts read a width as it loaded, so another width needs a fresh load. */
export function hasMeasuredItself(): boolean {
  return preparedOf(document)?.size.hasMeasured ?? false;
}

/** Whether any of the page's scripts listens for a new size. */
export function hearsResize(): boolean {
  return preparedOf(document)?.size.hearsResize() ?? false;
}

/** Lets the page respond to a new viewport. Its handlers run with a frame, and may use a timer. */
export async function answerResize(): Promise<void> {
  if (hearsResize()) {
    await nextFrame();
    await advance(DEBOUNCE_MS);
  }
  restAnimations();
}

/** Scrolls down the page and back. This takes the same page time however tall the page is. */
async function scrollThrough(): Promise<void> {
  if (!preparedOf(document)?.hearsScroll()) {
    return;
  }
  const clocks = clocksOfPage();
  const [start, end] = [scrollY, document.documentElement.scrollHeight];
  const stride = Math.max(innerHeight / 2, end / MAX_SCROLL_STOPS);
  const stops = Array.from({ length: Math.ceil(end / stride) }, (_, index) => (index + 1) * stride);
  for (const top of stops) {
    scrollTo({ top, behavior: 'instant' });
    document.dispatchEvent(new Event('scroll', { bubbles: true }));
  }
  // A listener that is throttled acts only now, at the foot of the page.
  await advance(REACTION_MS, clocks);
  scrollTo({ top: start, behavior: 'instant' });
  await announceScroll(clocks);
}

/** Waits until the page stops changing. A finished animation or a late script may start more. */
async function awaitQuiet(pause: () => Promise<unknown>): Promise<void> {
  let hasChanged = true;
  const observer = new MutationObserver(() => {
    hasChanged = true;
  });
  observer.observe(document, { childList: true, subtree: true, attributes: true });
  for (let frames = 0; hasChanged && frames < MAX_QUIET_FRAMES; frames += 1) {
    hasChanged = false;
    restAnimations();
    await pause();
  }
  observer.disconnect();
}

function stopMedia(): void {
  for (const element of allElements()) {
    if (element.localName === 'video') {
      (element as HTMLVideoElement).pause?.();
    } else if (element.localName === 'svg') {
      (element as SVGSVGElement).pauseAnimations?.();
      (element as SVGSVGElement).setCurrentTime?.(OPENING_MS / 1000);
    }
  }
}

/** Whether a frame, or the time that one takes, may still bring the page's scripts something. */
function awaitsFrames(): boolean {
  return (
    hearsResize() ||
    Boolean(preparedOf(document)?.observesView()) ||
    document.getAnimations().length > 0 ||
    document.querySelector('script[src]:not([data-document]), script[type=module], iframe') !== null
  );
}

/**
 * Brings a loaded page to rest. `quick` skips the frames that no script needs, though one might
 * still move the focus. `long` lets more page time pass, so that counters and carousels move.
 */
export async function settle(pace: 'normal' | 'quick' | 'long' = 'normal'): Promise<void> {
  const pause = () => (pace !== 'quick' || awaitsFrames() ? nextFrame() : nextTask());
  // Navigation is blocked, since advancing the clock could fire a timer that leaves the page.
  window.navigation?.addEventListener('navigate', (event) => {
    if (!event.destination.sameDocument) {
      event.preventDefault();
    }
  });
  // The service has waited for an app's requests, some of which may never end.
  const awaitData = () => (preparedOf(document)?.isSaved() ? awaitDataRequests() : undefined);
  await awaitData();
  await advance(REACTION_MS);
  await awaitData();
  await loadImagesAndFonts();
  await pause();
  await scrollThrough();
  await advance(pace === 'long' ? SECOND_LOAD_MS : OPENING_MS);
  await awaitData();
  await awaitQuiet(pause);
  await advance(REACTION_MS);
  await loadImagesAndFonts();
  for (const clock of clocksOfPage()) {
    clock.stop();
  }
  preparedOf(document)?.size.stop();
  stopMedia();
  restAnimations();
  await prepareInLoadedPage(allElements());
}

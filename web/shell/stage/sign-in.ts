/** A sign-in through another origin, which cannot be framed, is done in a tab. */
import { signal } from '@preact/signals';
import { dismissNotice, type Notice, notify } from '../core/notice.ts';
import { session } from '../core/stored.ts';
import { TO_EXTENSION } from '../review/wording.ts';
import { lastRoute, reloadRoute } from './route-history.ts';

/** Set while the person signs in in another tab. Aborting it ends the wait. */
const waiting = signal<AbortController | undefined>(undefined);

function stopWaiting(): void {
  waiting.value?.abort();
  waiting.value = undefined;
}

function startRoute(): string {
  return lastRoute.value ?? session.value?.route ?? '/';
}

function openAndWait(url: string, onReturn: () => void): void {
  stopWaiting();
  waiting.value = new AbortController();
  const { signal: ended } = waiting.value;
  const carryOn = () => {
    stopWaiting();
    dismissNotice((shown) => shown === reminder);
    reloadRoute();
    onReturn();
  };
  const reminder: Notice = {
    tone: 'neutral',
    text: 'Sign in in the other tab. The app loads again here when you come back.',
    action: { label: 'Carry on', run: carryOn },
  };
  notify(reminder);
  addEventListener('focus', carryOn, { signal: ended });
  const onVisibility = () => !document.hidden && carryOn();
  document.addEventListener('visibilitychange', onVisibility, { signal: ended });
  open(url, '_blank', 'noopener,noreferrer');
}

/** Signs in on the gateway's origin, for an app that keeps its sign-in in that origin's storage. */
function signInOnGateway(): void {
  const url = `${session.value?.entryUrl}&route=${encodeURIComponent(startRoute())}`;
  openAndWait(url, () => {});
}

function explainStorage(): void {
  notify({
    tone: 'neutral',
    text: 'A cookie’s sign-in carries over. If you are still signed out, the app keeps it in the page’s storage: repeat it once on the review’s origin, which your provider must allow.',
    detail: session.value?.artifactOrigin,
    action: { label: 'Repeat the sign-in', run: signInOnGateway },
  });
}

/** Signs in on the app's own origin, which its provider knows. Cookies are shared across ports. */
function signInInTab(): void {
  openAndWait(session.value?.app?.origin + startRoute(), explainStorage);
}

/** The notice for an app that would have left for `url`, which may be a sign-in. */
export function departureNotice(url: string): Notice {
  const openIt = { label: 'Open in a new tab', href: url };
  if (!url.startsWith('http')) {
    return { tone: 'neutral', text: 'This opens outside the review.', detail: url, action: openIt };
  }
  return {
    tone: 'neutral',
    text: `This leads to another origin, which the stage cannot show. If it is a sign-in, do it in a tab and come back. ${TO_EXTENSION}`,
    detail: url.replace(/[?#].*/, ''),
    action: { label: 'Sign in in a tab', run: signInInTab },
    otherAction: openIt,
  };
}

export function isSigningIn(): boolean {
  return waiting.value !== undefined;
}

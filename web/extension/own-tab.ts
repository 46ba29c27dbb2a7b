/** The one tab that this panel belongs to. */
import { type Announcement, INVOKED, LOADED, START_PAGE } from './tab/messages.ts';

export const tabId = Number(new URLSearchParams(location.search).get('tab'));

/** The tab's origin. Nothing if it is no web page, or the person has not invoked the extension there. */
export async function originOfTab(): Promise<string | undefined> {
  const { url } = await chrome.tabs.get(tabId);
  return url && /^https?:/.test(url) ? new URL(url).origin : undefined;
}

/**
 * Has the bridge and the layer run first in the origin's later documents. The extension has no
 * permission for any host, so the browser runs them only in a tab where it was invoked.
 */
export function registerScripts(origin: string): Promise<void> {
  const common = {
    matches: [`${origin}/*`],
    runAt: 'document_start' as const,
    persistAcrossSessions: false,
  };
  const scripts = [
    { ...common, id: `bridge ${origin}`, js: ['assets/extension-bridge.js'] },
    {
      ...common,
      id: `layer ${origin}`,
      js: ['assets/extension-layer.js'],
      world: 'MAIN' as const,
      allFrames: true,
    },
  ];
  return navigator.locks.request('scripts', async () => {
    const ids = scripts.map(({ id }) => id);
    const { length } = await chrome.scripting.getRegisteredContentScripts({ ids });
    // Updating reads the files again, which a later build may have replaced.
    await chrome.scripting[length ? 'updateContentScripts' : 'registerContentScripts'](scripts);
  });
}

export function onInvoked(listener: () => void): void {
  chrome.runtime.onMessage.addListener((heard: Announcement, { tab }) => {
    if (!tab && heard.type === INVOKED && heard.tabId === tabId) {
      listener();
    }
  });
}

export function onDocument(listener: (documentId: string | undefined) => void): void {
  chrome.runtime.onMessage.addListener((heard: Announcement, sender) => {
    if (
      heard.type === LOADED &&
      sender.tab?.id === tabId &&
      sender.documentLifecycle === 'active'
    ) {
      listener(sender.documentId);
    }
  });
}

/** Goes back to the panel's first page. With `choose`, that asks for the project again. */
export function startAgain(how: 'choose' | 'carry on' = 'carry on'): void {
  location.replace(`/${START_PAGE}?tab=${tabId}${how === 'choose' ? '&choose' : ''}`);
}

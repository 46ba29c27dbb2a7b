/** The toolbar's button opens the side panel for that tab, and grants the extension that tab alone. */
import { INVOKED, START_PAGE } from './tab/messages.ts';

chrome.action.onClicked.addListener(({ id: tabId }) => {
  if (tabId !== undefined) {
    // The panel may open only during the click, so nothing is awaited first.
    void chrome.sidePanel.setOptions({ tabId, path: `${START_PAGE}?tab=${tabId}`, enabled: true });
    void chrome.sidePanel.open({ tabId });
    // This fails unless the panel was open already.
    chrome.runtime.sendMessage({ type: INVOKED, tabId }).catch(() => {});
  }
});

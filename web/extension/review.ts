/** The side panel's review: the shell, with the person's own tab for a stage. */
import { startShell } from '../shell/app/start.tsx';
import { setServicePort } from '../shell/core/client.ts';
import { connection } from '../shell/core/stored.ts';
import { panel, tabTrouble } from '../shell/stage/own-tab.ts';
import { onInvoked, originOfTab, startAgain } from './own-tab.ts';
import { type Pairing, readPairing } from './pairing.ts';
import { START_PAGE } from './tab/messages.ts';
import { followTab, isOwnOrigin, linkToDocument } from './tab-link.ts';

const WATCH_MS = 1000;

const address = new URL(location.href);
const reloads = address.searchParams.get('reload') === 'true';
address.searchParams.delete('reload');
history.replaceState(null, '', address);

/** Follows the service to another port, or to another pairing. What waits to be sent is kept. */
function followPairing(first: Pairing): void {
  setServicePort(first.port);
  setInterval(async () => {
    const now = connection.value.status === 'connected' ? undefined : await readPairing();
    if (now?.credential === first.credential) {
      setServicePort(now.port);
    } else if (now) {
      startAgain();
    }
  }, WATCH_MS);
}

onInvoked(async () => {
  if (!isOwnOrigin(await originOfTab())) {
    startAgain();
  } else if (tabTrouble.value) {
    linkToDocument();
  }
});
panel.chooseProject = () => startAgain('choose');
panel.askForMicrophone = () => void chrome.tabs.create({ url: `/${START_PAGE}?microphone` });
void readPairing().then((pairing) => {
  if (pairing) {
    followPairing(pairing);
    startShell(() => void followTab(reloads));
  } else {
    startAgain();
  }
});

/** Makes the person's tab the shell's stage. */
import { batch } from '@preact/signals';
import type { FromLayer, ToLayer } from '../protocol/port.ts';
import { hearLayer } from '../shell/app/layer-link.ts';
import { postLoad } from '../shell/core/client.ts';
import { pause, until } from '../shell/core/stable-signal.ts';
import { connection, session } from '../shell/core/stored.ts';
import { load, route, shown } from '../shell/stage/frame.ts';
import { decodeLayerMessage } from '../shell/stage/layer-messages.ts';
import { port } from '../shell/stage/layer-port.ts';
import { tabTrouble } from '../shell/stage/own-tab.ts';
import { onDocument, originOfTab, tabId } from './own-tab.ts';
import { hearBare } from './pixels.ts';
import { SiteStills } from './stills.ts';
import { type FromBridge, holderOfStill, type ToBridge } from './tab/messages.ts';
import { insertText, pressInPanel } from './typing.ts';

/** How long the view may take to show the revision that a load has made. */
const VIEW_MS = 1000;

type Joined = Extract<FromBridge, { type: 'joined' }>;

let current: TabDocument | undefined;
/** The revision that each address was last loaded at. */
const loadedAt = new Map<string, string | undefined>();

export function isOwnOrigin(origin: string | undefined): boolean {
  return origin === session.value?.app?.origin;
}

/** Says why no document is linked, once the tab has finished loading. */
async function explainAbsence(): Promise<void> {
  const [{ status }, origin] = await Promise.all([chrome.tabs.get(tabId), originOfTab()]);
  if (!current && (status === 'complete' || !origin)) {
    batch(() => {
      tabTrouble.value = isOwnOrigin(origin) ? 'unseen' : 'elsewhere';
      shown.value = { status: 'silent' };
    });
  }
}

async function revisionOfLoad({ url, arrival }: Joined): Promise<string | undefined> {
  // Back and Forward show what the cache has, however old that is.
  if (arrival === 'back_forward' && loadedAt.has(url)) {
    return loadedAt.get(url);
  }
  const revision = await postLoad(arrival === 'reload').catch(() => undefined);
  loadedAt.set(url, revision);
  await Promise.race([until(() => session.value?.revision === revision), pause(VIEW_MS)]);
  return revision;
}

/** The link to one document of the tab. */
class TabDocument {
  readonly #bridge: chrome.runtime.Port;
  readonly #stills = new SiteStills((message) => this.postMessage(message));
  /** The document has only just loaded, so it stands for the revision now. */
  readonly #isNew: boolean;
  #revision = '';
  /** Resolves when the messages so far that must stay in order have been heard. */
  #hearing = Promise.resolve();

  constructor(documentId?: string) {
    this.#isNew = documentId !== undefined;
    this.#bridge = chrome.tabs.connect(tabId, documentId ? { documentId } : { frameId: 0 });
    this.#bridge.onMessage.addListener((message) => this.#hear(message));
    this.#bridge.onDisconnect.addListener(() => {
      // Reading the error keeps it out of the extension's list of errors.
      void chrome.runtime.lastError;
      this.close();
    });
  }

  postMessage(message: ToLayer): void {
    this.#stills.noteRequest(message);
    this.#send({ type: 'layer', message });
  }

  close(): void {
    this.#bridge.disconnect();
    if (current === this) {
      current = undefined;
      batch(() => {
        port.value = undefined;
        shown.value = { status: 'loading' };
      });
      void explainAbsence();
    }
  }

  #send(message: ToBridge): void {
    try {
      this.#bridge.postMessage(message);
    } catch {
      // The document has gone, and the port is about to say so.
    }
  }

  async #claim(joined: Joined): Promise<void> {
    const isOurs = isOwnOrigin(new URL(joined.url).origin);
    const revision = joined.revision ?? (isOurs && this.#isNew && (await revisionOfLoad(joined)));
    if (current !== this) {
      return;
    }
    if (!isOurs || !revision) {
      this.close();
      return;
    }
    this.#revision = revision;
    this.#send({ type: 'claim', revision });
    batch(() => {
      tabTrouble.value = undefined;
      port.value = this;
    });
  }

  #hear(heard: FromBridge): void {
    switch (heard.type) {
      case 'joined':
        void this.#claim(heard);
        break;
      case 'file':
        this.#stills.addFile(heard);
        break;
      case 'key':
        pressInPanel(heard.key);
        break;
      case 'paste':
        insertText(heard.text);
        break;
      case 'layer':
        this.#hearLayer(heard);
    }
  }

  #decode(value: unknown, still: string | undefined): FromLayer | undefined {
    if (still !== undefined) {
      holderOfStill(value).still = new Blob([], { type: 'application/json' });
    }
    const revision = this.#revision;
    const isReady = Object(value).type === 'ready';
    return decodeLayerMessage(isReady ? { ...Object(value), revision, content: revision } : value);
  }

  #hearLayer({ message: value, still }: Extract<FromBridge, { type: 'layer' }>): void {
    const message = this.#decode(value, still);
    if (!message) {
      return;
    }
    if (message.type === 'bare') {
      hearBare(message);
    } else if (still !== undefined || message.type === 'action' || message.type === 'recorded') {
      this.#hearing = this.#hearing
        .then(() => this.#hearInOrder(message, still))
        .catch(reportError);
    } else {
      hearLayer(message);
    }
  }

  async #hearInOrder(message: FromLayer, still: string | undefined): Promise<void> {
    if (still !== undefined) {
      holderOfStill(message).still = await this.#stills.complete(message, still);
    }
    // A glimpse is taken to be of the revision on the stage, which a later document has changed.
    if (current === this || message.type !== 'glimpse') {
      hearLayer(message);
    }
  }
}

export function linkToDocument(documentId?: string): void {
  const earlier = current;
  current = new TabDocument(documentId);
  earlier?.close();
  shown.value = { status: 'loading' };
}

/** Reloads the tab, or takes it to the route that the shell wants. */
async function loadTab(): Promise<void> {
  const { url } = await chrome.tabs.get(tabId);
  const wanted = `${session.value?.app?.origin}${route.value ?? '/'}`;
  const isThere = url === wanted || tabTrouble.value === 'unseen';
  // The cache is passed over, since the point of reloading is to see what has been deployed.
  await (isThere
    ? chrome.tabs.reload(tabId, { bypassCache: true })
    : chrome.tabs.update(tabId, { url: wanted }));
}

/** `reloads`: the person has agreed to have the tab loaded again, if the review has not seen it load. */
export async function followTab(reloads: boolean): Promise<void> {
  await until(() => connection.value.status === 'connected');
  onDocument(linkToDocument);
  chrome.tabs.onUpdated.addListener((updated) => updated === tabId && void explainAbsence());
  load.subscribe((asked) => asked && void loadTab());
  linkToDocument();
  await until(() => shown.value.status !== 'loading');
  if (reloads && tabTrouble.value === 'unseen') {
    shown.value = { status: 'loading' };
    await loadTab();
  }
}

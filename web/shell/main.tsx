import { render } from 'preact';
import { startSync } from './service/sync.ts';
import { keepStageCurrent } from './stage/frame.ts';
import { linkToLayer } from './stage/layer-link.ts';
import { startCard } from './state/card.ts';
import { followCardWithSpeech } from './state/dictation.ts';
import { listenForKeys } from './state/keys.ts';
import { awaitRail } from './state/rail-due.ts';
import { listenForShotKeys } from './state/shot-keys.ts';
import { listenForSpace } from './state/space-key.ts';
import { startTheme } from './state/theme.ts';
import { keepTitleCurrent } from './state/title.ts';
import { App } from './views/app.tsx';

function start(): void {
  // First, so that the view is on its way while the rest starts.
  startSync();
  startTheme();
  startCard();
  keepStageCurrent();
  awaitRail();
  linkToLayer();
  listenForKeys();
  listenForSpace();
  followCardWithSpeech();
  listenForShotKeys();
  keepTitleCurrent();

  document.getElementById('not-started')?.remove();
  render(<App />, document.body.appendChild(document.createElement('div')));
}

// With developer tools attached, a request made from the bundle's top level has the browser parse
// the whole bundle twice more, for the request's stack trace.
queueMicrotask(start);

import { render } from 'preact';
import { App } from './app/app-view.tsx';
import { linkToLayer } from './app/layer-link.ts';
import { keepTitleCurrent } from './app/title.ts';
import { startSync } from './core/sync.ts';
import { followCardWithSpeech } from './dictation/dictation.ts';
import { listenForKeys } from './keys/keys.ts';
import { listenForShotKeys } from './keys/shot-keys.ts';
import { listenForSpace } from './keys/space-key.ts';
import { delayRail } from './rail/rail-delay.ts';
import { startTheme } from './rail/theme.ts';
import { listenForWalkKeys } from './rail/walk.ts';
import { startCard } from './review/edit.ts';
import { keepStageCurrent } from './stage/frame.ts';

function start(): void {
  // Syncing starts first, so that the session is being fetched while the rest starts.
  startSync();
  startTheme();
  startCard();
  keepStageCurrent();
  delayRail();
  linkToLayer();
  listenForKeys();
  listenForSpace();
  listenForWalkKeys();
  followCardWithSpeech();
  listenForShotKeys();
  keepTitleCurrent();

  document.getElementById('not-started')?.remove();
  render(<App />, document.body.appendChild(document.createElement('div')));
}

// With developer tools attached, a request made from the bundle's top level has the browser parse
// the whole bundle twice more, for the request's stack trace.
queueMicrotask(start);

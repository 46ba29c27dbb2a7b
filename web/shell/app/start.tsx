import { render } from 'preact';
import { followCardWithAdvice } from '../advice/advice-view.tsx';
import { startSync } from '../core/sync.ts';
import { followCardWithSpeech } from '../dictation/dictation.ts';
import { followTurnPause } from '../dictation/turn-pause.ts';
import { listenForKeys } from '../keys/keys.ts';
import { listenForShotKeys } from '../keys/shot-keys.ts';
import { listenForSpace } from '../keys/space-key.ts';
import { delayRail } from '../rail/rail-delay.ts';
import { startTheme } from '../rail/theme.ts';
import { listenForWalkKeys } from '../rail/walk.ts';
import { startCard } from '../review/edit.ts';
import { App } from './app-view.tsx';
import { linkToLayer } from './layer-link.ts';
import { keepTitleCurrent } from './title.ts';

/** `followStage` puts the page on the stage: in a frame, or in the person's own tab. */
export function startShell(followStage: () => void): void {
  // Syncing starts first, so that the session is being fetched while the rest starts.
  startSync();
  startTheme();
  startCard();
  followStage();
  delayRail();
  linkToLayer();
  listenForKeys();
  listenForSpace();
  listenForWalkKeys();
  followCardWithSpeech();
  followTurnPause();
  followCardWithAdvice();
  listenForShotKeys();
  keepTitleCurrent();

  document.getElementById('not-started')?.remove();
  render(<App />, document.body.appendChild(document.createElement('div')));
}

/**
 * The layer: the first script in every document that the gateway serves. Its listeners are
 * therefore the first on the window, and can keep an event from the page altogether.
 */

import { AppStamps } from '../probe/sources/app-stamps.ts';
import { watchForStills } from '../probe/still/watch.ts';
import { Stamps } from '../probe/target/stamps.ts';
import { joinAsDetour } from './app/detour.ts';
import { joinAsAppArchive, joinAsArchive } from './archived.ts';
import { joinOuterLayer } from './base/frames.ts';
import { keepListenersOf } from './base/lasting-listeners.ts';
import { joinReview } from './review.ts';

const script = document.currentScript;
if (script) {
  const { shell = '', document: name = '', revision = '', content = '' } = script.dataset;
  const { app, away } = script.dataset;
  script.remove();
  watchForStills();
  const stamps = app ? new AppStamps() : new Stamps(name);
  // The shell refuses to be framed, so only a child of the top window can be on its stage.
  const isOnStage = window !== window.top && window.parent === window.top;
  if (isOnStage && 'archived' in script.dataset) {
    (app ? joinAsAppArchive : joinAsArchive)(shell, stamps);
  } else if (isOnStage && app && (away || 'down' in script.dataset)) {
    joinAsDetour(shell, app, away);
  } else if (isOnStage) {
    const isErrorText = 'errorText' in script.dataset;
    keepListenersOf(() => joinReview({ shell, revision, content, app, isErrorText }, stamps));
  } else if (window.frameElement) {
    joinOuterLayer(stamps);
  }
}

/** The layer in the person's own tab, where the extension puts it before the page's scripts. */
import { AppStamps } from '../probe/sources/app-stamps.ts';
import { copyAsSite } from '../probe/still/pixels.ts';
import { watchForStills } from '../probe/still/watch.ts';
import { joinOuterLayer } from './base/frames.ts';
import { keepListenersOf } from './base/lasting-listeners.ts';
import { joinReview } from './review.ts';

if (window === window.top) {
  watchForStills();
  copyAsSite();
  // The extension's own script in this window stands in for the shell.
  const { origin } = location;
  const served = { shell: origin, revision: '', content: '', app: origin, isSite: true };
  keepListenersOf(() => joinReview(served, new AppStamps()));
} else if (window.frameElement) {
  watchForStills();
  joinOuterLayer(new AppStamps());
}

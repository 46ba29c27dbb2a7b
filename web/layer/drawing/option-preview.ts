import { styling } from '../../probe/adjusting/adjustments.ts';
import { isRendered } from '../../probe/dom/text.ts';
import type { OptionPreview } from '../../protocol/port.ts';
import type { Frames } from '../base/frames.ts';
import { setPreview } from '../base/preview.ts';
import type { Tell } from '../base/shell-port.ts';
import type { LiveTargets } from '../targets/live-targets.ts';
import { FOLLOW_MS, scrollTo } from './marks.ts';

/** Returns a function that shows an option's CSS on its targets, until it is called again. */
export function previewOptions(frames: Frames, targets: LiveTargets, tell: Tell) {
  let timer: number | undefined;

  function show(option: OptionPreview | undefined): void {
    clearInterval(timer);
    timer = undefined;
    setPreview('option', undefined);
    if (!option) {
      tell({ type: 'previewed', outcome: 'ended' });
      return;
    }
    // An Area is no element that could be styled.
    const found = () =>
      option.targetIds.flatMap((targetId) => {
        const live = targets.get({ targetId });
        return live && live.kind !== 'region' ? live : [];
      });
    const first = found().find(({ element }) => isRendered(element));
    tell({ type: 'previewed', outcome: first ? 'shown' : 'not-found' });
    if (first) {
      // The styles go by the elements' places, which a hot update may change.
      const follow = () => {
        const elements = found().map(({ element }) => element);
        const overrides = () => elements.map((element) => styling(element, option.css));
        setPreview('option', { elements, overrides });
      };
      scrollTo(first);
      follow();
      timer = setInterval(follow, FOLLOW_MS);
    }
  }

  // Whatever the person then points at is as the files have it.
  frames.listen(['pointerdown', 'keydown'], () => timer !== undefined && show(undefined));
  return show;
}

/** The probe as a check runs it. src/browser/reading/check_tab.cpp calls these methods by name. */

import { encodeAnswer, PROBE } from '../load/answers.ts';
import { hasMeasuredItself, letTimePass, prepareDocument, settle } from '../load/loaded-page.ts';
import { pageFailures, watchAllFailures } from '../past/failures.ts';
import { ownBoxOf, pictureOfPage } from '../target/picture.ts';
import { resumeTask, startTask } from './base/host.ts';
import type { Task } from './base/task.ts';
import { checkCards, hasCards } from './cards/cards.ts';
import { checkDeck, hasDeck } from './deck/deck.ts';
import { Collector } from './findings/collector.ts';
import { forget } from './forgetting.ts';
import { sweep } from './sweep/sweep.ts';
import { checkViewport } from './viewport.ts';

const SIGN_IN_ROUTE = /\b(log.?in|sign.?in|o?auth|authorize|sso)\b/i;
/** The least width for a drawing that gives none, and the most pixels a side for any picture. */
const LEAST_DRAWING = 512;
const MOST_PICTURE = 4096;
const RUNNERS = { viewport: checkViewport, sweep, cards: checkCards, deck: checkDeck };

/** The viewport that shows just the picture under review. A large one is scaled down, or scrolls. */
function viewportOfPicture(): Task['viewport'] {
  const picture = pictureOfPage();
  if (!picture) {
    return undefined;
  }
  const own = ownBoxOf(picture);
  const written = (picture as Partial<SVGSVGElement>).width?.baseVal;
  const hasWidth = picture.hasAttribute('width') && !written?.valueAsString.endsWith('%');
  const wanted = written
    ? hasWidth
      ? written.value
      : Math.max(own.width, LEAST_DRAWING)
    : own.width;
  const side = (pixels: number) => Math.min(MOST_PICTURE, Math.max(1, Math.ceil(pixels || 1)));
  const width = side(wanted);
  return { name: 'picture', width, height: side((width * own.height) / own.width) };
}

Reflect.set(window, PROBE, {
  prepare: () => {
    watchAllFailures();
    prepareDocument();
  },
  letTimePass,
  encode: encodeAnswer,
  arrive: async () => {
    await settle('quick');
    return {
      hasCards: hasCards(),
      hasDeck: hasDeck(),
      hasMeasuredItself: hasMeasuredItself(),
      picture: viewportOfPicture(),
      route: location.pathname + location.search + location.hash,
      mayBeSignIn:
        SIGN_IN_ROUTE.test(location.pathname + location.hash) ||
        document.querySelector('input[type="password"]') !== null,
    };
  },
  start: (task: Task) =>
    startTask(async () => {
      const collector = new Collector(task);
      await RUNNERS[task.kind](task, collector);
      return { ...collector.seen, blockedOrigins: [...pageFailures.blocked] };
    }),
  resume: resumeTask,
  forget,
});

/** The probe as a check runs it. src/browser/check_tab.cpp calls these methods by name. */

import { encodeAnswer, PROBE } from '../answers.ts';
import { breathe, hasMeasuredItself, prepareDocument, settle } from '../loaded-page.ts';
import { troubles, watchTroubles } from '../troubles.ts';
import { checkCards, hasCards } from './cards/cards.ts';
import { checkDeck, hasDeck } from './deck/deck.ts';
import { forget } from './forgetting.ts';
import { resumeTask, startTask } from './host.ts';
import { sweep } from './layout/sweep.ts';
import { Notebook } from './notebook.ts';
import type { Task } from './task.ts';
import { checkViewport } from './viewport.ts';

const SIGN_IN_ROUTE = /\b(log.?in|sign.?in|o?auth|authorize|sso)\b/i;
const RUNNERS = { viewport: checkViewport, sweep, cards: checkCards, deck: checkDeck };

Reflect.set(window, PROBE, {
  prepare: () => {
    watchTroubles();
    prepareDocument();
  },
  breathe,
  encode: encodeAnswer,
  arrive: async () => {
    await settle('hasty');
    return {
      hasCards: hasCards(),
      hasDeck: hasDeck(),
      hasMeasuredItself: hasMeasuredItself(),
      route: location.pathname + location.search + location.hash,
      mayBeSignIn:
        SIGN_IN_ROUTE.test(location.pathname + location.hash) ||
        document.querySelector('input[type="password"]') !== null,
    };
  },
  start: (task: Task) =>
    startTask(async () => {
      const notebook = new Notebook(task);
      await RUNNERS[task.kind](task, notebook);
      const blockedOrigins = [...troubles.blocked].filter((origin) => origin !== location.origin);
      return { ...notebook.seen, blockedOrigins };
    }),
  resume: resumeTask,
  forget,
});

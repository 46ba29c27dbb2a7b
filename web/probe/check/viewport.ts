/** Checks a page at one viewport. */
import { announceScroll } from '../loaded-page.ts';
import { restAnimations } from '../motion.ts';
import { judgeAssets } from './assets.ts';
import { judgeContent } from './content/content.ts';
import type { Fault } from './fault.ts';
import { judgeLayout } from './layout/layout.ts';
import type { Notebook } from './notebook.ts';
import { bringIntoView, hasPlace, regionOf, scrollPageTo } from './regions.ts';
import { resizeTo } from './resizing.ts';
import { judgeScripts } from './script-errors.ts';
import type { Task } from './task.ts';

const SEVERITIES = ['error', 'warning', 'info'];
/** A last screen with less that is new is not worth a picture. */
const LEAST_NEW_PIXELS = 80;

async function letPageFollowScroll(): Promise<void> {
  await announceScroll();
  restAnimations();
}

export async function checkViewport(task: Task, notebook: Notebook): Promise<void> {
  const { name, width, height } = task.viewport ?? { name: '', width: 0, height: 0 };
  const view = { viewport: name };
  const root = document.documentElement;
  await resizeTo(width, height);
  scrollPageTo(0);
  await notebook.shootAhead();
  const judgements = [
    await judgeLayout(root),
    await judgeContent(root),
    judgeAssets(),
    judgeScripts(),
  ];
  for (const judgement of judgements) {
    notebook.note(judgement, view, [width, width]);
  }
  const faults = judgements.flatMap((judgement) => judgement.faults);
  await notebook.seek(root, view);
  if (task.maxImages > 0) {
    await shootScreens(task, notebook, faults, `${name} ${width}x${height}`);
  }
}

async function shootScreens(task: Task, notebook: Notebook, faults: Fault[], title: string) {
  const pageHeight = document.documentElement.scrollHeight;
  const label = () =>
    pageHeight > innerHeight
      ? `${title}, y ${Math.round(scrollY)}-${Math.round(scrollY + innerHeight)} of ${pageHeight}`
      : title;

  scrollPageTo(0);
  const shown = new Set(await notebook.shoot(label(), 'first', faults));
  const worstFirst = faults
    .filter((fault) => fault.severity !== 'info' && hasPlace(fault))
    .sort((one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity));
  let taken = 0;
  for (const fault of worstFirst) {
    if (shown.has(fault) || taken >= task.maxImages - 1) {
      continue;
    }
    bringIntoView(() => regionOf(fault));
    if (scrollY > 0) {
      await letPageFollowScroll();
      for (const one of await notebook.shoot(label(), 'fault', faults)) {
        shown.add(one);
      }
      taken += 1;
    }
  }
  for (let screen = 1; screen <= task.furtherScreens - taken; screen += 1) {
    if (pageHeight - screen * innerHeight < LEAST_NEW_PIXELS) {
      break;
    }
    scrollPageTo(screen * innerHeight);
    await letPageFollowScroll();
    await notebook.shoot(label(), 'further', faults);
  }
  scrollPageTo(0);
  await letPageFollowScroll();
}

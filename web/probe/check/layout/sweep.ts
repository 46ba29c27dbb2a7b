/** Finds layout failures at every width, and reports each once with its range and a picture. */
import type { Box } from '../../../protocol/port.ts';
import { boxOf, union } from '../../geometry.ts';
import { realNow } from '../../waiting.ts';
import type { Fault } from '../fault.ts';
import type { Notebook } from '../notebook.ts';
import { regionOf } from '../regions.ts';
import type { Task } from '../task.ts';
import { confirm, doubtAbout, faultOf, withInView } from './cases.ts';
import { withoutDrawing } from './ink.ts';
import { HEIGHT, MOBILE, type Run, Survey, type Trace } from './survey.ts';
import type { Suspect } from './suspect.ts';

const MAX_RUNS = 40;
/** For confirming and bisecting, well within the time that a check with a sweep is given. */
const PATIENCE_MS = 45_000;
/** A picture has at least this size, and this much around the failure. */
const LEAST_SHOT = { width: 800, height: 320 };
const SURROUNDINGS = 120;

/**
 * What an author places, such as a badge, is placed for all the widths between two breakpoints.
 * If it goes wrong part of the way between them, that was not planned.
 */
function isAccident({ traces, below, above }: Run): boolean {
  const [first, last = first] = [traces[0], traces.at(-1)];
  const drifts = first.width - (below ?? first.width) > 1 || (above ?? 0) - last.width > 1;
  return drifts || traces.some(({ mayBeMeant }) => !mayBeMeant);
}

function middleOf({ traces }: Run): Trace {
  return traces[Math.floor(traces.length / 2)] ?? traces[0];
}

/**
 * Where the run shows best, and of equals the one nearest its middle. The mobile viewport is
 * checked as well, and its finding is known for the same one only if both name the same element.
 */
function bestOf(run: Run): Trace {
  const { traces } = run;
  const named = traces.find(({ width }) => width === MOBILE)?.element;
  const middle = middleOf(run);
  const scoreOf = ({ element, isError, weight, width }: Trace) =>
    Number(element === named) * 1e8 +
    Number(isError) * 1e6 +
    weight -
    Math.abs(width - middle.width) / 1e4;
  return traces.reduce((best, trace) => (scoreOf(trace) > scoreOf(best) ? trace : best));
}

function frameAround({ x, y, width, height }: Box): Box {
  const span = (start: number, length: number, least: number, limit: number) => {
    const size = Math.min(limit, Math.max(least, length + 2 * SURROUNDINGS));
    return [Math.max(0, Math.min(limit - size, start + (length - size) / 2)), size] as const;
  };
  const [left, across] = span(x, width, LEAST_SHOT.width, innerWidth);
  const [top, down] = span(y, height, LEAST_SHOT.height, innerHeight);
  return { x: left, y: top, width: across, height: down };
}

/** The failure, with its partner or its row unless that is a large container. */
function subjectOf(fault: Fault): Box {
  const region = regionOf(fault);
  const partner = fault.other && boxOf(fault.other);
  const isSmall = partner && partner.height < LEAST_SHOT.height;
  return (isSmall && union([region, partner])) || region;
}

async function shoot(notebook: Notebook, suspect: Suspect, fault: Fault): Promise<void> {
  const label = `${innerWidth} px wide`;
  await withInView(suspect, async () => {
    if (suspect.scrollToShow === undefined) {
      await notebook.shoot(label, 'swept', [fault], frameAround(subjectOf(fault)));
      return;
    }
    // An empty strip beside the page is made out only where it crosses something coloured, so the
    // whole screen is taken.
    scrollTo({ left: suspect.scrollToShow, behavior: 'instant' });
    await notebook.shoot(`${label}, scrolled sideways`, 'swept', [fault]);
    scrollTo({ left: 0, behavior: 'instant' });
  });
}

/** Looks where the run should show best, and failing that in its middle. */
async function confirmRun(survey: Survey, run: Run): Promise<[Suspect, Fault] | undefined> {
  for (const { width } of new Set([bestOf(run), middleOf(run)])) {
    const suspects = (await survey.casesAt(width)).get(run.cause);
    const seen = suspects && (await confirm(suspects));
    if (seen) {
      const fault = faultOf(seen, suspects);
      return [seen, seen.showsNothing ? { ...fault, severity: 'info' } : fault];
    }
  }
  return undefined;
}

export async function sweep(task: Task, notebook: Notebook): Promise<void> {
  const survey = new Survey();
  const runs = (await withoutDrawing(() => survey.findRuns()))
    .filter(isAccident)
    .sort((one, other) => Number(bestOf(other).isError) - Number(bestOf(one).isError));
  const deadline = realNow() + PATIENCE_MS;
  let left = runs.length;
  for (const run of runs.slice(0, MAX_RUNS)) {
    if (realNow() > deadline) {
      break;
    }
    left -= 1;
    const [seen, fault] = (await confirmRun(survey, run)) ?? [];
    if (!seen || !fault) {
      continue;
    }
    // The fault is noted and pictured at this width. Its range is filled in afterwards.
    const widths: [number, number] = [innerWidth, innerWidth];
    notebook.note({ faults: [fault], doubts: [] }, { viewport: `${innerWidth}x${HEIGHT}` }, widths);
    if (task.maxImages > 0) {
      await shoot(notebook, seen, fault);
    }
    [widths[0], widths[1]] = await withoutDrawing(() => survey.rangeOf(run));
  }
  notebook.seen.doubts.push(...doubtAbout(left));
}

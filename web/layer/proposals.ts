import { descriptionOf } from '../probe/description.ts';
import { ground } from '../probe/grounding.ts';
import { listKeyOf } from '../probe/list-key.ts';
import { type LiveTarget, wholeBoxOf } from '../probe/live-target.ts';
import { HEADINGS, MAX_WORDS, wordsOf } from '../probe/naming.ts';
import { pathTo } from '../probe/path.ts';
import { selectorsFor } from '../probe/selector.ts';
import { surroundingsOf } from '../probe/surroundings.ts';
import { shorten } from '../probe/text.ts';
import { rootOf } from '../probe/tree.ts';
import { evidenceOf } from '../probe/words.ts';
import { type Enclosed, MAX_ENCLOSED, type ProposedTarget } from '../protocol/api.ts';
import { newId } from '../protocol/ids.ts';
import { PIERCE } from '../protocol/port.ts';
import type { Frames } from './frames.ts';

function enclosedOf(element: Element, around: Element, frames: Frames): Enclosed {
  const steps = rootOf(element) === rootOf(around) ? [] : (pathTo(element) ?? []);
  const [own = element.localName] = selectorsFor(element);
  return {
    selector: [...steps.map(({ selector }) => selector), own].join(PIERCE),
    // Counting look-alikes reads the whole page, which is too much to do fifty times.
    description: descriptionOf(element, [element]),
    stamp: frames.stampOf(element),
  };
}

function placeOfArea(around: Element): string | undefined {
  const isNamed = around.matches('[aria-label]') || around.querySelectorAll(HEADINGS).length === 1;
  return isNamed ? wordsOf(around) : surroundingsOf(around, [around]);
}

/** Puts a live target into words and numbers, as it is at this moment. */
export function proposalFor(live: LiveTarget, frames: Frames): ProposedTarget {
  const { kind, element } = live;
  const renderedGrounding = ground(element, wholeBoxOf(live));
  const place = { path: pathTo(element), stamp: frames.stampOf(element) };
  const common = { targetId: newId('tgt'), kind, renderedGrounding, ...place };
  if (live.kind === 'element') {
    return { ...common, description: descriptionOf(element) };
  }

  // These describe the element around the target, and would pass for the target's own.
  const { boundingBox, selectors, structuralContext } = renderedGrounding;
  const grounding = { boundingBox, selectors, structuralContext };
  const key = listKeyOf(element);
  if (live.kind === 'text-range') {
    const textEvidence = evidenceOf(live.range);
    const words = shorten(textEvidence.exactText, MAX_WORDS);
    return {
      ...common,
      description: { noun: 'words', words, within: surroundingsOf(element, [element]), key },
      renderedGrounding: { ...grounding, textEvidence },
    };
  }
  const listed = live.enclosed.slice(0, MAX_ENCLOSED);
  return {
    ...common,
    description: { noun: 'area', words: '', within: placeOfArea(element), key },
    renderedGrounding: grounding,
    encloses: listed.map((inner) => enclosedOf(inner, element, frames)),
    enclosedCount: live.enclosed.length,
  };
}

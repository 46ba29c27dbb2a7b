import { newId } from '../../protocol/ids.ts';
import { PIERCE } from '../../protocol/port.ts';
import {
  type Enclosed,
  MAX_ENCLOSED,
  type ProposedTarget,
  type Stamp,
} from '../../protocol/tab.ts';
import { pathTo } from '../dom/path.ts';
import { selectorsFor } from '../dom/selector.ts';
import { shorten } from '../dom/text.ts';
import { rootOf } from '../dom/tree.ts';
import { descriptionOf } from './description.ts';
import { ground } from './grounding.ts';
import { listKeyOf } from './list-key.ts';
import { type LiveTarget, wholeBoxOf } from './live-target.ts';
import { LookAlikeIndex } from './look-alikes.ts';
import { HEADINGS, MAX_WORDS, wordsOf } from './naming.ts';
import { imageOfPage } from './picture.ts';
import { withoutSureEchoes } from './secrets.ts';
import { isPointOnImage, spotOfArea, spotOfPoint } from './spots.ts';
import { type StampSource, stampFor } from './stamps.ts';
import { surroundingsOf } from './surroundings.ts';
import { fewerTraits } from './traits.ts';
import { evidenceOf } from './words.ts';

/** A selector for the element. It passes through roots, unless it shares one with `from`. */
export function selectorFrom(from: Node, element: Element): string {
  const steps = rootOf(element) === rootOf(from) ? [] : (pathTo(element) ?? []);
  const [own = element.localName] = selectorsFor(element);
  return [...steps.map(({ selector }) => selector), own].join(PIERCE);
}

export function enclosedStampFor(element: Element, stamps: StampSource): Stamp {
  const stamp = stampFor(element, stamps);
  return { ...stamp, traits: stamp.traits && fewerTraits(stamp.traits) };
}

export function enclosedOf(element: Element, around: Element, stamps: StampSource): Enclosed {
  return {
    selector: selectorFrom(around, element),
    // Look-alikes are not counted, since that reads the whole page and there may be fifty of these.
    description: descriptionOf(element, [element]),
    stamp: enclosedStampFor(element, stamps),
  };
}

function placeOfArea(around: Element): string | undefined {
  const isNamed = around.matches('[aria-label]') || around.querySelectorAll(HEADINGS).length === 1;
  return isNamed ? wordsOf(around) : surroundingsOf(around, [around]);
}

/** The elements whose stamps a proposal carries, in the order of `TargetStamps`. */
export function stampedElementsOf(live: LiveTarget): Element[] {
  return [live.element, ...(live.kind === 'region' ? live.enclosed.slice(0, MAX_ENCLOSED) : [])];
}

/** Puts a live target into words and numbers, as it is at this moment. */
export function proposalFor(
  live: LiveTarget,
  stamps: StampSource,
  index = new LookAlikeIndex(),
): ProposedTarget {
  const { kind, element } = live;
  const renderedGrounding = ground(element, wholeBoxOf(live));
  const place = { path: pathTo(element), stamp: stampFor(element, stamps) };
  const common = { targetId: newId('tgt'), kind, renderedGrounding, ...place };
  if (live.kind === 'element') {
    const spot = live.point && spotOfPoint(element, live.point);
    return {
      ...common,
      description: { ...descriptionOf(element, index.lookAlikesOf(element)), spot },
    };
  }

  // The text, role and name are dropped, since they describe the element around the target.
  const { boundingBox, selectors, structuralContext } = renderedGrounding;
  const grounding = { boundingBox, selectors, structuralContext };
  const key = listKeyOf(element);
  if (live.kind === 'text-range') {
    const { exactText, prefix, suffix, ...offsets } = evidenceOf(live.range);
    const textEvidence = {
      exactText: withoutSureEchoes(exactText),
      prefix: prefix && withoutSureEchoes(prefix),
      suffix: suffix && withoutSureEchoes(suffix),
      ...offsets,
    };
    const words = shorten(textEvidence.exactText, MAX_WORDS);
    return {
      ...common,
      description: { noun: 'words', words, within: surroundingsOf(element, [element]), key },
      renderedGrounding: { ...grounding, textEvidence },
    };
  }
  const listed = live.enclosed.slice(0, MAX_ENCLOSED);
  const noun = isPointOnImage(live) ? 'point' : 'area';
  const spot = spotOfArea(live);
  const within = element === imageOfPage() ? undefined : placeOfArea(element);
  return {
    ...common,
    description: { noun, words: '', within, key, spot },
    renderedGrounding: grounding,
    encloses: listed.map((inner) => enclosedOf(inner, element, stamps)),
    enclosedCount: live.enclosed.length,
  };
}

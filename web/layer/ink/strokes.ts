/** Makes a stroke, with its reading and its ties, out of the lines just drawn. */
import { centreOf, union } from '../../probe/dom/geometry.ts';
import { shorten } from '../../probe/dom/text.ts';
import { reachablePart } from '../../probe/dom/tree.ts';
import { MAX_WORDS } from '../../probe/target/naming.ts';
import { imageOfPage, pictureOfPage } from '../../probe/target/picture.ts';
import { enclosedOf } from '../../probe/target/proposals.ts';
import { spotIn } from '../../probe/target/spots.ts';
import type { StampSource } from '../../probe/target/stamps.ts';
import {
  type Enclosed,
  type Ink,
  MAX_ENCLOSED,
  type Spot,
  type StrokeReading,
} from '../../protocol/tab.ts';
import { innermostAt } from '../targets/hit-test.ts';
import { figureOf } from './figures.ts';
import { boundsOf } from './lines.ts';
import { type InkPoint, packed } from './outline.ts';
import type { Reading, Touch } from './reading.ts';
import { overhangOf, tieTo, windowOn } from './ties.ts';

export function elementsOf({ touches, from, to }: Reading<Element>): Element[] {
  const all = [from, ...touches.slice(0, MAX_ENCLOSED), to];
  return [...new Set(all.flatMap((touch) => touch?.thing ?? []))];
}

export function worded(reading: Reading<Element>, stamps: StampSource): StrokeReading {
  const named = ({ thing, words }: Touch<Element>): Enclosed => {
    const enclosed = enclosedOf(thing, document.documentElement, stamps);
    const part = words && { noun: 'words', words: shorten(words, MAX_WORDS) };
    return part ? { ...enclosed, description: { ...enclosed.description, ...part } } : enclosed;
  };
  const { shape, touches, from, to } = reading;
  if (imageOfPage()) {
    // Every stroke is on the image, so only its spots say anything.
    return { shape, touches: [] };
  }
  const ends = { from: from && named(from), to: to && named(to) };
  return { shape, touches: touches.slice(0, MAX_ENCLOSED).map(named), ...ends };
}

/** Where a stroke lies in the picture under review, or in a canvas that it is drawn on. */
export function spotsOf(lines: InkPoint[][]): Spot[] | undefined {
  const bounds = boundsOf(lines.flat());
  const under = innermostAt(centreOf(bounds));
  const picture = pictureOfPage() ?? (under?.localName === 'canvas' ? under : undefined);
  if (!picture) {
    return undefined;
  }
  const figure = figureOf(lines);
  const ends = figure.kind === 'arrow' ? [figure.tail.at, figure.tip.at] : [];
  const boxes = ends.map(({ x, y }) => ({ x, y, width: 0, height: 0 }));
  return (boxes.length > 0 ? boxes : [bounds]).map((box) => spotIn(picture, box));
}

/** Makes a stroke's ink, tied to the first and last element it means, or to what is behind it. */
export function inkOf(lines: InkPoint[][], reading: Reading<Element>, revision: string) {
  const points = lines.flat();
  const touched = elementsOf(reading);
  const ends = [...touched.slice(0, 1), ...(reading.shape === 'stroke' ? [] : touched.slice(-1))];
  const isBackground = touched.length === 0;
  const elements = isBackground
    ? [innermostAt(centreOf(boundsOf(points))) ?? reachablePart()]
    : [...new Set(ends)];
  const held = elements.map((element) => ({ element, tie: tieTo(element, isBackground) }));
  const view = union(held.flatMap(({ tie, element }) => windowOn(tie, element) ?? []));
  const ink: Ink = {
    revision,
    ties: held.map(({ tie }) => tie),
    lines: lines.map((line) => packed(line)),
    overhang: overhangOf(points, view),
    stretches: reading.shape === 'arrow',
  };
  return { ink, elements };
}

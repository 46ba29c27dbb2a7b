/** How targets stand to their reference on the stage. After an edit, the service measures that. */
import { comesBefore } from '../../protocol/order.ts';
import type { Box, Operator } from '../../protocol/tab.ts';

export const OPERATOR_NAMES: Record<Operator, string> = {
  'align-left': 'Align left',
  'align-top': 'Align top',
  'align-center': 'Align center',
  'align-middle': 'Align middle',
  'align-right': 'Align right',
  'align-bottom': 'Align bottom',
  'same-width': 'Same width',
  'same-height': 'Same height',
  before: 'Before',
  after: 'After',
  'equal-gap': 'Equal gap',
  'member-of': 'Member of',
  'shared-property': 'Shared property',
};

type Axis = 'x' | 'y';
const SIZES = { x: 'width', y: 'height' } as const;
const TOLERANCE = 0.55;
/** A dragged edge is drawn to another's from this far, in pixels. */
const SNAP = 8;

/** Each alignment's axis, and how far along a box its line lies. */
export const ALIGNMENTS: Partial<Record<Operator, [Axis, number]>> = {
  'align-left': ['x', 0],
  'align-center': ['x', 0.5],
  'align-right': ['x', 1],
  'align-top': ['y', 0],
  'align-middle': ['y', 0.5],
  'align-bottom': ['y', 1],
};

export function lineOf(box: Box, [axis, share]: [Axis, number]): number {
  return box[axis] + share * box[SIZES[axis]];
}

/** The empty boxes between neighbours, along the axis that their centres are spread on most. */
export function gapsBetween(boxes: Box[]): { gap: Box; size: number }[] {
  const spread = (axis: Axis) => {
    const centres = boxes.map((box) => lineOf(box, [axis, 0.5]));
    return Math.max(...centres) - Math.min(...centres);
  };
  const axis = spread('x') >= spread('y') ? 'x' : 'y';
  const sorted = boxes.toSorted((one, other) => one[axis] - other[axis]);
  return sorted.slice(1).map((box, at) => {
    const start = lineOf(sorted[at] ?? box, [axis, 1]);
    const size = box[axis] - start;
    return { gap: { ...box, [axis]: start, [SIZES[axis]]: Math.max(0, size) }, size };
  });
}

function overhang(box: Box, around: Box): number {
  return Math.max(
    ...(['x', 'y'] as const).flatMap((axis) => [
      around[axis] - box[axis],
      lineOf(box, [axis, 1]) - lineOf(around, [axis, 1]),
    ]),
  );
}

/** Where the box would be if it had the relation, for those that say. */
export function wantedBox(operator: Operator, box: Box, reference: Box): Box | undefined {
  const alignment = ALIGNMENTS[operator];
  if (alignment) {
    const [axis] = alignment;
    return { ...box, [axis]: box[axis] + lineOf(reference, alignment) - lineOf(box, alignment) };
  }
  if (operator === 'same-width' || operator === 'same-height') {
    const size = operator === 'same-width' ? 'width' : 'height';
    return { ...box, [size]: reference[size] };
  }
  return undefined;
}

function distance(one: Box, other: Box): number {
  const sides = ['x', 'y', 'width', 'height'] as const;
  return Math.max(...sides.map((side) => Math.abs(one[side] - other[side])));
}

/** How far off the boxes are, the reference being the last, in a few words. */
export function standingOf(operator: Operator, boxes: Box[], isRightToLeft: boolean): string {
  const [reference, ...others] = boxes.toReversed();
  if (!reference || operator === 'shared-property') {
    return '';
  }
  if (operator === 'before' || operator === 'after') {
    const holds = (box: Box) =>
      comesBefore(box, reference, isRightToLeft) === (operator === 'before');
    return others.every(holds) ? 'holds' : 'not yet';
  }
  const gaps = gapsBetween(boxes).map(({ size }) => size);
  const offBy = (box: Box) =>
    operator === 'member-of'
      ? overhang(box, reference)
      : distance(box, wantedBox(operator, box, reference) ?? box);
  const off =
    operator === 'equal-gap'
      ? Math.max(...gaps) - Math.min(...gaps)
      : Math.max(...others.map(offBy));
  return off <= TOLERANCE ? 'holds' : `${Math.round(off * 10) / 10}\u00a0px off`;
}

/** What dragging a box from one place to another proposes: an edge that it has reached, or being inside. */
export function proposedBy(from: Box, to: Box, other: Box): Operator | undefined {
  const away = (box: Box, operator: Operator) =>
    distance(box, wantedBox(operator, box, other) ?? box);
  const [nearest] = (Object.keys(ALIGNMENTS) as Operator[])
    .filter((operator) => away(to, operator) <= SNAP && away(from, operator) > TOLERANCE)
    .filter((operator) => away(to, operator) < away(from, operator) / 2)
    .sort((one, next) => away(to, one) - away(to, next));
  return overhang(to, other) <= 0 && overhang(from, other) > TOLERANCE ? 'member-of' : nearest;
}

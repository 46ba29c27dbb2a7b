/** The nodes and edges of an SVG diagram, which its markup seldom calls by those names. */

import { boxOf, centreOf, contains, grown, surrounds } from '../dom/geometry.ts';
import { leadingText, shorten } from '../dom/text.ts';
import { elementsIn } from '../dom/tree.ts';

export const SHAPES = 'rect, circle, ellipse, polygon, path, line, polyline, use, image';
const LINES = 'path, line, polyline';
const LABELS = 'text, foreignObject';
/** A drawing no larger than this is an icon, and has no parts. */
const ICON_SIZE = 48;
/** How far an edge's label may be from the middle of the edge. */
const LABEL_REACH = 16;

function drawingOf(element: Element): Element | undefined {
  return (element as SVGElement).ownerSVGElement ?? undefined;
}

function isLine(shape: Element): boolean {
  const isUnfilled = shape.matches('line') || getComputedStyle(shape).fill === 'none';
  return shape.matches(LINES) && isUnfilled && !/z\s*$/i.test(shape.getAttribute('d') ?? '');
}

/** Whether a group is one thing: it has its own label, or its labels all sit on one shape. */
function isOneThing(group: Element): boolean {
  if (group.matches('[aria-label], :has(> title)')) {
    return !group.querySelector('g > title:not(:scope > *), g[aria-label]');
  }
  const labels = [...group.querySelectorAll(LABELS)];
  const shapes = [...group.querySelectorAll(SHAPES)];
  const [first] = shapes;
  if (!first || labels.length === 0) {
    return false;
  }
  const closed = shapes.filter((shape) => !isLine(shape) && boxOf(shape).width > 0);
  if (labels.length === 1 && shapes.length <= 2) {
    return true;
  }
  return closed.length === 1 && labels.every((label) => sitsOn(label, closed[0] ?? first));
}

function sitsOn(label: Element, shape: Element): boolean {
  return contains(boxOf(shape), centreOf(boxOf(label)));
}

/** The smallest closed shape beside a label that the label sits on. */
function shapeUnder(label: Element): Element | undefined {
  const beside = elementsIn(label.parentElement);
  const page = boxOf(drawingOf(label) ?? label);
  const isBackdrop = (shape: Element) => surrounds(grown(boxOf(shape), 2), page);
  return beside
    .filter((shape) => shape.matches(SHAPES) && sitsOn(label, shape))
    .filter((shape) => !isLine(shape) && !isBackdrop(shape))
    .sort((one, other) => boxOf(one).width - boxOf(other).width)[0];
}

/** The node or edge that a piece of a drawing belongs to; for an icon, the whole drawing. */
export function wholePart(element: Element): Element {
  const label = element.closest(LABELS);
  const piece = label ?? element;
  const drawing = drawingOf(piece);
  if (!drawing) {
    return element;
  }
  const { width, height } = boxOf(drawing);
  if (Math.max(width, height) <= ICON_SIZE) {
    return drawing;
  }
  for (let group = piece.parentElement; group?.matches('g, a'); group = group.parentElement) {
    if (isOneThing(group)) {
      return group;
    }
  }
  return (label && shapeUnder(label)) ?? piece;
}

function isAtMiddle(label: Element, line: SVGGeometryElement): boolean {
  const length = line.getTotalLength();
  const matrix = line.getScreenCTM();
  if (!matrix || length === 0) {
    return false;
  }
  const middle = line.getPointAtLength(length / 2).matrixTransform(matrix);
  return contains(grown(label.getBoundingClientRect(), LABEL_REACH), middle);
}

/** The labels drawn on a shape, where the markup does not group them with it. */
function looseLabels(shape: Element): Element[] {
  const labels = [...(drawingOf(shape)?.querySelectorAll(LABELS) ?? [])];
  if (!isLine(shape)) {
    return labels.filter((label) => sitsOn(label, shape) && shapeUnder(label) === shape);
  }
  const near = labels.filter((label) => isAtMiddle(label, shape as SVGGeometryElement));
  const free = near.filter((label) => wholePart(label) === label);
  return free.length === 1 ? free : [];
}

export function isPart(element: Element): boolean {
  return element.matches(`g, ${SHAPES}`) && drawingOf(element) !== undefined;
}

export function nounOfPart(part: Element): string {
  if (part.matches('g') && !isOneThing(part)) {
    return 'group';
  }
  const shape = part.matches('g') ? part.querySelector(SHAPES) : part;
  if (shape && isLine(shape)) {
    return 'edge';
  }
  return part.matches('g') || looseLabels(part).length > 0 ? 'node' : 'shape';
}

/** The text on a diagram's part, or failing that its title or id. */
export function labelOfPart(part: Element, limit: number): string {
  const labels = part.matches('g') ? [...part.querySelectorAll(LABELS)] : looseLabels(part);
  const written = labels.map((label) => leadingText(label, limit)).join(' ');
  const title = part.querySelector(':scope > title')?.textContent;
  return shorten(part.getAttribute('aria-label') || written.trim() || title || part.id, limit);
}

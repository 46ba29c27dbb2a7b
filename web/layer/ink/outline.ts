/** Converts a pencil's points to the form that is stored, and to the outline that is painted. */
import { getStroke } from 'perfect-freehand';
import { distanceBetween } from '../../probe/dom/geometry.ts';
import { MAX_INK_POINTS, PEN } from '../../protocol/pencil.ts';
import type { Point } from '../../protocol/port.ts';
import { distanceToSegment, pairsOf, simplified } from './lines.ts';

export interface InkPoint extends Point {
  /** The pen's pressure, from 0 to 1. */
  pressure: number;
}

/** The most that simplifying a line may move it, or change its pressure. */
const TOLERANCE = { pixels: 0.6, pressure: 0.08 };
const SPACING = 3;

function between(from: InkPoint, to: InkPoint, share: number): InkPoint {
  const mix = (key: keyof InkPoint) => from[key] + (to[key] - from[key]) * share;
  return { x: mix('x'), y: mix('y'), pressure: mix('pressure') };
}

function errorOf(point: InkPoint, from: InkPoint, to: InkPoint): number {
  const [before, after] = [distanceBetween(from, point), distanceBetween(point, to)];
  const { pressure } = between(from, to, before / (before + after || 1));
  return Math.max(
    distanceToSegment(point, from, to) / TOLERANCE.pixels,
    Math.abs(point.pressure - pressure) / TOLERANCE.pressure,
  );
}

/** Packs a line for `Ink`. A very long line is simplified more. */
export function packed(line: InkPoint[], slack = 1): number[] {
  const kept = simplified(line, (point, from, to) => errorOf(point, from, to) / slack);
  const tenths = (pixels: number) => Math.round(pixels * 10) / 10;
  return kept.length > MAX_INK_POINTS
    ? packed(kept, slack * 2)
    : kept.flatMap(({ x, y, pressure }) => [tenths(x), tenths(y), Math.round(pressure * 100)]);
}

export function unpacked(numbers: number[]): InkPoint[] {
  return Array.from({ length: Math.floor(numbers.length / 3) }, (_, index) => {
    const [x = 0, y = 0, percent = 0] = numbers.slice(index * 3, index * 3 + 3);
    return { x, y, pressure: percent / 100 };
  });
}

/** Adds points to a line, since the drawing library rounds corners between distant points. */
export function filledIn(line: InkPoint[]): InkPoint[] {
  const inner = pairsOf(line).flatMap(([from, to]) => {
    const length = Math.min(Math.ceil(distanceBetween(from, to) / SPACING), MAX_INK_POINTS);
    return Array.from({ length }, (_, step) => between(from, to, step / length));
  });
  return [...inner, ...line.slice(-1)];
}

/** A line's outline as SVG path data, to be filled. */
export function outlineOf(line: InkPoint[]): string {
  const corners = getStroke(line, PEN).map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`);
  return corners.length > 0 ? `M${corners.join(' ')}Z` : '';
}

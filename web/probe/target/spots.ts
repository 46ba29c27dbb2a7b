/** Places in a canvas, an image or a drawing, in the picture's own pixels. */
import type { Point } from '../../protocol/port.ts';
import type { Box, Spot } from '../../protocol/tab.ts';
import { boxOf, centreOf, intersection } from '../dom/geometry.ts';
import { type Area, areaOf, boxOfArea } from './area.ts';
import { imageOfPage, ownBoxOf, pictureOfPage } from './picture.ts';

/**
 * A click on an image under review takes the Area of this size around it, where a change is then
 * looked for. The fraction tells it from an Area that was dragged.
 */
const SIDE_OF_POINT = 64.25;
/** A drawing this small is given to a tenth of a unit. */
const SMALL_DRAWING = 200;

/** `box` is in the viewport. */
export function spotIn(picture: Element, box: Box): Spot {
  const [own, shown] = [ownBoxOf(picture), boxOf(picture)];
  // A drawing keeps its proportions, in the middle of its box.
  const matrix = (picture as Partial<SVGSVGElement>).getScreenCTM?.();
  const { a, d, e, f } = matrix ?? {
    ...{ a: shown.width / own.width, d: shown.height / own.height },
    ...{ e: shown.x, f: shown.y },
  };
  const steps = matrix && own.width < SMALL_DRAWING ? 10 : 1;
  const rounded = (value: number) => Math.round(value * steps) / steps || 0;
  return {
    x: rounded((box.x - e) / a),
    y: rounded((box.y - f) / d),
    width: rounded(box.width / a),
    height: rounded(box.height / d),
    pictureWidth: rounded(own.width),
    pictureHeight: rounded(own.height),
  };
}

/** `point` is from the top left of the element. */
export function spotOfPoint(element: Element, point: Point): Spot {
  const { x, y } = boxOf(element);
  return spotIn(element, { x: x + point.x, y: y + point.y, width: 0, height: 0 });
}

/** The reverse of `spotOfPoint`, for a canvas. */
export function pointOfSpot(element: Element, spot: Spot): Point {
  const { width, height } = boxOf(element);
  return { x: (spot.x / spot.pictureWidth) * width, y: (spot.y / spot.pictureHeight) * height };
}

export function areaAroundPoint(image: Element, { x, y }: Point): Area {
  const corner = { x: x - SIDE_OF_POINT / 2, y: y - SIDE_OF_POINT / 2 };
  return areaOf({ ...corner, width: SIDE_OF_POINT, height: SIDE_OF_POINT }, image, []);
}

export function isPointOnImage({ element, drawn }: Area): boolean {
  return element === imageOfPage() && Math.abs(drawn.width - SIDE_OF_POINT) < 0.01;
}

/** The part of a picture that an Area covers, if it is on one. */
export function spotOfArea(area: Area): Spot | undefined {
  const picture = area.element.matches('canvas, img') ? area.element : pictureOfPage();
  const box = boxOfArea(area);
  if (picture && isPointOnImage(area)) {
    return spotIn(picture, { ...centreOf(box), width: 0, height: 0 });
  }
  const covered = picture && intersection(box, boxOf(picture));
  return covered && spotIn(picture, covered);
}

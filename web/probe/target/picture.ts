import type { Box } from '../../protocol/tab.ts';
import { boxOf } from '../dom/geometry.ts';

/** The drawing or image that is under review, on the page that src/document/format.cpp makes. */
export function pictureOfPage(): Element | undefined {
  return document.querySelector('body > [data-vi-picture] > :first-child') ?? undefined;
}

/** The same, if it has no parts to point at. */
export function imageOfPage(): Element | undefined {
  const picture = pictureOfPage();
  return picture?.localName === 'img' ? picture : undefined;
}

/** A picture's own coordinates: a drawing's view box, or the pixels of an image or a canvas. */
export function ownBoxOf(picture: Element): Box {
  if (picture.localName !== 'svg') {
    const { naturalWidth, naturalHeight, width, height } = picture as HTMLImageElement;
    return { x: 0, y: 0, width: naturalWidth || width, height: naturalHeight || height };
  }
  const view = (picture as SVGSVGElement).viewBox.baseVal;
  const { x, y, width, height } = view?.width ? view : { ...boxOf(picture), x: 0, y: 0 };
  return { x, y, width, height };
}

/** A site's still may come with the tab's real pixels, for what its copy cannot show. */
import type { Box } from '../../protocol/tab.ts';
import { attempt } from '../dom/attempt.ts';
import { boxOf, intersection, viewportBox } from '../dom/geometry.ts';
import type { StillElement } from './format.ts';

let isOfSite = false;

export function copyAsSite(): void {
  isOfSite = true;
}

/** Whether a still will be drawn with only the files that the tab could read. */
export function mayLackFiles(): boolean {
  return isOfSite;
}

/** Whether a copy may be laid out wrongly, for lack of a stylesheet of another origin. */
export function needsBoxes(): boolean {
  return isOfSite && [...document.styleSheets].some((sheet) => !attempt(() => sheet.cssRules));
}

/** Where an element is among the real pixels, if it is in view. */
export function boxInView(element: Element): Box | undefined {
  const box = boxOf(element);
  return intersection(box, viewportBox()) && box;
}

/** Gives an image that has not loaded a grey stand-in of its size, so that the rest keeps its place. */
export function standInForImage(image: HTMLImageElement, { size, pixels }: StillElement): void {
  if (image.localName === 'img' && image.naturalWidth === 0 && size && !pixels) {
    const box = `width='${Number(size[0])}' height='${Number(size[1])}'`;
    const grey = `<svg xmlns='http://www.w3.org/2000/svg' ${box} style='background: lightgrey'/>`;
    image.style.setProperty('content', `url("data:image/svg+xml,${grey}")`);
  }
}

import { LAYER_TAG } from '../dom/tree.ts';

/** Opens a sheet to draw on in the top layer, out of reach of the page's styles. */
export function openSheet(styles: string): { host: Element; sheet: HTMLElement } {
  const host = document.createElement(LAYER_TAG);
  const sheet = document.createElement('div');
  host.style.cssText = 'all: initial !important; display: contents !important';
  host.attachShadow({ mode: 'closed' }).append(sheet);
  sheet.popover = 'manual';
  sheet.style.cssText = `all: initial; ${styles}`;
  document.documentElement.append(host);
  sheet.showPopover();
  return { host, sheet };
}

/** Covers the viewport with a picture of it. Gives the element to remove. */
export async function coverWith(pixels: string): Promise<Element> {
  const zoom = Number(getComputedStyle(document.documentElement).zoom) || 1;
  const { host, sheet } = openSheet(`position: fixed; inset: 0; zoom: ${1 / zoom}`);
  const image = sheet.appendChild(Object.assign(new Image(), { src: pixels }));
  image.style.cssText = 'display: block; width: 100%; height: 100%';
  await image.decode();
  return host;
}

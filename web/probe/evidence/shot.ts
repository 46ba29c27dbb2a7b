/** Sets a drawn still up for a shot. Nothing is scrolled or uncovered: it is what the person saw. */

import { INK_COLOUR } from '../../protocol/shots.ts';
import type { Box, Scene } from '../../protocol/tab.ts';
import { attempt } from '../dom/attempt.ts';
import { grown, intersection, viewportBox } from '../dom/geometry.ts';
import { selfAndAncestors } from '../dom/tree.ts';
import { pin, restAnimations } from '../still/motion.ts';
import { pierce } from '../target/anchor.ts';
import { coverWith, openSheet } from './sheet.ts';

const SVG = 'http://www.w3.org/2000/svg';
/** The margin around an element, so that its edge, shadow and focus ring show. */
const SURROUNDINGS = 8;

export type ShotView = Pick<Scene, 'box' | 'ink' | 'gutter'>;

function drawInk(paths: string[]): void {
  const zoom = Number(getComputedStyle(document.documentElement).zoom) || 1;
  const { sheet } = openSheet(`position: fixed; inset: 0; zoom: ${1 / zoom}`);
  const drawing = sheet.appendChild(document.createElementNS(SVG, 'svg'));
  // The white edge makes it show on any page.
  drawing.style.cssText = `display: block; width: 100%; height: 100%; fill: ${INK_COLOUR};
    stroke: white; stroke-width: 2px; stroke-linejoin: round; paint-order: stroke`;
  for (const path of paths) {
    drawing.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', path);
  }
}

/** Leaves room for the person's scrollbar, since the headless browser has none. */
function leaveGutter(gutter: number): void {
  if (gutter > 0) {
    const { scrollX: left, scrollY: top } = window;
    const edge = { borderRightStyle: 'solid', borderRightColor: 'transparent' };
    pin(document.documentElement, { ...edge, borderRightWidth: `${gutter}px` });
    scrollTo({ left, top, behavior: 'instant' });
  }
}

/** The elements that these selectors find, and all their ancestors. */
export function hoveredInShot(selectors: string[]): Element[] {
  // The page can forge a selector, and the shot is worth having without it.
  const lineTo = (selector: string) =>
    attempt(() => pierce(selector).slice(0, 1).flatMap(selfAndAncestors)) ?? [];
  return [...new Set(selectors.flatMap(lineTo))];
}

/** Draws the ink, and gives the part of the page to capture, from its top left. */
export async function stageShot({ box, ink, gutter }: ShotView, pixels?: string): Promise<Box> {
  // Forcing hover may have started animations.
  restAnimations();
  leaveGutter(gutter);
  if (pixels) {
    await coverWith(pixels);
  }
  if (ink.length > 0) {
    drawInk(ink);
  }
  const viewport = viewportBox();
  const part = (box && intersection(grown(box, SURROUNDINGS), viewport)) ?? viewport;
  return {
    x: Math.round(part.x + scrollX),
    y: Math.round(part.y + scrollY),
    width: Math.ceil(part.width),
    height: Math.ceil(part.height),
  };
}

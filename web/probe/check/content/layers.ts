/** An element with what it inherits from those around it: opacity, scale and clipping. */
import type { Box } from '../../../protocol/port.ts';
import { intersection } from '../../geometry.ts';
import { wholeViewport } from '../regions.ts';
import { backgroundOf, type Coat, isOpaque } from './coats.ts';

/** Where content can show. Undefined is nowhere. */
interface Clip {
  /** As things are scrolled. */
  now?: Box;
  /** With the help of the scrollers around it. */
  ever?: Box;
}

export interface Layer {
  element: Element;
  parent?: Layer;
  style: CSSStyleDeclaration;
  coats: Coat[];
  ownOpacity: number;
  opacity: number;
  scale: number;
  isPositioned: boolean;
  isFixed: boolean;
  /** The nearest, from itself outwards, whose background nothing shows through. */
  ground?: Layer;
  /** For its own box, for its content, and for its absolutely positioned content. */
  outerClip: Clip;
  clip: Clip;
  absoluteClip: Clip;
}

const FAR = 1e7;
export const EVERYWHERE: Box = { x: -FAR, y: -FAR, width: 2 * FAR, height: 2 * FAR };

function pageClip(): Clip {
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  const isLeftward =
    getComputedStyle(document.body ?? document.documentElement).direction === 'rtl';
  const x = (isLeftward ? innerWidth - scrollWidth : 0) - scrollX;
  const width = Math.max(scrollWidth, innerWidth);
  // The body may be the scroller, and is not taken to clip.
  const height = Math.max(scrollHeight, innerHeight, document.body?.scrollHeight ?? 0);
  const page = { x, y: -scrollY, width, height };
  return { now: page, ever: page };
}

function clipWithin(element: Element, overflow: string, { now, ever }: Clip): Clip {
  const { x, y, width, height } = element.getBoundingClientRect();
  const [across, down = across] = overflow.split(' ');
  const box = {
    ...(across === 'visible' ? { x: -FAR, width: 2 * FAR } : { x, width }),
    ...(down === 'visible' ? { y: -FAR, height: 2 * FAR } : { y, height }),
  };
  const port = ever && intersection(box, ever);
  const scrolls = port && port.width > 1 && port.height > 1 && /auto|scroll/.test(overflow);
  return { now: now && intersection(box, now), ever: scrolls ? EVERYWHERE : port };
}

function outerClipOf(position: string, parent?: Layer): Clip {
  if (position === 'fixed') {
    return { now: wholeViewport(), ever: wholeViewport() };
  }
  return (position === 'absolute' ? parent?.absoluteClip : parent?.clip) ?? pageClip();
}

function scaleOf(transform: string, scale: string): number {
  const { c, d } = transform === 'none' ? { c: 0, d: 1 } : new DOMMatrix(transform);
  return Math.hypot(c, d) * (scale === 'none' ? 1 : Math.abs(Number.parseFloat(scale)));
}

/** The ways of keeping text for screen readers that need no `overflow`. */
function isClippedAway({ clip, clipPath }: CSSStyleDeclaration): boolean {
  return /^rect\(([01]px,? ?){4}\)/.test(clip) || /^inset\((50|100)%\)|^circle\(0/.test(clipPath);
}

/** Undefined if nothing in the element is drawn. */
export function layerOf(element: Element, parent?: Layer): Layer | undefined {
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === 'none') {
    return undefined;
  }
  const { position, overflow, transform } = style;
  const ownOpacity = Number(style.opacity);
  const isPositioned = position !== 'static' || transform !== 'none';
  if (ownOpacity === 0 || (isPositioned && isClippedAway(style))) {
    return undefined;
  }
  const isOutermost = element === document.documentElement || element === document.body;
  const hasBox = display !== 'contents';
  const clips = overflow !== 'visible' && hasBox && display !== 'inline' && !isOutermost;
  const outerClip = outerClipOf(position, parent);
  const clip = clips ? clipWithin(element, overflow, outerClip) : outerClip;
  const painted = hasBox ? backgroundOf(element, style) : [];
  const layer: Layer = {
    element,
    parent,
    style,
    coats: painted.length > 0 && style.visibility === 'visible' ? painted : [],
    ownOpacity,
    opacity: ownOpacity * (parent?.opacity ?? 1),
    scale: scaleOf(transform, style.scale) * (parent?.scale ?? 1),
    isPositioned,
    isFixed: position === 'fixed' || Boolean(parent?.isFixed),
    outerClip,
    clip,
    absoluteClip: isPositioned ? clip : (parent?.absoluteClip ?? clip),
  };
  layer.ground = isOpaque(layer.coats) ? layer : parent?.ground;
  return layer;
}

/** The layer, then those around it. */
export function outwardsFrom(layer: Layer): Layer[] {
  const line: Layer[] = [];
  for (let at: Layer | undefined = layer; at; at = at.parent) {
    line.push(at);
  }
  return line;
}

export function isWithin(inner: Layer, outer: Layer): boolean {
  let at: Layer | undefined = inner;
  while (at && at !== outer) {
    at = at.parent;
  }
  return at !== undefined;
}

/** Whether a box draws anything of its own. */
import { alphaOf } from '../../alpha.ts';
import type { Side } from './edges.ts';

export function hasFill(style: CSSStyleDeclaration): boolean {
  const colour = style.backgroundColor;
  const isColoured = colour !== 'rgba(0, 0, 0, 0)' && alphaOf(colour) > 0;
  return (isColoured || style.backgroundImage !== 'none') && style.backgroundClip !== 'text';
}

export function hasBorderAt(style: CSSStyleDeclaration, side: Side): boolean {
  const isDrawn = style.getPropertyValue(`border-${side}-width`) !== '0px';
  return isDrawn && alphaOf(style.getPropertyValue(`border-${side}-color`)) > 0;
}

/** A border on opposite sides makes a box. One alone is a rule. */
export function hasBorder(style: CSSStyleDeclaration): boolean {
  if (style.borderTopWidth === '0px' && style.borderLeftWidth === '0px') {
    return false;
  }
  const isBetween = (...sides: Side[]) => sides.every((side) => hasBorderAt(style, side));
  return isBetween('top', 'bottom') || isBetween('left', 'right');
}

/** Whether it can hide what lies under it. A gradient that fades out is there to do so gently. */
export function isOpaque(style: CSSStyleDeclaration): boolean {
  const { backgroundColor, backgroundImage, backdropFilter } = style;
  const hasSolidImage = backgroundImage !== 'none' && !/rgba\(| \/ /.test(backgroundImage);
  return alphaOf(backgroundColor) >= 0.5 || hasSolidImage || backdropFilter !== 'none';
}

/** About how much of what lies under it a box takes away, from 0 to 1. A fade counts for nothing. */
export function densityOf(style: CSSStyleDeclaration): number {
  const { backgroundColor, backgroundImage, opacity } = style;
  const colours = backgroundImage.match(/\b(rgba?|(ok)?l(ab|ch)|color)\([^)]*\)/g) ?? [];
  const stops = colours.map(alphaOf);
  const isEven = stops.length > 0 && Math.min(...stops) > 0;
  const gradient = isEven ? stops.reduce((sum, alpha) => sum + alpha) / stops.length : 0;
  const isPhoto = backgroundImage.includes('url(') && style.backgroundSize.includes('cover');
  const passed = (1 - alphaOf(backgroundColor)) * (1 - (isPhoto ? 1 : gradient));
  return (1 - passed) * Number(opacity);
}

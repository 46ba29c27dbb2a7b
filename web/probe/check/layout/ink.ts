/** What a piece draws, found by taking the same pixels with it and without it. */
import type { Box } from '../../../protocol/port.ts';
import { pin, restAnimations } from '../../motion.ts';
import { rootOf } from '../../tree.ts';
import { pixelsOf } from '../host.ts';
import { type Piece, partsUpTo } from './scene.ts';

/** One for each pixel that differs. */
export type Ink = Uint8Array;

/** In a channel of 255. Fainter text is a watermark, and a fainter box is not made out. */
const TEXT_CONTRAST = 40;
const BOX_CONTRAST = 16;
export const LEAST_INK = 4;

function hideText({ part }: Piece): Animation[] {
  const clear = 'transparent';
  const kept = part.children.map(({ element, style }) => {
    return pin(element, { webkitTextFillColor: style.webkitTextFillColor });
  });
  const fills = partsUpTo(part, undefined)
    .filter(({ style }) => style.backgroundClip === 'text')
    .map(({ element }) => pin(element, { backgroundImage: 'none', backgroundColor: clear }));
  const isDrawn = part.element.namespaceURI?.endsWith('svg');
  const values: Record<string, string> = isDrawn
    ? { fill: clear, stroke: clear }
    : { webkitTextFillColor: clear, webkitTextStrokeColor: clear, textShadow: 'none' };
  return [...kept, ...fills, pin(part.element, values)];
}

function hide(piece: Piece): Animation[] {
  return piece.kind === 'text' ? hideText(piece) : [pin(piece.part.element, { opacity: '0' })];
}

export async function pixelsWithout(pieces: Piece[], box: Box): Promise<ImageData> {
  const roots = pieces.map(({ part }) => rootOf(part.element));
  const pins = pieces.flatMap(hide);
  try {
    restAnimations(roots);
    return await pixelsOf(box);
  } finally {
    for (const one of pins) {
      one.cancel();
    }
    restAnimations(roots);
  }
}

export function differenceAt(one: ImageData, at: number, other: ImageData, otherAt = at): number {
  let most = 0;
  for (let channel = 0; channel < 3; channel += 1) {
    const step = (one.data[at * 4 + channel] ?? 0) - (other.data[otherAt * 4 + channel] ?? 0);
    most = Math.max(most, Math.abs(step));
  }
  return most;
}

export function inkOf({ kind }: Piece, drawn: ImageData, bare: ImageData): Ink {
  const least = kind === 'text' ? TEXT_CONTRAST : BOX_CONTRAST;
  const ink = new Uint8Array(drawn.width * drawn.height);
  return ink.map((_, at) => Number(differenceAt(drawn, at, bare) >= least));
}

export function amountOf(ink: Ink, counts: (at: number) => unknown = () => true): number {
  return ink.reduce((sum, isInked, at) => (isInked && counts(at) ? sum + 1 : sum), 0);
}

export async function drawsIn(piece: Piece, box: Box): Promise<boolean> {
  const drawn = await pixelsOf(box);
  return amountOf(inkOf(piece, drawn, await pixelsWithout([piece], box))) >= LEAST_INK;
}

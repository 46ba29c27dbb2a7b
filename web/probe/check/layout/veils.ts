/** A scrim or a backdrop that is drawn over the text of its own section, instead of behind it. */
import type { Box } from '../../../protocol/port.ts';
import { pixelsOf } from '../host.ts';
import { areaOf, common, type Edges, heightOf, isWithin, widened, widthOf } from './edges.ts';
import { amountOf, differenceAt, inkOf, LEAST_INK, pixelsWithout } from './ink.ts';
import { isDecoration, isOutOfFlow, isPopup, namesOf } from './intent.ts';
import { isAbove } from './paint-order.ts';
import { commonAncestorOf, type Part, type Piece, partsUpTo, type Scene } from './scene.ts';
import { densityOf } from './surfaces.ts';
import { kinOf, MARK_MARGIN, nameOf, type Suspect, sentence } from './suspect.ts';

const LEAST_SIZE = { width: 200, height: 80 };
/** Of its section's area. */
const LEAST_SHARE = 0.8;
/** How much of the text's contrast it takes to be a warning, and to be an error. */
const DIMS = 0.45;
const HIDES = 0.7;
const WAITING_NAMES = /load|spinner|skeleton|shimmer|busy|disabled|locked|spoiler/i;
const HEADINGS = 'h1, h2, h3';

interface Veil {
  piece: Piece;
  density: number;
  pseudo?: '::before' | '::after';
}

function isLarge(edges: Edges): boolean {
  return widthOf(edges) >= LEAST_SIZE.width && heightOf(edges) >= LEAST_SIZE.height;
}

function lastOrderIn(part: Part): number {
  const last = part.children.at(-1);
  return last ? lastOrderIn(last) : part.order;
}

/** A pseudo-element has no box to read, so it counts only where it is as large as its host. */
function generatedVeil(host: Part, pseudo: '::before' | '::after'): Veil | [] {
  const style = getComputedStyle(host.element, pseudo);
  if (style.content !== '""' || style.position !== 'absolute' || style.display === 'none') {
    return [];
  }
  const area = Number.parseFloat(style.width) * Number.parseFloat(style.height);
  if (!(area >= areaOf(host.edges) * LEAST_SHARE) || style.transform !== 'none') {
    return [];
  }
  const order = (pseudo === '::before' ? host.order : lastOrderIn(host)) + 0.5;
  const place = { parent: host, depth: host.depth + 1, order, children: [] };
  const part = { ...host, ...place, style, position: 'absolute', display: 'block' };
  const { edges, inside: clip } = host;
  const piece: Piece = { kind: 'surface', part, lines: [edges], edges, clip, words: '' };
  return { piece, pseudo, density: densityOf(style) };
}

function emptyVeil(piece: Piece): Veil | [] {
  const { kind, part, edges } = piece;
  const isLayer = () => isOutOfFlow(part) || (part.parent && isOutOfFlow(part.parent));
  if (kind === 'text' || !isLarge(edges) || part.fixed === part || !isLayer()) {
    return [];
  }
  if (kind === 'picture' && part.element.matches('img, video')) {
    return { piece, density: Number(part.style.opacity) };
  }
  const isEmpty = kind === 'surface' && !part.hasText && part.children.length === 0;
  return isEmpty ? { piece, density: densityOf(part.style) } : [];
}

/** What is masked or blended is an effect, and what has a transition or a back is there to move. */
function isPlain({ piece: { part }, density }: Veil): boolean {
  const { maskImage, mixBlendMode, transitionDuration, backfaceVisibility } = part.style;
  const isEffect = maskImage !== 'none' || mixBlendMode !== 'normal';
  const mayMove = transitionDuration !== '0s' || backfaceVisibility === 'hidden';
  return density >= DIMS && !isEffect && !mayMove && part.style.visibility === 'visible';
}

function veilsIn({ parts, pieces }: Scene): Veil[] {
  const hosts = parts.filter(({ position, edges }) => position !== 'static' && isLarge(edges));
  const generated = hosts.flatMap((host) =>
    (['::before', '::after'] as const).flatMap((pseudo) => generatedVeil(host, pseudo)),
  );
  return [...pieces.flatMap(emptyVeil), ...generated].filter(isPlain);
}

/** Whether the text flows in the section that the veil fills, and lies under it. */
function isVeiled(text: Piece, { piece: veil }: Veil): boolean {
  const section = commonAncestorOf(veil.part, text.part);
  if (areaOf(common(veil.edges, section.edges)) < areaOf(section.edges) * LEAST_SHARE) {
    return false;
  }
  // Under a picture, other words are what shows until it has loaded.
  const isFallback = veil.kind === 'picture' && !text.part.element.closest(HEADINGS);
  const layers = partsUpTo(veil.part, section);
  const isWaiting = (part: Part) =>
    WAITING_NAMES.test(namesOf(part)) || part.element.matches('[aria-busy=true]');
  const isMeant =
    isFallback ||
    !layers.some(isOutOfFlow) ||
    layers.some((part) => isPopup(part) || part.position === 'fixed') ||
    [...layers, section].some(isWaiting) ||
    partsUpTo(text.part, section).some(isOutOfFlow) ||
    isDecoration(text.part);
  return !isMeant && isAbove(veil, text);
}

/** A dialog, a notice or a slide's caption that is put on the veil is what the veil is for. */
function carriesMessage({ piece: veil }: Veil, texts: Piece[]): boolean {
  const { left, right, top, bottom } = veil.edges;
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const middle = { left: x, right: x, top: y, bottom: y };
  const isMessage = (part: Part) =>
    isPopup(part) || (isOutOfFlow(part) && isWithin(middle, part.edges));
  const lineOf = ({ part }: Piece) => partsUpTo(part, commonAncestorOf(part, veil.part));
  return texts.some((text) => lineOf(text).some(isMessage) && isAbove(text, veil));
}

/** Compares how far the letters stand out with the veil and without it. */
async function takesContrast({ piece, pseudo }: Veil, text: Piece, box: Box): Promise<boolean> {
  const [veiled, veilAlone] = [await pixelsOf(box), await pixelsWithout([text], box)];
  const timing = { pseudoElement: pseudo, duration: 0, fill: 'both' } as const;
  const lifted = piece.part.element.animate({ opacity: [0, 0] }, timing);
  try {
    const [clear, bare] = [await pixelsOf(box), await pixelsWithout([text], box)];
    const ink = inkOf(text, clear, bare);
    const contrastOf = (one: ImageData, other: ImageData) =>
      ink.reduce((sum, isInked, at) => sum + isInked * differenceAt(one, at, other), 0);
    const left = contrastOf(veiled, veilAlone) / contrastOf(clear, bare);
    return amountOf(ink) >= LEAST_INK && left <= 1 - DIMS;
  } finally {
    lifted.cancel();
  }
}

function suspectFor(veil: Veil, text: Piece): Suspect {
  const { piece, pseudo, density } = veil;
  const layer = pseudo ? `this element's ${pseudo}` : 'this layer';
  const effect = density >= HIDES ? 'hides' : 'dims';
  const reason = 'it is positioned, so the text needs a position and a higher z-index';
  const [line = text.edges] = text.lines;
  return {
    check: 'overlap',
    severity: density >= HIDES ? 'error' : 'warning',
    part: piece.part,
    other: text.part,
    cause: `overlap veil ${kinOf(piece.part)}`,
    weight: heightOf(line),
    region: widened(text.edges, MARK_MARGIN),
    anchor: text.part,
    describe: () => sentence(`${layer} is drawn over ${nameOf(text)} and ${effect} it`, reason),
    isVisible: (locate) => takesContrast(veil, text, locate(line)),
  };
}

export function findVeiled(scene: Scene): Suspect[] {
  return veilsIn(scene).flatMap((veil) => {
    const texts = scene.pieces.filter(
      ({ kind, edges }) => kind === 'text' && isWithin(edges, veil.piece.edges),
    );
    const veiled = texts.filter((text) => isVeiled(text, veil));
    const isMeant = veiled.length === 0 || carriesMessage(veil, texts);
    return isMeant ? [] : veiled.map((text) => suspectFor(veil, text));
  });
}

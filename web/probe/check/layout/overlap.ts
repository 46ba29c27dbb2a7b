/** Text on text, and text, controls and pictures that something else runs into. */
import type { Box } from '../../../protocol/port.ts';
import { areaOf, common, type Edges, heightOf, isWithin, widened, widthOf } from './edges.ts';
import { amountOf, drawsIn, hidesInk, inkOf, LEAST_INK, pixelsWithout } from './ink.ts';
import { isDecoration, isOutOfFlow, isPlaced, isPopup, likenessOf } from './intent.ts';
import { type Meeting, meetingsIn } from './meetings.ts';
import { isAbove } from './paint-order.ts';
import { commonAncestorOf, type Part, type Piece, partsUpTo, type Scene } from './scene.ts';
import { isOpaque } from './surfaces.ts';
import { kinOf, MARK_MARGIN, nameOf, pixels, type Suspect, sentence } from './suspect.ts';

/** Boxes that share less than this are joined, as the buttons of a group are. */
const LEAST_DEPTH = 5;
const AVATAR = 72;
const LOGO = { width: 320, height: 120 };
/** What covers this share of something is a layer over it, and not a collision. */
const LAYER_SHARE = 0.8;

interface Collision {
  upper: Piece;
  lower: Piece;
  shared: Edges;
  /** From each piece up to the ancestor that they share. */
  upperLine: Part[];
  lowerLine: Part[];
  ancestor: Part;
}

type Verdict = 'meant' | 'perhaps meant' | 'warning' | 'error';

function collisionOf({ one, other, shared }: Meeting): Collision | undefined {
  const isSlight = Math.min(widthOf(shared), heightOf(shared)) < LEAST_DEPTH;
  if (isSlight && one.kind !== 'text' && other.kind !== 'text') {
    return undefined;
  }
  const [upper, lower] = isAbove(one, other) ? [one, other] : [other, one];
  // What lies wholly on a background is at home there.
  const isAtHome = lower.kind === 'surface' && isWithin(upper.edges, lower.edges, LEAST_DEPTH);
  if (isAtHome || (upper.kind === 'surface' && !isOpaque(upper.part.style))) {
    return undefined;
  }
  const ancestor = commonAncestorOf(upper.part, lower.part);
  const [upperLine, lowerLine] = [partsUpTo(upper.part, ancestor), partsUpTo(lower.part, ancestor)];
  return { upper, lower, shared, upperLine, lowerLine, ancestor };
}

/** A bar along the top or a side of the screen hides for good what starts out under it. */
function isBar({ edges }: Part): boolean {
  const [across, down] = [widthOf(edges) / innerWidth, heightOf(edges) / innerHeight];
  const isAtTop = edges.top < 32 && across > 0.5 && down < 0.4;
  return isAtTop || (down > 0.8 && across < 0.4);
}

/** Whether scrolling, or closing something, parts the two. */
function isPassing({ upper, lower, shared, upperLine, lowerLine }: Collision): boolean {
  const { fixed } = upper.part;
  if (fixed !== lower.part.fixed && (!fixed || lower.part.fixed || !isBar(fixed))) {
    return true;
  }
  const isScrolledAway = ({ clip: { scroller } }: Piece) =>
    scroller !== undefined && !isWithin(shared, scroller.edges);
  if (upper.clip.scroller !== lower.clip.scroller && [upper, lower].some(isScrolledAway)) {
    return true;
  }
  const isStuck = ({ position, style }: Part) =>
    position === 'sticky' && (style.bottom !== 'auto' || style.right !== 'auto');
  return [...upperLine, ...lowerLine].some((part) => isStuck(part) || isPopup(part));
}

/** Items that were given the same cell of a grid. */
function isStacked({ ancestor, upperLine, lowerLine }: Collision): boolean {
  const [over, under] = [upperLine.at(-1), lowerLine.at(-1)];
  const hasCell = (part: Part) => part.style.gridRowStart !== 'auto';
  if (!over || !under || !ancestor.display.includes('grid')) {
    return false;
  }
  return hasCell(over) && hasCell(under) && common(over.edges, under.edges) !== undefined;
}

/** Slides, the faces of a card, a veil, a pile of cards or a row of avatars. */
function isLayered({ upper, upperLine, lowerLine, ancestor }: Collision): boolean {
  const [over, under] = [upperLine.at(-1), lowerLine.at(-1)];
  if (!over || !under) {
    return false;
  }
  const shared = areaOf(common(over.edges, under.edges));
  const isTwin = likenessOf(over) === likenessOf(under);
  const isSmall = ({ edges }: Part) => Math.max(widthOf(edges), heightOf(edges)) <= AVATAR;
  const isPile = isTwin && shared >= areaOf(under.edges) / 2;
  const isVeil =
    areaOf(common(upper.edges, ancestor.edges)) >= areaOf(ancestor.edges) * LAYER_SHARE;
  const isFace = shared >= Math.max(areaOf(over.edges), areaOf(under.edges)) * LAYER_SHARE;
  return isPile || isVeil || isFace || (isSmall(over) && isSmall(under));
}

function isBackTurned({ style }: Part): boolean {
  return style.backfaceVisibility === 'hidden';
}

/** Of two pieces of which one was put in its place. */
function judgePlaced(collision: Collision): Verdict {
  const { upper, lower, upperLine, lowerLine } = collision;
  if ([...upperLine, ...lowerLine].some(isBackTurned)) {
    return 'meant';
  }
  if (lower.kind === 'picture') {
    // Captions and badges lie on pictures, but little is laid on a logo.
    const isLogo = widthOf(lower.edges) <= LOGO.width && heightOf(lower.edges) <= LOGO.height;
    return isLogo && upper.kind !== 'surface' && !isLayered(collision) ? 'perhaps meant' : 'meant';
  }
  if (lower.kind === 'control') {
    // An icon, a floating label or a button in a field, or a badge on a button.
    const isInset = isWithin(upper.edges, lower.edges, 2) || upper.part.element.closest('label');
    const isBadge = upperLine.some(({ edges }) => areaOf(edges) < areaOf(lower.edges) / 2);
    if (isInset || isLayered(collision)) {
      return 'meant';
    }
    return isBadge ? 'perhaps meant' : 'warning';
  }
  if (upper.kind === 'text') {
    // The same words twice make a shadow or an outline.
    return upper.words.trim() === lower.words.trim() ? 'meant' : 'error';
  }
  const isLabel = upper.kind === 'control' && lower.part.element.closest('label');
  return isLabel || isLayered(collision) ? 'meant' : 'warning';
}

/** The boxes of lines also meet when the text is turned, or when its font leaves much room. */
function isSetTooClose({ part: { style } }: Piece): boolean {
  return Number.parseFloat(style.lineHeight) < 0.7 * Number.parseFloat(style.fontSize);
}

/** Only what the flow pushed across a box's edge. A float lies on the blocks beside it by design. */
function judgeOnSurface(collision: Collision): Verdict {
  const { shared, upperLine, lowerLine } = collision;
  const isFree = (part: Part) =>
    isPlaced(part) || part.style.float !== 'none' || part.display.startsWith('table-');
  const isSlight = Math.min(widthOf(shared), heightOf(shared)) < LEAST_DEPTH;
  const isMeant = isSlight || [...lowerLine, ...upperLine].some(isFree) || isStacked(collision);
  return isMeant ? 'meant' : 'warning';
}

function judge(collision: Collision): Verdict {
  const { upper, lower, upperLine, lowerLine } = collision;
  if (upper === lower && !isSetTooClose(upper)) {
    return 'meant';
  }
  if (isPassing(collision) || isDecoration(lower.part)) {
    return 'meant';
  }
  if (upper.kind === 'text' && isDecoration(upper.part)) {
    return 'meant';
  }
  if (lower.kind === 'surface') {
    return judgeOnSurface(collision);
  }
  if (upper.part.fixed !== lower.part.fixed) {
    return lower.kind === 'picture' || lowerLine.some(isOutOfFlow) ? 'meant' : 'error';
  }
  if ([...upperLine, ...lowerLine].some((part) => isPlaced(part)) || isStacked(collision)) {
    return judgePlaced(collision);
  }
  return lower.kind === 'picture' ? 'warning' : 'error';
}

/** Takes the place with neither, with each alone and with both, and stops as soon as it can. */
async function isVisible({ upper, lower }: Collision, box: Box): Promise<boolean> {
  if (upper === lower) {
    return drawsIn(upper, box);
  }
  if (upper.kind !== 'text') {
    return hidesInk(upper, lower, box);
  }
  const neither = await pixelsWithout([upper, lower], box);
  const lowerInk = inkOf(lower, await pixelsWithout([upper], box), neither);
  if (amountOf(lowerInk) < LEAST_INK) {
    return false;
  }
  const upperAlone = await pixelsWithout([lower], box);
  const upperInk = inkOf(upper, upperAlone, neither);
  const steps = [0, -1, 1, -neither.width, neither.width];
  const touches = (at: number) => steps.some((step) => lowerInk[at + step]);
  return amountOf(upperInk, lower.kind === 'control' ? undefined : touches) >= 2 * LEAST_INK;
}

function describe({ upper, lower, shared }: Collision, scale: number): string {
  const size = `${Math.round(widthOf(shared) / scale)} by ${pixels(heightOf(shared), scale)}`;
  if (upper === lower) {
    const reason = `line-height: ${upper.part.style.lineHeight}`;
    return sentence(`the lines of ${nameOf(upper)} run into each other`, reason);
  }
  if (upper.part.fixed !== lower.part.fixed) {
    return sentence(`this fixed bar covers ${size} of ${nameOf(lower)}, and no scrolling frees it`);
  }
  const verb = upper.kind === 'text' ? 'is drawn over' : 'covers';
  return sentence(`${nameOf(upper)} ${verb} ${size} of ${nameOf(lower)}`);
}

function suspectFor(collision: Collision, verdict: Verdict, { scale }: Scene): Suspect {
  const { upper, lower, shared, upperLine, lowerLine } = collision;
  const bar = upper.part.fixed === lower.part.fixed ? undefined : upper.part.fixed;
  const branches = [upperLine, lowerLine].map((line) => kinOf(line.at(-1) ?? collision.ancestor));
  // What is half hidden shows the failure better than what is gone.
  const isPartial = !isWithin(lower.edges, upper.edges);
  return {
    check: 'overlap',
    severity: verdict === 'error' ? 'error' : 'warning',
    part: bar ?? upper.part,
    other: upper === lower ? undefined : lower.part,
    cause: `overlap ${bar ? kinOf(bar) : branches.sort().join(' ')}`,
    weight: Math.sqrt(areaOf(shared)) * (isPartial ? 4 : 1) * (lower.kind === 'picture' ? 0.1 : 1),
    region: widened(shared, MARK_MARGIN),
    anchor: lower.part,
    mayBeMeant: verdict === 'perhaps meant',
    describe: () => describe(collision, scale),
    isVisible: (locate) => isVisible(collision, locate(shared)),
  };
}

export function findOverlap(scene: Scene): Suspect[] {
  return meetingsIn(scene).flatMap((meeting) => {
    const collision = collisionOf(meeting);
    const verdict = collision ? judge(collision) : 'meant';
    return collision && verdict !== 'meant' ? suspectFor(collision, verdict, scene) : [];
  });
}

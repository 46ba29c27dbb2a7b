/** What makes the page scroll sideways. */
import type { Clip } from './clips.ts';
import { common, type Edges, EVERYWHERE, heightOf, reach, type Side, widthOf } from './edges.ts';
import { reasonForWidth } from './reasons.ts';
import type { Part, Piece, Scene } from './scene.ts';
import { carrierOf, kinOf, nameOf, pixels, type Suspect, sentence } from './suspect.ts';

/** Mending the widest would only uncover the next, so a few are named at once. */
const MAX_CAUSES = 3;
/** Content that the edge cuts through shows the failure better than any amount of scrolling. */
const FAR = 10_000;

interface Offender {
  part: Part;
  excess: number;
  /** The content that it takes furthest out of sight. */
  piece?: Piece;
}

/** Whether what is in this clip adds to the page's width. */
function widensPage(clip: Clip): boolean {
  return clip.outer ? clip.across === 'shows' && widensPage(clip.outer) : true;
}

function offendersIn({ parts, pieces }: Scene, screen: Edges, side: Side): Offender[] {
  const offenders = new Map<Part, Offender>();
  const add = (inner: Part, edges: Edges, clip: Clip, piece?: Piece) => {
    const excess = reach(edges, screen, side);
    if (excess <= 1 || inner.fixed || !widensPage(clip)) {
      return;
    }
    const part = carrierOf(inner, edges, side, undefined);
    const known = offenders.get(part) ?? { part, excess };
    const lostOf = (one: Edges) => Math.min(reach(one, screen, side), widthOf(one));
    const isFurther = piece && (!known.piece || lostOf(edges) > lostOf(known.piece.edges));
    known.excess = Math.max(known.excess, excess);
    known.piece = isFurther ? piece : known.piece;
    offenders.set(part, known);
  };
  for (const part of parts.filter(({ edges }) => heightOf(edges) > 0)) {
    add(part, part.edges, part.clip);
  }
  for (const piece of pieces.filter(({ kind }) => kind !== 'surface')) {
    add(piece.part, piece.edges, piece.clip, piece);
  }
  return [...offenders.values()].sort((one, other) => other.excess - one.excess);
}

function describe({ part, excess, piece }: Offender, scroll: number, side: Side): string {
  const spills = piece && reach(piece.edges, part.edges, side) > 1;
  const subject = spills ? nameOf(piece) : `this element, ${pixels(widthOf(part.edges))} wide,`;
  return sentence(
    `the page scrolls sideways by ${pixels(scroll)}: ${subject} ends ${pixels(excess)} past the ${side} edge`,
    reasonForWidth(part, piece, side),
  );
}

/** No box or text is too wide, so it is generated content or a margin: follow the overflow down. */
function holderOfOverflow(part: Part): Part {
  const overflows = ({ element, inside, clip, fixed }: Part) =>
    !fixed && inside === clip && element.scrollWidth > element.clientWidth + 1;
  const inner = part.children.find(overflows);
  return inner ? holderOfOverflow(inner) : part;
}

export function findSidewaysScroll(scene: Scene): Suspect[] {
  const { page } = scene;
  if (!page || page.excess <= 1) {
    return [];
  }
  const side = page.isRightToLeft ? 'left' : 'right';
  const screen = { ...EVERYWHERE, left: -scrollX, right: page.width - scrollX };
  const suspectFor = (part: Part, piece: Piece | undefined, message: () => string): Suspect => ({
    check: 'horizontal-scroll',
    severity: 'error',
    part,
    cause: `horizontal-scroll ${kinOf(part)}`,
    weight: page.excess + (piece && common(piece.edges, screen) ? FAR : 0),
    region: piece ? { ...part.edges, ...spanOf(part, piece) } : part.edges,
    anchor: part,
    isOffScreen: !piece || !common(piece.edges, screen),
    describe: message,
    isVisible: async () => true,
  });
  const offenders = offendersIn(scene, screen, side);
  if (offenders.length === 0) {
    const words = `the page scrolls sideways by ${pixels(page.excess)}: a pseudo-element or a margin in this element passes the ${side} edge`;
    return [suspectFor(holderOfOverflow(scene.root), undefined, () => sentence(words))];
  }
  const named = offenders.filter(({ piece }, at) => at === 0 || piece);
  const kinds = [...new Set(named.map(({ part }) => kinOf(part)))].slice(0, MAX_CAUSES);
  return named
    .filter(({ part }) => kinds.includes(kinOf(part)))
    .map((one) => suspectFor(one.part, one.piece, () => describe(one, page.excess, side)));
}

/** Of a tall element, only the band where its content is lost. */
function spanOf({ edges }: Part, piece: Piece): Edges {
  const band = heightOf(edges) > innerHeight / 2 ? piece.edges : edges;
  const left = Math.min(edges.left, piece.edges.left);
  return { ...band, left, right: Math.max(edges.right, piece.edges.right) };
}

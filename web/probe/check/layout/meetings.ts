/** The pairs of pieces that share some of the page, found without trying every pair. */
import { areaOf, common, type Edges, heightOf, widthOf } from './edges.ts';
import { type Piece, type Scene, shownOf } from './scene.ts';

export interface Meeting {
  one: Piece;
  other: Piece;
  /** The largest place that they share. */
  shared: Edges;
}

interface Patch {
  piece: Piece;
  index: number;
  edges: Edges;
}

const BAND = 64;
/** In a heap, each patch is compared with only so many others. */
const MAX_OPEN = 48;
const MAX_BANDS = 400;
const LEAST_SHARED = 2;

function bandOf(y: number): number {
  return Math.floor(y / BAND);
}

function bandsOf({ pieces }: Scene): Map<number, Patch[]> {
  const bands = new Map<number, Patch[]>();
  pieces.forEach((piece, index) => {
    for (const line of piece.lines) {
      const edges = shownOf(piece, line);
      if (!edges) {
        continue;
      }
      const last = Math.min(bandOf(edges.bottom), bandOf(edges.top) + MAX_BANDS);
      for (let band = bandOf(edges.top); band <= last; band += 1) {
        const patches = bands.get(band) ?? [];
        patches.push({ piece, index, edges });
        bands.set(band, patches);
      }
    }
  });
  return bands;
}

/** A background and what is written on it are meant to meet. */
function holds({ kind, part: outer }: Piece, { part: inner }: Piece): boolean {
  let at = kind === 'text' ? undefined : inner;
  while (at && at.depth > outer.depth) {
    at = at.parent;
  }
  return at === outer;
}

function sharedBy(one: Patch, other: Patch, band: number): Edges | undefined {
  const shared = common(one.edges, other.edges);
  if (!shared || bandOf(shared.top) !== band) {
    return undefined;
  }
  const isSlight = Math.min(widthOf(shared), heightOf(shared)) < LEAST_SHARED;
  return isSlight || holds(one.piece, other.piece) || holds(other.piece, one.piece)
    ? undefined
    : shared;
}

/** A text whose own lines run into each other meets itself. */
export function meetingsIn(scene: Scene): Meeting[] {
  const meetings = new Map<number, Meeting>();
  for (const [band, patches] of bandsOf(scene)) {
    let open: Patch[] = [];
    for (const patch of patches.sort((one, other) => one.edges.left - other.edges.left)) {
      open = open.filter(({ edges }) => edges.right > patch.edges.left).slice(-MAX_OPEN);
      for (const earlier of open) {
        const shared = sharedBy(earlier, patch, band);
        const [first, second] = earlier.index < patch.index ? [earlier, patch] : [patch, earlier];
        const key = first.index * scene.pieces.length + second.index;
        if (shared && areaOf(shared) > areaOf(meetings.get(key)?.shared)) {
          meetings.set(key, { one: first.piece, other: second.piece, shared });
        }
      }
      open.push(patch);
    }
  }
  return [...meetings.values()];
}

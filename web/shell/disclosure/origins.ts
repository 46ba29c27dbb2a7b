/** What the service knows of remote origins, together with what the layer has seen blocked. */
import { ALLOWABLE_USES, ORIGIN_USES, type OriginAndUse } from '../../protocol/origins.ts';
import type { OriginDecision, RemoteOrigin } from '../../protocol/tab.ts';

export interface DisclosedUse extends OriginAndUse, Pick<RemoteOrigin, 'standing'> {
  /** This page asks for the origin. If false, it was allowed for another of the project's pages. */
  wanted: boolean;
  /**
   * The origin is allowed, and a load from it was blocked all the same. That is how a browser
   * reports a redirect to another origin, whose name it keeps from the page.
   */
  redirects: boolean;
}

export function keyOf({ origin, use }: OriginAndUse): string {
  return `${use} ${origin}`;
}

/** Lists the uses by origin. `isCurrent`: the stage was served under the decisions in `known`. */
export function disclose(
  known: readonly RemoteOrigin[],
  blocked: readonly OriginAndUse[],
  isCurrent: boolean,
): DisclosedUse[] {
  const uses = new Map<string, DisclosedUse>();
  for (const { declared, ...entry } of known) {
    uses.set(keyOf(entry), { ...entry, wanted: declared, redirects: false });
  }
  for (const entry of blocked) {
    const isAllowable = ALLOWABLE_USES.some((use) => use === entry.use);
    const standing = uses.get(keyOf(entry))?.standing ?? (isAllowable ? 'undecided' : 'barred');
    const redirects = isCurrent && standing === 'allowed';
    uses.set(keyOf(entry), { ...entry, standing, wanted: true, redirects });
  }
  return [...uses.values()]
    .filter(({ wanted, standing }) => wanted || standing === 'allowed')
    .sort(
      (one, other) =>
        one.origin.localeCompare(other.origin) ||
        ORIGIN_USES.indexOf(one.use) - ORIGIN_USES.indexOf(other.use),
    );
}

export function originsOf(uses: readonly OriginAndUse[]): string[] {
  return [...new Set(uses.map(({ origin }) => origin))];
}

/** Font services whose stylesheets name files on another origin, which is not asked for before. */
const FONT_FILES = new Map([
  ['https://fonts.googleapis.com', 'https://fonts.gstatic.com'],
  ['https://api.fontshare.com', 'https://cdn.fontshare.com'],
]);

/** What allows all the undecided uses at once, with the fonts and images of their stylesheets. */
export function decisionsToAllow(uses: readonly DisclosedUse[]): OriginDecision[] {
  const decisions = uses.flatMap(({ origin, use, standing }): OriginDecision[] => {
    if (standing !== 'undecided' || use === 'data') {
      return [];
    }
    const own = { origin, use, allowed: true };
    const fonts = { ...own, origin: FONT_FILES.get(origin) ?? origin, use: 'font' } as const;
    return use === 'style' ? [own, fonts, { ...own, use: 'image' }] : [own];
  });
  return [...new Map(decisions.map((decision) => [keyOf(decision), decision])).values()];
}

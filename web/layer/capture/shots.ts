import { union } from '../../probe/dom/geometry.ts';
import { shorten } from '../../probe/dom/text.ts';
import { allRoots, holds } from '../../probe/dom/tree.ts';
import { copyPage } from '../../probe/still/still.ts';
import { type LiveTarget, visibleBoxesOf } from '../../probe/target/live-target.ts';
import { MAX_WORDS } from '../../probe/target/naming.ts';
import { selectorFrom } from '../../probe/target/proposals.ts';
import { withoutEchoes } from '../../probe/target/secrets.ts';
import {
  MAX_HOVERED,
  type ShotFailure,
  type ShotRequest,
  type StageCopy,
} from '../../protocol/shots.ts';
import { MAX_STILL_BYTES } from '../../protocol/tab.ts';
import { withoutPreview } from '../base/preview.ts';
import type { Tell } from '../base/shell-port.ts';
import { asBlob } from '../base/stills.ts';
import type { Inks } from '../ink/inks.ts';
import type { LiveTargets } from '../targets/live-targets.ts';
import type { Selection } from '../targets/selection.ts';
import type { Toolbox } from '../tools/toolbox.ts';
import { describeSafely, safeRoute } from './redaction.ts';

interface Parts {
  inks: Inks;
  selection: Selection;
  targets: LiveTargets;
  toolbox: Toolbox;
  tell: Tell;
  isErrorText: boolean;
}

/** Takes the stills that shots are drawn from. */
export class Shots {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  shoot({ id, ofElement, targetId, strokes }: Extract<ShotRequest, { type: 'shoot' }>): void {
    const take = () =>
      withoutPreview(() => (ofElement ? this.#ofElement(targetId) : this.#ofViewport()));
    const taken = strokes ? (this.#parts.inks.pose(strokes, take) ?? 'no-ink') : take();
    const outcome = typeof taken === 'string' ? { failure: taken } : { stageCopy: taken };
    this.#parts.tell({ type: 'shot', id, ...outcome });
  }

  /** Proposes a target for an Annotation that begins with no pointing. */
  proposeSubject(atCursor: boolean): void {
    const { selection, toolbox } = this.#parts;
    const element = (atCursor && toolbox.pointed) || (document.body ?? document.documentElement);
    selection.follow(undefined);
    selection.propose({ kind: 'element', element }, false, 'turn');
  }

  /** A still without stamps, which a shot does not need. Nothing if the page cannot be copied. */
  still(): string | undefined {
    try {
      const still = withoutPreview(() => copyPage('now', withoutEchoes))(() => undefined);
      return still.length <= MAX_STILL_BYTES ? still : undefined;
    } catch {
      return undefined;
    }
  }

  sceneWith(still: string): StageCopy {
    const viewport = { width: innerWidth, height: innerHeight };
    const gutter = Math.max(0, innerWidth - (document.scrollingElement?.clientWidth ?? innerWidth));
    return {
      still: asBlob(still),
      route: safeRoute(),
      isErrorText: this.#parts.isErrorText,
      viewport,
      gutter,
      ink: this.#parts.inks.outlines(),
      hovered: this.#hovered(),
    };
  }

  #hovered(): string[] {
    const live = allRoots().flatMap((root) => [...root.querySelectorAll(':hover')]);
    const held = this.#parts.selection.heldHovered.filter(({ isConnected }) => isConnected);
    const all = [...new Set([...live, ...held])];
    return all
      .filter((outer) => !all.some((inner) => inner !== outer && holds(outer, inner)))
      .slice(0, MAX_HOVERED)
      .map((element) => selectorFrom(document, element));
  }

  #ofViewport(): StageCopy | ShotFailure {
    const still = this.still();
    return still ? this.sceneWith(still) : 'not-copied';
  }

  #ofElement(targetId: string | undefined): StageCopy | ShotFailure {
    const { targets, toolbox } = this.#parts;
    const element = toolbox.pointed;
    const live: LiveTarget | undefined = element
      ? { kind: 'element', element }
      : targets.get({ targetId: targetId ?? '' });
    if (!live) {
      return 'no-element';
    }
    const box = union(visibleBoxesOf(live));
    if (!box) {
      return 'out-of-view';
    }
    const stageCopy = this.#ofViewport();
    return typeof stageCopy === 'string' ? stageCopy : { ...stageCopy, box, of: describe(live) };
  }
}

function describe(live: LiveTarget) {
  switch (live.kind) {
    case 'element':
      return describeSafely(live.element);
    case 'text-range':
      return { noun: 'words', words: shorten(withoutEchoes(live.range.toString()), MAX_WORDS) };
    case 'region':
      return { noun: 'area', words: '' };
  }
}

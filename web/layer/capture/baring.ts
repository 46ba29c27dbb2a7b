/** Readies a site's page for a capture of its real pixels, which no masking of a still reaches. */
import {
  boxesOfRange,
  boxOf,
  intersection,
  rangeAround,
  viewportBox,
} from '../../probe/dom/geometry.ts';
import { documentIn, FRAMES, isElement, isText, LAYER_TAG } from '../../probe/dom/tree.ts';
import { nextFrame } from '../../probe/dom/waiting.ts';
import { shadowOf } from '../../probe/still/records.ts';
import { isSecret, textIn, withoutEchoes, withoutSecretRuns } from '../../probe/target/secrets.ts';
import type { SiteRequest } from '../../protocol/site.ts';
import type { Box } from '../../protocol/tab.ts';
import type { Frames } from '../base/frames.ts';
import { suspendPreview } from '../base/preview.ts';
import type { Tell } from '../base/shell-port.ts';
import type { Drawing } from '../drawing/drawing.ts';

function mayShowSecret(element: Element): boolean {
  if (element.matches(FRAMES)) {
    // Another origin's frame cannot be read, and may be a sign-in or a payment form.
    return !documentIn(element);
  }
  if (!element.matches('input, textarea, [contenteditable]')) {
    return false;
  }
  const text = textIn(element);
  return text !== '' && (isSecret(element) || withoutEchoes(withoutSecretRuns(text)) !== text);
}

function masksIn(parent: Node | undefined | null): Box[] {
  return [...(parent?.childNodes ?? [])].flatMap((node) => {
    if (isText(node)) {
      return withoutEchoes(node.data) === node.data ? [] : boxesOfRange(rangeAround(node));
    }
    if (!isElement(node) || node.localName === LAYER_TAG) {
      return [];
    }
    return mayShowSecret(node)
      ? [boxOf(node)]
      : [node, shadowOf(node), documentIn(node)].flatMap(masksIn);
  });
}

export class Baring {
  readonly #drawing: Drawing;
  readonly #tell: Tell;
  #changedAt = 0;
  #resumePreview: (() => void) | undefined;

  constructor(drawing: Drawing, frames: Frames, tell: Tell) {
    this.#drawing = drawing;
    this.#tell = tell;
    frames.listen(['scroll', 'resize'], () => this.noteChange());
    document.addEventListener('visibilitychange', () => this.noteChange());
  }

  noteChange(): void {
    this.#changedAt = Date.now();
  }

  async hear({ id, isOn, takenAt }: Extract<SiteRequest, { type: 'bare' }>): Promise<void> {
    if (isOn) {
      this.#resumePreview ??= suspendPreview();
      this.#drawing.setHidden(true);
      // After the second frame, the first has been painted.
      await nextFrame();
      await nextFrame();
    }
    const masks = masksIn(document).flatMap((box) => intersection(box, viewportBox()) ?? []);
    const page = { masks, viewportWidth: innerWidth, hasMovedOn: this.#changedAt > takenAt };
    this.#tell({ type: 'bare', id, page });
    if (!isOn) {
      this.#resumePreview?.();
      this.#resumePreview = undefined;
      this.#drawing.setHidden(false);
    }
  }
}

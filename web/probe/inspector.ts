/**
 * The probe as headless Chromium runs it. src/browser/inspector.cpp is its other side, and calls
 * `Inspector`'s methods by name.
 */

import type { Box } from '../protocol/port.ts';
import type { ProposedTarget } from '../protocol/subject.ts';
import { type Anchor, Anchors, pierce } from './anchor.ts';
import { encodeAnswer, PROBE } from './answers.ts';
import { breakages } from './breakages.ts';
import { type MatchedStyles, type WinningRule, winningRules } from './cascade.ts';
import { type Framing, frameTarget } from './framing.ts';
import { isState } from './handling.ts';
import { takeKeysFrom } from './list-key.ts';
import type { LiveTarget } from './live-target.ts';
import {
  announceScroll,
  breathe,
  keyInLoadedPage,
  prepareDocument,
  prepareInLoadedPage,
  settle,
  stampInLoadedPage,
} from './loaded-page.ts';
import { restAnimations } from './motion.ts';
import { refuseIfTooLarge, takeOutline } from './outline.ts';
import { elementsBehind, proposalFor } from './proposals.ts';
import { resourcesOf, watchResources } from './resources.ts';
import { hoveredInShot, type ShotView, stageShot } from './shot.ts';
import { innermostOf, isSeen, scrollToTarget } from './showing.ts';
import { nearestStamp, type StampSource } from './stamps.ts';
import { takeStill } from './still.ts';
import { DrawnStill } from './still-drawing.ts';
import { watchForStills } from './still-watch.ts';
import { allElements, lineOf } from './tree.ts';
import { watchFailures } from './troubles.ts';
import { documentsOfPage, loadImagesAndFonts } from './waiting.ts';

class Inspector {
  #still: DrawnStill | undefined;
  #outline: { text: string; anchors: Anchors } | undefined;
  #undo: (() => void)[] = [];
  #target: LiveTarget | undefined;

  readonly #stamps: StampSource = (element) =>
    this.#still ? this.#still.stampOf(element) : stampInLoadedPage(element);

  constructor() {
    takeKeysFrom((element) =>
      this.#still ? nearestStamp(element, this.#stamps)?.key : keyInLoadedPage(element),
    );
  }

  /** Before the page's own scripts. */
  prepare(): void {
    watchResources();
    watchForStills();
    watchFailures();
    prepareDocument();
  }

  /** A moment of real time, and if `advances` a little of the page's own. */
  async breathe(advances: boolean): Promise<void> {
    await breathe(advances);
  }

  handling(): { isTouched: boolean; brought: number[] } {
    const { anchors } = this.#outlined();
    const brought = allElements()
      .filter((element) => this.#still?.pastOf(element)?.brought || isState(element))
      .flatMap((element) => anchors.nodeOf(element) ?? [])
      .sort((one, other) => one - other);
    return { isTouched: this.#still?.isTouched ?? false, brought };
  }

  async settle(): Promise<void> {
    // Settling walks the page many times, and would run out of time without naming the limit.
    refuseIfTooLarge();
    await settle();
  }

  async draw(still: string): Promise<void> {
    this.#still = await DrawnStill.draw(still);
  }

  still(): string {
    return takeStill(this.#stamps);
  }

  outline(): string {
    return this.#outlined().text;
  }

  resources(): string[] {
    return resourcesOf(documentsOfPage());
  }

  readonly breakages = breakages;

  find(target: ProposedTarget): { anchor?: Anchor } {
    return { anchor: this.#outlined().anchors.find(target, this.#still !== undefined) };
  }

  /** There is no count for a selector that is not valid, and no node outside the outline. */
  select(selector: string): { count?: number; node?: number } {
    const { anchors } = this.#outlined();
    try {
      const found = pierce(selector);
      return { count: found.length, node: found[0] && anchors.nodeOf(found[0]) };
    } catch {
      return {};
    }
  }

  /** Scrolls to a target, until `leave`. Says whether it can be seen. */
  async visit(anchor: Anchor): Promise<boolean> {
    this.#target = this.#outlined().anchors.targetOf(anchor);
    this.#undo.push(scrollToTarget(this.#target));
    await announceScroll();
    return this.#centre();
  }

  /** The same again under the pointer, where it may have words and a box that it had not. */
  look(anchor: Anchor): boolean {
    restAnimations();
    this.#target = this.#outlined().anchors.targetOf(anchor);
    return this.#centre();
  }

  /** What the pointer is over when it is over the visited target. */
  hovered(): Element[] {
    return lineOf(innermostOf(this.#visited()));
  }

  async frame(outlined: boolean): Promise<Framing> {
    await loadImagesAndFonts();
    const [framing, undo] = frameTarget(this.#visited(), outlined);
    this.#undo.push(undo);
    return framing;
  }

  readonly hoveredInShot = hoveredInShot;

  stageShot(view: ShotView): Box {
    return stageShot(view);
  }

  async leave(): Promise<void> {
    for (const undo of this.#undo.splice(0).reverse()) {
      undo();
    }
    await announceScroll();
    restAnimations();
  }

  async describe(): Promise<ProposedTarget> {
    await prepareInLoadedPage(elementsBehind(this.#visited()).flatMap(lineOf));
    return proposalFor(this.#visited(), this.#stamps);
  }

  /** The element whose styles are the visited target's, as a list of one. */
  styled(): Element[] {
    return [this.#visited().element];
  }

  styles(matched: MatchedStyles): WinningRule[] {
    return winningRules(this.#visited().element, matched);
  }

  /** Where a still's `<style>` was written, or the module that Vite made a `<style>` from. */
  placeOfSheet(owner: Element): { path?: string; line?: number; module?: string } {
    const stamp = this.#stamps(owner);
    const isWritten = stamp?.tag === 'style' && owner.localName === 'style';
    return isWritten
      ? { path: this.#still?.pathOf(owner.ownerDocument), line: stamp.line }
      : { module: owner.getAttribute('data-vite-dev-id') ?? undefined };
  }

  readonly encode = encodeAnswer;

  #centre(): boolean {
    restAnimations();
    this.#undo.push(scrollToTarget(this.#visited()));
    return isSeen(this.#visited());
  }

  #visited(): LiveTarget {
    if (!this.#target) {
      throw new Error('No target is being visited.');
    }
    return this.#target;
  }

  #outlined(): { text: string; anchors: Anchors } {
    if (!this.#outline) {
      // Asking for a stamp takes it off a template's copy, where the outline would list it.
      allElements().forEach(this.#stamps);
      const take = () =>
        takeOutline((element) => {
          const stamp = this.#stamps(element);
          return stamp?.relation === 'own' ? stamp.line : undefined;
        });
      const resume = this.#still?.rest();
      const { text, elements } = take();
      resume?.();
      this.#outline = { text, anchors: new Anchors(elements) };
    }
    return this.#outline;
  }
}

Reflect.set(window, PROBE, new Inspector());

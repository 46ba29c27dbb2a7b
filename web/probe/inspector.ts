/**
 * The probe as headless Chromium runs it. src/browser/reading/inspector.cpp calls `Inspector`'s methods by
 * name.
 */

import type { Adjustment, Box, ProposedTarget } from '../protocol/tab.ts';
import { overridesFor } from './adjusting/adjustments.ts';
import { applyOverrides } from './adjusting/overrides.ts';
import { allElements, selfAndAncestors } from './dom/tree.ts';
import { documentsOfPage, loadImagesAndFonts } from './dom/waiting.ts';
import {
  type MatchedStyles,
  styleInputsOf,
  type WinningRule,
  winningRules,
} from './evidence/cascade.ts';
import { type Framing, framePixels, frameTarget, type Marking } from './evidence/framing.ts';
import { coverOf, type Isolation, isolateTarget } from './evidence/isolation.ts';
import { type Outline, refuseIfTooLarge, takeOutline } from './evidence/outline.ts';
import { dropFocus, unscroll } from './evidence/resting.ts';
import { hoveredInShot, type ShotView, stageShot } from './evidence/shot.ts';
import { mayHaveStates, StateStyles } from './evidence/state-styles.ts';
import { type Survey, takeSurvey } from './evidence/survey.ts';
import { encodeAnswer, PROBE } from './load/answers.ts';
import {
  announceScroll,
  beginningOfClock,
  keyInLoadedPage,
  type Load,
  letTimePass,
  prepareDocument,
  prepareInLoadedPage,
  settle,
  stampInLoadedPage,
} from './load/loaded-page.ts';
import { breakages } from './past/breakages.ts';
import { changeSettings, type PageSetting, pageSettings } from './past/conditions.ts';
import { watchFailures } from './past/failures.ts';
import { serverData, watchServerData } from './past/server-data.ts';
import { DrawnStill } from './still/drawing.ts';
import type { Gap } from './still/format.ts';
import { restAnimations } from './still/motion.ts';
import { resourcesOf, watchResources } from './still/resources.ts';
import { takeStill } from './still/still.ts';
import { watchForStills } from './still/watch.ts';
import { type Anchor, Anchors, pierce } from './target/anchor.ts';
import { takeKeysFrom } from './target/list-key.ts';
import type { LiveTarget } from './target/live-target.ts';
import { LookAlikeIndex } from './target/look-alikes.ts';
import { proposalFor, stampedElementsOf } from './target/proposals.ts';
import { extentOf, innermostOf, isSeen, scrollToTarget } from './target/showing.ts';
import { nearestStamp, type StampSource } from './target/stamps.ts';

interface Outlined extends Outline {
  anchors: Anchors;
}

class Inspector {
  #still: DrawnStill | undefined;
  #outline: Outlined | undefined;
  #states: StateStyles | undefined;
  #undo: (() => void)[] = [];
  #target: LiveTarget | undefined;
  readonly #lookAlikes = new LookAlikeIndex();

  /** Where the visited target is among the tab's real pixels, if its picture is to be of those. */
  #placeInPixels: Box | undefined;

  readonly #stamps: StampSource = (element) =>
    this.#still ? this.#still.stampOf(element) : stampInLoadedPage(element);

  constructor() {
    takeKeysFrom((element) =>
      this.#still ? nearestStamp(element, this.#stamps)?.key : keyInLoadedPage(element),
    );
  }

  /** Call it before the page's own scripts. */
  prepare(load?: Load): void {
    watchResources();
    watchServerData(load?.answers ?? []);
    watchForStills();
    watchFailures();
    prepareDocument(load);
  }

  /** Waits for one real frame, and if `advances` also moves the page's own clock a little. */
  async letTimePass(advances: boolean): Promise<void> {
    await letTimePass(advances);
  }

  async settle({ isSecond }: Load = {}): Promise<void> {
    // The size is checked first, or settling would time out without naming the limit.
    refuseIfTooLarge();
    await settle(isSecond ? 'long' : 'normal');
  }

  /** Changes the page from one list of settings to another. Gives the settings that it had. */
  async changeSettings(to: PageSetting[], from?: PageSetting[]): Promise<PageSetting[]> {
    const own = pageSettings();
    if (JSON.stringify(from ?? own) !== JSON.stringify(to)) {
      changeSettings(from ?? own, to);
      await loadImagesAndFonts();
      restAnimations();
    }
    return own;
  }

  survey(): Survey {
    const outline = this.#outlined();
    return {
      ...this.#atRest(() => takeSurvey(outline, (element) => this.#still?.pastOf(element))),
      serverData: this.#still ? this.#still.serverData : serverData(),
      beganAt: beginningOfClock(),
    };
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

  /** Gives no count for a selector that is not valid, and no node for one outside the outline. */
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
    this.#placeInPixels = this.#undo.length === 0 ? this.#inPixels(this.#target) : undefined;
    this.#undo.push(scrollToTarget(this.#target));
    await announceScroll();
    return this.#centre();
  }

  /** Shows adjustments on an element, until `leave`. Gives what a picture of them is to be of. */
  adjust(anchor: Anchor, adjustments: Adjustment[]): Anchor {
    const { anchors } = this.#outlined();
    const { element } = anchors.targetOf(anchor);
    this.#undo.push(applyOverrides(adjustments.flatMap((one) => overridesFor(element, one))));
    restAnimations();
    const isAboutParent = adjustments.some(({ property }) => /^(presence|place)$/.test(property));
    const parent = isAboutParent && element.parentElement && anchors.nodeOf(element.parentElement);
    return typeof parent === 'number' ? { ...anchor, node: parent } : anchor;
  }

  /** Centres the target again while it is hovered, when it may have other words and another box. */
  look(anchor: Anchor): boolean {
    restAnimations();
    this.#target = this.#outlined().anchors.targetOf(anchor);
    return this.#centre();
  }

  /** The elements that match `:hover` when the pointer is over the visited target. */
  hovered(): Element[] {
    return selfAndAncestors(innermostOf(this.#visited()));
  }

  /** `isForced`: the target is in a state that the tab did not show. */
  async frame(marking: Marking, isForced: boolean): Promise<Framing> {
    await loadImagesAndFonts();
    const [pixels, place] = [this.#still?.pixels, this.#placeInPixels];
    const [framing, undo] =
      pixels && place && !isForced
        ? await framePixels(pixels, place)
        : frameTarget(this.#visited(), marking);
    this.#undo.push(undo);
    return framing;
  }

  gaps(anchor: Anchor): Gap[] {
    const target = this.#outlined().anchors.targetOf(anchor);
    const isPictured = this.#inPixels(target) !== undefined;
    return (this.#still?.gapsIn(extentOf(target)) ?? []).map((gap) => ({ ...gap, isPictured }));
  }

  #inPixels(target: LiveTarget): Box | undefined {
    return this.#still?.placeInPixels(extentOf(target), target.element);
  }

  /** Drops the focus and settles every animation, until `leave`. */
  rest(): void {
    this.#undo.push(this.#rest());
  }

  async isolate(): Promise<Isolation & { cover?: number }> {
    await loadImagesAndFonts();
    const cover = coverOf(this.#visited());
    const [isolation, undo] = isolateTarget(this.#visited());
    this.#undo.push(undo);
    return { ...isolation, cover: cover && this.#outlined().anchors.nodeOf(cover) };
  }

  mayHaveStates(anchor: Anchor): boolean {
    return mayHaveStates(this.#outlined().anchors.targetOf(anchor));
  }

  /** Reads a target's styles with no state forced. Gives the elements that `:hover` is to match. */
  beginStates(anchor: Anchor): Element[] {
    this.#states = new StateStyles(this.#outlined().anchors.targetOf(anchor));
    return this.#states.hovered;
  }

  underFocus(): Element[] {
    return this.#states?.focused ?? [];
  }

  stateStyles(state: string, base: string) {
    const { anchors } = this.#outlined();
    return (this.#states?.differences(state, base) ?? []).flatMap(({ element, ...style }) => {
      const node = anchors.nodeOf(element);
      return node === undefined ? [] : [{ state, node, ...style }];
    });
  }

  readonly hoveredInShot = hoveredInShot;

  stageShot(view: ShotView): Promise<Box> {
    return stageShot(view, this.#still?.pixels);
  }

  async leave(): Promise<void> {
    for (const undo of this.#undo.splice(0).reverse()) {
      undo();
    }
    await announceScroll();
    restAnimations();
  }

  /** `isForced`: the pointer is made to be over the target, so other elements may show. */
  async describe(isForced: boolean): Promise<ProposedTarget> {
    await prepareInLoadedPage(stampedElementsOf(this.#visited()).flatMap(selfAndAncestors));
    const isAsDrawn = this.#still && !isForced;
    return proposalFor(this.#visited(), this.#stamps, isAsDrawn ? this.#lookAlikes : undefined);
  }

  /** The element whose styles are the visited target's, as a list of one. */
  styled(): Element[] {
    return [this.#visited().element];
  }

  styleInputs(): unknown[] | null {
    return styleInputsOf(this.#visited().element);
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

  /** Drops the focus and settles animations. Returns a function that undoes this. */
  #rest(): () => void {
    const resume = this.#still?.rest();
    const refocus = dropFocus();
    return () => {
      refocus();
      resume?.();
    };
  }

  #atRest<Result>(read: () => Result): Result {
    const resume = this.#rest();
    const scrollBack = unscroll(this.#still ? allElements() : []);
    try {
      return read();
    } finally {
      scrollBack();
      resume();
    }
  }

  #outlined(): Outlined {
    if (!this.#outline) {
      // Asking for a stamp takes it off a template's copy, where the outline would list it.
      allElements().forEach(this.#stamps);
      const take = () =>
        takeOutline((element) => {
          const stamp = this.#stamps(element);
          return stamp?.relation === 'own' ? stamp.line : undefined;
        });
      const outline = this.#atRest(take);
      this.#outline = { ...outline, anchors: new Anchors(outline.elements) };
    }
    return this.#outline;
  }
}

Reflect.set(window, PROBE, new Inspector());

/** One walk that finds the text and the paint in the document, a card or a slide. */
import type { Box } from '../../../protocol/port.ts';
import { boxesOfRange, boxOf, intersection, rangeAround, union } from '../../geometry.ts';
import { isElement, isText, LAYER_TAG, lineOf, nodesIn } from '../../tree.ts';
import { type Layer, layerOf } from './layers.ts';
import { isMedia, type Patch, patchesOf } from './patches.ts';

/** The text that is directly in one element, and can be seen or scrolled to. */
export interface Run {
  layer: Layer;
  nodes: Text[];
  words: string;
  /** Around its lines, as the page was scrolled. Undefined while a scroller hides it. */
  box?: Box;
  /** In pixels, as rendered. */
  size: number;
  /** It has no letter or digit, or its author marked it as not for reading. */
  isDecoration: boolean;
}

export interface Scene {
  root: Element;
  runs: Run[];
  /** In the order of the tree. */
  patches: Patch[];
}

const FIELDS = new Set(['input', 'textarea', 'select']);
const TEXTUAL_INPUTS = /^(text|search|email|url|tel|number|submit|button|reset)$/;
const UNDRAWN = new Set([LAYER_TAG, 'head', 'defs', 'symbol', 'mask', 'clipPath', 'pattern']);

function wordsInField(field: Element): string {
  if (field instanceof HTMLSelectElement) {
    return field.selectedOptions[0]?.label ?? '';
  }
  const { type, value } = field as HTMLInputElement;
  return field.localName === 'textarea' || TEXTUAL_INPUTS.test(type) ? value : '';
}

/** Where its lines are just now. */
export function linesOf({ nodes, layer }: Pick<Run, 'nodes' | 'layer'>): Box[] {
  return nodes.length > 0
    ? nodes.flatMap((node) => boxesOfRange(rangeAround(node)))
    : [boxOf(layer.element)];
}

export function extentOf(run: Run): Box {
  return union(linesOf(run)) ?? boxOf(run.layer.element);
}

function renderedSize({ element, style, scale }: Layer): number {
  const matrix = element instanceof SVGTextContentElement ? element.getScreenCTM() : null;
  const factor = matrix ? Math.hypot(matrix.c, matrix.d) : scale * (element.currentCSSZoom ?? 1);
  return Number.parseFloat(style.fontSize) * factor;
}

function isShown({ element, style }: Layer): boolean {
  const isFolded = element.localName === 'details' && !element.hasAttribute('open');
  const isDrawn = element.checkVisibility() || style.display === 'contents';
  return isDrawn && !isFolded && style.visibility === 'visible';
}

function partIn(box: Box, clip?: Box): Box | undefined {
  const part = clip && intersection(box, clip);
  return part && part.width > 2 && part.height > 2 ? part : undefined;
}

function runOf(layer: Layer, nodes: Text[], words: string, isUnread: boolean): Run | undefined {
  const whole = words.trim() && isShown(layer) ? union(linesOf({ nodes, layer })) : undefined;
  if (!whole || !partIn(whole, layer.clip.ever)) {
    return undefined;
  }
  const isDecoration = isUnread || !/[\p{L}\p{N}]/u.test(words);
  const box = partIn(whole, layer.clip.now);
  return { layer, nodes, words, box, size: renderedSize(layer), isDecoration };
}

function visit(scene: Scene, layer: Layer, isUnread: boolean): void {
  const { element } = layer;
  scene.patches.push(...patchesOf(layer));
  if (isMedia(element)) {
    return;
  }
  const isField = FIELDS.has(element.localName);
  const inside = isField ? [] : [...nodesIn(element)];
  const nodes = inside.filter(isText).filter(({ data }) => /\S/.test(data));
  const words = isField ? wordsInField(element) : nodes.map(({ data }) => data).join(' ');
  const run = runOf(layer, nodes, words, isUnread);
  if (run) {
    scene.runs.push(run);
  }
  for (const child of inside.filter(isElement)) {
    const inner = UNDRAWN.has(child.localName) ? undefined : layerOf(child, layer);
    if (inner) {
      visit(scene, inner, isUnread || child.ariaHidden === 'true');
    }
  }
}

export function sceneOf(root: Element): Scene {
  const scene: Scene = { root, runs: [], patches: [] };
  let layer: Layer | undefined;
  for (const element of lineOf(root).reverse()) {
    layer = layerOf(element, layer);
    if (!layer) {
      return scene;
    }
  }
  if (layer) {
    visit(scene, layer, false);
  }
  return scene;
}

/** Adjustments and relations, between the layer and the shell. */
import type { Adjustment, Box } from './tab.ts';

/** The properties that are read where an element's text is. */
export const TEXT_PROPERTIES = [
  'font-size',
  'font-weight',
  'line-height',
  'letter-spacing',
  'font-family',
  'color',
] as const;

export const PROPERTIES = [
  ...TEXT_PROPERTIES,
  'text-align',
  'width',
  'height',
  'padding',
  'margin',
  'background-color',
  'opacity',
  'border-radius',
  'border-width',
  'border-color',
  'gap',
  'justify-content',
  'align-items',
] as const;

export type Property = (typeof PROPERTIES)[number];

export const MAX_VARIABLES = 400;
export const MAX_PALETTE = 12;
export const MAX_SIBLINGS = 500;
export const MAX_ADJUSTED_TEXT = 2000;

export interface NamedValue {
  name: string;
  value: string;
}

/** A target as the files have it, with no preview. */
export interface InspectedTarget {
  targetId: string;
  /** The properties that suit it. */
  values: NamedValue[];
  /** Absent unless its text is one run that can be rewritten. */
  text?: string;
  /** From 1, among `siblingCount`. 0 for an element that is out of the flow. */
  place: number;
  siblingCount: number;
  /** How many elements are like it, itself included. */
  alikeCount: number;
}

export interface Inspection {
  targets: InspectedTarget[];
  rootFontSize: number;
  isRightToLeft: boolean;
  /** The variables in force at the first target. */
  variables: NamedValue[];
  /** The colours and the fonts that the page uses, the commonest first. */
  palette: string[];
  fonts: string[];
}

/** Where things are in the frame, with the preview. */
export interface Layout {
  boxes: (Box & { targetId: string })[];
  /** The first target and its siblings, in reading order. */
  siblings: Box[];
}

export type AdjustingRequest =
  | { type: 'adjust'; adjustments: Adjustment[] }
  /** Answered with `inspection`, and with `layout` whenever that changes. No ids ends it. */
  | { type: 'inspect'; targetIds: string[] }
  /** The wheel was turned over the handles, which lie in the shell. */
  | { type: 'scroll-inspected'; x: number; y: number };

export type AdjustingMessage =
  ({ type: 'inspection' } & Inspection) | ({ type: 'layout' } & Layout);

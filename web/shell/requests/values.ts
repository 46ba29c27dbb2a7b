/** What may be typed for each property, and the one spelling that it is stored in. */
import type { Inspection, NamedValue, Property } from '../../protocol/adjusting.ts';
import { hexOf } from '../../protocol/colours.ts';

interface Control {
  kind: 'length' | 'number' | 'colour' | 'keyword' | 'font';
  /** A shorthand takes up to this many lengths. */
  parts?: number;
  /** The words that it takes besides its kind of value. */
  keywords?: string[];
  least?: number;
  most?: number;
  step?: number;
  /** The variables that may stand for one of its lengths, by name. */
  variables?: RegExp;
}

const SPACING = /spac|gap|pad|margin|gutter/;
const SIZE = { kind: 'length', least: 0, variables: /width|height|container/ } as const;

export const CONTROLS: Record<Property, Control> = {
  'font-size': { kind: 'length', least: 1, variables: /^(?!.*(height|leading)).*(text|font|fs)/ },
  'font-weight': { kind: 'number', least: 100, most: 900, step: 100, variables: /weight/ },
  'line-height': { kind: 'length', least: 0, keywords: ['normal'], variables: /leading|line/ },
  'letter-spacing': { kind: 'length', step: 0.1, variables: /tracking|letter/ },
  'font-family': { kind: 'font' },
  color: { kind: 'colour' },
  'text-align': { kind: 'keyword', keywords: ['left', 'center', 'right', 'justify'] },
  width: SIZE,
  height: SIZE,
  padding: { kind: 'length', parts: 4, least: 0, variables: SPACING },
  margin: { kind: 'length', parts: 4, keywords: ['auto'], variables: SPACING },
  'background-color': { kind: 'colour' },
  opacity: { kind: 'number', least: 0, most: 1, step: 0.05 },
  'border-radius': { kind: 'length', parts: 4, least: 0, variables: /radi|round/ },
  'border-width': { kind: 'length', parts: 4, least: 0, variables: /border|stroke/ },
  'border-color': { kind: 'colour' },
  gap: { kind: 'length', parts: 2, least: 0, variables: SPACING },
  'justify-content': {
    kind: 'keyword',
    keywords: ['start', 'center', 'end', 'space-between', 'space-around', 'space-evenly'],
  },
  'align-items': { kind: 'keyword', keywords: ['stretch', 'start', 'center', 'end', 'baseline'] },
};

const WEIGHTS: Record<string, number> = { normal: 400, bold: 700 };
const LARGEST = 100_000;
/** A line height below this, with no unit, is a multiple of the font's size. */
const LARGEST_LINE_RATIO = 4;

/** What relative values are worked out against. */
export interface Scale extends Pick<Inspection, 'rootFontSize' | 'variables'> {
  fontSize: number;
}

const rounded = (value: number) => Math.round(value * 100) / 100;

function numberIn(text: string, property: Property, scale: Scale): number {
  const [, digits, unit = ''] = text.match(/^([+-]?\d*[.,]?\d+)(px|rem|em|%)?$/) ?? [];
  const value = Number(digits?.replace(',', '.'));
  if (CONTROLS[property].kind === 'number') {
    const isShare = unit === '%' && property === 'opacity';
    return WEIGHTS[text] ?? (isShare ? value / 100 : unit ? Number.NaN : value);
  }
  const isRatio = property === 'line-height' && !unit && value < LARGEST_LINE_RATIO;
  const sizes = { rem: scale.rootFontSize, em: scale.fontSize, '%': Number.NaN };
  return value * (isRatio ? scale.fontSize : (sizes[unit as keyof typeof sizes] ?? 1));
}

function partFor(text: string, property: Property, scale: Scale): string | undefined {
  const { kind, keywords = [], least = -LARGEST, most = LARGEST } = CONTROLS[property];
  if (keywords.includes(text) || (property === 'border-radius' && /^\d+%$/.test(text))) {
    return text;
  }
  const value = kind === 'keyword' ? Number.NaN : numberIn(text, property, scale);
  const isInRange = value >= least && value <= most;
  return isInRange ? `${rounded(value)}${kind === 'length' ? 'px' : ''}` : undefined;
}

function variableIn(typed: string, { variables }: Scale): NamedValue | undefined {
  const name = typed.trim().replace(/^var\((.*)\)$/, '$1');
  return variables.find((one) => one.name === name);
}

/** The value as it is stored, or nothing if the property cannot take it. It can name no resource. */
export function parseValue(property: Property, typed: string, scale: Scale): string | undefined {
  const text = (variableIn(typed, scale)?.value ?? typed).trim().replace(/;$/, '');
  const { kind, parts = 1 } = CONTROLS[property];
  if (kind === 'colour') {
    return hexOf(/^([\da-f]{3}){1,2}$/i.test(text) ? `#${text}` : text);
  }
  if (kind === 'font') {
    return text.match(/^["']?([\p{L}\p{N} ._-]+)["']?(,|$)/u)?.[1];
  }
  const values = text
    .toLowerCase()
    .replace(/(\d) (?=px|r?em|%)/g, '$1')
    .split(/\s+/)
    .map((part) => partFor(part, property, scale));
  return values.length <= parts && values.every(Boolean) ? values.join(' ') : undefined;
}

export function hintFor(property: Property): string {
  const { kind, parts, keywords = [], least, most } = CONTROLS[property];
  const hints = {
    length: `${parts ? `up to ${parts} lengths` : 'a length'} in px, rem or em`,
    number: `a number from ${least} to ${most}`,
    colour: 'a colour, such as #2456e0 or navy, or one of the page’s variables',
    keyword: keywords.join(', '),
    font: 'the name of a font',
  };
  return `${property} takes ${hints[kind]}.`;
}

export interface Suggestion {
  value: string;
  variable?: string;
}

/** What the page itself has for a property: its variables first, and then the values in use. */
export function suggestionsFor(property: Property, page: Inspection, scale: Scale): Suggestion[] {
  const { kind, keywords = [], variables: suiting } = CONTROLS[property];
  const named = page.variables.flatMap(({ name, value }) => {
    const suits = kind === 'colour' ? hexOf(value) : suiting?.test(name);
    const parsed = suits && parseValue(property, value, scale);
    return parsed ? { value: parsed, variable: name } : [];
  });
  // A framework's numbered shades, such as `--color-red-500`, would crowd out the theme's own.
  const rank = ({ variable }: Suggestion) => Number(/-\d\d+$/.test(variable ?? ''));
  named.sort((one, other) => rank(one) - rank(other));
  const plain = {
    colour: page.palette,
    font: page.fonts,
    keyword: keywords,
    length: [],
    number: [],
  };
  const all: Suggestion[] = [
    ...named,
    ...plain[kind]
      .flatMap((one) => parseValue(property, one, scale) ?? [])
      .map((value) => ({ value })),
  ];
  return all.filter(({ value }, at) => all.findIndex((one) => one.value === value) === at);
}

/** The page's variable that was typed, or else the first with that value. */
export function variableFor(property: Property, typed: string, page: Inspection, scale: Scale) {
  const wanted = parseValue(property, typed, scale);
  const isWanted = ({ value }: Suggestion) => value === wanted;
  return (
    variableIn(typed, scale)?.name ?? suggestionsFor(property, page, scale).find(isWanted)?.variable
  );
}

/** The value some steps up or down. Colours, fonts and keywords go through the suggestions. */
export function stepped(property: Property, value: string, steps: number, among: Suggestion[]) {
  const { kind, step = 1, least = -LARGEST, most = LARGEST } = CONTROLS[property];
  if (kind !== 'length' && kind !== 'number') {
    const at = among.findIndex((one) => one.value === value);
    return among.at((at - Math.sign(steps)) % among.length)?.value ?? value;
  }
  return value.replace(/-?[\d.]+/g, (digits) =>
    String(rounded(Math.min(most, Math.max(least, Number(digits) + steps * step)))),
  );
}

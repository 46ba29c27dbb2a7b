/** What is known of a page beside its outline. Its C++ side is src/evidence/model/survey.hpp. */

import { attempt } from '../dom/attempt.ts';
import { digestOfCanvas } from '../dom/canvas-digest.ts';
import { allElements } from '../dom/tree.ts';
import { isState, type Past } from '../past/page-past.ts';
import type { ServerData } from '../past/server-data.ts';
import { restAnimations } from '../still/motion.ts';
import type { Outline } from './outline.ts';
import { STYLE_NAMES, styleRow } from './outline-styles.ts';

/** The limit on elements whose styles are read to learn what the person's acts have changed. */
const MAX_READ = 3000;
const EVERY_PROPERTY = '*';

interface ElementPast extends Omit<Past, 'former'> {
  node: number;
  isState?: boolean;
  canvas?: number;
}

/** Styles that an element has only because of what the person did to another, or to itself. */
interface HandledStyles {
  node: number;
  properties: string[];
  by: number;
  /** The attributes of `by` that were changed, with their values now. */
  attributes: { name: string; value?: string }[];
}

export interface Survey {
  title: string;
  hasScripts: boolean;
  pasts: ElementPast[];
  handledStyles: HandledStyles[];
  serverData?: ServerData;
  /** The date at which a loaded page's clock began. */
  beganAt?: number;
}

/** Gives these attributes their values, and returns the ones that they had. */
function exchange(element: Element, values: Record<string, string | null>) {
  const held: Record<string, string | null> = {};
  for (const [name, value] of Object.entries(values)) {
    const field = element as HTMLInputElement;
    if (name === 'checked') {
      held[name] = field.checked ? '' : null;
      field.checked = value !== null;
    } else if (!name.startsWith('on')) {
      held[name] = element.getAttribute(name);
      attempt(() =>
        value === null ? element.removeAttribute(name) : element.setAttribute(name, value),
      );
    }
  }
  restAnimations([document]);
  return held;
}

/** The elements that a change may restyle. A checkbox restyles its label, which is beside it. */
function reachOf(element: Element, former: Past['former'] = {}): Element[] {
  const root = ('checked' in former && element.parentElement?.parentElement) || element;
  return [root, ...root.querySelectorAll('*')];
}

/** Undoes the person's changes to each element's attributes for a moment, to see what they do. */
function handledStyles(outline: Outline, pastOf: (of: Element) => Past | undefined) {
  const nodes = new Map(outline.elements.map((element, node) => [element, node]));
  const found: HandledStyles[] = [];
  let room = MAX_READ;
  for (const [element, by] of nodes) {
    const former = pastOf(element)?.former;
    if (!former || element.localName === 'body') {
      continue;
    }
    const reach = reachOf(element, former).filter((one) => nodes.has(one));
    room -= reach.length;
    const read = room < 0 ? [] : reach;
    const rows = read.map((one) => outline.stylesOf(nodes.get(one) ?? 0));
    const held = exchange(element, former);
    const formerRows = read.map((one) => styleRow(one, getComputedStyle(one)));
    exchange(element, held);
    const attributes = Object.entries(held).map(([name, value]) => ({
      name,
      value: value ?? undefined,
    }));
    reach.forEach((one, at) => {
      const differs = (_: string, column: number) =>
        rows[at]?.[column] !== formerRows[at]?.[column];
      const properties = room < 0 ? [EVERY_PROPERTY] : STYLE_NAMES.filter(differs);
      if (properties.length > 0) {
        found.push({ node: nodes.get(one) ?? 0, properties, by, attributes });
      }
    });
  }
  return found;
}

/** The page must be as it was for the outline. */
export function takeSurvey(outline: Outline, pastOf: (of: Element) => Past | undefined): Survey {
  const pasts = outline.elements.flatMap((element, node): ElementPast[] => {
    const { brought, content, look, ticks, isMoving } = pastOf(element) ?? {};
    const past = {
      // In a still of release 0.1.0, `brought` is a boolean.
      brought: brought && Number(brought),
      content,
      look,
      ticks,
      isMoving,
      isState: isState(element) || undefined,
      canvas: element.localName === 'canvas' ? digestOfCanvas(element) : undefined,
    };
    return Object.values(past).some((value) => value !== undefined) ? [{ node, ...past }] : [];
  });
  return {
    title: document.title,
    hasScripts: allElements().some((one) => one.matches('script:not([data-document]), [onload]')),
    pasts,
    handledStyles: handledStyles(outline, pastOf),
  };
}

/** What a scene needs of each element's style. Reading it costs more than reading the boxes. */
import { hasFill } from './surfaces.ts';

export interface Traits {
  style: CSSStyleDeclaration;
  display: string;
  position: string;
  isClear: boolean;
  isVisible: boolean;
  isFilled: boolean;
  limitsOverflow: boolean;
  /** Worked out when it is first needed. */
  holdsFixed?: boolean;
}

/** It holds for as long as the same rules apply to the same elements. */
export type KnownTraits = Map<Element, Traits>;

export function traitsOf(element: Element, known: KnownTraits): Traits {
  let traits = known.get(element);
  if (!traits) {
    const style = getComputedStyle(element);
    traits = {
      style,
      display: style.display,
      position: style.position,
      isClear: style.opacity === '0',
      isVisible: style.visibility === 'visible',
      isFilled: hasFill(style),
      limitsOverflow: style.overflow !== 'visible',
    };
    known.set(element, traits);
  }
  return traits;
}

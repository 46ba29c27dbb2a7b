/** What can be said of a note without a model. The rules on wording know only English. */
import { UNFINISHED } from '../turn/pieces.ts';

export interface NoteFacts {
  text: string;
  /** How many things the note points at. An Area counts as several. */
  targets: number;
  hasInk: boolean;
  hasPictures: boolean;
  /** The words that the speech engine doubts. */
  unsure: string[];
}

const SEVERAL = /\b(these|those|both|each other)\b/i;
const ONE_OF_SEVERAL = /\b(this one|that one|the other one)\b/i;
const MARKER = /\[\d+\]/;
const PLACE = /\b(?:move|put|drag|place)\b[^.!?]*?\b((?:over |up |down )?t?here)\b(?! (?:is|are))/i;
const PICTURE = /\b(screenshot|mock-?up|attached|attachment)\b/i;

export function remarksByRule({ text, targets, hasInk, hasPictures, unsure }: NoteFacts): string[] {
  // Quoted words are the page's, or are wanted on it.
  const own = text.replace(/"[^"]*"|“[^”]*”/g, '');
  const said = (pattern: RegExp, remark: string) => {
    const word = pattern.exec(own)?.[1];
    return word && `The note says “${word}”, ${remark}`;
  };
  const isOnlyTarget = targets === 1 && !hasInk;
  return [
    isOnlyTarget && said(SEVERAL, 'and has one target. Shift-click adds another.'),
    isOnlyTarget && said(PLACE, 'and nothing shows where. Draw an arrow, or point at the place.'),
    targets > 1 &&
      !MARKER.test(own) &&
      said(ONE_OF_SEVERAL, 'but not which of its targets that is.'),
    !hasPictures && said(PICTURE, 'and has no image or shot.'),
    unsure.length > 0 && `Perhaps misheard: ${unsure.map((word) => `“${word}”`).join(', ')}.`,
    text.includes(UNFINISHED) && 'Some of the speech has no transcript yet.',
  ].filter((remark): remark is string => Boolean(remark));
}

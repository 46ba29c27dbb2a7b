import { boxOf } from '../../probe/dom/geometry.ts';
import { type LiveTarget, visibleBoxesOf } from '../../probe/target/live-target.ts';
import { imageOfPage } from '../../probe/target/picture.ts';
import { areaAroundPoint } from '../../probe/target/spots.ts';
import { type Caret, caretAt, holderOf, wordsBetween } from '../../probe/target/words.ts';
import type { Point } from '../../protocol/port.ts';
import { innermostAt } from '../targets/hit-test.ts';
import type { Tool } from './tool.ts';

/** How far above or below a line a drag across it may start, in pixels. */
const START_REACH = 8;

function caretNear(point: Point, reach: number): Caret | undefined {
  const element = innermostAt(point);
  return element && caretAt(element, point, reach);
}

/** A click takes an element, and a drag the words that it crosses. */
export const pointTool: Tool = {
  takesElements: true,

  targetFor(element, at) {
    if (at && element === imageOfPage()) {
      return { kind: 'region', ...areaAroundPoint(element, at) };
    }
    const { x, y } = boxOf(element);
    const point = at && element.localName === 'canvas' ? { x: at.x - x, y: at.y - y } : undefined;
    return { kind: 'element', element, point };
  },

  drag(from) {
    const start = caretNear(from, START_REACH);
    if (!start) {
      return undefined;
    }
    let words: LiveTarget | undefined;
    return {
      move(to) {
        const end = caretNear(to, innerHeight);
        // The page may rewrite its text under the drag.
        if (end && start.offset <= start.node.length) {
          const range = wordsBetween(start, end);
          words = range && { kind: 'text-range', element: holderOf(range), range };
        }
        return words ? visibleBoxesOf(words).map((box) => ({ kind: 'words', box })) : [];
      },
      result: () => words,
    };
  },
};

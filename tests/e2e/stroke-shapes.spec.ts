import { expect, test } from '@playwright/test';
import { figureOf } from '../../web/layer/ink/figures.ts';
import { packed, unpacked } from '../../web/layer/ink/outline.ts';
import { byHand, curve, FIGURES, PLAIN, seeded } from '../support/sketches.ts';

const TRIALS = process.env.SKETCH_SEED ? 200 : 50;
/** A figure that is missed stays a stroke, which is true. One that is mistaken would mislead. */
const MOST_MISSED = 0.1;
const MOST_MISTAKEN = 0.01;

function tally(sketch, expected) {
  const random = seeded(Number(process.env.SKETCH_SEED ?? 1));
  const kinds = Array.from({ length: TRIALS }, () => {
    // Turned further, an X is a plus.
    const { kind } = figureOf(byHand(sketch(random), random, expected === 'x' ? 15 : 180));
    return kind === 'line' || kind === 'unclear' ? 'plain' : kind;
  });
  const wrong = kinds.filter((kind) => kind !== expected);
  const missed = wrong.filter((kind) => kind === 'plain').length;
  return { missed, mistaken: wrong.length - missed };
}

test('noisy, turned and scaled strokes are read as what they are, or stay plain', () => {
  for (const [expected, sketches] of Object.entries({ ...FIGURES, plain: PLAIN })) {
    for (const [name, sketch] of Object.entries(sketches)) {
      const { missed, mistaken } = tally(sketch, expected);
      const summary = `${expected}, ${name}: ${missed} missed and ${mistaken} mistaken of ${TRIALS}`;
      if (process.env.SKETCH_SEED) {
        console.log(summary);
      }
      expect.soft(missed / TRIALS, summary).toBeLessThanOrEqual(MOST_MISSED);
      expect.soft(mistaken / TRIALS, summary).toBeLessThanOrEqual(MOST_MISTAKEN);
    }
  }
});

test('ink is stored with few points, and keeps its corners and its pressure', () => {
  const line = curve(1000, (share) => ({
    x: 300 * share,
    y: 100 * Math.abs(share - 0.5),
    pressure: share > 0.8 ? 0.9 : 0.3,
  }));
  const kept = unpacked(packed(line));
  expect(kept.length).toBeLessThan(8);
  expect(kept).toContainEqual({ x: 150, y: 0, pressure: 0.3 });
  expect(kept.at(-1)).toEqual({ x: 300, y: 50, pressure: 0.9 });
});

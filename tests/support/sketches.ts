/** Strokes as a hand might draw them. Each sketch is a list of lines, about 100 across, at 0,0. */

export function seeded(seed) {
  let state = seed;
  return (least = 0, most = 1) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return least + (state / 2 ** 32) * (most - least);
  };
}

export function curve(count, at) {
  return Array.from({ length: count + 1 }, (_, step) => at(step / count));
}

/** Straight from each corner to the next. */
export function through(corners, steps = 10) {
  return corners.slice(1).flatMap((to, index) => {
    const from = corners[index];
    const mix = (key, share) => from[key] + (to[key] - from[key]) * share;
    return curve(steps, (share) => ({ x: mix('x', share), y: mix('y', share) }));
  });
}

const path = (...pairs) => through(pairs.map(([x, y]) => ({ x, y })));
const polar = (x, y, length, degrees) => [
  x + length * Math.cos((degrees * Math.PI) / 180),
  y + length * Math.sin((degrees * Math.PI) / 180),
];

function oval(random, turns) {
  const [height, start, drift] = [random(16, 50), random(0, 7), random(-0.12, 0.12)];
  return curve(70, (share) => {
    const [angle, size] = [start + share * turns * 2 * Math.PI, 1 + drift * share];
    return { x: 50 * size * Math.cos(angle), y: height * size * Math.sin(angle) };
  });
}

function arrowParts(random) {
  const bow = random(-14, 14);
  const shaft = curve(40, (share) => ({ x: 100 * share - 50, y: 4 * bow * share * (1 - share) }));
  const back = 180 - (Math.atan(bow / 25) * 180) / Math.PI;
  const size = random(14, 26);
  const barb = (side) => polar(50, 0, size * random(0.8, 1.2), back + side * random(22, 48));
  return { shaft, left: barb(1), right: barb(-1), tip: () => [random(48, 52), random(-2, 2)] };
}

function withArrow(draw) {
  return (random) => draw(arrowParts(random));
}

function zigzag(legs, at) {
  return [path(...curve(legs, (share) => at(share, Math.round(share * legs) % 2 ? 1 : -1)))];
}

/** By the figure that each should be read as. */
export const FIGURES = {
  loop: {
    closed: (random) => [oval(random, random(0.97, 1.03))],
    'nearly closed': (random) => [oval(random, random(0.92, 0.97))],
    overshooting: (random) => [oval(random, random(1.05, 1.4))],
    'twice round': (random) => [oval(random, random(1.8, 2.2))],
    boxy: () => [path([-50, -25], [50, -25], [50, 25], [-50, 25], [-50, -28])],
  },
  arrow: {
    'in one stroke': withArrow(({ shaft, left, right, tip }) => [
      [...shaft, ...path([50, 0], left, tip(), right)],
    ]),
    'with a closed head': withArrow(({ shaft, left, right, tip }) => [
      [...shaft, ...path([50, 0], left, right, tip())],
    ]),
    'with a separate head': withArrow(({ shaft, left, right, tip }) => [
      shaft,
      path(left, tip(), right),
    ]),
    'drawn from its tip': withArrow(({ shaft, left, right, tip }) => [
      shaft.toReversed(),
      path(left, tip(), right),
    ]),
    'with two barbs': withArrow(({ shaft, left, right, tip }) => [
      shaft,
      path(tip(), left),
      path(right, tip()),
    ]),
  },
  scribble: {
    across: (random) =>
      zigzag(Math.round(random(9, 16)), (share, side) => [100 * share - 50, side * random(14, 20)]),
    along: (random) =>
      zigzag(Math.round(random(5, 8)), (share, side) => [side * random(42, 52), 24 * share - 12]),
  },
  x: {
    upright: (random) => {
      const slant = (side) => path([-50, side * random(25, 50)], [50, -side * random(25, 50)]);
      return [slant(1), slant(-1)];
    },
  },
};

/** None of these is a loop, an arrow, a scribble or an X. */
export const PLAIN = {
  line: () => [path([-50, 0], [50, 0])],
  'line with a hook': (random) => [path([-50, 0], [50, 0], polar(50, 0, 12, random(120, 165)))],
  'line and back': (random) => [path([-50, 0], [50, 0], [random(-50, 25), random(-2, 2)])],
  tick: (random) => [path([-35, 0], [-15, random(20, 35)], [random(30, 50), -45])],
  'wavy line': (random) => {
    const [waves, height] = [random(20, 45), random(2, 6)];
    return [curve(80, (share) => ({ x: 100 * share - 50, y: height * Math.sin(share * waves) }))];
  },
  arc: (random) => [oval(random, random(0.3, 0.76))],
  bracket: () => [path([10, -50], [-5, -50], [-5, 50], [10, 50])],
  W: () => [path([-50, -30], [-25, 30], [0, -20], [25, 30], [50, -30])],
  Z: () => [path([-40, -40], [40, -40], [-40, 40], [40, 40])],
  S: () => [curve(50, (share) => ({ x: -25 * Math.sin(share * 7), y: 100 * share - 50 }))],
  eight: () => [
    curve(70, (share) => ({ x: 25 * Math.sin(share * 12.6), y: 50 * Math.cos(share * 6.3) })),
  ],
  handwriting: (random) => {
    const [letters, height, phase] = [random(20, 38), random(6, 14), random(0, 6)];
    return [
      curve(140, (share) => ({
        x: 100 * share - 50 + 7 * Math.cos(share * letters),
        y: height * Math.sin(share * letters) * (1 + 0.5 * Math.sin(share * 11 + phase)),
      })),
    ];
  },
  T: () => [path([0, 50], [0, -50]), path([-22, -50], [22, -50])],
  Y: () => [path([0, 50], [0, -20]), path([-22, -50], [0, -20], [22, -50])],
  'two underlines': () => [path([-50, 0], [50, 0]), path([-48, 8], [47, 9])],
  'shaft and one barb': withArrow(({ shaft, left, tip }) => [shaft, path(tip(), left)]),
};

/** Turned by up to `mostTurn` degrees, perhaps mirrored, scaled, and drawn with an unsteady hand. */
export function byHand(lines, random, mostTurn = 180) {
  const [scale, mirror] = [random(0.7, 4), random() < 0.5 ? -1 : 1];
  const [cos, sin] = polar(0, 0, scale, random(-mostTurn, mostTurn));
  const [phase, sway] = [random(0, 7), random(0, 1.2) * scale];
  return lines.map((line) =>
    line.map(({ x, y }, index) => ({
      x: x * cos - mirror * y * sin + sway * Math.sin(index / 7 + phase) + random(-0.8, 0.8),
      y: x * sin + mirror * y * cos + sway * Math.cos(index / 9 + phase) + random(-0.8, 0.8),
    })),
  );
}

import { expect, test } from '@playwright/test';
import { compile } from '../../web/shell/turn/compile.ts';
import { withTyping } from '../../web/shell/turn/typing.ts';

const WIDE = 'make this as wide as that';
const WORD_MS = 400;

const start = (at, id = 's1', more = {}) => ({ type: 'talk-start', id, engine: 'E', at, ...more });
const end = (at, id = 's1') => ({ type: 'talk-end', id, at });
const partial = (at, text, kept = 0) => ({ type: 'partial', id: 's1', kept, text, at });
const point = (at, targetId) => ({ type: 'target', targetId, at });
const retract = (id) => ({ type: 'retract', id, at: 90_000 });
const stroke = (at, id) => ({ type: 'stroke', id, reading: { shape: 'loop' }, ink: {}, at });
const shot = (at, id, kind = 'viewport') => [
  { type: 'shot', id, kind, at },
  { type: 'picture', id, sha256: id, route: '/', at: at + 5000 },
];

/** A word that begins with `~` has a low confidence. */
function transcript(text, { id = 's1', isTimed = true } = {}) {
  const words = text.split(' ').map((word, index) => ({
    text: word.replace('~', ''),
    startMs: isTimed ? index * WORD_MS : undefined,
    confidence: word.startsWith('~') ? 0.3 : 0.9,
  }));
  return { type: 'transcript', id, text: text.replaceAll('~', ''), words, at: 0 };
}

function said(text, { at = 10_000, id = 's1', replaces = undefined, isTimed = true } = {}) {
  const endsAt = at + text.split(' ').length * WORD_MS;
  return [start(at, id, { replaces }), end(endsAt, id), transcript(text, { id, isTimed })];
}

const UNTIMED = [
  start(10_000),
  partial(10_900, 'make'),
  partial(11_300, ' it', 4),
  partial(11_700, ' a good', 7),
  partial(12_500, ' deal wider than before', 14),
  end(13_000),
];

/** Each is the note that is expected, then the log. A string in a log is the note being typed. */
const CASES = {
  'on the word': [
    'make this [1] as wide as that [2]',
    [said(WIDE), point(10_500, 'a'), point(12_100, 'b')],
  ],
  'a little early': [
    'make this [1] as wide as that [2]',
    [point(9500, 'a'), said(WIDE), point(11_300, 'b')],
  ],
  'a little late, and after the end': [
    'make this [1] as wide as that [2].',
    [said(`${WIDE}.`), point(11_300, 'a'), point(13_000, 'b')],
  ],
  'both late, with two words close together': [
    'swap this [1] and that [2]',
    [said('swap this and that'), point(11_100, 'a'), point(11_700, 'b')],
  ],
  'numbered as the targets are': [
    'make this [2] as wide as that [1]',
    [said(WIDE), point(10_500, 'b'), point(12_100, 'a')],
  ],
  'a removed target': [
    'make this as wide as that [1]',
    [said(WIDE), point(10_500, 'gone'), point(12_100, 'a')],
  ],
  'the same target twice, and a double click': [
    'make this [1] as wide as that [1]',
    [said(WIDE), point(10_500, 'a'), point(12_100, 'a'), point(12_200, 'a')],
  ],
  'on to a near end of a sentence': [
    'Darken the title [1]. Then stop.',
    [said('Darken the title. Then stop.'), point(10_100, 'a')],
  ],
  'but not to a far one': [
    'Darken [1] the heading of the pricing table.',
    [said('Darken the heading of the pricing table.'), point(10_100, 'a')],
  ],
  'nor into the next marker': [
    'Swap logo [1] and menu [2].',
    [said('Swap logo and menu.'), point(10_500, 'a'), point(10_900, 'b')],
  ],
  'nor past a "that"': [
    'Go [1] a b c d e like that.',
    [said('Go a b c d e like that.'), point(10_100, 'a')],
  ],
  'by the partials, 800 ms later': [
    'make it [1] a good deal wider than before',
    [
      UNTIMED,
      point(10_600, 'a'),
      transcript('make it a good deal wider than before', { isTimed: false }),
    ],
  ],
  'by the lag that the last partial shows, up to 2 s': [
    'make it a good [1] deal wider than before now',
    [
      UNTIMED,
      point(10_100, 'a'),
      partial(19_000, ' now', 37),
      transcript('make it a good deal wider than before now', { isTimed: false }),
    ],
  ],
  'with no times at all, one "this" for each': [
    'make this [1] as wide as that [2]',
    [said(WIDE, { isTimed: false }), point(10_100, 'a'), point(10_200, 'b')],
  ],
  'and otherwise in arrival order': [
    'make them equal [1] [2]',
    [said('make them equal', { isTimed: false }), point(10_100, 'a'), point(10_200, 'b')],
  ],
  'long after one segment, and long before the next': [
    'fix this. [2] and hurry',
    [said('fix this.'), point(15_000, 'b'), said('and hurry', { at: 20_000, id: 's2' })],
  ],
  'shots and strokes, but no picture of ink': [
    'make this [shot 1] as wide as that [stroke 1]',
    [said(WIDE), shot(10_500, 'p'), stroke(12_100, 'k'), shot(12_200, 'q', 'ink')],
  ],
  'a removed shot': [
    'make this as wide as that [shot 1]',
    [said(WIDE), shot(10_500, 'p'), shot(12_100, 'q'), retract('p')],
  ],
  'words without spaces': [
    '把这个变宽 [1]。',
    [
      start(10_000),
      point(10_900, 'a'),
      {
        ...transcript('把这个变宽。'),
        words: [...'把这个变宽'].map((text, index) => ({ text, startMs: index * WORD_MS })),
      },
    ],
  ],
  retracted: [
    'second',
    [said(WIDE), point(10_500, 'a'), said('second', { at: 20_000, id: 's2' }), retract('s1')],
  ],
  'said again, in its place and with its markers': [
    'shrink this [1] please second',
    [
      said('drink this'),
      point(10_500, 'a'),
      'drink this [1] please',
      said('second', { at: 20_000, id: 's2' }),
      said('shrink this', { at: 30_000, id: 's3', replaces: 's1' }),
    ],
  ],
  'said again, pointing anew': [
    'shrink that [2]',
    [
      said('drink this'),
      point(10_500, 'a'),
      said('shrink that', { at: 30_000, id: 's2', replaces: 's1' }),
      point(30_500, 'b'),
    ],
  ],
  'a second try that came to nothing': [
    'drink this',
    [said('drink this'), start(30_000, 's2', { replaces: 's1' }), retract('s2')],
  ],
  'a second try that is retracted': [
    '',
    [said('drink'), said('shrink', { at: 30_000, id: 's2', replaces: 's1' }), retract('s2')],
  ],
  'no transcript': ['make it [unfinished]', [UNTIMED.slice(0, 3)]],
  'typed first': ['Note: wider', [{ type: 'edit', typed: { start: 'Note:' } }, said('wider')]],
  'typed while the transcript was on its way': [
    'First make it wider, please',
    [
      UNTIMED.slice(0, 3),
      'First make it [unfinished]',
      'First make it [unfinished], please',
      transcript('make it wider'),
    ],
  ],
  'typed in and over a segment that is then retracted': [
    'very tall',
    [said('make it wide'), 'make it very wide', 'make it very tall', retract('s1')],
  ],
  'typed before a click that came late': [
    'Please widen this [1]!',
    [said('widen this'), 'Please widen this', 'Please widen this!', point(11_000, 'a')],
  ],
};

function logOf(steps, targetIds = ['a', 'b']) {
  let log = [];
  for (const step of steps.flat()) {
    log = typeof step === 'string' ? withTyping(log, targetIds, step, 0) : [...log, step];
  }
  return log;
}

test('a log compiles to its note', () => {
  for (const [name, [note, steps]] of Object.entries(CASES)) {
    expect.soft(compile(logOf(steps), ['a', 'b']).note, name).toBe(note);
  }
  expect(compile([point(0, 'a')], ['a']).note).toBeUndefined();
  expect(compile([point(9900, 'a'), ...said('widen this')], ['a']).note).toBe('widen this');
});

test('a word is unsure until it is edited, and an engine counts while its words stand', () => {
  const speechOf = (...steps) => compile(logOf(steps), []).turn.speech;
  const heard = said('~drink the ~tidal.');
  expect(speechOf(heard)).toEqual({ engines: ['E'], unsure: ['drink', 'tidal'] });
  expect(speechOf(heard, 'shrink the tidal.').unsure).toEqual(['tidal']);
  expect(speechOf(heard, 'drinks the tidal.').unsure).toEqual(['tidal']);
  expect(speechOf(heard, 'drink, the tidal.').unsure).toEqual(['drink', 'tidal']);
  expect(speechOf(start(0), { ...transcript('hello'), engine: 'F' }).engines).toEqual(['F']);
  expect(speechOf(heard, retract('s1'))).toBeUndefined();
});

test('any change to any of those notes gives just the text that was typed, in one event', () => {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  const insertions = ['', '', ' ', 'x', ', ', '\n', 'two words ', '[1]', '😀', '😁'];
  for (const [name, [first, steps]] of Object.entries(CASES)) {
    for (let round = 0; round < 12; round += 1) {
      let log = logOf(steps);
      const { length } = log;
      const characters = [...first];
      for (let change = 0; change < 10; change += 1) {
        const removed = [0, 0, 1, 1, 3, 12][below(6)];
        characters.splice(below(characters.length + 1), removed, ...insertions[below(10)]);
        const typed = characters.join('');
        log = withTyping(log, ['a', 'b'], typed, 0);
        const { note } = compile(log, ['a', 'b']);
        if (note !== typed) {
          expect(note, name).toBe(typed);
        }
      }
      expect(log.length).toBeLessThanOrEqual(length + 1);
      // JSON escapes only the halves of a character that has been cut in two.
      expect(JSON.stringify(log)).not.toContain('\\ud');
    }
  }
});

import { expect, test } from '@playwright/test';
import { remarksByRule } from '../../web/shell/advice/rules.ts';

test('the simple rules speak only where the note lacks what it refers to', () => {
  for (const [text, facts, expected] of [
    ['Align these.', {}, /“these”.*one target/],
    ['Align these.', { targets: 2 }],
    ['Align these.', { hasInk: true }],
    ['Say "Both plans" instead.', {}],
    ['Move it over there.', {}, /“over there”.*shows where/],
    ['Put a link in, since there is room.', {}],
    ['Make that one red.', { targets: 2 }, /which of its targets/],
    ['Make that one [2] red.', { targets: 2 }],
    ['As in the mockup.', {}, /no image or shot/],
    ['As in the mockup.', { hasPictures: true }],
    ['To mutton', { unsure: ['mutton'] }, /misheard: “mutton”/],
    ['And [unfinished]', {}, /no transcript/],
  ]) {
    const remarks = remarksByRule({
      text,
      targets: 1,
      hasInk: false,
      hasPictures: false,
      unsure: [],
      ...facts,
    });
    expect(remarks, text).toEqual(expected ? [expect.stringMatching(expected)] : []);
  }
});

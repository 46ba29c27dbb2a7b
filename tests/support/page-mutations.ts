/**
 * Seeded edits of the page that this runs in. The truth is held as references to elements, so the
 * markup carries no hint of it.
 */

const STRANGE_WORDS =
  'amber ferry lantern orchard pebble quartz saddle thimble velvet walnut'.split(' ');
const OTHER_TAGS = { h1: 'h2', h2: 'h3', h3: 'h4', p: 'div', span: 'strong', button: 'a', em: 'b' };
const BYSTANDERS = 6;

/** Mulberry32. */
function seeded(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

let random = seeded(0);
const pick = (list) => list[Math.floor(random() * list.length)];
const shown = () => [...document.body.querySelectorAll('*')].filter((one) => one.checkVisibility());
const leaves = () => shown().filter((one) => !one.firstElementChild && one.textContent.trim());
const markup = () => `<!doctype html>\n${document.documentElement.outerHTML}`;

const kinOf = (element) =>
  [...element.parentElement.children].filter(
    (one) => one.localName === element.localName && one.className === element.className,
  );

/** Cards, rows and list items: one of three or more like siblings, with elements inside. */
const lookAlikes = () =>
  shown().filter(
    (one) => one.matches('article, div, li, tr') && one.firstElementChild && kinOf(one).length > 2,
  );

const wrappable = (element) =>
  getComputedStyle(element.parentElement).display === 'block' &&
  !element.matches('li, summary') &&
  !element.parentElement.closest('p');

function pathTo(element) {
  const { parentElement: parent } = element;
  return element === document.body
    ? 'body'
    : `${pathTo(parent)} > :nth-child(${[...parent.children].indexOf(element) + 1})`;
}

/** All that can be seen of an element, wherever it stands. */
function lookOf(element) {
  const origin = element.getBoundingClientRect();
  const parts = [element, ...element.querySelectorAll('*')].map((one) => {
    const { x, y, width, height } = one.getBoundingClientRect();
    const { color, font, backgroundColor, padding, margin, border } = getComputedStyle(one);
    const box = one.checkVisibility() ? [x - origin.x, y - origin.y, width, height] : [];
    return [one.localName, box, color, font, backgroundColor, padding, margin, border];
  });
  return JSON.stringify([element.textContent, parts]);
}

function reword(element) {
  const words = element.textContent.trim().split(/\s+/);
  const kept = () => words.length > 1 && random() < 0.5;
  const rewritten = words.map((word) => (kept() ? word : pick(STRANGE_WORDS)));
  element.textContent = [...rewritten, pick(STRANGE_WORDS)].join(' ');
}

function retag(element) {
  const other = document.createElement(OTHER_TAGS[element.localName]);
  other.className = element.className;
  other.append(...element.childNodes);
  element.replaceWith(other);
  return other;
}

/** In the stylesheet too, so that the page looks as it did. */
function renameClasses() {
  const sheet = document.querySelector('style');
  const elements = [...document.querySelectorAll('[class]')];
  for (const name of new Set(elements.flatMap((one) => [...one.classList]))) {
    const fresh = `c${Math.floor(random() * 2 ** 32).toString(36)}`;
    sheet.textContent = sheet.textContent.replace(
      new RegExp(`\\.${name}(?![\\w-])`, 'g'),
      `.${fresh}`,
    );
    for (const element of elements) {
      element.classList.replace(name, fresh);
    }
  }
}

function wrap(element) {
  const wrapper = document.createElement('div');
  element.replaceWith(wrapper);
  wrapper.append(element);
}

function strangerLike(element) {
  const stranger = element.cloneNode(true);
  const texts = document.createTreeWalker(stranger, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    texts.currentNode.data = texts.currentNode.data.replace(/\S+/g, () => pick(STRANGE_WORDS));
  }
  for (const inner of stranger.querySelectorAll('a, img')) {
    const word = pick(STRANGE_WORDS);
    Object.assign(
      inner,
      inner.matches('a') ? { href: `#${word}` } : { alt: word, src: `${word}.svg` },
    );
  }
  return stranger;
}

const retaggable = () => leaves().filter((one) => one.localName in OTHER_TAGS);

/**
 * Each chooses a `victim`, and then edits it. An edit returns what is true of the victim: `element`
 * if another stands for it now, `changed` if its look does not tell, or that it is `undecidable`.
 */
const MUTATIONS = {
  text: {
    victim: () => pick(leaves()),
    edit(victim) {
      reword(victim);
      return { changed: true };
    },
  },
  tag: {
    victim: () => pick(retaggable()),
    edit: (victim) => ({ element: retag(victim), changed: true }),
  },
  classes: {
    victim: () => pick(shown().filter((one) => one.className)),
    edit() {
      renameClasses();
      return { changed: false };
    },
  },
  wrapper: { victim: () => pick(shown().filter(wrappable)), edit: wrap },
  'all at once': {
    victim: () => pick(retaggable().filter(wrappable)),
    edit(victim) {
      const element = retag(victim);
      reword(element);
      renameClasses();
      wrap(element);
      return { element, changed: true };
    },
  },
  reorder: {
    victim: () => pick(lookAlikes().filter((one) => kinOf(one).indexOf(one) > 1)),
    edit(victim) {
      kinOf(victim)[0].before(victim);
      return { changed: true };
    },
  },
  'remove a look-alike': { victim: () => pick(lookAlikes()), edit: (victim) => victim.remove() },
  'move a section': {
    victim: () => pick([...document.querySelectorAll('section ~ section ~ section')]),
    edit(victim) {
      victim.parentElement.querySelector('section').before(victim);
      return { changed: true };
    },
  },
  'push down': {
    victim: () => pick(leaves().filter((one) => one.closest('section'))),
    edit() {
      const notice = '<div style="padding: 37px">Closed for stocktaking on Monday</div>';
      document.querySelector('section').insertAdjacentHTML('beforebegin', notice);
      return { changed: false };
    },
  },
  'remove one of two twins': {
    victim() {
      const original = pick(lookAlikes());
      const twin = original.cloneNode(true);
      original.after(twin);
      return pick([original, twin]);
    },
    edit(victim) {
      const twins = kinOf(victim).filter((one) => one.isEqualNode(victim));
      pick(twins).remove();
      return { undecidable: twins };
    },
  },
  'replace by a stranger': {
    victim: () => pick(lookAlikes()),
    edit(victim) {
      const stranger = strangerLike(victim);
      victim.replaceWith(stranger);
      return { undecidable: [victim, stranger] };
    },
  },
};

export const NAMES = Object.keys(MUTATIONS);

let truths = [];

/** Edits the page. Returns its markup before and after, and the targets: first the victim. */
export function mutate(name, seed) {
  random = seeded(seed);
  const victim = MUTATIONS[name].victim();
  const kin = victim.matches('section') ? [] : kinOf(victim).slice(0, 4);
  const others = Array.from({ length: BYSTANDERS }, () => pick(shown()));
  const chosen = [...new Set([victim, victim.lastElementChild ?? victim, ...kin, ...others])];
  const earlier = chosen.map((element) => ({
    element,
    selector: pathTo(element),
    look: lookOf(element),
  }));
  const before = markup();

  const { undecidable = [], ...ofVictim } = MUTATIONS[name].edit(victim) ?? {};
  const truthOf = ({ element, look }) => {
    if (undecidable.includes(element)) {
      return { ambiguous: true };
    }
    const unchanged = element.isConnected && lookOf(element) === look;
    const truth = {
      element: element.isConnected ? element : null,
      changed: unchanged ? false : undefined,
    };
    return element === victim ? { ...truth, ...ofVictim } : truth;
  };
  const inDoubt = ({ element }) =>
    undecidable.some((one) => one !== element && one.contains(element));
  const targets = earlier.filter((one) => !inDoubt(one));
  truths = targets.map(truthOf);
  return { before, after: markup(), selectors: targets.map(({ selector }) => selector) };
}

function verdictOn(truth, { resolution, selector }) {
  if (resolution === 'ambiguous') {
    return truth.ambiguous ? 'correct' : 'abstained';
  }
  const found = selector ? [...document.querySelectorAll(selector)] : [null];
  return !truth.ambiguous && found.length === 1 && found[0] === truth.element ? 'correct' : 'wrong';
}

/** For each of compare's answers: whether it is right, and whether its `changed` is. */
export function judge(answers) {
  return answers.map((answer, at) => {
    const truth = truths[at];
    const verdict = verdictOn(truth, answer);
    const isChecked = verdict === 'correct' && truth.changed !== undefined;
    const place = truth.element ? pathTo(truth.element) : 'deleted';
    return {
      verdict,
      change: isChecked ? (answer.changed === truth.changed ? 'correct' : 'wrong') : undefined,
      expected: truth.ambiguous ? 'ambiguous' : place,
      answer,
    };
  });
}

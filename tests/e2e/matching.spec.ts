import { disarm, reviewWithAgent } from '../support/app-review.ts';
import { Vite } from '../support/apps.ts';
import { compareMarkup } from '../support/compare.ts';
import { Person } from '../support/person.ts';
import { expect, pageWith, test } from '../support/pointing.ts';
import { sendAndFollow } from '../support/resolution.ts';

const DELIVERY_FORM = `import { useId, useState } from 'react';

function Choice({ children }) {
  const id = useId();
  return (
    <div>
      <input type="radio" name="speed" id={id} aria-describedby={id + '-hint'} />
      <label htmlFor={id}>{children}</label>
    </div>
  );
}

export function Order() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>Choose delivery</button>
      {isOpen && (
        <div role="dialog" aria-label="Delivery">
          <h2>How soon do you need it?</h2>
          <Choice>Overnight</Choice>
          <Choice>Standard</Choice>
          <Choice>Collect</Choice>
        </div>
      )}
    </>
  );
}
`;

test('a removed option is deleted, though React gives its nodes and id to the next', async ({
  sandbox,
  context,
}) => {
  const vite = await Vite.of(sandbox, 'react', { files: { 'src/Order.jsx': DELIVERY_FORM } });
  const review = await reviewWithAgent({ sandbox, context }, vite.url);
  const { surface } = review;
  await disarm(surface);
  await surface.artifact.getByRole('button', { name: 'Choose delivery' }).click();
  await surface.annotate('label:text("Overnight")', 'Drop this');
  await surface.annotate('label:text("Standard")', 'Keep this');
  const sent = await sendAndFollow(review);

  vite.edit('src/Order.jsx', '<Choice>Overnight</Choice>', '');
  await expect
    .poll(sent.targets, { timeout: 30_000 })
    .toMatchObject([{ resolution: 'deleted' }, { resolution: 'matched', changes: [] }]);
});

test('a button that is moved and reworded is offered, whatever its new place does to it', async ({
  sandbox,
}) => {
  const page = (top, bottom) => `
    <style>
      footer { color: white; background: navy; font: 13px serif }
      footer button, footer a { padding: 12px; border: 0; border-radius: 9px; background: gold }
    </style>
    <header><h1>Hill Farm</h1><p>Eggs are laid daily.</p>${top}</header>
    <main><h2>Boxes</h2><p>Six or twelve to a box.</p></main>
    <footer><small>Closed on Sundays</small>${bottom}</footer>`;
  for (const moved of [
    '<button>Get yours</button>',
    '<div><p>Hungry yet?</p><button>Get yours</button></div>',
  ]) {
    const before = page('<button>Order eggs</button>', '');
    const { targets } = await compareMarkup(sandbox, before, page('', moved), ['button']);
    expect(targets).toMatchObject([
      { resolution: 'ambiguous', candidates: [{ label: 'button "Get yours"' }] },
    ]);
  }
});

test('of three identical buttons the one that moved is offered, and has moved once chosen', async ({
  sandbox,
  stage,
}) => {
  const buttons = (count) => '<button>Add</button>'.repeat(count);
  const shop = (top, bottom) => `<main><h1>Seeds</h1><div>${buttons(top)}</div></main>
    <footer><p>Since 1990</p>${buttons(bottom)}</footer>`;
  const hand = await stage(shop(3, 0));
  await hand.annotate('button >> nth=1');
  const sent = await sendAndFollow(hand);
  sandbox.write('index.html', pageWith(shop(1, 1)));
  const [{ targetId, candidates }] = await sent.targets();
  expect(candidates).toMatchObject([{}, { selector: expect.stringContaining('footer') }]);

  const person = new Person(hand.page.url());
  const { session, annotations } = await person.view();
  const [{ annotationId, evidence }] = annotations;
  const { target } = evidence[0].finding.candidates[1];
  const { revision } = session;
  await person.command({ type: 'choose-target', annotationId, targetId, target, revision });
  expect(await sent.targets()).toMatchObject([
    {
      changed: true,
      changes: [{ property: 'position', after: expect.stringContaining('footer') }],
    },
  ]);
});

/** Each is the rules of a `.box`, and its children, of which `.gone` is removed. */
const REMOVALS = {
  'one of two children': [
    '.box { display: grid; gap: 8px; padding: 12px } .name { font-weight: 700 }',
    '<div class="name">Opening hours</div><div class="gone">Nine until five</div>',
  ],
  'the first of two, which have no class': [
    '.box { display: flex; padding: 12px } .box > * { color: teal }',
    '<div class="gone">Nine until five</div><div>Opening hours</div>',
  ],
  'what left an automatic margin no room': [
    '.box { display: flex } .gone { flex: 1 } button { margin-left: auto }',
    '<b>Opening hours</b><span class="gone">Nine until five</span><button>Ring us</button>',
  ],
  'the last of a stack, which has no margin': [
    '.box > :not(:last-child) { margin-bottom: 16px }',
    '<div>Opening hours</div><div>Every weekday</div><div class="gone">Nine until five</div>',
  ],
  'the first of a list, which has no divider': [
    '.box > * + * { border-top: 1px solid gray; padding-top: 4px }',
    '<div class="gone">Nine until five</div><div>Opening hours</div><div>Every weekday</div>',
  ],
};

const boxPage = (rules, children) =>
  `<style>${rules}</style><div><div class="box">${children}</div><p>Find us by the mill.</p></div>`;
const withoutGone = (children) => children.replace(/<(\w+) class="gone">.*?<\/\1>/, '');

for (const [name, [rules, children]] of Object.entries(REMOVALS)) {
  test(`a removal has no side effect: ${name}`, async ({ sandbox }) => {
    const pages = [children, withoutGone(children)].map((each) => boxPage(rules, each));
    expect(await compareMarkup(sandbox, pages[0], pages[1], ['.gone'])).toMatchObject({
      targets: [{ resolution: 'deleted' }],
      changes: [],
    });
  });
}

test('a margin that is edited along with a removal is a side effect', async ({ sandbox }) => {
  const [rules, children] = REMOVALS['the last of a stack, which has no margin'];
  const after = boxPage(`${rules} .box > :last-child { margin: 30px }`, withoutGone(children));
  const { changes } = await compareMarkup(sandbox, boxPage(rules, children), after, ['.gone']);
  expect(changes).toMatchObject([{ changes: [{ property: 'margin', after: '30px' }] }]);
});

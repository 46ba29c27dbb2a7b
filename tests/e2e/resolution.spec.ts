import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { query } from '../support/data-directory.ts';
import { browsersOf, kill } from '../support/kills/processes.ts';
import { Person } from '../support/person.ts';
import { expect, Pointing, pageWith, test } from '../support/pointing.ts';
import { openDrawer, railButton } from '../support/rail.ts';
import { sendAndFollow, textAt } from '../support/resolution.ts';
import { positionOf, replaceIn } from '../support/source.ts';

const card = (name) => `<article><h3>${name}</h3><p>All about the ${name}.</p>
  <button>Add to cart</button></article>\n`;
const shop = (...names) => `<h1>Plants that forgive you</h1>
<p id="lead">Grown slowly, potted by hand and posted on Monday.</p>
<main style="display: flex; gap: 40px">\n${names.map(card).join('')}</main>`;
const SHOP = shop('Fern', 'Ivy', 'Palm');

const indexOf = (sandbox) => join(sandbox.project, 'index.html');

test('targets are found again with no tab, each with its line', async ({
  sandbox,
  stage,
  context,
}) => {
  const hand = await stage(SHOP);
  for (const target of ['h1', 'button >> nth=1', 'button >> nth=2', '#lead']) {
    await hand.annotate(target);
  }
  const sent = await sendAndFollow(hand);
  await hand.page.close();
  const untouched = { resolution: 'matched', changed: false, changes: [] };
  expect(await sent.targets()).toMatchObject(Array(4).fill(untouched));
  expect(await hand.agent.text('check_in')).toContain('NOTHING CHANGED yet at the targets of: #1');

  const edited = shop('Palm', 'Fern').replace('Plants that', 'Houseplants that');
  const path = sandbox.write('index.html', pageWith(`<nav>Sale</nav>\n\n${edited}`));
  const [heading, ivy, palm, lead] = await sent.targets();
  expect(heading).toMatchObject({
    resolution: 'matched',
    changed: true,
    provenanceConfidence: 'exact',
    sourceProvenance: positionOf(path, '<h1>'),
  });
  expect(heading.changes).toContainEqual(expect.objectContaining({ property: 'text' }));
  expect(ivy).toMatchObject({ resolution: 'deleted', selector: null });
  expect(palm.sourceProvenance).toMatchObject(positionOf(path, '<button>', 'Palm'));
  expect(palm.reason).toContain('card that it is in has moved');
  expect(lead).toMatchObject(untouched);
  expect(await textAt(context, path, lead.selector)).toContain('Grown slowly');

  const checkIn = await hand.agent.text('check_in');
  expect(checkIn).toMatch(/NOTHING CHANGED yet at the targets of: .*#4/);
  expect(checkIn).toMatch(/Changed .*: #1/);
  const briefing = await sent.briefing();
  expect(briefing).toContain(`index.html:${positionOf(path, '<h1>').line}:1 (exact)`);
  expect(briefing).toContain('NOTHING CHANGED here');
  expect(briefing).toMatch(/outside the targets:\n.*"Sale"/);
});

test('an edit beside a target is not taken for no edit', async ({ sandbox, stage }) => {
  const links = (...names) => names.map((name) => `<li><a href="/${name}">${name}</a></li>`);
  const page = (...names) => `<ul>${links(...names).join('\n')}</ul>${SHOP}`;
  const hand = await stage(page('Shop', 'Care', 'Visit', 'Gifts', 'Help'));
  for (const target of ['text=Shop', 'text=Gifts', '#lead']) {
    await hand.annotate(target);
  }
  const sent = await sendAndFollow(hand);
  const reasons = async () => (await sent.targets()).map(({ reason }) => reason);

  sandbox.write('index.html', pageWith(page('Shop', 'Journal', 'Care', 'Visit', 'Gifts')));
  expect(await sent.targets()).toMatchObject(Array(3).fill({ changed: false }));
  const [added, removed] = [
    'Added after it: list item "Journal".',
    'Removed after it: list item "Help".',
  ];
  expect(await reasons()).toEqual([added, removed, undefined]);
  await expect(hand.surface.rows.first()).toContainText(added);
  expect((await sent.briefing()).match(/^ {2}after: /gm)).toHaveLength(2);
  const checkIn = await hand.agent.text('check_in');
  expect(checkIn).toMatch(/NOTHING CHANGED yet at the targets of: #3 \w+\./);
  expect(checkIn).toMatch(/Unchanged itself, but for its surroundings.*: #1 \w+, #2/);

  sandbox.write('index.html', pageWith(page('Shop', 'Help', 'Care', 'Visit', 'Gifts')));
  expect((await reasons())[0]).toBe('Something beside it has moved, or been shown or hidden.');
});

test('a deletion that took more than its target says so', async ({ sandbox, stage }) => {
  const hand = await stage(SHOP);
  await hand.annotate('text=All about the Ivy');
  const sent = await sendAndFollow(hand);

  sandbox.write('index.html', pageWith(SHOP.replace('<p>All about the Ivy.</p>', '')));
  const [alone] = await sent.targets();
  expect([alone.resolution, alone.reason]).toEqual(['deleted', undefined]);

  sandbox.write('index.html', pageWith(shop('Fern', 'Palm')));
  const more = 'What was around it is gone too: article "Ivy".';
  expect(await sent.briefing()).toContain(`Deleted: it is no longer on the page. ${more}`);
  await expect(hand.surface.rows).toContainText(more);
});

test('an edit that misses its target at one width is told if it shows at another', async ({
  sandbox,
  stage,
}) => {
  const page = (size) =>
    `<style>h1 { font-size: ${size}px } @media (width < 500px) { h1 { font-size: 26px } }</style>${SHOP}`;
  const hand = await stage(page(40));
  await railButton(hand.surface, /^Phone width/).click();
  await hand.annotate('h1', 'Smaller on phones');
  await railButton(hand.surface, /^Full width/).click();
  await hand.annotate('#lead');
  const sent = await sendAndFollow(hand);

  sandbox.write('index.html', pageWith(page(22)));
  expect((await sent.targets())[0]).toMatchObject({ changed: false });
  expect(await sent.briefing()).toMatch(
    /outside the targets:\n.*heading "Plants that forgive you"/,
  );
});

test('an Area has the rules of what holds its elements', async ({ stage }) => {
  const links = '<a href="/">Home</a><a href="/visit">Visit</a>';
  const hand = await stage(
    `<style>nav { display: flex; gap: 40px }</style><nav>${links}</nav>${SHOP}`,
  );
  await hand.armBox();
  await hand.dragAround('text=Home', 'text=Visit');
  await hand.surface.write('Closer together');
  await hand.surface.queue();
  const sent = await sendAndFollow(hand);
  expect(await sent.briefing()).toContain('style "nav { display: flex; gap: 40px }"');
});

test('what an edit breaks is told to both, and what was broken before is not', async ({
  sandbox,
  stage,
}) => {
  sandbox.write('look.css', '@media (min-width: 600px) {\n  h1 { color: teal }\n}');
  const page = (sheet) => `<link rel="stylesheet" href="${sheet}"><img src="old.png">${SHOP}`;
  const hand = await stage(page('look.css'));
  await hand.annotate('h1');
  const sent = await sendAndFollow(hand);
  expect(await sent.briefing()).toContain(
    'style "h1 { color: teal }" under "@media (min-width: 600px)" at look.css:2',
  );

  sandbox.write('index.html', pageWith(`${page('looks.css')}<script src="cart.js"></script>`));
  const sheet =
    'On "/index.html", the stylesheet "/looks.css", or one that it imports, does not load.';
  const script = 'On "/index.html", the script "/cart.js", or one that it imports, does not load.';
  expect((await sent.targets())[0].breakages.toSorted()).toEqual([script, sheet]);
  expect(await hand.agent.text('check_in')).toContain(sheet);
  expect(await sent.briefing()).toContain(sheet);
  await expect(await openDrawer(hand.surface)).toContainText(sheet);

  sandbox.write('index.html', pageWith(`${page('look.css')}<p>Mended</p>`));
  expect(await hand.agent.text('check_in')).not.toContain('BROKEN');
  await expect(hand.surface.rail).not.toContainText(sheet);
});

test('a target with no record of its page is delivered, and not guessed at', async ({
  sandbox,
}) => {
  const agent = await sandbox.agent();
  const { reviewUrl } = await agent.open(sandbox.write('index.html', pageWith(SHOP)));
  const person = new Person(reviewUrl);
  const write = await person.writing('Shorter');
  replaceIn(indexOf(sandbox), 'forgive', 'thank');
  await person.command(write);
  const { annotationId } = write;
  await person.command({ type: 'send', annotationIds: [annotationId] });

  const { annotations } = await agent.json('get_intent_status', { annotationId });
  const reason = 'The page changed before a record of it could be kept.';
  expect(annotations).toMatchObject([{ note: 'Shorter', targets: [{ resolution: null, reason }] }]);
});

test('a status is never about an earlier revision', async ({ sandbox, stage }) => {
  const hand = await stage(SHOP);
  await hand.annotate('h1');
  const sent = await sendAndFollow(hand);
  await hand.page.close();
  for (const words of ['Plants that thank you', 'Plants that love you']) {
    sandbox.write('index.html', pageWith(SHOP.replace('Plants that forgive you', words)));
    const [{ changes }] = await sent.targets();
    expect(changes).toContainEqual(expect.objectContaining({ property: 'text', after: words }));
  }
  sandbox.write('index.html', pageWith(SHOP));
  expect(await sent.targets()).toMatchObject([{ resolution: 'matched', changed: false }]);

  await sandbox.run(['stop']);
  replaceIn(indexOf(sandbox), '<h1>', '<h1 style="color: red">');
  expect((await sent.targets())[0].changes).toMatchObject([{ property: 'color' }]);

  renameSync(indexOf(sandbox), join(sandbox.project, 'moved.html'));
  const reason = expect.stringContaining('index.html');
  expect(await sent.targets()).toMatchObject([{ resolution: null, changed: null, reason }]);
});

test('a target is followed through edits that leave nothing of it', async ({
  sandbox,
  stage,
  context,
}) => {
  const offer = (tag, words) => `<${tag}>${words}</${tag}>`;
  const hand = await stage(SHOP + offer('p', 'Free delivery on every order'));
  await hand.annotate('text=Free delivery');
  const sent = await sendAndFollow(hand);
  const steps = [
    SHOP + offer('p', 'Free delivery on every order until May'),
    offer('p', 'Free delivery on every order until May') + SHOP,
    offer('h2', 'Free delivery on every order until May') + SHOP,
    offer('h2', 'Half price on every order until May') + SHOP,
    offer('h2', 'Half price until May') + SHOP,
  ];
  for (const body of steps) {
    const path = sandbox.write('index.html', pageWith(body));
    const [{ selector }] = await sent.targets();
    expect(await textAt(context, path, selector)).toContain('until May');
  }
});

test('words and Areas are found again', async ({ sandbox, stage }) => {
  const hand = await stage(SHOP);
  await hand.surface.arm();
  await hand.dragWords('#lead', 'potted', 'hand');
  await hand.note('Say repotted.');
  await hand.dragWords('#lead', 'slowly');
  await hand.note('Keep this.');
  await hand.armBox();
  await hand.dragAround('article >> nth=1');
  await hand.note('Greener.');
  const sent = await sendAndFollow(hand);

  const edited = shop('Ivy', 'Fern', 'Palm').replace('potted by hand', 'wrapped with care');
  sandbox.write('index.html', pageWith(edited.replace('<h3>Ivy', '<h3 style="color: green">Ivy')));
  const [rewritten, kept, area] = await sent.targets();
  expect(rewritten.changes).toContainEqual(
    expect.objectContaining({ before: 'potted by hand', after: 'wrapped with care' }),
  );
  expect(kept).toMatchObject({ resolution: 'matched', changed: false });
  expect(area.changes).toContainEqual(expect.objectContaining({ property: 'color' }));
});

test('only the person settles what is ambiguous', async ({ sandbox, stage }) => {
  const list = (count) => `<h1>List</h1><ul>\n${'<li>Water it</li>\n'.repeat(count)}</ul>`;
  const hand = await stage(list(3));
  await hand.annotate('li >> nth=1');
  const sent = await sendAndFollow(hand);
  sandbox.write('index.html', pageWith(list(2)));
  const [ambiguous] = await sent.targets();
  expect(ambiguous).toMatchObject({ resolution: 'ambiguous', selector: null, changed: null });
  expect(ambiguous.candidates).toHaveLength(2);

  const person = new Person(hand.page.url());
  const { session, annotations } = await person.view();
  const [{ annotationId, evidence }] = annotations;
  const { target } = evidence[0].finding.candidates[1];
  const choice = { type: 'choose-target', annotationId, targetId: ambiguous.targetId, target };
  await expect(person.command({ ...choice, revision: 'earlier' })).rejects.toThrow('choose again');
  await person.command({ ...choice, revision: session.revision });
  const { selector } = ambiguous.candidates[1];
  expect(await sent.targets()).toMatchObject([{ resolution: 'matched', selector }]);

  replaceIn(indexOf(sandbox), '<h1>List', '<h1>Chores');
  expect(await sent.targets()).toMatchObject([{ resolution: 'matched', selector }]);
});

test('a target in a closed dialog waits until the dialog is open again', async ({
  sandbox,
  stage,
}) => {
  const app = (inside) => `${SHOP}<button id="open">Sign up</button><script>
    document.querySelector('#open').onclick = () => {
      const dialog = document.body.appendChild(document.createElement('dialog'));
      dialog.innerHTML = '<h2>Join the club</h2><p>One letter a month.</p>${inside}';
      dialog.showModal();
    };</script>`;
  const hand = await stage(app('<button>Submit the form</button><hr><a href="#">No thanks</a>'));
  await hand.find('#open').click();
  await hand.annotate('dialog button');
  await hand.annotate('dialog a');
  const sent = await sendAndFollow(hand);
  await hand.page.keyboard.press('v');

  sandbox.write('index.html', pageWith(app('<button>Send the form</button><hr>')));
  const waiting = { resolution: null, reason: expect.stringContaining('dialog') };
  expect(await sent.targets()).toMatchObject([waiting, waiting]);

  await expect(hand.find('dialog')).toHaveCount(0);
  await hand.surface.ready();
  await hand.find('#open').click();
  await expect.poll(sent.targets).toMatchObject([{ changed: true }, { resolution: 'deleted' }]);
});

test('a row of a list that a script shows is deleted once that list is back', async ({
  sandbox,
  stage,
}) => {
  const app = (...names) => `<button>Show</button><ul></ul><script>
    document.querySelector('button').onclick = () => {
      document.querySelector('ul').innerHTML = '<li>${names.join('<li>')}';
    };</script>`;
  const hand = await stage(app('Fern for the hall', 'Ivy for the wall', 'Palm for the porch'));
  await hand.find('button').click();
  await hand.annotate('li >> nth=1');
  const sent = await sendAndFollow(hand);
  await hand.page.keyboard.press('v');
  sandbox.write('index.html', pageWith(app('Fern for the hall', 'Palm for the porch')));
  expect(await sent.targets()).toMatchObject([{ resolution: null }]);

  await expect(hand.find('li')).toHaveCount(0);
  await hand.surface.ready();
  await hand.find('button').click();
  await expect.poll(sent.targets).toMatchObject([{ resolution: 'deleted' }]);
});

test('an edit to a linked page is followed, though the revision stays', async ({
  sandbox,
  review,
}) => {
  const about = sandbox.write('about.html', pageWith('<h1>About the shop</h1>'));
  const hand = new Pointing(
    await review(sandbox.write('index.html', pageWith('<a href="about.html">About</a>'))),
  );
  await hand.find('a').click();
  await expect(hand.find('h1')).toBeVisible();
  await hand.annotate('h1');
  const sent = await sendAndFollow(hand);
  await hand.page.close();
  await sandbox.killService();
  replaceIn(about, '<h1>About the', '\n\n<h1>About our');
  const sourceProvenance = { file: 'about.html', ...positionOf(about, '<h1>') };
  expect(await sent.targets()).toMatchObject([{ changed: true, sourceProvenance }]);
});

test("an unchanged target's rules follow edits that give it the same values", async ({
  sandbox,
  stage,
}) => {
  const sheet = sandbox.write(
    'own.css',
    'h1 { color: red }\n.sale + h1 { color: red }\nbody:has(.far) .sale + h1 { color: red }',
  );
  const hand = await stage(`<link rel="stylesheet" href="own.css">
    <style>h1 { z-index: 1 }</style><p>New</p><h1>Plants</h1><footer>End</footer>`);
  const index = indexOf(sandbox);
  await hand.annotate('h1');
  const sent = await sendAndFollow(hand);
  const expectLines = async (colourLine) => {
    const [{ changed, styles }] = await sent.targets();
    expect(changed).toBe(false);
    const own = styles.filter(({ inherited }) => !inherited);
    expect(own.map(({ file, line }) => `${file}:${line}`).sort()).toEqual([
      `index.html:${positionOf(index, '<style>h1').line}`,
      `own.css:${colourLine}`,
    ]);
  };
  for (const [path, from, to, colourLine] of [
    [index, 'New', 'Old', 1],
    [sheet, 'h1 {', '\nh1 {', 2],
    [index, '<style>h1', '\n\n<style>h1', 2],
    [index, '<p>', '<p class="sale">', 3],
    [index, '<footer>', '<footer class="far">', 4],
  ]) {
    replaceIn(path, from, to);
    await expectLines(colourLine);
  }
});

const INTERRUPTIONS = {
  'the service is stopped': (sandbox) => sandbox.run(['stop']),
  'the browser dies': async (sandbox) => {
    for (const { pid, line } of await browsersOf(sandbox)) {
      if (!line.includes('browser-keeper')) {
        kill(pid);
      }
    }
  },
};

for (const [name, interrupt] of Object.entries(INTERRUPTIONS)) {
  test(`a target can be judged with no tab, though ${name} during its first load`, async ({
    sandbox,
    stage,
  }) => {
    const slowOffStage = `<script>
      for (const start = Date.now(); self === top && Date.now() - start < 2000; );</script>`;
    const hand = await stage(SHOP + slowOffStage);
    await hand.annotate('h1');
    await hand.surface.send();
    await hand.page.close();
    const pictured = () => query(sandbox.dataDir, 'SELECT target_id FROM evidence');
    await expect.poll(pictured, { intervals: [50] }).toHaveLength(1);
    // A browser that dies while a tab is being opened is replaced unnoticed.
    await sleep(1000);
    await interrupt(sandbox);
    const [{ envelopeId }] = (await hand.agent.json('check_in')).deliveries;
    sandbox.write('index.html', pageWith(SHOP.replace('Plants that', 'Houseplants that')));
    const { annotations } = await hand.agent.json('get_intent_status', { envelopeId });
    expect(annotations[0].targets).toMatchObject([{ resolution: 'matched', changed: true }]);
  });
}

test('another pass starts from the target as it is now', async ({ sandbox, stage }) => {
  const hand = await stage(SHOP);
  await hand.annotate('button >> nth=1', 'Say Buy');
  const first = await sendAndFollow(hand);
  const edited = shop('Aloe', 'Fern', 'Ivy').replace(/(Ivy\..*?)Add to cart/s, '$1Buy');
  const path = sandbox.write('index.html', pageWith(edited));
  await first.targets();
  await expect(hand.find('text=Aloe >> nth=0')).toBeVisible();

  await hand.surface.press('Say Buy', 'Another pass');
  await hand.note('Say Buy now');
  const second = await sendAndFollow(hand);
  const sourceProvenance = positionOf(path, '<button>Buy');
  expect(await second.targets()).toMatchObject([{ changed: false, sourceProvenance }]);
  const { annotations } = JSON.parse((await sandbox.run(['export', second.envelopeId])).stdout);
  expect(annotations).toMatchObject([
    { revisionRelation: 'current', targets: [{ sourceProvenance }] },
  ]);
});

test('with no browser the loop works, and says what is missing', async ({ sandbox, stage }) => {
  sandbox.env.VISUAL_INTENT_CHROMIUM = join(sandbox.folder, 'no-browser');
  const hand = await stage(SHOP);
  await hand.annotate('h1');
  const sent = await sendAndFollow(hand);
  expect(await sent.briefing()).toMatch(/No picture\. .*VISUAL_INTENT_CHROMIUM/);
  replaceIn(indexOf(sandbox), '<h1>', '<h1 hidden>');
  const reason = expect.stringContaining('VISUAL_INTENT_CHROMIUM');
  expect(await sent.targets()).toMatchObject([{ resolution: null, changed: null, reason }]);
});

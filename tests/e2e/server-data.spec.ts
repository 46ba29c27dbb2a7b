import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { disarm, reviewWithAgent } from '../support/app-review.ts';
import { test } from '../support/own-app.ts';
import { sendAndFollow } from '../support/resolution.ts';
import { replaceIn } from '../support/source.ts';
import { expect, Surface } from '../support/surface.ts';
import { changeOf, UNCHANGED } from '../support/verdicts.ts';

const TEMPLATE = `<h1>Orders of the market garden</h1><p id="count">Orders today: COUNT</p>
  <p id="latest">Latest from LATEST</p><ul>ROWS</ul><footer>Open on Mondays from nine</footer>`;

function fill(template, buyers) {
  return template
    .replace('COUNT', buyers.length + 10)
    .replace('LATEST', buyers.at(-1))
    .replace('ROWS', buyers.map((buyer) => `<li class="buyer">${buyer}</li>`).join(''));
}

const WAYS = {
  'written into the page': (template, buyers) => fill(template, buyers),
  fetched: (template) => `<main></main><script type="module">${fill};
    const buyers = await (await fetch('/buyers')).json();
    document.querySelector('main').innerHTML = fill(${JSON.stringify(template)}, buyers);</script>`,
};

for (const [way, pageOf] of Object.entries(WAYS)) {
  test(`data that is ${way} and moves on later is not the edit's`, async ({
    sandbox,
    context,
    serve,
  }) => {
    const path = sandbox.write('orders.html', TEMPLATE);
    let buyers = ['Bakery', 'Canteen', 'Hotel'];
    const { url } = await serve({
      '/': () => pageOf(readFileSync(path, 'utf8'), buyers),
      '/buyers': (_, response) => void response.write(JSON.stringify(buyers)),
    });
    const review = await reviewWithAgent({ sandbox, context }, url);
    for (const selector of ['#count', 'li:text("Bakery")', 'h1']) {
      await review.surface.annotate(selector, `About ${selector}.`);
    }
    await disarm(review.surface);
    const sent = await sendAndFollow(review);

    buyers = ['Canteen', 'Hotel', 'School', 'Kiosk'];
    replaceIn(path, 'Mondays', 'Fridays');
    const untold = (words) => ({ changed: null, reason: expect.stringContaining(words) });
    expect(await sent.targets()).toMatchObject([
      untold('"Orders today: 13" to "Orders today: 14"'),
      untold('It is gone'),
      UNCHANGED,
    ]);
    expect(await sent.briefing()).toMatch(/shown 1 change outside the targets:\n.*Fridays/);

    replaceIn(path, 'Orders today', 'Baskets today');
    expect((await sent.targets())[0]).toMatchObject(changeOf('text'));
  });
}

test('notes on one page share its loads, until it has other data', async ({
  sandbox,
  context,
  serve,
}) => {
  const path = sandbox.write('orders.html', TEMPLATE);
  let buyers = ['Bakery'];
  let loads = 0;
  const { url } = await serve({
    '/': () => WAYS.fetched(readFileSync(path, 'utf8')),
    '/buyers': (_, response) => {
      loads += 1;
      response.write(JSON.stringify(buyers));
    },
  });
  const review = await reviewWithAgent({ sandbox, context }, url);
  const noteOn = async (selector) => {
    await review.surface.annotate(selector, `About ${selector}.`);
    return sendAndFollow(review);
  };
  // A load is not shared if it was made within three seconds of an edit, or of opening.
  await review.surface.page.waitForTimeout(3000);
  await noteOn('h1');
  const forFirstNote = loads;
  await noteOn('footer');
  expect(loads).toBe(forFirstNote);

  buyers = ['Bakery', 'Canteen'];
  await review.surface.page.reload();
  const sent = await noteOn('li:text("Canteen")');
  // With no tab, only a load that reproduced the target can prove it unchanged.
  await review.surface.page.close();
  replaceIn(path, 'Mondays', 'Fridays');
  expect(await sent.targets()).toMatchObject([UNCHANGED]);
});

const READERS = {
  fetch: "const shop = await (await fetch('/shop?at=' + Date.now())).json();",
  XMLHttpRequest: `const request = new XMLHttpRequest(); request.open('GET', '/shop'); request.send();
    await new Promise((done) => { request.onload = done; });
    const shop = JSON.parse(request.responseText);`,
};

for (const [name, read] of Object.entries(READERS)) {
  test(`an edit to a sum shows though other data has moved on, by ${name}`, async ({
    sandbox,
    context,
    serve,
  }) => {
    const path = sandbox.write(
      'shop.html',
      `<h1>Shop</h1><p id="fee"></p><p id="visits"></p><ul></ul><script type="module">${read}
        fee.textContent = 'Fee ' + shop.price * 3; visits.textContent = 'Visits ' + shop.visits;
        document.querySelector('ul').innerHTML = shop.goods.slice(0).map((one) => '<li>' + one).join('');
      </script>`,
    );
    const shop = { price: 17, visits: 120, goods: ['Plums', 'Walnuts', 'Honey'] };
    const { url } = await serve({
      '/': () => readFileSync(path, 'utf8'),
      '/shop': (_, response) => void response.write(JSON.stringify(shop)),
    });
    const review = await reviewWithAgent({ sandbox, context }, url);
    for (const selector of ['#fee', '#visits', 'li:text("Honey")']) {
      await review.surface.annotate(selector, `About ${selector}.`);
    }
    await disarm(review.surface);
    const sent = await sendAndFollow(review);
    await sent.targets();

    shop.visits = 121;
    replaceIn(path, 'price * 3', 'price * 4');
    replaceIn(path, 'slice(0)', 'slice(0, 2)');
    expect(await sent.targets()).toMatchObject([
      changeOf('text', { before: 'Fee 51', after: 'Fee 68' }),
      { changed: null },
      { resolution: 'deleted' },
    ]);
  });
}

test("a served page's clock and ids are noise, and its approved sums are watched", async ({
  sandbox,
  context,
  serve,
}) => {
  const path = sandbox.write('rate.txt', '20');
  const { url } = await serve({
    '/': () => `<h1>The bill of the market garden, to be paid at the gate</h1>
      <p id="sum">To pay: ${(7 * Number(readFileSync(path, 'utf8'))).toFixed(2)}</p>
      <p id="at">Made at ${new Date().toISOString().slice(11, 19)}</p>
      <p id="ref">Ref ${randomUUID()}</p>`,
  });
  const review = await reviewWithAgent({ sandbox, context }, url);
  for (const selector of ['#sum', '#at', '#ref']) {
    await review.surface.annotate(selector, `About ${selector}.`);
  }
  await disarm(review.surface);
  const sent = await sendAndFollow(review);
  await sent.targets();
  replaceIn(path, '20', '25');
  expect(await sent.targets()).toMatchObject([{ changed: null }, UNCHANGED, UNCHANGED]);

  await expect(review.surface.row('About #sum.')).toContainText('175.00');
  await review.surface.press('About #sum.', 'Approve');
  const checkIn = () => review.agent.json('check_in');
  await expect.poll(async () => (await checkIn()).annotations[0].state).toBe('approved');
  replaceIn(path, '25', '30');
  expect(await checkIn()).toMatchObject({
    regressions: [],
    possibleRegressions: [{ changes: [{ after: 'To pay: 210.00' }] }],
  });
  expect(await review.agent.text('check_in')).toContain('not certain');
  replaceIn(path, '30', '20');
  expect((await checkIn()).regressions).toMatchObject([{ changes: [{ after: 'To pay: 140.00' }] }]);
});

test('an app with no source is never polled as the person, and asks for its root', async ({
  sandbox,
  context,
  serve,
}) => {
  const asked = [];
  const { url } = await serve({
    '/': ({ headers }, response) => {
      asked.push({ isTab: 'sec-fetch-dest' in headers, cookie: headers.cookie });
      response.setHeader('Set-Cookie', 'member=1');
      return '<h1>Account</h1><img src="/seen" alt="">';
    },
  });
  const agent = await sandbox.agent({ cwd: sandbox.env.HOME });
  const opened = await agent.json('open_visual_review', { url, waitMs: 0 });
  expect(opened.remarks.join()).toContain('Give `sourceRoot`');
  const surface = await Surface.open(context, opened.reviewUrl);
  await surface.annotate('h1', 'Larger');
  const sent = await sendAndFollow({ surface, agent });
  expect(await sent.targets()).toMatchObject([
    { changed: null, reason: expect.stringContaining('its root') },
  ]);
  const polls = asked.filter(({ isTab }) => !isTab);
  expect(new Set(polls.map(({ cookie }) => cookie))).toEqual(new Set([undefined]));
});

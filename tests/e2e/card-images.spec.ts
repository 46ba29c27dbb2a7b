import { createHash } from 'node:crypto';
import { Images, isNear } from '../support/images.ts';
import { Person } from '../support/person.ts';
import { cardButton, envelopesFor } from '../support/rail.ts';
import { expectStored } from '../support/shots.ts';
import { expect, test } from '../support/surface.ts';

function png(sandbox, name, fill = 'red') {
  const shapes = `<rect width="40" height="30" fill="${fill}"/>`;
  return {
    name,
    mimeType: 'image/png',
    buffer: new Images(sandbox.folder).draw('png', 40, 30, shapes),
  };
}

async function pick(surface, ...files) {
  const chooser = surface.page.waitForEvent('filechooser');
  await cardButton(surface, 'Attach image').click();
  await (await chooser).setFiles(files);
}

/** Through the system's clipboard, which names every image `image.png`. */
async function paste(surface, { buffer }) {
  await surface.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await surface.page.evaluate(
    (bytes) => {
      const blob = new Blob([new Uint8Array(bytes)], { type: 'image/png' });
      return navigator.clipboard.write([new ClipboardItem({ 'image/png': blob })]);
    },
    [...buffer],
  );
  await surface.note.press('ControlOrMeta+V');
}

/** As the browser's own drag of a file from disk. */
async function drop(surface, path, onto = surface.note) {
  const { x, y } = await onto.boundingBox();
  const devTools = await surface.page.context().newCDPSession(surface.page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  const send = (type) =>
    devTools.send('Input.dispatchDragEvent', { type, x: x + 20, y: y + 20, data });
  await send('dragEnter');
  await send('dragOver');
  if (await surface.card.isVisible()) {
    await expect(surface.card).toHaveClass(/drop-target/);
    await send('dragEnter');
  }
  await send('drop');
}

/** Runs in the shell. */
async function countKeptJobs() {
  const answerTo = (request) =>
    new Promise((resolve) => {
      request.onsuccess = () => resolve(request.result);
    });
  const database = await answerTo(indexedDB.open('visual-intent-jobs'));
  return answerTo(database.transaction('jobs').objectStore('jobs').count());
}

/** Keeps uploads from the service until the returned function is called. */
async function holdUploads(surface) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await surface.page.route('**/images', (route) => released.then(() => route.continue()));
  return release;
}

test.use({ evidence: false });

test('images come by picker, paste and drop, and reach the agent', async ({ sandbox, review }) => {
  sandbox.withEvidence();
  const { agent, surface } = await review(sandbox.copyFixture('sample'));
  const picked = png(sandbox, '<b>שלום 🎉.png');
  const dropped = sandbox.write('dropped.png', png(sandbox, '', 'blue').buffer);
  await drop(surface, dropped, surface.frame);
  await expect(surface.page.getByText('Point at something first.')).toBeVisible();
  await surface.point('h1');
  await pick(surface, picked);
  await expect(surface.card.getByAltText(picked.name)).toHaveJSProperty('naturalWidth', 40);
  await paste(surface, png(sandbox, 'pasted.png', 'lime'));
  await expect(surface.card.locator('img')).toHaveCount(2);
  await drop(surface, dropped, surface.frame);
  await expect(surface.card.locator('img')).toHaveCount(3);
  await surface.write('Like these.');
  await surface.queue();
  await surface.send();
  await surface.reload();
  await expect(surface.rows.locator('img')).toHaveCount(3);

  const { content } = await agent.call('check_in', { format: 'json', maxImages: 4 });
  const [text, _crop, ...pictures] = content;
  const [{ attachments }] = JSON.parse(text.text).deliveries[0].envelope.annotations;
  expect(attachments.map(({ name }) => name)).toEqual([picked.name, 'image.png', 'dropped.png']);
  expect(attachments[0].sha256).toBe(createHash('sha256').update(picked.buffer).digest('hex'));
  const colours = pictures
    .filter(({ type }) => type === 'image')
    .map((picture) => new Images(sandbox.folder).read(picture).colourAt(20, 15));
  const primaries = [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
  ];
  expect(colours.map((colour, index) => isNear(colour, primaries[index]))).toEqual([
    true,
    true,
    true,
  ]);
});

test('a disallowed or oversized file is refused visibly, and unread', async ({
  sandbox,
  review,
}) => {
  const { surface, url } = await review(sandbox.copyFixture('sample'));
  const posted = [];
  surface.page.on(
    'request',
    (request) => request.url().endsWith('/images') && posted.push(request),
  );
  await surface.page.evaluate(() => {
    const refuse = () => {
      throw new Error('A file was read');
    };
    Object.assign(Blob.prototype, {
      arrayBuffer: refuse,
      bytes: refuse,
      slice: refuse,
      stream: refuse,
      text: refuse,
    });
    window.FileReader = refuse;
  });
  await surface.point('h1');
  await pick(
    surface,
    { name: 'logo.svg', mimeType: 'image/svg+xml', buffer: Buffer.from('<svg/>') },
    { name: 'huge.png', mimeType: 'image/png', buffer: Buffer.alloc(5 * 2 ** 20 + 1) },
  );
  await expect(surface.card.getByRole('alert')).toHaveText([
    /logo\.svg.* was not attached\. Only PNG, JPEG, WebP, GIF and AVIF/,
    /huge\.png.* was not attached\. It is 5\.1 MB, and the limit is 5 MB/,
  ]);
  await drop(surface, sandbox.write('notes.txt', 'Private'));
  await expect(surface.card.getByRole('alert')).toHaveText(/notes\.txt.* was not attached/);
  expect(posted).toEqual([]);
  expect(await new Person(url).states()).toEqual([]);
});

test('a file that only claims to be an image is refused by the service', async ({
  sandbox,
  review,
}) => {
  const { agent, surface } = await review(sandbox.copyFixture('sample'));
  await surface.point('h1');
  await pick(surface, { name: 'fake.png', mimeType: 'image/png', buffer: Buffer.from('Words') });
  await expect(surface.card.getByRole('alert')).toContainText(/fake\.png.* was not attached/);
  await surface.write('Without it.');
  await surface.queue();
  await surface.send();
  const [{ annotations }] = await envelopesFor(agent);
  expect(annotations.map(({ attachments }) => attachments ?? [])).toEqual([[]]);
});

test('a draft with only an image is kept until that is removed, and can be queued', async ({
  sandbox,
  review,
}) => {
  const { surface, url } = await review(sandbox.copyFixture('sample'));
  const release = await holdUploads(surface);
  await surface.point('h1');
  await pick(surface, png(sandbox, 'only.png'));
  await expect(surface.card.getByRole('img', { name: 'Attaching only.png' })).toBeVisible();
  await surface.page.keyboard.press('Escape');
  release();
  await expect(surface.rows.getByAltText('only.png')).toBeVisible();
  await surface.reload();
  await expect(surface.rows.locator('.pill')).toHaveText('Draft');

  await surface.rows.getByRole('button', { name: 'Edit' }).click();
  await expect(cardButton(surface, 'Queue')).toBeEnabled();
  await cardButton(surface, 'Remove only.png').click();
  await surface.page.keyboard.press('Escape');
  await expect.poll(() => new Person(url).states()).toEqual([]);

  await surface.point('h1');
  await pick(surface, png(sandbox, 'only.png'));
  await surface.queue();
  await surface.expectState('See the image.', 'Queued');
});

test('Send waits for an image that is still on its way', async ({ sandbox, review }) => {
  const { agent, surface } = await review(sandbox.copyFixture('sample'));
  const release = await holdUploads(surface);
  await surface.point('h1');
  await surface.write('With the picture.');
  await pick(surface, png(sandbox, 'slow.png'));
  await expect(surface.card.getByRole('img', { name: 'Attaching slow.png' })).toBeVisible();
  await surface.page.keyboard.press('ControlOrMeta+Enter');
  await surface.expectState('With the picture.', 'Sending');
  release();
  await surface.expectState('With the picture.', 'Sent');
  expect(await envelopesFor(agent)).toMatchObject([
    { annotations: [{ attachments: [{ name: 'slow.png' }] }] },
  ]);
});

test('an image, a shot and a Send that wait for the service outlast the tab', async ({
  sandbox,
  review,
}) => {
  sandbox.withEvidence();
  const path = sandbox.copyFixture('sample');
  const { agent, surface, url } = await review(path);
  const { page } = surface;
  await surface.point('h1');
  await surface.write('With both.');
  await expect(surface.row('With both.')).toContainText('1');
  await page.keyboard.press('Alt+d');
  await expectStored(surface.card, 'Shot 1');
  await sandbox.run(['stop']);
  await expect(surface.rail).toContainText('The service is away.');
  await pick(surface, png(sandbox, 'early.png'), png(sandbox, 'unwanted.png', 'blue'));
  await cardButton(surface, 'Remove unwanted.png').click();
  await page.keyboard.press('Alt+s');
  await page.keyboard.press('ControlOrMeta+Enter');
  await surface.expectState('With both.', 'Waiting to send');
  await surface.annotate('.brand', 'Only queued.');
  await expect(surface.row('With both.').getByRole('img', { name: /^Attaching/ })).toHaveCount(2);
  // The image, the shot, the Send, and the second note's still.
  await expect.poll(() => page.evaluate(countKeptJobs)).toBe(4);

  await page.goto('about:blank');
  await sandbox.open(path);
  await page.goto(url);
  await expectStored(surface.row('With both.'), 'Shot 2');
  await surface.expectState('With both.', 'Sent');
  await surface.expectState('Only queued.', 'Queued');
  const attachments = ['early.png', 'shot 1', 'shot 2'].map((name) => ({ name }));
  expect(await envelopesFor(agent)).toMatchObject([{ annotations: [{ attachments }] }]);
  await expect.poll(() => page.evaluate(countKeptJobs)).toBe(0);
});

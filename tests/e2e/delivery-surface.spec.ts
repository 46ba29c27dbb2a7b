// The ways in which a note gets lost between the person's keyboard and the store.
import { replaceIn } from '../support/source.ts';
import { expect, test } from '../support/surface.ts';

/** The notes that a Check-In returns, one list an envelope. */
async function notesFor(agent, args = {}) {
  const { deliveries } = await agent.json('check_in', args);
  return deliveries.map(({ envelope }) => envelope.annotations.map(({ note }) => note));
}

test.use({ evidence: false });

test('sending again while the agent works delivers both', async ({ sandbox, review }) => {
  const { agent, surface } = await review(sandbox.copyFixture('sample'));
  await surface.annotate('h1', 'First.');
  await surface.send();
  expect(await notesFor(agent)).toEqual([['First.']]);
  await expect(surface.rail).toContainText('Claude Code cannot be woken');

  await surface.annotate('.brand', 'Second.');
  await surface.send();
  await surface.expectState('Second.', 'Sent');
  expect(await notesFor(agent)).toEqual([['First.'], ['Second.']]);
});

test('writing while the service is down says so, and catches up', async ({ sandbox, review }) => {
  const { agent, surface } = await review(sandbox.copyFixture('sample'));
  await sandbox.killService();
  await expect(surface.rail).toContainText('The service is away.');

  await surface.annotate('h1', 'Written in the dark.');
  await expect(surface.row('Written in the dark.')).toContainText('Not stored yet.');
  await surface.sendButton.click();
  await surface.expectState('Written in the dark.', 'Waiting to send');

  // The agent's call starts the service, and nobody touches the tab.
  const { deliveries } = await agent.json('check_in', { waitMs: 30_000 });
  expect(deliveries).toHaveLength(1);
  expect(deliveries[0].envelope.annotations).toMatchObject([
    { note: 'Written in the dark.', targets: [{ provenanceConfidence: 'exact' }] },
  ]);
  await surface.expectState('Written in the dark.', 'Delivered');
  await expect(surface.rail).not.toContainText(/service is away|Not stored yet/);
});

test('a Send whose answer is lost makes one envelope', async ({ sandbox, review }) => {
  const { agent, surface } = await review(sandbox.copyFixture('sample'));
  let sends = 0;
  await surface.page.route('**/commands?*', async (route) => {
    const response = await route.fetch();
    const isFirstSend = route.request().postDataJSON().type === 'send' && ++sends === 1;
    await (isFirstSend ? route.abort() : route.fulfill({ response }));
  });
  await surface.annotate('h1', 'Only once.');
  await surface.send();
  expect(sends).toBe(2);
  expect(await notesFor(agent)).toEqual([['Only once.']]);
});

test('a half-written note survives a reload and Escape', async ({ sandbox, review }) => {
  const { agent, surface } = await review(sandbox.copyFixture('sample'));
  await surface.point('h1');
  await surface.write('Half of');
  await surface.reload();
  await expect(surface.note).toHaveValue('Half of');

  await surface.write(' a thou');
  await surface.page.keyboard.press('Escape');
  await expect(surface.card).toBeHidden();
  await surface.expectState('Half of a thou', 'Draft');
  await expect(surface.sendButton).toBeDisabled();

  await surface.reload();
  await surface.press('Half of a thou', 'Edit');
  await surface.write('ght.');
  await surface.queue();
  await surface.send();
  await expect(surface.rows).toHaveCount(1);
  expect(await notesFor(agent)).toEqual([['Half of a thought.']]);
});

test('two tabs show one truth, and what is closed stays closed', async ({
  sandbox,
  review,
  openSurface,
}) => {
  const { agent, surface: one, url } = await review(sandbox.copyFixture('sample'));
  const other = await openSurface(url);
  await one.annotate('h1', 'From one.');
  await other.annotate('.brand', 'From the other.');
  await one.expectState('From the other.', 'Queued');
  await one.send();
  await other.expectState('From one.', 'Sent');
  await expect(other.sendButton).toBeDisabled();

  await other.press('From one.', 'Approve');
  await expect(one.row('From one.')).toBeHidden();
  await one.annotate('.hero p', 'Later.');
  await one.send();
  await other.reload();
  await expect(other.rows).toHaveText([/From the other\./, /Later\./]);
  const { annotations } = await agent.json('check_in');
  expect(annotations.find(({ note }) => note === 'From one.').state).toBe('approved');
});

test('two tabs that rewrite one note keep both texts', async ({ sandbox, review, openSurface }) => {
  const { agent, surface: one, url } = await review(sandbox.copyFixture('sample'));
  const other = await openSurface(url);
  await one.annotate('h1', 'Make it');
  await other.expectState('Make it', 'Queued');
  await one.press('Make it', 'Edit');
  await other.press('Make it', 'Edit');

  await one.write(' larger.');
  await one.queue();
  await expect(other.row('Make it larger.')).toBeVisible();
  await expect(other.note).toHaveValue('Make it');
  await other.write(' smaller.');
  await other.queue();

  for (const tab of [one, other]) {
    await expect(tab.rows).toHaveText([/Make it larger\./, /Make it smaller\./]);
    await expect(tab.row('smaller')).toContainText('Both texts are kept.');
  }
  await other.send();
  expect(await notesFor(agent)).toEqual([['Make it larger.', 'Make it smaller.']]);
});

test('an agent that says "done" without editing closes nothing', async ({ sandbox, review }) => {
  sandbox.withEvidence();
  const path = sandbox.copyFixture('sample');
  const { agent, surface } = await review(path);
  await surface.annotate('h1', 'Shorten this.');
  await surface.send();
  const [{ envelopeId }] = (await agent.json('check_in')).deliveries;
  await agent.json('acknowledge_intent', { envelopeId, message: 'Done!' });

  const row = surface.row('Shorten this.');
  await surface.expectState('Shorten this.', 'Acknowledged');
  await expect(row.getByRole('figure')).toHaveText(/^Claude Code says\s*Done!$/);
  await expect(row.getByText('Nothing changed here')).toHaveClass(/warning/);
  const verdicts = row.getByRole('button', { name: /^(Approve|Another pass|Obsolete)$/ });
  await expect(verdicts).toHaveCount(3);

  replaceIn(path, 'Plants that forgive you', 'Forgiving plants');
  await expect(row).toContainText(/Text.* changed/);
  await expect(row).not.toContainText('Nothing changed here');
  await surface.expectState('Shorten this.', 'Acknowledged');
});

test('an edit that the revision does not cover is not called no change', async ({
  sandbox,
  review,
}) => {
  sandbox.withEvidence();
  const linked = sandbox.write('about.html', '<h1>About</h1>');
  const { agent, surface } = await review(
    sandbox.write('index.html', '<a href="about.html">Us</a>'),
  );
  await surface.artifact.getByRole('link').click();
  await expect(surface.artifact.locator('h1')).toHaveText('About');
  await surface.annotate('h1', 'Say whom it is about.');
  await surface.send();
  const [{ envelopeId, envelope }] = (await agent.json('check_in')).deliveries;
  expect(envelope.annotations[0].targets[0].sourceProvenance.file).toBe('about.html');

  replaceIn(linked, 'About', 'About us');
  await agent.json('acknowledge_intent', { envelopeId });
  await expect(surface.artifact.locator('h1')).toHaveText('About us');
  await surface.expectState('Say whom', 'Acknowledged');
  await expect(surface.rows).toContainText(/Text.* changed/);
  await expect(surface.rows).not.toContainText('Nothing changed here');
});

import { notesIn, Person } from '../support/person.ts';
import { cardButton, envelopesFor, expectNotes, railButton } from '../support/rail.ts';
import { expect, test } from '../support/surface.ts';

test.use({ evidence: false });

test.describe('the list', () => {
  test('puts decisions first, then the unsent, and the closed behind a toggle', async ({
    sandbox,
    review,
  }) => {
    const { surface, url } = await review(sandbox.copyFixture('sample'));
    const person = new Person(url);
    await person.write('Queued early.');
    await person.send('To approve.', 'To decide.');
    await expectNotes(surface, ['To approve.', 'To decide.', 'Queued early.']);

    await surface.press('To approve.', 'Approve');
    await expect.poll(() => person.states()).toContain('approved');
    await expectNotes(surface, ['To approve.', 'To decide.', 'Queued early.']);
    await surface.reload();
    await expectNotes(surface, ['To decide.', 'Queued early.']);
    await railButton(surface, '1 closed').click();
    await expectNotes(surface, ['To decide.', 'Queued early.', 'To approve.']);
  });

  test('counts the closed through verdicts and Undo', async ({ sandbox }) => {
    const person = new Person(await sandbox.open(sandbox.copyFixture('sample')));
    const closedAfter = async (command) =>
      (await person.command(command)).update.session.closedCount;
    const [one, two, three] = await person.send('One.', 'Two.', 'Three.');
    expect(await closedAfter({ type: 'approve', annotationId: one })).toBe(1);
    expect(await closedAfter({ type: 'obsolete', annotationId: two })).toBe(2);
    expect(await closedAfter({ type: 'undo', annotationId: one })).toBe(1);
    const amendment = await person.amend(three, 'Three, amended.');
    expect(await closedAfter({ type: 'send', annotationIds: [amendment] })).toBe(2);
  });

  test('is reordered by keyboard, and sent in that order', async ({ sandbox, review }) => {
    const { agent, surface, url } = await review(sandbox.copyFixture('sample'));
    for (const note of ['One.', 'Two.', 'Three.']) {
      await new Person(url).write(note);
    }
    await surface.row('One.').getByRole('button', { name: 'Move down' }).press('Enter');
    await expectNotes(surface, ['Two.', 'One.', 'Three.']);
    await surface.page.keyboard.press('Enter');
    await expectNotes(surface, ['Two.', 'Three.', 'One.']);
    await expect(surface.row('One.').getByRole('button', { name: 'Move down' })).toBeDisabled();
    await surface.press('Three.', 'Move up');

    await surface.send();
    await expectNotes(surface, ['Three.', 'Two.', 'One.']);
    expect(notesIn(await agent.json('check_in'))).toEqual(['Three.', 'Two.', 'One.']);
  });

  test('has a queued note edited, discarded and brought back', async ({ sandbox, review }) => {
    const { agent, surface } = await review(sandbox.copyFixture('sample'));
    await surface.annotate('h1', 'First line');
    await surface.press('First line', 'Edit');
    await surface.note.press('Shift+Enter');
    await surface.write('second line');
    await surface.queue();
    await surface.press('First line', 'Discard');
    await expect(surface.rows).toHaveCount(0);
    await surface.page.getByRole('button', { name: 'Undo' }).click();
    await surface.expectState('First line', 'Queued');
    await surface.send();
    expect(notesIn(await agent.json('check_in'))).toEqual(['First line\nsecond line']);
  });

  test('keeps the focus on a row whose buttons a verdict replaces', async ({ sandbox, review }) => {
    const { surface, url } = await review(sandbox.copyFixture('sample'));
    await new Person(url).send('Decided by keyboard.');
    await surface.rows.getByRole('button', { name: 'Obsolete' }).press('Enter');
    await surface.expectState('Decided by keyboard.', 'Obsolete');
    await expect(surface.rows.locator(':focus')).toHaveCount(1);
  });

  test('names words, Areas and several targets', async ({ sandbox, review }) => {
    const { surface, url } = await review(sandbox.copyFixture('sample'));
    const person = new Person(url);
    const write = async (note, ...changes) => {
      const command = await person.writing(note, { targets: changes.length });
      command.subject.targets.forEach((target, index) => {
        const { grounding, ...rest } = changes[index];
        Object.assign(target, rest);
        Object.assign(target.renderedGrounding, grounding);
      });
      await person.command(command);
    };
    const words = {
      kind: 'text-range',
      grounding: { textEvidence: { exactText: 'that\n forgive' } },
    };
    const encloses = [{ selector: 'h1', description: { noun: 'heading', words: 'Plants' } }];
    await write('Reword.', words);
    await write('Crowded.', { kind: 'region', encloses, enclosedCount: 3 });
    await write('Together.', {}, words, { kind: 'region' });

    await expect(surface.row('Reword.')).toContainText('“that forgive”');
    await expect(surface.row('Crowded.')).toContainText('Area around “Plants” and 2 more');
    await expect(surface.row('Together.')).toContainText('“Title” and 2 more');
    await expect(surface.row('Together.')).toContainText(/“that forgive”.*Area 90 × 30 px/);
  });

  test('says which Annotations are on another page', async ({ sandbox, review }) => {
    sandbox.write('about.html', '<h1>About</h1>');
    const { surface } = await review(
      sandbox.write('home.html', '<h1>Home</h1><a href="about.html">On</a>'),
    );
    await surface.annotate('h1', 'At home.');
    await expect(surface.rows).not.toContainText('On another page');
    await surface.pointTile.click();
    await expect(surface.artifact.locator(':root')).not.toHaveCSS('cursor', 'crosshair');
    await surface.artifact.getByRole('link').click();
    await expect(surface.rows).toContainText('On another page: /home.html');
  });

  test('teaches the first step while it is empty', async ({ sandbox, review }) => {
    const { surface } = await review(sandbox.copyFixture('sample'));
    await expect(surface.rail).toContainText(/Press P or the\s+tile at the foot of the page/);
    await surface.arm();
    await expect(surface.rail).toContainText('Click anything on the page');
    await surface.annotate('h1', 'Learnt.');
    await expect(surface.rail).not.toContainText('Point at what should change');
  });
});

test.describe('Send', () => {
  test('takes the open card’s note, and is the only button of its name', async ({
    sandbox,
    review,
  }) => {
    const { agent, surface } = await review(
      sandbox.write('form.html', '<button>Send it</button><h1>Hi</h1>'),
    );
    await surface.annotate('button', 'Queued.');
    await surface.point('h1');
    await surface.write('Still open.');
    await expect(surface.sendButton).toHaveAccessibleName('Send 2 Annotations');
    await surface.sendButton.click();
    await surface.expectState('Still open.', 'Sent');
    expect(notesIn(await agent.json('check_in'))).toEqual(['Queued.', 'Still open.']);
  });

  test('says why a draft stayed behind, and offers to send it', async ({ sandbox, review }) => {
    const { agent, surface } = await review(sandbox.copyFixture('sample'));
    await surface.point('h1');
    await surface.write('Left by Escape.');
    await surface.page.keyboard.press('Escape');
    await expect(surface.rail).toContainText('1 draft stays here until queued.');
    await surface.page.keyboard.press('ControlOrMeta+Enter');
    await expect(surface.page.getByRole('alert')).toContainText('Nothing was sent.');
    expect(await envelopesFor(agent)).toEqual([]);

    await surface.page.getByRole('button', { name: 'Queue and send 1 draft' }).click();
    await surface.expectState('Left by Escape.', 'Sent');
    expect(notesIn(await agent.json('check_in'))).toEqual(['Left by Escape.']);
  });

  test('takes a draft that is queued from its row', async ({ sandbox, review }) => {
    const { agent, surface, url } = await review(sandbox.copyFixture('sample'));
    await new Person(url).write('Wanted.', { queue: false });
    await new Person(url).write('Not yet.', { queue: false });
    await surface.press('Wanted.', 'Add to queue');
    await surface.send();
    expect(notesIn(await agent.json('check_in'))).toEqual(['Wanted.']);
  });
});

test.describe('Amend', () => {
  test('delivers at once as steering, and leaves the queue alone', async ({ sandbox, review }) => {
    const { agent, surface } = await review(sandbox.copyFixture('sample'));
    await surface.annotate('h1', 'Make it red');
    await surface.send();
    const [first] = await envelopesFor(agent);
    await surface.annotate('.brand', 'For later.');

    await surface.press('Make it red', 'Amend');
    await expect(surface.note).toHaveValue('Make it red');
    await surface.write(', no, blue');
    await expect(cardButton(surface, 'Deliver now')).toBeEnabled();
    await surface.queue();
    await expect(surface.rows.locator('.pill')).toHaveText(['Superseded', 'Sent', 'Queued']);
    await expect(surface.row('no, blue')).toContainText('Amends Annotation 1.');

    const { deliveries, amendments } = await agent.json('check_in');
    const [original] = first.annotations;
    expect(first.delivery.intent).toBe('next-pass');
    expect(deliveries).toMatchObject([
      {
        intent: 'steering',
        envelope: { annotations: [{ note: 'Make it red, no, blue', targets: original.targets }] },
      },
    ]);
    expect(amendments).toMatchObject([{ supersededId: original.annotationId }]);
  });

  test('is discarded if closed unchanged, and taken up again if changed', async ({
    sandbox,
    review,
  }) => {
    const { surface, url } = await review(sandbox.copyFixture('sample'));
    await surface.annotate('h1', 'As sent');
    await surface.send();
    await surface.press('As sent', 'Amend');
    await expect(cardButton(surface, 'Deliver now')).toBeDisabled();
    await surface.page.keyboard.press('Escape');
    await expectNotes(surface, ['As sent']);

    await surface.press('As sent', 'Amend');
    await surface.write(', and more');
    await surface.page.keyboard.press('Escape');
    await expect.poll(() => new Person(url).states()).toEqual(['sent', 'draft']);
    await surface.press('As sent', 'Amend');
    await expect(surface.note).toHaveValue('As sent, and more');
    await expectNotes(surface, ['As sent', 'As sent, and more']);
  });
});

for (const [way, leave] of Object.entries({
  closed: (surface) => surface.page.keyboard.press('Escape'),
  discarded: (surface) => cardButton(surface, 'Discard').click(),
})) {
  test(`an empty Another pass that is ${way} offers to undo the rejection`, async ({
    sandbox,
    review,
  }) => {
    const { surface, url } = await review(sandbox.copyFixture('sample'));
    await new Person(url).send('Nearly.');
    await surface.press('Nearly.', 'Another pass');
    await expect(surface.note).toBeFocused();
    await leave(surface);
    await expect(surface.page.getByText('Annotation 1 stays rejected')).toBeVisible();
    await surface.page.getByRole('button', { name: 'Undo the rejection' }).click();
    await surface.expectState('Nearly.', 'Sent');
    expect(await new Person(url).states()).toEqual(['sent']);
  });
}

test('a stop is requested, then read, and can be withdrawn', async ({ sandbox, review }) => {
  const { agent, surface } = await review(sandbox.copyFixture('sample'));
  const status = surface.rail.getByRole('status');
  await railButton(surface, 'Ask agent to stop').click();
  await expect(status).toContainText('Stop requested.');

  const { interruption, deliveries } = await agent.json('check_in');
  expect(interruption).toEqual({ requestedAt: expect.any(String) });
  expect(deliveries).toEqual([]);
  await expect(status).toContainText('has read your request to stop');
  await expect(surface.rail).not.toContainText(/stopped/i);

  await railButton(surface, 'Withdraw request').click();
  await expect(status).toBeHidden();
  await expect.poll(async () => (await agent.json('check_in')).interruption).toBeNull();
});

test('with the service away, the rail gives a whole command and claims no request', async ({
  sandbox,
  review,
}) => {
  const path = sandbox.write('my page.html', '<h1>Here</h1>');
  const { surface } = await review(path);
  await sandbox.run(['stop']);
  await expect(surface.rail).toContainText(`visual-intent open --file '${path}'`);
  await railButton(surface, 'Ask agent to stop').click();
  await expect(surface.rail).toContainText('has not reached the service yet');
  await sandbox.open(path);
  await expect(surface.rail).toContainText('Stop requested.');
});

test('a double-click is one verdict, and Undo is offered only where it works', async ({
  sandbox,
  review,
}) => {
  const path = sandbox.write(
    'a-page-with-a-name-that-is-too-long-for-the-card.html',
    '<h1>Shop</h1>',
  );
  const { surface, url } = await review(path);
  const person = new Person(url);
  await person.send('First', 'Second', 'Third', 'Fourth');
  for (const [note, name] of [
    ['First', 'Approve'],
    ['Second', 'Obsolete'],
    ['Third', 'Another pass'],
  ]) {
    await surface.row(note).getByRole('button', { name, exact: true }).dblclick();
  }
  await surface.write('Again');
  await expect(surface.row('Third').getByRole('button', { name: 'Undo' })).toBeVisible();
  await surface.send();
  expect(await person.states()).toEqual(['approved', 'obsolete', 'rejected', 'sent', 'sent']);
  await surface.rail.getByRole('button', { name: '3 closed' }).click();
  await expect(surface.row('First').getByRole('button', { name: 'Undo' })).toBeVisible();
  await expect(surface.row('Third').getByRole('button', { name: 'Undo' })).toHaveCount(0);

  await surface.point('h1');
  const place = surface.card.getByRole('code');
  await expect(place).toHaveText(/\.html:1$/);
  expect(await place.evaluate((code) => code.scrollWidth - code.clientWidth)).toBe(0);
  await surface.write('Never mind');
  await surface.page.clock.install();
  await surface.card.getByRole('button', { name: 'Discard' }).click();
  await expect(surface.page.getByText('The note was discarded.')).toBeVisible();
  await surface.page.clock.fastForward(10_000);
  await expect(surface.page.getByText('The note was discarded.')).toBeHidden();
});

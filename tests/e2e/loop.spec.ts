import { readFileSync } from 'node:fs';
import { expectValidEnvelope } from '../support/envelope-schema.ts';
import { positionOf, replaceIn } from '../support/source.ts';
import { expect, test } from '../support/surface.ts';

const NOTE = 'This one is sold out. Say so, and disable it.';
const SECOND_NOTE = 'Make this warmer.';
const MESSAGE = 'Disabled the button and relabelled it.';

test('the loop runs from open to approve, and outlives kill -9', async ({ sandbox, review }) => {
  const path = sandbox.copyFixture('sample');
  const original = readFileSync(path, 'utf8');
  const source = positionOf(path, '<button', '<h3>Coin plant');
  const { agent, surface, sessionId, url } = await review(path);
  const held = agent.json('check_in', { sessionId, waitMs: 55_000 });

  await test.step('point, write, reload', async () => {
    await expect(surface.rail).toContainText('Claude Code is listening');
    await surface.point('article:has-text("Coin plant") button');
    await expect(surface.card).toContainText('“Add to cart” in Coin plant');
    await expect(surface.card).toContainText(`index.html:${source.line}`);
    await surface.write(NOTE.slice(0, 21));
    await surface.reload();
    await expect(surface.note).toHaveValue(NOTE.slice(0, 21));
    await surface.write(NOTE.slice(21));
  });

  await test.step('queue, send', async () => {
    await surface.queue();
    await surface.expectState(NOTE, 'Queued');
    await surface.annotate('h1', SECOND_NOTE);
    await expect(surface.sendButton).toHaveAccessibleName('Send 2 Annotations');
    await surface.send();
  });

  const envelope = await test.step('receive', async () => {
    const { reason, deliveries } = await held;
    expect(reason).toBe('direction');
    expect(deliveries).toMatchObject([{ sessionId, intent: 'next-pass', repeat: false }]);
    const [{ envelope }] = deliveries;
    expect(envelope.annotations.map(({ note }) => note)).toEqual([NOTE, SECOND_NOTE]);
    expect(envelope.annotations[0].targets).toMatchObject([
      { provenanceConfidence: 'exact', sourceProvenance: { file: 'index.html', ...source } },
    ]);
    const briefing = await agent.text('get_intent_status', { envelopeId: envelope.envelopeId });
    expect(briefing).toContain(NOTE);
    expect(briefing).toContain('button "Add to cart" in "Coin plant"');
    expect(briefing).toContain(`index.html:${source.line}:`);
    await surface.expectState(NOTE, 'Delivered');
    return envelope;
  });
  const { envelopeId } = envelope;
  const { annotationId } = envelope.annotations[0];

  await test.step('acknowledge', async () => {
    await agent.json('acknowledge_intent', { envelopeId, annotationId, message: MESSAGE });
    await surface.expectState(NOTE, 'Acknowledged');
    await surface.expectState(SECOND_NOTE, 'Delivered');
    await agent.json('acknowledge_intent', { envelopeId });
    await surface.expectState(SECOND_NOTE, 'Acknowledged');
  });

  await test.step('edit the file, approve', async () => {
    expect(readFileSync(path, 'utf8')).toBe(original);
    const price = '$16</p>\n          ';
    replaceIn(
      path,
      `${price}<button type="button">Add to cart`,
      `${price}<button disabled>Sold out`,
    );
    await expect(surface.artifact.getByRole('button', { name: 'Sold out' })).toBeDisabled();
    await surface.press(NOTE, 'Approve');
    await expect
      .poll(async () => (await agent.json('get_intent_status', { envelopeId })).annotations)
      .toMatchObject([{ state: 'approved', revisionRelation: 'advanced' }, {}]);
  });

  await test.step('kill -9, and find everything again', async () => {
    await sandbox.killService();
    await expect(surface.rail).toContainText('The service is away.');

    const again = await agent.open(path);
    expect(again).toMatchObject({ sessionId, reviewUrl: url, reused: true, deliveries: [] });
    expect(again.annotations).toHaveLength(2);
    expect(again.annotations.find(({ note }) => note === NOTE).state).toBe('approved');
    await expect(surface.rail).not.toContainText('The service is away.');

    await surface.reload();
    await expect(surface.artifact.getByRole('button', { name: 'Sold out' })).toBeVisible();
    await surface.expectState(SECOND_NOTE, 'Acknowledged');
    await surface.rail.getByRole('button', { name: '1 closed' }).click();
    await surface.expectState(NOTE, 'Approved');
    await expect(surface.row(NOTE)).toContainText(MESSAGE);

    const exported = JSON.parse((await sandbox.run(['export', envelopeId])).stdout);
    expectValidEnvelope(exported);
    expect(exported).toEqual(envelope);
  });
});

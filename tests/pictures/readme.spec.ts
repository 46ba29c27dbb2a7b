// Takes the README's picture by reviewing the sample page. Run it with scripts/screenshot.
import { join } from 'node:path';
import { REPOSITORY } from '../support/sandbox.ts';
import { replaceIn } from '../support/source.ts';
import { expect, test } from '../support/surface.ts';

test('the picture in the README', async ({ sandbox, review }) => {
  const path = sandbox.copyFixture('sample');
  const { agent, surface } = await review(path);
  const button = (plant) => `.plant:nth-child(${plant}) button`;

  await surface.annotate(button(1), 'This is the one for beginners. Make it stand out.');
  await surface.annotate('h1', 'Say “houseplants”.');
  await surface.send();
  const [{ envelopeId, envelope }] = (await agent.json('check_in')).deliveries;
  await agent.json('acknowledge_intent', { envelopeId });
  const filled = 'style="background: #b4451d; border-color: #b4451d; color: white"';
  replaceIn(path, '<button type="button">', `<button type="button" ${filled}>`);
  const { annotationId } = envelope.annotations[0];
  await agent.json('acknowledge_intent', { annotationId, message: 'Filled it in terracotta.' });
  await expect(surface.artifact.locator(button(1))).toHaveCSS('color', 'rgb(255, 255, 255)');
  await surface.ready();

  agent.json('check_in', { waitMs: 60_000 }).catch(() => {});
  await expect(surface.rail).toContainText('is listening');
  await surface.point('.plant:nth-child(3) h3');
  await surface.write('Add its Latin name underneath.');
  await expect(surface.row('Latin name')).toContainText('3');
  await expect(surface.row('beginners').getByAltText('re-rendered')).toHaveCount(2);
  await expect(surface.row('houseplants')).toContainText('Nothing changed here');
  await surface.page.mouse.move(1260, 830);
  await surface.page.screenshot({ path: join(REPOSITORY, 'docs/surface.png') });
});

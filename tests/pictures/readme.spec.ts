// Makes the README's animation by reviewing the sample page. Run it with scripts/screenshot.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { REPOSITORY } from '../support/sandbox.ts';
import { replaceIn } from '../support/source.ts';
import { expect, test } from '../support/surface.ts';

test('the animation in the README', async ({ sandbox, review }) => {
  const path = sandbox.copyFixture('sample');
  const { agent, surface } = await review(path);
  const button = '.plant:nth-child(1) button';
  const frames = [];
  const show = async (seconds) => {
    const file = join(sandbox.folder, `frame-${frames.length}.png`);
    await surface.page.screenshot({ path: file, animations: 'disabled' });
    frames.push('-delay', `${100 * seconds}`, file);
  };

  const direction = agent.json('check_in', { waitMs: 60_000 });
  await expect(surface.rail).toContainText('is listening');
  await surface.arm();
  await surface.artifact.locator(button).hover();
  await show(1.2);
  await surface.point(button);
  for (const words of ['This is the one', ' for beginners.', ' Make it stand out.']) {
    await surface.write(words);
    await show(words.endsWith('out.') ? 1.5 : 0.5);
  }
  await surface.queue();
  await surface.send();
  const [{ envelope }] = (await direction).deliveries;
  await surface.expectState('beginners', 'Delivered');
  await show(1.5);

  const filled = 'style="background: #b4451d; border-color: #b4451d; color: white"';
  replaceIn(path, '<button type="button">', `<button type="button" ${filled}>`);
  const { annotationId } = envelope.annotations[0];
  await agent.json('acknowledge_intent', { annotationId, message: 'Filled it in terracotta.' });
  agent.json('check_in', { waitMs: 60_000 }).catch(() => {});
  await expect(surface.artifact.locator(button)).toHaveCSS('color', 'rgb(255, 255, 255)');
  await expect(surface.row('beginners').getByAltText('re-rendered')).toHaveCount(2);
  await show(3.5);
  await surface.press('beginners', 'Approve');
  await expect(surface.page.getByRole('button', { name: 'Undo' }).first()).toBeVisible();
  await show(2);
  execFileSync('convert', [
    ...frames,
    '+dither',
    '-layers',
    'Optimize',
    join(REPOSITORY, 'docs/loop.gif'),
  ]);
});

import { expect, Surface } from './surface.ts';

/** Has an agent open an app, and gives that agent and a Surface that shows `shown`. */
export async function reviewWithAgent({ sandbox, context }, url, shown = 'h1') {
  const agent = await sandbox.agent();
  const opened = await agent.json('open_visual_review', { url, waitMs: 0 });
  const surface = await Surface.open(context, opened.reviewUrl);
  await expect(surface.artifact.locator(shown).first()).toBeVisible({ timeout: 60_000 });
  return { agent, surface, opened };
}

/** Puts the tool away, so that the next press is the app's. */
export async function disarm(surface) {
  if ((await surface.pointTile.getAttribute('aria-pressed')) === 'true') {
    await surface.pointTile.click();
  }
  await expect(surface.artifact.locator(':root')).not.toHaveCSS('cursor', 'crosshair');
}

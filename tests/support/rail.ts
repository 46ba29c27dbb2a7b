import { expect } from './surface.ts';

/** A button in the rail, by its whole name or a pattern. */
export function railButton(surface, name) {
  return surface.rail.getByRole('button', { name, exact: true });
}

export function cardButton(surface, name) {
  return surface.card.getByRole('button', { name, exact: true });
}

export async function expectNotes(surface, notes) {
  await expect(surface.rows.locator('.note')).toHaveText(notes);
}

export async function openDrawer(surface) {
  await railButton(surface, /^Needs attention/).click();
  return surface.rail.getByRole('region', { name: 'Needs attention' });
}

/** Opens the More menu, and chooses an action or a theme. */
export async function chooseFromMenu(surface, name) {
  await railButton(surface, 'More').click();
  await surface.page.getByRole('menu').getByText(name, { exact: true }).click();
}

export async function expectFrameWidth(surface, pixels) {
  await expect.poll(() => surface.inArtifact(() => innerWidth)).toBe(pixels);
}

/** The envelopes that are pending, as the agent gets them. */
export async function envelopesFor(agent) {
  return (await agent.json('check_in')).deliveries.map(({ envelope }) => envelope);
}

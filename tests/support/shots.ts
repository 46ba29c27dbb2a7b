import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Images, isNear } from './images.ts';
import { expect } from './surface.ts';

/** The share of a picture's pixels that have about this colour. */
export function shareOf(sandbox, picture, colour) {
  const { width, height, colourAt } = new Images(sandbox.folder).read(picture);
  let found = 0;
  for (let pixel = 0; pixel < width * height; pixel++) {
    found += isNear(colourAt(pixel % width, pixel / width), colour) ? 1 : 0;
  }
  return found / (width * height);
}

/** What the agent gets: the text, the images, and the envelope, which is checked. */
export async function received(agent) {
  const [{ text }, ...images] = (await agent.call('check_in', { maxImages: 6 })).content;
  const { deliveries } = await agent.json('check_in');
  const [annotation] = deliveries[0].envelope.annotations;
  /** The picture that the briefing gives under this title. */
  const picture = (title) => readFileSync(text.match(RegExp(`${title}: (/.*\\.jpg)`))[1]);
  return { text, images, annotation, picture };
}

/** Waits until a thumbnail shows its stored picture. */
export function expectStored(holder, name) {
  return expect(holder.getByAltText(name, { exact: true })).toBeVisible({ timeout: 45_000 });
}

/** The files in the data directory that hold any of these. */
export function filesHolding(sandbox, secrets) {
  return readdirSync(sandbox.dataDir, { recursive: true }).filter((name) => {
    const path = join(sandbox.dataDir, name);
    const bytes = statSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path);
    return bytes && secrets.some((secret) => bytes.includes(secret));
  });
}

import { readFileSync } from 'node:fs';
import { expect } from './pointing.ts';

/** Sends the queue, has the agent read and acknowledge it, and gives ways to ask after it. */
export async function sendAndFollow({ surface, agent }) {
  await surface.send();
  const [{ envelopeId }] = (await agent.json('check_in')).deliveries;
  await agent.json('acknowledge_intent', { envelopeId });
  return {
    envelopeId,
    briefing: () => agent.text('get_intent_status', { envelopeId }),
    /** Each target's Resolution, in order. */
    async targets() {
      const { annotations } = await agent.json('get_intent_status', { envelopeId, maxImages: 0 });
      return annotations.flatMap(({ targets }) => targets);
    },
  };
}

/** The text of the one element that a selector finds in a file. */
export async function textAt(context, path, selector) {
  const page = await context.newPage();
  await page.setContent(readFileSync(path, 'utf8'));
  await expect(page.locator(selector)).toHaveCount(1);
  const text = await page.locator(selector).textContent();
  await page.close();
  return text;
}

// What one more Annotation costs an agent's context.
import { annotate, NOTE, TARGETS, withReview } from './review.mjs';

const DETAILS = [
  { measure: 'Briefing an Annotation, `maxImages: 0`', args: { maxImages: 0 }, most: 500 },
  { measure: 'The same with styles and picture paths', args: {}, most: 1000 },
];

/** An Annotation's part is the paragraph that holds its note. */
function sizesIn(briefing) {
  const parts = briefing.split('\n\n').filter((part) => part.includes(NOTE));
  if (parts.length !== TARGETS.length) {
    throw new Error(`The briefing does not have ${TARGETS.length} Annotations:\n${briefing}`);
  }
  const beyondNotes = (text, notes) => Buffer.byteLength(text) - notes * Buffer.byteLength(NOTE);
  return {
    largest: Math.max(...parts.map((part) => beyondNotes(part, 1))),
    share: Math.round(beyondNotes(briefing, parts.length) / parts.length),
  };
}

export function measureBriefing(browser) {
  return withReview(browser, async (review) => {
    await annotate(review, TARGETS);
    await review.surface.send();
    const { sessionId } = review.person;
    const rows = [];
    for (const { measure, args, most } of DETAILS) {
      // A new agent each time, since a repeat has no pictures.
      const agent = await review.sandbox.agent();
      const { largest, share } = sizesIn(await agent.text('check_in', { sessionId, ...args }));
      rows.push({
        measure,
        own: `${share} B; the largest ${largest} B`,
        beside: '',
        target: `${most} B`,
        isMet: Math.max(share, largest) <= most,
      });
    }
    return rows;
  });
}

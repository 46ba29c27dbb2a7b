import type { Judgement } from '../fault.ts';

/** The layout failures that can be seen in `root`: the document's element, a card or a slide. */
export async function judgeLayout(_root: Element): Promise<Judgement> {
  return { faults: [], doubts: ['The layout was not measured.'] };
}

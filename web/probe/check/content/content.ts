import type { Judgement } from '../fault.ts';

/** Contrast, tiny type, and whether `root` shows anything at all. */
export async function judgeContent(_root: Element): Promise<Judgement> {
  return { faults: [], doubts: ['The content was not measured.'] };
}

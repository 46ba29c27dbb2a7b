import type { PageCallState } from '../../protocol/tab.ts';

export const CALL_STATES: Record<PageCallState, string> = {
  asked: 'did not run',
  taken: 'has not answered',
  done: 'ran',
  failed: 'failed',
  refused: 'did not run',
  unknown: 'may or may not have run',
};

/** Counts a page's requests for data, so that a load can wait until they are answered. */
import { before, replace } from '../dom/hooks.ts';
import { nextTask, within } from '../dom/waiting.ts';

const REQUEST_MS = 3000;
/** An answer may lead to another request. A page that polls is not followed beyond this many. */
const MAX_ROUNDS = 8;

const pending = new Set<Promise<unknown>>();

function track<Answer>(answer: Promise<Answer>): Promise<Answer> {
  const settled: Promise<unknown> = Promise.allSettled([answer]).then(() =>
    pending.delete(settled),
  );
  pending.add(settled);
  // The page gets a new promise, so a failure that it ignores is still reported as unhandled.
  return answer.then();
}

/** Call it before the page's own scripts. */
export function watchDataRequests(): void {
  replace(window, 'fetch', (_, __, proceed) => track(proceed() as Promise<unknown>));
  for (const method of ['json', 'text', 'arrayBuffer', 'blob']) {
    replace(Response.prototype, method, (_, __, proceed) => track(proceed() as Promise<unknown>));
  }
  before(XMLHttpRequest.prototype, 'send', (request) => {
    void track(new Promise((resolve) => request.addEventListener('loadend', resolve)));
  });
}

export async function awaitDataRequests(): Promise<void> {
  for (let round = 0; pending.size > 0 && round < MAX_ROUNDS; round += 1) {
    const awaited = [...pending];
    await within(REQUEST_MS, Promise.all(awaited));
    for (const request of awaited) {
      pending.delete(request);
    }
    await nextTask();
  }
}

/**
 * Stills on their way to the service. While it is away they are jobs, which outlive the tab. If
 * one is lost, the commands that name its target are still posted.
 */
import { type Command, MAX_STILL_BYTES } from '../../protocol/tab.ts';
import { postStill, Refusal, type StillPlace } from './client.ts';
import { runJob } from './kept-jobs.ts';
import { connection } from './stored.ts';

const MAX_KEPT = 40;
const MAX_KEPT_BYTES = 2 * MAX_STILL_BYTES;
/** A failed try counts towards this limit only if the service seemed to be there. */
const MAX_TRIES = 3;
/** The longest that commands wait for one still, in total. */
const STILL_TIMEOUT_MS = 3000;

export interface StillJob {
  type: 'still';
  /** The target's. */
  id: string;
  place: StillPlace;
  still: Blob;
}

interface Kept {
  place: StillPlace;
  arrival: Promise<void>;
  arrive: () => void;
  still?: Blob;
  posting?: Promise<void>;
  endJob?: (hasSucceeded: boolean) => void;
  tries: number;
  /** Resolves when commands have waited long enough for this still. */
  timeout?: Promise<void>;
}

/** The stills by target id, the oldest first. */
const kept = new Map<string, Kept>();
/** Resolves when every glimpse so far has been posted. */
let glimpsesPosted = Promise.resolve();

function withinLimit(still: Blob): Blob {
  return still.size > MAX_STILL_BYTES ? asJson({ isTooLarge: true }) : still;
}

function asJson(head: object): Blob {
  return new Blob([JSON.stringify(head)], { type: 'application/json' });
}

function drop(targetId: string): void {
  kept.get(targetId)?.arrive();
  kept.get(targetId)?.endJob?.(true);
  kept.delete(targetId);
}

function dropOldest(): void {
  const bytes = () => [...kept.values()].reduce((sum, { still }) => sum + (still?.size ?? 0), 0);
  for (const targetId of kept.keys()) {
    if (kept.size > MAX_KEPT || bytes() > MAX_KEPT_BYTES) {
      drop(targetId);
    }
  }
}

async function tryPosting(targetId: string, one: Kept, still: Blob): Promise<void> {
  one.tries += 1;
  try {
    await postStill({ ...one.place, target: targetId }, still);
    drop(targetId);
  } catch (error) {
    if (error instanceof Refusal && !error.isFinal) {
      // A failure of the service, such as a full disk, does not count against the still.
      one.tries -= 1;
    } else if (error instanceof Refusal || one.tries >= MAX_TRIES) {
      drop(targetId);
    }
  }
  one.posting = undefined;
}

function post(targetId: string): Promise<void> | undefined {
  const one = kept.get(targetId);
  if (one?.still && connection.peek().status === 'connected') {
    one.posting ??= tryPosting(targetId, one, one.still);
  }
  return one?.posting;
}

/** Notes that a still will come. The layer proposes a target first, so the card need not wait. */
export function expectStill(targetId: string, place: StillPlace): Kept {
  let arrive = () => {};
  const arrival = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  drop(targetId);
  const one = { place, arrival, arrive, tries: 0 };
  kept.set(targetId, one);
  dropOldest();
  return one;
}

/** Posts a still at once, since the page's files must be archived before an edit changes them. */
export function receiveStill(targetId: string, still: Blob | undefined): void {
  const one = kept.get(targetId);
  if (!one || one.still) {
    return;
  }
  if (!still) {
    drop(targetId);
    return;
  }
  one.still = withinLimit(still);
  dropOldest();
  if (!post(targetId) && !one.endJob) {
    const job: StillJob = { type: 'still', id: targetId, place: one.place, still: one.still };
    const ended = whenDropped(one);
    void runJob(job, () => ended);
  }
  one.arrive();
}

function whenDropped(one: Kept): Promise<boolean> {
  return new Promise((resolve) => {
    one.endJob = resolve;
  });
}

export function resumeStill(job: StillJob): void {
  void runJob(job, () => {
    const ended = whenDropped(expectStill(job.id, job.place));
    receiveStill(job.id, job.still);
    return ended;
  });
}

/** Posts the stills that were kept while the service was away. */
export function postKeptStills(): void {
  for (const targetId of kept.keys()) {
    void post(targetId);
  }
}

/** Resolves once the stills of the command's targets are posted, or not worth waiting for. */
export async function stillsBefore(command: Command): Promise<void> {
  const text = JSON.stringify(command);
  const waits = [...kept]
    .filter(([targetId]) => text.includes(`"targetId":"${targetId}"`))
    .map(([targetId, one]) => {
      one.timeout ??= new Promise((resolve) => setTimeout(resolve, STILL_TIMEOUT_MS));
      return Promise.race([one.timeout, one.arrival.then(() => post(targetId))]);
    });
  await Promise.all(waits);
}

/** Posts glimpses in order, since the latest counts most. No still declines its requests. */
export function postGlimpse(place: StillPlace, still?: Blob): void {
  const body = still ? withinLimit(still) : asJson({});
  // A failed post is not retried, since the service asks again when it comes back.
  glimpsesPosted = glimpsesPosted.then(() => postStill(place, body).catch(() => undefined));
}

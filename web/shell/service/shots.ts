/** Has the service draw shots: one at a time, and again when it comes back. */
import type { Exposure } from '../../protocol/shots.ts';
import { postShot, Refusal } from './client.ts';
import { connection } from './stored.ts';

/** Only tries after which the service still seemed to be there count. */
const MAX_TRIES = 2;
/** Long enough to hear that the service has gone. */
const PAUSE_MS = 1000;

let line: Promise<unknown> = Promise.resolve();

function whenAnswering(): Promise<void> {
  return new Promise((resolve) => {
    const stop = connection.subscribe(({ status }) => {
      if (status !== 'away' && status !== 'connecting') {
        queueMicrotask(() => stop());
        resolve();
      }
    });
  });
}

async function draw(exposure: Exposure, revision: string, unwanted: AbortSignal): Promise<string> {
  const { still, of: _, ...scene } = exposure;
  for (let tries = 0; ; ) {
    await whenAnswering();
    unwanted.throwIfAborted();
    const before = connection.peek();
    try {
      return (await postShot({ revision, ...scene }, still)).sha256;
    } catch (error) {
      if (error instanceof Refusal && error.isFinal) {
        throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      tries += connection.peek() === before ? 1 : 0;
      if (tries >= MAX_TRIES) {
        throw error;
      }
    }
  }
}

/** Gives the hash of the stored picture. */
export function drawShot(exposure: Exposure, revision: string, unwanted: AbortSignal) {
  const drawn = line.then(() => draw(exposure, revision, unwanted));
  line = drawn.catch(() => undefined);
  return drawn;
}

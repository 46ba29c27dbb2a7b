import type { StageCopy } from '../../protocol/shots.ts';
import type { StoredImage } from '../../protocol/tab.ts';
import { postImage, postShot, Refusal } from './client.ts';
import { pause, until } from './stable-signal.ts';
import { connection, imageTrouble, isStalled } from './stored.ts';

/** A failed try counts towards this limit only if the service still seemed to be there. */
const MAX_TRIES = 2;
/** The pause after a failed try: long enough to learn that the service has gone. */
const PAUSE_MS = 1000;

type Post = () => Promise<StoredImage>;

function isStoring(): boolean {
  return connection.value.status === 'connected' && !isStalled.value;
}

async function postWithRetries(post: Post, unwanted: AbortSignal): Promise<string> {
  for (let tries = 0; ; ) {
    await until(isStoring);
    unwanted.throwIfAborted();
    const before = connection.peek();
    try {
      return (await post()).sha256;
    } catch (error) {
      if (error instanceof Refusal && error.isFinal && !error.isAboutAccess) {
        throw error;
      }
      await pause(PAUSE_MS);
      tries += connection.peek() === before && isStoring() ? 1 : 0;
      if (tries >= MAX_TRIES) {
        throw error;
      }
    }
  }
}

/** Makes a queue that posts one at a time. An aborted post fails at once, even while it waits. */
function newPostQueue() {
  let last: Promise<unknown> = Promise.resolve();
  return (post: Post, unwanted: AbortSignal) =>
    new Promise<string>((resolve, reject) => {
      unwanted.throwIfAborted();
      unwanted.addEventListener('abort', () => reject(unwanted.reason));
      last = last.then(() => postWithRetries(post, unwanted)).then(resolve, reject);
    });
}

/** Posts an image again for as long as the service says that it may be able to store it later. */
async function postUntilStored(file: Blob, unwanted: AbortSignal): Promise<StoredImage> {
  try {
    for (;;) {
      try {
        return await postImage(file);
      } catch (error) {
        if (!(error instanceof Refusal) || error.isFinal) {
          throw error;
        }
        imageTrouble.value = error.message;
        await pause(PAUSE_MS);
        unwanted.throwIfAborted();
      }
    }
  } finally {
    imageTrouble.value = undefined;
  }
}

const inImageQueue = newPostQueue();
const inShotQueue = newPostQueue();

/** Posts a reference image, and gives its hash. */
export function storeImage(file: Blob, unwanted: AbortSignal): Promise<string> {
  return inImageQueue(() => postUntilStored(file, unwanted), unwanted);
}

/** Has the service draw a shot, and gives the picture's hash. */
export function drawShot(stageCopy: StageCopy, revision: string, unwanted: AbortSignal) {
  const { still, of: _, ...scene } = stageCopy;
  return inShotQueue(() => postShot({ revision, ...scene }, still), unwanted);
}

/** Audio whose transcript has not come. It is also kept in IndexedDB, to outlive a reload. */
import { answerTo, browserStore } from '../core/browser-store.ts';
import { joined } from './audio.ts';

/** Audio that no one has retried within this time is deleted. */
const KEPT_MS = 7 * 24 * 3600_000;
const STORE = 'segments';
const OFFSET_DIGITS = 9;

interface Kept {
  samples: Int16Array;
  at: number;
}

const inMemory = new Map<string, Int16Array>();

async function openDatabase(): Promise<IDBDatabase> {
  const opening = indexedDB.open('visual-intent-audio');
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE).createIndex('at', 'at');
  const opened = await answerTo(opening);
  const store = opened.transaction(STORE, 'readwrite').objectStore(STORE);
  const tooOld = IDBKeyRange.upperBound(Date.now() - KEPT_MS);
  for (const id of await answerTo(store.index('at').getAllKeys(tooOld))) {
    store.delete(id);
  }
  return opened;
}

const inStore = browserStore(openDatabase, STORE);

/** The keys of a segment's pieces, in order. The first piece has the segment's id. */
function piecesOf(segmentId: string): IDBKeyRange {
  return IDBKeyRange.bound(segmentId, `${segmentId}/~`);
}

/** Keeps the audio so far. Only what has come since the last call is written. */
export function keepAudio(segmentId: string, audio: Int16Array): void {
  const from = inMemory.get(segmentId)?.length ?? 0;
  const key = from === 0 ? segmentId : `${segmentId}/${`${from}`.padStart(OFFSET_DIGITS, '0')}`;
  const piece: Kept = { samples: audio.slice(from), at: Date.now() };
  inMemory.set(segmentId, audio);
  void inStore((store) => store.put(piece, key));
}

export async function keptAudio(segmentId: string): Promise<Int16Array | undefined> {
  if (inMemory.has(segmentId)) {
    return inMemory.get(segmentId);
  }
  const pieces = await inStore<Kept[]>((store) => store.getAll(piecesOf(segmentId)));
  return pieces?.length ? joined(pieces.map(({ samples }) => samples)) : undefined;
}

/** Whether `retry` has something to send, also after a reload. */
export async function hasAudio(segmentId: string): Promise<boolean> {
  // IndexedDB is asked first, so that the answer waits until the audio has been written.
  const key = await inStore((store) => store.getKey(segmentId));
  return key !== undefined || inMemory.has(segmentId);
}

/** Deletes a segment's audio, once it is transcribed, cancelled, retracted or discarded. */
export function forgetAudio(segmentId: string): void {
  inMemory.delete(segmentId);
  void inStore((store) => store.delete(piecesOf(segmentId)));
}

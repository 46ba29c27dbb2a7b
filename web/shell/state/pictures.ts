/** Pictures of targets. They need the capability, so an `<img>` cannot fetch them itself. */
import { type Signal, signal } from '@preact/signals';
import { fetchPicture } from '../service/client.ts';
import { connection } from '../service/stored.ts';

/** Several times what the rail can show at once. */
const MAX_KEPT = 400;

/** The least recently wanted come first. */
const urls = new Map<string, Signal<string | undefined>>();
const waiting = new Set<string>();
let isFetching = false;

function forgetOldest(): void {
  for (const [hash, url] of urls) {
    if (urls.size <= MAX_KEPT) {
      return;
    }
    urls.delete(hash);
    waiting.delete(hash);
    URL.revokeObjectURL(url.peek() ?? '');
  }
}

/**
 * One at a time, which leaves the browser's few connections free for notes. The latest goes first,
 * since the person has scrolled past the others.
 */
async function fetchWaiting(): Promise<void> {
  isFetching = true;
  for (let hash = [...waiting].at(-1); hash; hash = [...waiting].at(-1)) {
    // After a failure the frame stays empty, and the next drawing of it asks again.
    const picture = await fetchPicture(hash).catch(() => undefined);
    const url = urls.get(hash);
    waiting.delete(hash);
    if (picture && url) {
      url.value = URL.createObjectURL(picture);
    }
  }
  isFetching = false;
}

/** A view that calls this is drawn again when the picture arrives. */
export function pictureUrl(hash: string): string | undefined {
  const url = urls.get(hash) ?? signal<string | undefined>(undefined);
  urls.delete(hash);
  urls.set(hash, url);
  forgetOldest();
  if (!url.value && connection.value.status === 'connected') {
    waiting.add(hash);
    if (!isFetching) {
      void fetchWaiting();
    }
  }
  return url.value;
}

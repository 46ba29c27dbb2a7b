/** The picture of the desktop's stage. */
import { batch, computed, effect, signal } from '@preact/signals';
import type { Point } from '../protocol/port.ts';
import { delivered, lines } from './lines.ts';
import { fetchPicture, update } from './link.ts';

export interface Picture {
  id: string;
  url: string;
  width: number;
  height: number;
}

export const picture = signal<Picture | undefined>(undefined);
/** How far a finger has moved the picture, in pixels, until the scrolled page's picture comes. */
export const shift = signal<Point>({ x: 0, y: 0 });
export const isFingerDown = signal(false);

const latest = signal<Picture | undefined>(undefined);
const isInHand = computed(
  () => isFingerDown.value || lines.value.some(({ isUnfinished }) => isUnfinished),
);
let isLoading = false;

async function load(id: string): Promise<void> {
  const blob = await fetchPicture(id);
  if (blob) {
    const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
    await image.decode();
    const unshown = latest.peek();
    if (unshown && unshown !== picture.peek()) {
      URL.revokeObjectURL(unshown.url);
    }
    latest.value = { id, url: image.src, width: image.naturalWidth, height: image.naturalHeight };
  }
}

/** Loads the latest picture. One that fails is tried again with the next update. */
async function catchUp(): Promise<void> {
  const id = update.peek()?.pictureId;
  if (!id || isLoading || id === latest.peek()?.id) {
    return;
  }
  isLoading = true;
  await load(id).catch(() => {});
  isLoading = false;
  if (id !== update.peek()?.pictureId) {
    void catchUp();
  }
}

export function followPictures(): void {
  update.subscribe(catchUp);
  effect(() => {
    const [shown, next] = [picture.peek(), latest.value];
    // The picture never changes under a pen or a finger.
    if (!isInHand.value && next !== shown) {
      batch(() => {
        picture.value = next;
        shift.value = { x: 0, y: 0 };
        delivered.value = [];
      });
      URL.revokeObjectURL(shown?.url ?? '');
    }
  });
}

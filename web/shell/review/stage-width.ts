import { computed, signal } from '@preact/signals';
import { isInPanel } from '../core/client.ts';
import { tabMemory } from '../core/tab-memory.ts';
import { PRESET_WIDTHS, type StageWidth, widthOf } from './widths.ts';

const memory = tabMemory<StageWidth>('width');
/** The custom widths that findings have led to, so that their Annotations can go back there. */
const foundAt = tabMemory<number[]>('found-at');

export const stageWidth = signal(memory.read() ?? 'full');
/** The pixels that the window leaves for the stage; 0 until they are measured. */
export const stageRoom = signal(0);

/** The width of the artifact's viewport. */
export const framePixels = computed(() => {
  const width = stageWidth.value;
  if (typeof width === 'number') {
    return width;
  }
  return width === 'full' ? stageRoom.value : PRESET_WIDTHS[width];
});

/** The frame's scale. A width that does not fit is shrunk, so the page still lays out at it. */
export const frameScale = computed(() =>
  stageRoom.value > 0 ? Math.min(1, stageRoom.value / framePixels.value) : 1,
);

export function setStageWidth(width: StageWidth): void {
  // The person's own tab keeps its width.
  if (!isInPanel) {
    stageWidth.value = width;
    memory.write(width);
  }
}

/** The stage's width for an Annotation that was written at this many pixels. */
export function stageWidthFor(pixels: number): StageWidth {
  return foundAt.read()?.includes(pixels) ? pixels : widthOf(pixels);
}

/** Gives the stage a width in the range: its current one, else a preset, else the middle. */
export function showWidthWithin([least, most]: [number, number]): void {
  const fits = (pixels: number) => pixels >= least && pixels <= most;
  if (fits(framePixels.value)) {
    return;
  }
  const preset = [...Object.values(PRESET_WIDTHS), stageRoom.value].find(fits);
  const pixels = preset ?? Math.round((least + most) / 2);
  if (preset === undefined) {
    foundAt.write([...new Set([...(foundAt.read() ?? []), pixels])]);
  }
  setStageWidth(stageWidthFor(pixels));
}

import { computed, signal } from '@preact/signals';
import { PRESET_WIDTHS, type StageWidth } from '../widths.ts';
import { tabMemory } from './tab-memory.ts';

const memory = tabMemory<StageWidth>('width');

export const stageWidth = signal(memory.read() ?? 'full');
/** The pixels that the window leaves for the stage; 0 until they are measured. */
export const stageRoom = signal(0);

/** The width of the artifact's viewport. */
export const framePixels = computed(() =>
  stageWidth.value === 'full' ? stageRoom.value : PRESET_WIDTHS[stageWidth.value],
);

/** A preset that does not fit is shown smaller, so that the page still lays out at its width. */
export const frameScale = computed(() =>
  stageRoom.value > 0 ? Math.min(1, stageRoom.value / framePixels.value) : 1,
);

export function setStageWidth(width: StageWidth): void {
  stageWidth.value = width;
  memory.write(width);
}

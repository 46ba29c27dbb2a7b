import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { isInPanel } from '../core/client.ts';
import { framePixels, frameScale, stageRoom, stageWidth } from '../review/stage-width.ts';

export function useStageRoom(stage: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      stageRoom.value = stage.current?.clientWidth ?? 0;
    });
    // The panel's width says nothing of the tab's.
    if (stage.current && !isInPanel) {
      observer.observe(stage.current);
    }
    return () => observer.disconnect();
  }, [stage]);
}

/** The custom properties with which frame-width.css sizes the frame. */
export function frameProperties(): Record<string, string> {
  return stageWidth.value === 'full'
    ? {}
    : { '--frame-width': `${framePixels.value}px`, '--frame-scale': `${frameScale.value}` };
}

import type { Box } from '../../protocol/tab.ts';
import { isInPanel } from '../core/client.ts';

export const frameElement: { current: HTMLIFrameElement | null } = { current: null };

export function stageElement(): HTMLElement | null | undefined {
  return document.querySelector<HTMLElement>('main.stage');
}

export function frameHasFocus(): boolean {
  return isInPanel ? !document.hasFocus() : document.activeElement === frameElement.current;
}

/** The open card's note field. There is none during a recording. */
export function noteElement(): HTMLTextAreaElement | null | undefined {
  return stageElement()?.querySelector<HTMLTextAreaElement>('.card textarea');
}

export function focusStage(): void {
  stageElement()?.focus({ preventScroll: true });
}

/** Whether a key was pressed with no control of the shell in focus. */
export function isOnStage({ target }: KeyboardEvent): boolean {
  return target === stageElement() || target === document.body;
}

export function boxInStage(element: Element | null | undefined): Box {
  const stage = stageElement()?.getBoundingClientRect() ?? new DOMRect();
  const { x, y, width, height } = element?.getBoundingClientRect() ?? new DOMRect();
  return { x: x - stage.x, y: y - stage.y, width, height };
}

/** A frame that is wider than the stage is scaled down to fit. */
export function frameInStage(): { box: Box; scale: number } {
  const box = boxInStage(frameElement.current);
  return { box, scale: box.width / (frameElement.current?.offsetWidth ?? 0) || 1 };
}

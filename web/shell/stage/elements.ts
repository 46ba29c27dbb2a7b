export const frameElement: { current: HTMLIFrameElement | null } = { current: null };

export function stageElement(): HTMLElement | null | undefined {
  return frameElement.current?.closest('main');
}

export function frameHasFocus(): boolean {
  return document.activeElement === frameElement.current;
}

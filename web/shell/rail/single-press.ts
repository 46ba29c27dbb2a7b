import { useRef } from 'preact/hooks';

/**
 * Props that make a double-click on a button one press. After the first, another row's button may
 * lie under the pointer, or this row's Undo, or a button of a row that has just opened.
 */
export function useSinglePress() {
  const wasOnButton = useRef(false);
  const dropRepeat = (event: MouseEvent) => {
    const isOnButton = (event.target as Element).closest('button') !== null;
    if (event.detail <= 1) {
      wasOnButton.current = isOnButton;
    } else if (wasOnButton.current || isOnButton) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  return { onMouseDownCapture: dropRepeat, onClickCapture: dropRepeat };
}

/** When the stage takes the keyboard, and what it passes on to the layer. */
import { isEditable, stepFor } from '../../protocol/keys.ts';
import { isDrawing } from '../state/pencil.ts';
import { armedTool } from '../state/tool.ts';
import { stageElement } from './elements.ts';
import { tellLayer } from './layer-port.ts';

function focusStage(): void {
  stageElement()?.focus({ preventScroll: true });
}

/** Arming takes the keyboard away from the page and the rail, though not from a note. */
export function takeKeyboard(): void {
  if (armedTool.peek() && !isEditable(document.activeElement)) {
    focusStage();
  }
}

/** After a stroke, Undo means that stroke, and the shell's keys work. */
export function takeKeyboardForPencil(): void {
  if (isDrawing.value) {
    focusStage();
  }
}

/** A closing card hands the keyboard to the stage, so that walking can carry on. */
export function takeKeyboardBack(): void {
  if (armedTool.peek() && document.activeElement?.closest('.card-anchor')) {
    focusStage();
  }
}

/** Walking keys go to the layer, unless a control of the shell has focus. */
export function relayStep(event: KeyboardEvent): void {
  const step = stepFor(event);
  const isOnStage = event.target === stageElement() || event.target === document.body;
  if (step && armedTool.value && isOnStage) {
    event.preventDefault();
    tellLayer({ type: 'step', step });
  }
}

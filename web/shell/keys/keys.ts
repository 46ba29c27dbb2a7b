import { isComposing, isSendKey, plainKey } from '../../protocol/keys.ts';
import { FORWARDED_KEYS, type ForwardedKey } from '../../protocol/port.ts';
import { isDrawing, stopDrawing } from '../capture/pencil.ts';
import { isRecording, stopRecording } from '../capture/recording.ts';
import { repointing, stopRepointing } from '../evidence/repointing.ts';
import { edit } from '../review/edit.ts';
import { isEarlierShown, isKeyListOpen } from '../review/panels.ts';
import { clearSelection, closeCardKeepingSelection, selection } from '../review/selection.ts';
import { queueAndSend } from '../review/sending.ts';
import { armedTool, toggleTool } from '../review/tool.ts';
import { takeKeyboardForSend } from './keyboard.ts';

/** Escape goes back one level, and never discards writing. */
function unwind(): void {
  if (isDrawing.value) {
    stopDrawing();
  } else if (isRecording.value) {
    stopRecording();
  } else if (isEarlierShown.value) {
    isEarlierShown.value = false;
  } else if (repointing.value) {
    stopRepointing();
  } else if (edit.value) {
    closeCardKeepingSelection();
  } else if (selection.value) {
    clearSelection();
  } else {
    armedTool.value = null;
  }
}

/** The keys that work whichever frame has focus. */
export function pressKey(key: ForwardedKey): void {
  switch (key) {
    case 'p':
      toggleTool('point');
      break;
    case 'b':
      toggleTool('box');
      break;
    case 'v':
      stopDrawing();
      clearSelection();
      armedTool.value = null;
      break;
    case 'escape':
      unwind();
      break;
    case '?':
      isKeyListOpen.value = true;
      break;
    case 'send-key':
      takeKeyboardForSend();
      break;
  }
}

export function listenForKeys(): void {
  addEventListener('keydown', (event) => {
    // A dialog keeps its keys itself, unless the control that had the focus has just gone.
    if (isComposing(event) || event.repeat || document.querySelector('dialog:modal')) {
      return;
    }
    if (isSendKey(event)) {
      event.preventDefault();
      queueAndSend();
      return;
    }
    const pressed = event.key === 'Escape' ? 'escape' : plainKey(event);
    const key = FORWARDED_KEYS.find((known) => known === pressed);
    if (key) {
      event.preventDefault();
      pressKey(key);
    }
  });
}

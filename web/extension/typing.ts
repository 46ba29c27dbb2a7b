/** Applies the keys that were pressed in the tab, as if the panel had the keyboard. */
import { isEditable } from '../protocol/keys.ts';
import { notify } from '../shell/core/notice.ts';
import type { PressedKey } from './tab/messages.ts';

const NEEDS_FOCUS = 'Click in the note to type accents, or to use an input method.';

/** Each key's direction, and how far it moves the caret: alone, and with Ctrl or Alt. */
const MOVES: Record<string, [string, string, string]> = {
  ArrowLeft: ['left', 'character', 'word'],
  ArrowRight: ['right', 'character', 'word'],
  ArrowUp: ['backward', 'line', 'line'],
  ArrowDown: ['forward', 'line', 'line'],
  Home: ['backward', 'lineboundary', 'documentboundary'],
  End: ['forward', 'lineboundary', 'documentboundary'],
};
const SHORTCUTS: Record<string, string> = { a: 'selectAll', z: 'undo', Z: 'redo', y: 'redo' };

/** Only these commands edit a field as typing does, with its events and its undo. */
export function insertText(text: string): void {
  document.execCommand('insertText', false, text);
}

function edit({ key, shiftKey, ctrlKey, metaKey, altKey, isTyping }: PressedKey): void {
  const byWord = ctrlKey || altKey;
  const [direction, near, far] = MOVES[key] ?? [];
  if (direction) {
    getSelection()?.modify(shiftKey ? 'extend' : 'move', direction, byWord ? far : near);
  } else if (key === 'Backspace' || key === 'Delete') {
    if (byWord && !getSelection()?.toString()) {
      getSelection()?.modify('extend', key === 'Delete' ? 'forward' : 'backward', 'word');
    }
    document.execCommand(key === 'Delete' ? 'forwardDelete' : 'delete');
  } else if (key === 'Dead' || key === 'Process') {
    notify({ tone: 'neutral', text: NEEDS_FOCUS });
  } else if (isTyping || key === 'Enter') {
    insertText(key === 'Enter' ? '\n' : key);
  } else if ((ctrlKey || metaKey) && SHORTCUTS[key]) {
    document.execCommand(SHORTCUTS[key]);
  }
}

export function pressInPanel(key: PressedKey): void {
  const target = document.activeElement ?? document.body;
  const event = new KeyboardEvent(key.type, { ...key, bubbles: true, cancelable: true });
  if (target.dispatchEvent(event) && key.type === 'keydown' && isEditable(target)) {
    edit(key);
  }
}

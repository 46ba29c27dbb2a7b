/**
 * A side panel cannot take the keyboard, so after a click on the page the tab still has it. Real
 * keys that are meant for the card are therefore kept from the page, and passed to the panel.
 */
import { isEditable, isSendKey, isTyping } from '../../protocol/keys.ts';
import type { FromBridge } from './messages.ts';

export interface Engagement {
  isArmed: boolean;
  isCardOpen: boolean;
}

/** The browser keeps every other key that is pressed with Ctrl or Cmd. */
const EDITING_SHORTCUT = /^([azy]|Enter|Backspace|Delete|Arrow\w+|Home|End)$/i;

function focusedIn(root: DocumentOrShadowRoot): Element | null {
  const { activeElement } = root;
  const inner =
    activeElement instanceof HTMLElement && chrome.dom.openOrClosedShadowRoot(activeElement);
  return (inner && focusedIn(inner)) || activeElement;
}

function isBrowsers(event: KeyboardEvent): boolean {
  const isShortcut = (event.ctrlKey || event.metaKey) && !isTyping(event);
  return /^F\d+$/.test(event.key) || (isShortcut && !EDITING_SHORTCUT.test(event.key));
}

/** Call it before the page's scripts run. `engagement` gives nothing while no panel is connected. */
export function passKeys(
  engagement: () => Engagement | undefined,
  send: (message: FromBridge) => void,
): void {
  const isForPanel = (event: Event, needsCard: boolean) => {
    const now = event.isTrusted && engagement();
    return (
      now && (now.isCardOpen || !needsCard) && (now.isArmed || !isEditable(focusedIn(document)))
    );
  };
  const take = (event: Event, message: FromBridge) => {
    event.stopImmediatePropagation();
    event.preventDefault();
    send(message);
  };
  const onKey = (event: KeyboardEvent) => {
    if (isForPanel(event, !isSendKey(event)) && !isBrowsers(event)) {
      const { type, key, code, repeat, shiftKey, ctrlKey, metaKey, altKey } = event;
      const modifiers = { shiftKey, ctrlKey, metaKey, altKey };
      // On a Mac, Alt types characters too.
      const types = isTyping(event) || (altKey && !ctrlKey && !metaKey && /^[^\w]$/u.test(key));
      take(event, { type: 'key', key: { type, key, code, repeat, ...modifiers, isTyping: types } });
    }
  };
  const onPaste = (event: ClipboardEvent) => {
    if (isForPanel(event, true)) {
      take(event, { type: 'paste', text: event.clipboardData?.getData('text/plain') ?? '' });
    }
  };
  addEventListener('keydown', onKey, true);
  addEventListener('keyup', onKey, true);
  addEventListener('paste', onPaste, true);
}

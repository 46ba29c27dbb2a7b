const FIELDS = 'input, textarea, select, [role="textbox"], [role="combobox"], [role="searchbox"]';
const INPUTS_WITHOUT_TEXT = ['button', 'checkbox', 'color', 'file', 'radio', 'range', 'submit'];

/** Whether keys pressed on this belong to what is being typed there. */
export function isEditable(target: EventTarget | null | undefined): boolean {
  if (target instanceof HTMLInputElement) {
    return !INPUTS_WITHOUT_TEXT.includes(target.type);
  }
  return target instanceof HTMLElement && (target.isContentEditable || target.matches(FIELDS));
}

/** Safari ends a composition before its last `keydown`, which only `keyCode` then gives away. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** The lower-case key, if it was pressed alone and outside anything editable. */
export function plainKey(event: KeyboardEvent): string | undefined {
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (modified || event.repeat || isComposing(event) || isEditable(event.composedPath()[0])) {
    return undefined;
  }
  // Autofill dispatches a `keydown` that has no key.
  return event.key?.toLowerCase();
}

/** What the person has done to an app's page. The layer notes it, and stills record it. */

/** Whether or not it was seen to come, such an element shows a state. */
const STATES = [
  'dialog',
  '[popover]',
  ...['dialog', 'alertdialog', 'menu', 'listbox', 'tabpanel', 'tooltip'].map(
    (role) => `[role="${role}"]`,
  ),
].join();

export const handling = {
  /** The page has changed in answer to a press or a key. */
  isTouched: false,
  /** The outermost elements that came in answer to the person. */
  brought: new WeakSet<Element>(),
  /** The ids of the targets that went, or were given to another row, in answer to them. */
  dismissed: new Set<string>(),
  /** The ids of those that were shown as pointed at when the app updated, and untouched since. */
  kept: new Set<string>(),
};

export function isState(element: Element): boolean {
  return element.matches(STATES);
}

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

/** What a still records of an element's past. */
export interface Past {
  brought?: boolean;
}

export function pastOf(element: Element): Past | undefined {
  return handling.brought.has(element) ? { brought: true } : undefined;
}

/** What a still records of the moment at which it was taken. */
export interface Circumstances {
  dark: boolean;
  dismissed?: string[];
  kept?: string[];
  isTouched?: boolean;
}

export function circumstances(): Circumstances {
  return {
    dark: matchMedia('(prefers-color-scheme: dark)').matches,
    dismissed: [...handling.dismissed],
    kept: [...handling.kept],
    isTouched: handling.isTouched,
  };
}

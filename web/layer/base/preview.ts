/** What the person is shown in place of what the files have. No still or description has it. */
import { applyOverrides, atOnce, type Override } from '../../probe/adjusting/overrides.ts';
import { type Root, rootOf } from '../../probe/dom/tree.ts';

/** Some elements, and a way to work out their overrides on the page as the files have it. */
export interface Preview {
  elements: Element[];
  overrides(): Override[];
}

/** An option's comes last, so that it outranks an adjustment. */
const previews: Record<'adjustments' | 'option', Preview | undefined> = {
  adjustments: undefined,
  option: undefined,
};
let applied: { overrides: Override[]; roots: Root[]; undo(): void } | undefined;
let suspensions = 0;

function apply(): void {
  const shown = suspensions === 0 ? Object.values(previews).flatMap((one) => one ?? []) : [];
  const roots = [...new Set(shown.flatMap(({ elements }) => elements.map(rootOf)))];
  atOnce([...new Set([...roots, ...(applied?.roots ?? [])])], () => {
    applied?.undo();
    const overrides = shown.flatMap((one) => one.overrides());
    applied = { overrides, roots, undo: applyOverrides(overrides) };
  });
}

export function setPreview(kind: keyof typeof previews, preview: Preview | undefined): void {
  previews[kind] = preview;
  apply();
}

/** Whether the page has written its own words over a preview's, as it does when it draws again. */
export function hasLostWords(): boolean {
  const isLost = (one: Override) =>
    'node' in one && (one.node.data !== one.data || !one.node.isConnected);
  return applied?.overrides.some(isLost) ?? false;
}

/** Takes the previews off the page until the returned function is called. */
export function suspendPreview(): () => void {
  suspensions += 1;
  apply();
  return () => {
    suspensions -= 1;
    apply();
  };
}

export function withoutPreview<Result>(read: () => Result): Result {
  const resume = suspendPreview();
  try {
    return read();
  } finally {
    resume();
  }
}

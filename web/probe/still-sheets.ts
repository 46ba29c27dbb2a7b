/** What a still needs of stylesheets beyond their text: whatever scripts have made or changed. */
import { type SheetEdits, type StillRoot, withoutOrigin } from './still-format.ts';
import type { Root } from './tree.ts';

/** How the layer widens `:hover` to hold it. */
const HELD_HOVER = /:is\(:hover, :where\((?:[^()]|\(\d+\))*\)\)/g;

/** The layer adds the sheets that it puts in the page. */
export const layerSheets = new WeakSet<CSSStyleSheet>();

const parsed = new WeakMap<CSSStyleSheet, Set<string>>();

function rulesOf(sheet: CSSStyleSheet): string[] {
  return Array.from(sheet.cssRules, ({ cssText }) => cssText.replace(HELD_HOVER, ':hover'));
}

/** New text makes a new sheet, so each sheet's text need be parsed only once. */
function writtenRules(sheet: CSSStyleSheet, text: string): Set<string> {
  let rules = parsed.get(sheet);
  if (!rules) {
    const copy = new CSSStyleSheet();
    copy.replaceSync(text);
    rules = new Set(rulesOf(copy));
    parsed.set(sheet, rules);
  }
  return rules;
}

export function editsTo(sheet: CSSStyleSheet, text: string): SheetEdits | undefined {
  const written = writtenRules(sheet, text);
  const rules = rulesOf(sheet);
  const present = new Set(rules);
  // A constructed sheet drops imports, so they only seem new.
  const added = [...rules.entries()]
    .filter(([, rule]) => !written.has(rule) && !(rule.startsWith('@import') && text))
    .map(([index, rule]): [number, string] => [index, withoutOrigin(rule)]);
  const removed = [...written].filter((rule) => !present.has(rule)).map(withoutOrigin);
  return added.length + removed.length > 0 ? { added, removed } : undefined;
}

export function applyEdits(sheet: CSSStyleSheet, { added, removed }: SheetEdits): void {
  const gone = new Set(removed);
  for (const [index, rule] of [...rulesOf(sheet).entries()].reverse()) {
    if (gone.has(rule)) {
      sheet.deleteRule(index);
    }
  }
  for (const [index, rule] of added) {
    try {
      sheet.insertRule(rule, Math.min(index, sheet.cssRules.length));
    } catch {
      // The person's browser knows a rule that this one does not.
    }
  }
}

/** `texts` spares reading a sheet again for each of the shadow roots that share it. */
export function adoptedBy(root: Root, texts: Map<CSSStyleSheet, string>): StillRoot['adopted'] {
  const sheets = root.adoptedStyleSheets.filter((one) => !layerSheets.has(one) && !one.disabled);
  const adopted = sheets.map((sheet) => {
    const text = texts.get(sheet) ?? withoutOrigin(rulesOf(sheet).join('\n'));
    texts.set(sheet, text);
    return { text, media: sheet.media.mediaText };
  });
  return adopted.length > 0 ? adopted : undefined;
}

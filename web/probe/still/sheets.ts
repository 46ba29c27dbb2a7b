/** What a still needs of stylesheets beyond their text: whatever scripts have made or changed. */

import { attempt } from '../dom/attempt.ts';
import { after, before, type Realm } from '../dom/hooks.ts';
import type { Root } from '../dom/tree.ts';
import { type SheetEdits, type StillRoot, withoutOrigin } from './format.ts';
import { records } from './records.ts';
import { noteRules, withShorthands } from './shorthands.ts';

/** Matches `:hover` as the layer widens it to hold a hover. */
const HELD_HOVER = /:is\(:hover:not\((?::where\((?:[^()]|\(\d+\))*\)(?:, | \*\), |\))){3}/g;

/** The sheets that the layer has put in the page. */
export const layerSheets = new WeakSet<CSSStyleSheet>();

const parsed = new WeakMap<CSSStyleSheet, string[]>();

function textOf({ cssText }: CSSRule): string {
  return cssText.replace(HELD_HOVER, ':hover');
}

function wholeTextOf(rule: CSSRule): string {
  return withoutOrigin(withShorthands(rule, textOf(rule)));
}

/** A sheet's rules. None for a sheet of another origin, which no script can read or edit. */
function rulesOf(sheet: CSSStyleSheet): CSSRule[] {
  return attempt(() => [...sheet.cssRules]) ?? [];
}

function isImport(rule: CSSRule): rule is CSSImportRule {
  return 'styleSheet' in rule;
}

function watchRules(view: Realm): void {
  const { prototype } = view.CSSStyleSheet;
  const reached = new WeakSet<CSSStyleSheet>();
  // Every edit begins with one of these members. Until then, a sheet is as its text or file says.
  const members = [
    'get cssRules',
    'get rules',
    'insertRule',
    'deleteRule',
    'addRule',
    'removeRule',
  ];
  for (const member of members) {
    before(prototype, member, (sheet) => {
      if (!reached.has(sheet)) {
        reached.add(sheet);
        if (sheet.href) {
          records.loadedRules.set(sheet, rulesOf(sheet).map(textOf));
        } else if (sheet.ownerNode) {
          noteRules(sheet.cssRules, sheet.ownerNode.textContent ?? '');
        }
      }
    });
  }
  const noteRule = ({ cssRules }: Pick<CSSStyleSheet, 'cssRules'>, index: number, text: string) =>
    noteRules([cssRules[index] ?? []].flat(), text);
  for (const kind of [view.CSSStyleSheet, view.CSSGroupingRule, view.CSSStyleRule]) {
    after(kind.prototype, 'insertRule', (parent, [text], index: number) =>
      noteRule(parent, index, String(text)),
    );
  }
  after(prototype, 'addRule', (sheet, [selector, block, index = sheet.cssRules.length - 1]) =>
    noteRule(sheet, Number(index), `${selector} { ${block} }`),
  );
  after(prototype, 'replaceSync', (sheet, [text]) => noteRules(sheet.cssRules, String(text)));
  after(prototype, 'replace', (sheet, [text], done: Promise<unknown>) => {
    done.then(() => noteRules(sheet.cssRules, String(text))).catch(() => undefined);
  });
}

export function watchSheets(view: Realm): void {
  watchRules(view);
  before(view.HTMLLinkElement.prototype, 'set disabled', (link, [isDisabled]) => {
    if (link.disabled && !isDisabled) {
      records.enabledLinks.add(link);
    }
  });
  const noteOutcome = ({ type, target }: Event) => {
    if ((target as Element).localName === 'link') {
      records.failedLinks[type === 'error' ? 'add' : 'delete'](target as Element);
    }
  };
  view.document.addEventListener('error', noteOutcome, true);
  view.document.addEventListener('load', noteOutcome, true);
}

/** The rules in a sheet's text. New text makes a new sheet, so each is parsed only once. */
function writtenRules(sheet: CSSStyleSheet, text: string): string[] {
  let rules = parsed.get(sheet);
  if (!rules) {
    const copy = new CSSStyleSheet();
    copy.replaceSync(text);
    rules = rulesOf(copy).map(textOf);
    parsed.set(sheet, rules);
  }
  return rules;
}

/** The rules that were added, removed, repeated or moved. */
function changedAmong(was: string[], now: string[]): Set<string> {
  if (was.length === now.length && was.every((rule, index) => rule === now[index])) {
    return new Set();
  }
  const surplus = new Map<string, number>();
  for (const rule of was) {
    surplus.set(rule, (surplus.get(rule) ?? 0) - 1);
  }
  for (const rule of now) {
    surplus.set(rule, (surplus.get(rule) ?? 0) + 1);
  }
  const isKept = (rule: string) => surplus.get(rule) === 0;
  const order = was.filter(isKept);
  const moved = now.filter(isKept).filter((rule, index) => rule !== order[index]);
  return new Set([...[...surplus.keys()].filter((rule) => !isKept(rule)), ...moved]);
}

/** What scripts have changed in a sheet. `text` is a `<style>`'s, and absent for a file's sheet. */
export function editsTo(sheet: CSSStyleSheet, text?: string): SheetEdits | undefined {
  const written = text === undefined ? records.loadedRules.get(sheet) : writtenRules(sheet, text);
  if (!written) {
    return undefined;
  }
  const rules = rulesOf(sheet);
  const texts = rules.map(textOf);
  // Imports are skipped: the constructed copy drops them, so they would seem new.
  const changed = changedAmong(
    written,
    texts.filter((rule) => !(text && rule.startsWith('@import'))),
  );
  const added = [...rules.entries()]
    .filter(([index]) => changed.has(texts[index] ?? ''))
    .map(([index, rule]): [number, string] => [index, wholeTextOf(rule)]);
  const removed = written.filter((rule) => changed.has(rule)).map(withoutOrigin);
  const imported = rules.filter(isImport).flatMap(({ styleSheet }, index) => {
    const edits = styleSheet && editsTo(styleSheet);
    return edits ? [[index, edits] as [number, SheetEdits]] : [];
  });
  return changed.size + imported.length > 0
    ? { added, removed, imported: imported.length > 0 ? imported : undefined }
    : undefined;
}

export function applyEdits(sheet: CSSStyleSheet, edits: SheetEdits): void {
  const gone = new Set(edits.removed);
  for (const [index, rule] of [...rulesOf(sheet).entries()].reverse()) {
    if (gone.has(textOf(rule))) {
      sheet.deleteRule(index);
    }
  }
  for (const [index, text] of edits.added) {
    // The person's browser may know a rule that this one does not.
    attempt(() => {
      const place = sheet.insertRule(text, Math.min(index, sheet.cssRules.length));
      noteRules([sheet.cssRules[place] ?? []].flat(), text);
    });
  }
  for (const [index, inner] of edits.imported ?? []) {
    const imported = rulesOf(sheet).filter(isImport)[index]?.styleSheet;
    if (imported) {
      applyEdits(imported, inner);
    }
  }
}

/** A root's adopted sheets. `texts` spares reading one again for each root that shares it. */
export function adoptedBy(root: Root, texts: Map<CSSStyleSheet, string>): StillRoot['adopted'] {
  const sheets = root.adoptedStyleSheets.filter((one) => !layerSheets.has(one) && !one.disabled);
  const adopted = sheets.map((sheet) => {
    const text = texts.get(sheet) ?? rulesOf(sheet).map(wholeTextOf).join('\n');
    texts.set(sheet, text);
    return { text, media: sheet.media.mediaText };
  });
  return adopted.length > 0 ? adopted : undefined;
}

export const EDITORS = [
  { name: 'VS Code', scheme: 'vscode', form: 'path' },
  { name: 'Cursor', scheme: 'cursor', form: 'path' },
  { name: 'Zed', scheme: 'zed', form: 'path' },
  { name: 'JetBrains IntelliJ IDEA', scheme: 'idea', form: 'query' },
  { name: 'JetBrains WebStorm', scheme: 'webstorm', form: 'query' },
] as const;

export type Editor = (typeof EDITORS)[number];

/** An absolute path, a line from 1 and a column from 0. */
export interface FilePosition {
  path: string;
  line: number;
  column: number;
}

/** Editors count columns from 1. */
export function editorUrl({ scheme, form }: Editor, { path, line, column }: FilePosition): string {
  const file = path.split('/').map(encodeURIComponent).join('/');
  return form === 'path'
    ? `${scheme}://file${file}:${line}:${column + 1}`
    : `${scheme}://open?file=${file}&line=${line}&column=${column + 1}`;
}

import { isInPanel } from '../core/client.ts';

function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** The command that opens this review, ready to paste where its path or app's origin is known. */
export function OpenCommand({ path }: { path?: string }) {
  if (isInPanel) {
    return <code class="command">visual-intent extension</code>;
  }
  const flag = path?.startsWith('http') ? '--app' : '--file';
  const rest = path ? ` ${flag} ${shellWord(path)}` : '';
  return <code class="command">visual-intent open{rest}</code>;
}

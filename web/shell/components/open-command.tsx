function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** The command that opens this review, ready to paste where the path is known. */
export function OpenCommand({ path = 'PATH' }: { path?: string }) {
  return <code class="command">visual-intent open --html {shellWord(path)}</code>;
}

// Reads as much Markdown as this repository's own files use.
import { captures } from './help.ts';

function withoutCodeBlocks(markdown: string): string {
  return markdown.replace(/^ *```.*?^ *```/gms, '');
}

/** The text under each heading of that level, by the heading without its backticks. */
export function sectionsOf(markdown: string, level: number): Record<string, string> {
  const parts = withoutCodeBlocks(markdown).split(new RegExp(`^#{${level}} `, 'm'));
  const sections = parts.slice(1).map((part) => {
    const [heading = '', ...lines] = part.split('\n');
    return [heading.replaceAll('`', ''), lines.join('\n')];
  });
  return Object.fromEntries(sections);
}

/** The rows of the first table whose first column has that heading, each as its cells. */
export function tableIn(markdown: string, firstColumn: string): string[][] {
  const blocks = markdown.trim().split(/\n{2,}/);
  const table = blocks.find((block) => block.startsWith(`| ${firstColumn} |`));
  const rows = table?.split('\n').slice(2) ?? [];
  return rows.map((row) => {
    const cells = row.split(/(?<!\\)\|/).slice(1, -1);
    return cells.map((cell) => cell.trim().replaceAll('\\|', '|'));
  });
}

/** Where its links and images lead, but for those that name a scheme. */
export function relativeLinksIn(markdown: string): string[] {
  const links = captures(withoutCodeBlocks(markdown), /\]\(([^)\s]+)\)/g);
  return links.filter((link) => !/^[a-z]+:/.test(link));
}

/** The fragments that GitHub gives its headings. */
export function anchorsIn(markdown: string): string[] {
  return captures(withoutCodeBlocks(markdown), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

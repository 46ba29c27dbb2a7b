// What the executable says of itself with --help.
import type { Sandbox } from './sandbox.ts';

/** The first group of each match. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1] ?? '');
}

/** Each command's own --help, by its name. */
export async function helpOfCommands(sandbox: Sandbox): Promise<[string, string][]> {
  const { stdout } = await sandbox.run(['--help']);
  const listed = captures(stdout, /^subcommands:\n(.*?)\n\n/gims).join();
  const helps: [string, string][] = [];
  for (const command of captures(listed, /^ {2}([a-z][\w-]*)/gm)) {
    helps.push([command, (await sandbox.run([command, '--help'])).stdout]);
  }
  return helps;
}

/** Each flag but --help with what it takes, such as `--target SELECTOR ...` or `--mode page|deck`. */
export function flagUsagesIn(help: string): string[] {
  const withoutAliases = help.replace(/, ?--[\w-]+(?= [A-Z])/g, '');
  const usages = captures(withoutAliases, /^ {2,10}(--[\w-]+(?: (?!Excludes:)\S+)?(?: \.\.\.)?)/gm);
  return usages.map((usage) =>
    usage.replace(/\S+:\{(.*)\}/, (_, choices) => choices.replaceAll(',', '|')),
  );
}

export function flagsIn(help: string): string[] {
  return flagUsagesIn(help).map((usage) => usage.replace(/ .*/, ''));
}

export function positionalsIn(help: string): string[] {
  return captures(help, /^ {2}([A-Z_]+) /gm);
}

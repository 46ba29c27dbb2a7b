import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { captures, flagsIn, helpOfCommands } from '../support/help.ts';
import { expect, REPOSITORY, test } from '../support/sandbox.ts';

/** What a shell offers. The flags leave out --help, which every command has. */
interface Completion {
  commands(): string[];
  flags(command: string): string[];
}

const fileFor = (shell: string) => join(REPOSITORY, 'completions', `visual-intent.${shell}`);

/** What bash offers for the last of the words. */
function bashOffers(words: string[], cwd?: string): string[] {
  const script = `source "$0"; COMP_WORDS=(visual-intent "$@"); COMP_CWORD=$#
    _visual_intent; IFS=$'\\n'; echo "\${COMPREPLY[*]}"`;
  const output = execFileSync('bash', ['-c', script, fileFor('bash'), ...words], { cwd });
  return output.toString().split('\n').filter(Boolean);
}

// The tests do not need zsh or fish, so their files are read and not run.
const zsh = readFileSync(fileFor('zsh'), 'utf8');
const fish = readFileSync(fileFor('fish'), 'utf8');

const SHELLS: Record<string, Completion> = {
  bash: {
    commands: () => bashOffers(['']).filter((word) => !word.startsWith('-')),
    flags: (command) => bashOffers([command, '--']).filter((word) => word !== '--help'),
  },
  zsh: {
    commands: () => captures(zsh, /^ {2}'([a-z][\w-]*):/gm),
    flags: (command) => {
      const branch = captures(zsh, new RegExp(`^${command}\\)(.*?);;`, 'gms')).join();
      return captures(branch, /(--[\w-]+)=?\[/g);
    },
  },
  fish: {
    commands: () => captures(fish, /__fish_use_subcommand -a (\S+)/g),
    flags: (command) =>
      captures(fish, new RegExp(`_in ${command}' -l (\\S+)`, 'g')).map((name) => `--${name}`),
  },
};

for (const [name, shell] of Object.entries(SHELLS)) {
  test(`${name} completes the commands and flags that --help lists`, async ({ sandbox }) => {
    const helps = await helpOfCommands(sandbox);
    const help = Object.fromEntries(
      helps.map(([command, text]) => [command, flagsIn(text).sort()]),
    );
    expect(help.open).toContain('--file');

    const offered = shell.commands().map((command) => [command, shell.flags(command).sort()]);
    expect(Object.fromEntries(offered)).toEqual(help);
  });
}

test('bash completes what a flag takes', ({ sandbox }) => {
  sandbox.write('my page.html', '');
  sandbox.write('media/logo.svg', '');
  const offers = (...words: string[]) => bashOffers(words, sandbox.project).sort();

  expect(offers('open', '--html', 'm')).toEqual(['media', 'my page.html']);
  expect(offers('open', '--root', 'm')).toEqual(['media']);
  expect(offers('open', '--app', '')).toEqual([]);
  expect(offers('compare', 'my')).toEqual(['my page.html']);
  expect(offers('setup', '--harness', '=', 'c')).toEqual(['claude', 'codex', 'cursor']);
});

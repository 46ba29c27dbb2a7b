import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { captures, flagUsagesIn, helpOfCommands, positionalsIn } from '../support/help.ts';
import { anchorsIn, relativeLinksIn, sectionsOf, tableIn } from '../support/markdown.ts';
import { expect, REPOSITORY, test } from '../support/sandbox.ts';

interface Schema {
  type: string;
  enum?: string[];
  items?: Schema;
  properties?: Record<string, Schema>;
}

const read = (file: string) => readFileSync(resolve(REPOSITORY, file), 'utf8');
const plain = (cell = '') => cell.replaceAll('`', '');

function filesUnder(folder: string, ending: RegExp): string[] {
  const names = readdirSync(join(REPOSITORY, folder), { recursive: true, encoding: 'utf8' });
  return names.filter((name) => ending.test(name)).map((name) => join(folder, name));
}

const REFERENCE = sectionsOf(read('docs/reference.md'), 2);
const COMMANDS = sectionsOf(REFERENCE.Commands ?? '', 3);

/** Each argument as `name: type`, in the words of the reference. */
function argumentsOf(schema: Schema, prefix = ''): string[] {
  return Object.entries(schema.properties ?? {}).flatMap(([name, property]) => {
    const type = property.items ? `array of ${property.items.type}s` : property.type;
    const own = `${prefix}${name}: ${property.enum?.join(', ') ?? type}`;
    return [own, ...argumentsOf(property, `${prefix}${name}.`)];
  });
}

test('the reference has the commands and arguments that --help lists', async ({ sandbox }) => {
  const offered = (await helpOfCommands(sandbox)).map(([command, help]) => [
    command,
    [...positionalsIn(help), ...flagUsagesIn(help)].sort(),
  ]);
  const documented = Object.entries(COMMANDS).map(([command, text]) => {
    const usages = tableIn(text, 'Argument').map(([usage]) => plain(usage));
    return [command, usages.sort()];
  });

  expect(Object.fromEntries(offered).check).toContain('--fail-on error|warning');
  expect(Object.fromEntries(documented)).toEqual(Object.fromEntries(offered));
});

test('the reference has the harnesses that --help lists', async ({ sandbox }) => {
  const { stdout } = await sandbox.run(['setup', '--help']);
  const listed = captures(stdout, /--harness.*?Only (.*?)\s\(/gs).join();
  const rows = tableIn(COMMANDS.setup ?? '', 'Argument');
  const [, meaning = ''] = rows.find(([usage]) => usage?.includes('--harness')) ?? [];

  expect(captures(meaning, /`(.*?)`/g)).toEqual(listed.split(/,\s+|\s+or\s+/));
});

test('the reference has the variables that --help lists', async ({ sandbox }) => {
  const { stdout } = await sandbox.run(['--help']);
  const listed = captures(stdout, /^ *([A-Z]+_[A-Z_]+) /gm);
  const documented = tableIn(REFERENCE.Environment ?? '', 'Variable').map(([name]) => plain(name));

  expect(listed).toContain('VISUAL_INTENT_PORT');
  expect(documented.sort()).toEqual(listed.sort());
});

test('the reference has the tools and arguments of tools/list', async ({ sandbox }) => {
  const { tools } = await (await sandbox.agent()).client.listTools();
  const offered = tools.map((tool) => [tool.name, argumentsOf(tool.inputSchema).sort()]);
  const sections = sectionsOf(REFERENCE['MCP tools'] ?? '', 3);
  const documented = Object.entries(sections)
    .filter(([heading]) => /^[a-z_]+$/.test(heading))
    .map(([tool, text]) => {
      const shared = tableIn(sections.Results, 'Argument').filter(
        ([, , , notFor]) => !notFor.includes(`\`${tool}\``),
      );
      const rows = [...tableIn(text, 'Argument'), ...shared];
      return [tool, rows.map(([name, type]) => plain(`${name}: ${type}`)).sort()];
    });

  expect(Object.fromEntries(offered).check_in).toContain('format: text, json');
  expect(Object.fromEntries(documented)).toEqual(Object.fromEntries(offered));
});

function leadsSomewhere(link: string, from: string): boolean {
  const [path, anchor] = link.split('#');
  const file = path ? resolve(REPOSITORY, dirname(from), path) : resolve(REPOSITORY, from);
  return existsSync(file) && (anchor === undefined || anchorsIn(read(file)).includes(anchor));
}

test('every relative link and anchor leads somewhere', () => {
  const files = [
    ...readdirSync(REPOSITORY).filter((name) => name.endsWith('.md')),
    ...['docs', 'skills'].flatMap((folder) => filesUnder(folder, /\.md$/)),
  ];
  const links = files.flatMap((from) => relativeLinksIn(read(from)).map((to) => ({ from, to })));

  expect(links).toContainEqual({ from: 'README.md', to: 'docs/reference.md' });
  expect(links.filter(({ from, to }) => !leadsSomewhere(to, from))).toEqual([]);
});

test('the messages that troubleshooting quotes are in the source', () => {
  const files = ['src', 'web'].flatMap((folder) => filesUnder(folder, /\.(cpp|tsx?)$/));
  // A long message is split over lines, in C++ as adjacent literals.
  const source = files.map(read).join().replace(/"\s+"/g, '').replace(/\s+/g, ' ');
  const quoted = captures(read('docs/troubleshooting.md'), /^\| "(.*?)"/gm);
  const pieces = quoted.flatMap((message) => message.split('…')).map((piece) => piece.trim());

  expect(pieces).toContain('The service is away.');
  expect(pieces.filter((piece) => !source.includes(piece))).toEqual([]);
});

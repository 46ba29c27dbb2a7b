import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { evaluate, SKILL } from '../routing/evaluation.mjs';
import { expect, REPOSITORY, test } from '../support/sandbox.ts';

const skill = readFileSync(SKILL, 'utf8');
const rules = skill.match(/^\|.*\n/gm).slice(2);

function runEvaluation(...args) {
  const script = join(REPOSITORY, 'scripts/evaluate-routing.mjs');
  return spawnSync(process.execPath, [script, ...args], { encoding: 'utf8' });
}

test("the Skill's policy agrees with the examples, which measures no live agent", () => {
  const { status, stdout, stderr } = runEvaluation();
  expect(status, stderr).toBe(0);
  expect(stdout).toContain('does not measure a live agent');
});

test('the evaluation fails when a rule is dropped, changed, moved or added', ({ sandbox }) => {
  const [first] = rules;
  for (const rule of rules) {
    for (const changed of [
      skill.replace(rule, ''),
      skill.replace(rule, rule.replace('| ', '| Unless ')),
      skill.replace(rule, rule.replace(/[^|]+\|\n/, ' Ask |\n')),
      skill.replace(rule, `| The page is long | Ask |\n${rule}`),
    ]) {
      expect(evaluate(changed).problems, changed).not.toEqual([]);
    }
  }
  const demoted = skill.replace(first, '').replace(rules.at(-1), first + rules.at(-1));
  const { status, stderr } = runEvaluation(sandbox.write('SKILL.md', demoted));
  expect(status).toBe(1);
  expect(stderr).toContain('should get "Call `check_in`"');
});

test('the Skill names only tools and arguments that the server has', async ({ sandbox }) => {
  const { tools } = await (await sandbox.agent()).client.listTools();
  const known = tools.flatMap((tool) => [tool.name, ...Object.keys(tool.inputSchema.properties)]);
  const named = [...skill.matchAll(/`(\w+)`/g)].map(([, name]) => name);
  expect(named).toContain('check_in');
  expect(named.filter((name) => !known.includes(name))).toEqual([]);
});

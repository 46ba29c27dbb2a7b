// Applies the Skill's table on when to open a review to labelled examples.

import { EXAMPLES } from './examples.mjs';

export const SKILL = new URL('../../skills/visual-intent/SKILL.md', import.meta.url);

const HEADING = 'When to open a review';
const PRECEDENCE = 'The first row that fits decides.';
const DEFAULT = 'Anything else';

function rulesIn(section) {
  const rows = section.split('\n').filter((line) => line.startsWith('|'));
  return rows.slice(2).map((row) => {
    const [, condition, route] = row.split('|').map((cell) => cell.trim());
    return { condition, route };
  });
}

function decide(rules, example) {
  const fits = ({ condition }) => condition === DEFAULT || example.conditions.includes(condition);
  const rule = rules.find(fits);
  return { ...example, rule, agrees: rule?.route === example.expected };
}

/** Each example's outcome under the Skill with that text, and whatever is wrong. */
export function evaluate(skill) {
  const section = skill.split(/^## /m).find((part) => part.startsWith(HEADING)) ?? '';
  const rules = rulesIn(section);
  const outcomes = EXAMPLES.map((example) => decide(rules, example));

  const problems = section.includes(PRECEDENCE) ? [] : [`The Skill does not say "${PRECEDENCE}"`];
  for (const condition of new Set(EXAMPLES.flatMap((example) => example.conditions))) {
    if (!rules.some((rule) => rule.condition === condition)) {
      problems.push(`The Skill has no rule for "${condition}".`);
    }
  }
  for (const rule of rules) {
    if (!outcomes.some((outcome) => outcome.rule === rule)) {
      problems.push(`No example is decided by "${rule.condition}".`);
    }
  }
  for (const { request, expected, rule } of outcomes.filter((outcome) => !outcome.agrees)) {
    problems.push(`"${request}" should get "${expected}", and gets "${rule?.route ?? 'nothing'}".`);
  }
  return { outcomes, problems };
}

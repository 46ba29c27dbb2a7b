// Usage: node scripts/evaluate-routing.mjs [SKILL_FILE]
// Checks the Skill's policy on when to open a review against example requests. Needs no package.

import { readFileSync } from 'node:fs';
import { evaluate, SKILL } from '../tests/routing/evaluation.mjs';

const { outcomes, problems } = evaluate(readFileSync(process.argv[2] ?? SKILL, 'utf8'));
for (const { agrees, request, rule } of outcomes) {
  console.log(`${agrees ? 'ok   ' : 'WRONG'} ${request.padEnd(56)} ${rule?.route ?? ''}`);
}
const agreeing = outcomes.filter((outcome) => outcome.agrees).length;
console.log(`\nThe policy agrees with ${agreeing} of ${outcomes.length} model-labelled examples.`);
console.log('This checks the written policy. It does not measure a live agent.');
for (const problem of problems) {
  console.error(problem);
}
process.exitCode = problems.length === 0 ? 0 : 1;

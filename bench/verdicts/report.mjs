// Prints the score.
import { median } from '../support.mjs';

const OUTCOMES = ['right', 'wrong', 'undecided'];
const LONGEST_DETAIL = 400;

const count = (verdicts, outcome) => verdicts.filter((one) => one.outcome === outcome).length;
const share = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;

function printTable(field, verdicts) {
  const printRow = (name, cells) =>
    console.log(name.padEnd(24) + cells.map((cell) => String(cell).padStart(11)).join(''));
  const cellsOf = (some) => [
    some.filter(({ changes }) => changes.length > 0).length,
    some.length,
    ...OUTCOMES.map((outcome) => count(some, outcome)),
  ];
  console.log();
  printRow(`By ${field}`, ['edits', 'verdicts', ...OUTCOMES]);
  for (const name of [...new Set(verdicts.map((one) => one[field]))].sort()) {
    printRow(name, cellsOf(verdicts.filter((one) => one[field] === name)));
  }
  printRow('all', cellsOf(verdicts));
}

export function printVerdict(verdict) {
  const { outcome, place, kind, target, css, truth, onlyOn, falsehood, answer, isMistaken } =
    verdict;
  const { resolution, changed, changes, reason, breakages, selector, candidates } = answer;
  const inWords = ({ property, state, before, after }) =>
    `${property}${state ? ` on ${state}` : ''}: ${before} -> ${after}`;
  console.log(`${outcome}: ${place}: ${target} (${kind})`);
  const details = {
    rule: css,
    truth: onlyOn ? `${truth}, on ${onlyOn} only` : truth,
    answer: answer.status
      ? `${answer.status}, and is ${answer.actual}`
      : `${resolution}, changed: ${changed}${selector ? `, at ${selector}` : ''}`,
    offered: candidates?.map(({ label }) => label).join('; '),
    mistaken: isMistaken && 'That is another element of the stage.',
    changes: changes?.map(inWords).join('; '),
    untrue: falsehood && `Any change that says ${falsehood.source}.`,
    reason,
    breakages: breakages?.join(' '),
  };
  for (const [name, text] of Object.entries(details).filter(([, text]) => text)) {
    console.log(`    ${name.padEnd(10)}${text.replace(/\s+/g, ' ').slice(0, LONGEST_DETAIL)}`);
  }
}

export function printReport({ verdicts, waits, unscored }) {
  if (verdicts.length > 0) {
    for (const field of ['app', 'kind', 'truth']) {
      printTable(field, verdicts);
    }
    const { length } = verdicts;
    const [right, wrong] = OUTCOMES.map((outcome) => count(verdicts, outcome));
    console.log(`\nOf ${length} verdicts, ${share(right + wrong, length)} are decided.`);
    console.log(`${share(right, length)} are right, and ${share(wrong, length)} are wrong.`);
  }
  if (waits.length > 0) {
    const time = median(waits).toFixed(0);
    console.log(`From save to answer: ${time} ms, the median of ${waits.length} saves.`);
  }
  console.log(`Not scored, for the benchmark's own reasons: ${unscored.length}`);
  for (const line of unscored) {
    console.log(`  ${line}`);
  }
}

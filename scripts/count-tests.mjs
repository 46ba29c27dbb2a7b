// Prints "N passed, N failed" over both suites, and fails if any test did.
// Usage: node scripts/count-tests.mjs CATCH2_OUTPUT EXIT_CODE PLAYWRIGHT_JSON EXIT_CODE

import { existsSync, readFileSync } from 'node:fs';

function countUnitTests(output) {
  const allPassed = output.match(/^All tests passed \(.* in (\d+) test cases?\)/m);
  if (allPassed) {
    return { passed: Number(allPassed[1]), failed: 0 };
  }
  const totals = output.match(/^test cases:.*/m)?.[0] ?? '';
  const count = (word) => Number(totals.match(`(\\d+) ${word}`)?.[1] ?? 0);
  return { passed: count('passed'), failed: count('failed') };
}

function countEndToEndTests(report) {
  const { stats } = JSON.parse(report);
  return { passed: stats.expected, failed: stats.unexpected + stats.flaky };
}

/** A suite that crashed or never started counts as one failure, whatever it reported. */
function countSuite(count, path, exitCode) {
  const { passed, failed } = existsSync(path)
    ? count(readFileSync(path, 'utf8'))
    : { passed: 0, failed: 0 };
  return { passed, failed: Math.max(failed, exitCode === '0' ? 0 : 1) };
}

const unit = countSuite(countUnitTests, ...process.argv.slice(2, 4));
const endToEnd = countSuite(countEndToEndTests, ...process.argv.slice(4, 6));
const failed = unit.failed + endToEnd.failed;
console.log(`${unit.passed + endToEnd.passed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;

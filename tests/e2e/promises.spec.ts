import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { REPOSITORY } from '../support/sandbox.ts';
import { namesIn } from '../support/source-names.ts';

/** The title of a Playwright or Catch2 test that is not skipped. */
const TITLE = /^\s*(?:test|TEST_CASE(?:_METHOD)?)\(\s*(?:\w+,\s*)?((['"`]).*?\2)/gm;

test('each promise in SECURITY.md has a test, and each tag has a promise', () => {
  const document = readFileSync(join(REPOSITORY, 'SECURITY.md'), 'utf8');
  const tables = document.match(/(?<=^\| Name \| Promise \|\n.*\n)(?:\|.*\n)+/gm);
  const rows = tables.flatMap((table) => table.trim().split('\n'));
  const promises = rows.map((row) => row.split('|')[1].trim().replaceAll('`', ''));

  const titles = ['tests/e2e', 'tests/unit'].flatMap((folder) => namesIn(folder, TITLE));
  const tags = new Set(titles.flatMap((title) => title.match(/(?<= )@[\w-]+/g) ?? []));
  expect([...tags].sort()).toEqual(promises.sort());
});

// Writes web/protocol/envelope.ts from the schema. With --check, fails if that file is out of date.

import { readFileSync, writeFileSync } from 'node:fs';
import { compile } from 'json-schema-to-typescript';

const SCHEMA = 'schema/envelope-v0.2.schema.json';
const OUTPUT = 'web/protocol/envelope.ts';

const inRepository = (path) => new URL(`../${path}`, import.meta.url);

/** The generator takes a schema that holds only a description for an object, not for any value. */
function markOpenValues(_key, value) {
  const isOpen = typeof value?.description === 'string' && Object.keys(value).length === 1;
  return isOpen ? { ...value, tsType: 'unknown' } : value;
}

const schema = JSON.parse(readFileSync(inRepository(SCHEMA), 'utf8'), markOpenValues);
const types = await compile(schema, 'Envelope', {
  bannerComment: `// Generated from ${SCHEMA}. To update it: node scripts/generate-types.mjs`,
  ignoreMinAndMaxItems: true,
  style: { singleQuote: true, printWidth: 100 },
});

if (!process.argv.includes('--check')) {
  writeFileSync(inRepository(OUTPUT), types);
} else if (readFileSync(inRepository(OUTPUT), 'utf8') !== types) {
  console.error(`${OUTPUT} does not match ${SCHEMA}. Run: node scripts/generate-types.mjs`);
  process.exitCode = 1;
}

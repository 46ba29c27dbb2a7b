import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import Ajv2020 from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

const ajv = new Ajv2020({ allErrors: true });
addFormats(ajv);
const validators = new Map();

/** Ajv's complaints about an envelope; none if it is valid. */
export function schemaErrors(envelope, version = '0.2') {
  if (!validators.has(version)) {
    const file = new URL(`../../schema/envelope-v${version}.schema.json`, import.meta.url);
    validators.set(version, ajv.compile(JSON.parse(readFileSync(file, 'utf8'))));
  }
  const validate = validators.get(version);
  return validate(envelope) ? [] : validate.errors;
}

export function expectValidEnvelope(envelope) {
  expect(schemaErrors(envelope)).toEqual([]);
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectValidEnvelope, schemaErrors } from '../support/envelope-schema.ts';
import { mutationsOf } from '../support/mutations.ts';
import { expect, REPOSITORY, test } from '../support/sandbox.ts';

function fixture(name) {
  return JSON.parse(readFileSync(join(REPOSITORY, 'fixtures/envelopes', `${name}.json`), 'utf8'));
}

function importBytes(sandbox, bytes) {
  return sandbox.run(['import', sandbox.write('envelope.json', bytes)]);
}

async function exported(sandbox, envelopeId) {
  const { code, stdout, stderr } = await sandbox.run(['export', envelopeId]);
  expect(code, stderr).toBe(0);
  const envelope = JSON.parse(stdout);
  expectValidEnvelope(envelope);
  return envelope;
}

async function roundTrip(sandbox, envelope, bytes = JSON.stringify(envelope)) {
  const { code, stdout, stderr } = await importBytes(sandbox, bytes);
  expect(code, stderr).toBe(0);
  expect(stdout).toBe(`${envelope.envelopeId}\n`);
  return exported(sandbox, envelope.envelopeId);
}

async function expectRefusal(sandbox, envelope, cause) {
  const { code, stdout, stderr } = await importBytes(sandbox, JSON.stringify(envelope));
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toContain(cause);
}

for (const name of ['minimal-0.2', 'full-0.2']) {
  test(`${name} is exported as it was imported, after a crash too`, async ({ sandbox }) => {
    const envelope = fixture(name);
    await sandbox.open(sandbox.write('index.html', '<p>Menu</p>'));
    expect(await roundTrip(sandbox, envelope)).toEqual(envelope);
    await sandbox.killService();
    expect(await exported(sandbox, envelope.envelopeId)).toEqual(envelope);
  });
}

test('a 0.1 envelope becomes 0.2 and loses nothing', async ({ sandbox }) => {
  const old = fixture('full-0.1');
  expect(schemaErrors(old, '0.1')).toEqual([]);
  const upgraded = await roundTrip(sandbox, old);

  expect(upgraded.annotations).toHaveLength(1);
  const [{ note, targets, relationships, references }] = upgraded.annotations;
  expect(note).toBe(old.direction);
  expect(targets.map((target) => target.targetId)).toEqual(['t1', 't2', 't3', 't4']);
  expect(targets[0].sourceProvenance).toEqual(old.targets[0].sourceProvenance);
  expect(references).toEqual(old.references);
  // The other three have operators that 0.2 lacks.
  expect(relationships).toEqual([old.relationships[0]]);
  expect(upgraded.extensions).toEqual({
    example: old.extensions.example,
    visualIntent: { theme: 'dark', upgradedFrom: old },
  });
  expect(await roundTrip(sandbox, upgraded)).toEqual(upgraded);
});

test('an id keeps its first envelope', async ({ sandbox }) => {
  const envelope = fixture('full-0.2');
  await roundTrip(sandbox, envelope);
  expect(await roundTrip(sandbox, envelope, JSON.stringify(envelope, null, 4))).toEqual(envelope);

  const other = structuredClone(envelope);
  other.annotations[0].note = 'Something else';
  await expectRefusal(sandbox, other, envelope.envelopeId);
  expect(await exported(sandbox, envelope.envelopeId)).toEqual(envelope);
});

test('files are read as Windows saves them', async ({ sandbox }) => {
  for (const encoding of ['utf8', 'utf16le']) {
    const envelope = { ...fixture('full-0.2'), envelopeId: encoding };
    const text = `\uFEFF${JSON.stringify(envelope, null, 2).replaceAll('\n', '\r\n')}\r\n`;
    expect(await roundTrip(sandbox, envelope, Buffer.from(text, encoding))).toEqual(envelope);
  }
});

test('an envelope beyond a limit is refused, and nothing is stored', async ({ sandbox }) => {
  const envelope = fixture('minimal-0.2');
  envelope.annotations[0].note = 'é'.repeat(20_001);
  await expectRefusal(sandbox, envelope, 'limit of 20000');

  const { code, stderr } = await sandbox.run(['export', envelope.envelopeId]);
  expect(code).toBe(2);
  expect(stderr).toContain(envelope.envelopeId);
});

test('an envelope at the limits is kept whole', async ({ sandbox }) => {
  const envelope = fixture('minimal-0.2');
  const [annotation] = envelope.annotations;
  envelope.annotations = Array.from({ length: 500 }, (_, index) => ({
    annotationId: `ann_${index}`,
    note: 'é'.repeat(20_000),
    targets: Array(index === 0 ? 100 : 1).fill(annotation.targets[0]),
  }));
  envelope.extensions = { deep: JSON.parse('['.repeat(126) + ']'.repeat(126)) };
  expect(await roundTrip(sandbox, envelope)).toEqual(envelope);
});

test('an imported envelope is never delivered', async ({ sandbox }) => {
  const agent = await sandbox.agent();
  const { sessionId, artifact } = await agent.open(sandbox.write('index.html', '<p>Menu</p>'));
  const envelope = fixture('full-0.2');
  Object.assign(envelope.artifact, { id: artifact.id, revision: artifact.revision });
  await roundTrip(sandbox, envelope);

  for (const args of [{ sessionId }, {}]) {
    expect(await agent.json('check_in', args)).toMatchObject({ deliveries: [], annotations: [] });
  }
});

test('an empty id, a negative width and a malformed hash are refused by name', async ({
  sandbox,
}) => {
  const attached = ({ annotations }) =>
    annotations.find((one) => one.attachments?.length).attachments[0];
  const boxOf = ({ annotations }) => annotations[0].targets[0].renderedGrounding.boundingBox;
  for (const [part, change, field] of [
    [(whole) => whole, { envelopeId: '' }, '`envelopeId` must not be empty'],
    [boxOf, { width: -1 }, 'targets[0].renderedGrounding.boundingBox.width` must be 0 or more'],
    [attached, { sha256: 'abc' }, 'attachments[0].sha256` must be 64'],
  ]) {
    const envelope = fixture('full-0.2');
    Object.assign(part(envelope), change);
    expect(schemaErrors(envelope, '0.2')).not.toEqual([]);
    await expectRefusal(sandbox, envelope, field);
  }
});

for (const version of ['0.2', '0.1']) {
  test(`import accepts exactly what the ${version} schema does`, async ({ sandbox }) => {
    test.slow();
    const original = fixture(`full-${version}`);
    const disagreements = [];
    const verdicts = new Set();
    for (const [index, { change, value }] of [...mutationsOf(original)].entries()) {
      if (value.envelopeId === original.envelopeId) {
        value.envelopeId = `env_${index}`;
      }
      const isValid = schemaErrors(value, version).length === 0;
      const { code, stderr } = await importBytes(sandbox, JSON.stringify(value));
      verdicts.add(isValid);
      if (code !== (isValid ? 0 : 2)) {
        disagreements.push({ change, isValid, code, stderr });
      } else if (isValid) {
        const result = await exported(sandbox, value.envelopeId);
        const kept = version === '0.2' ? result : result.extensions.visualIntent.upgradedFrom;
        expect(kept, change).toEqual(value);
      }
    }
    expect(disagreements).toEqual([]);
    expect(verdicts).toEqual(new Set([true, false]));
  });
}

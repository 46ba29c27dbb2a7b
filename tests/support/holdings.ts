// All that the product gives back of what it holds, as plain values that can be compared and kept.

import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { Person } from './person.ts';
import { expect } from './sandbox.ts';

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const pick = (object, names) => Object.fromEntries(names.map((name) => [name, object[name]]));
const each = (items, read) => Promise.all((items ?? []).map(read));

const ANNOTATION_FIELDS = [
  ...['annotationId', 'number', 'rank', 'state', 'discarded', 'note', 'version'],
  ...['route', 'viewport', 'revision', 'envelopeId', 'follows', 'supersedes', 'conflictsWith'],
  ...['attachments', 'turn'],
];
const TARGET_FIELDS = ['targetId', 'kind', 'description', 'provenanceConfidence'];
const CLOSED = ['approved', 'rejected', 'obsolete', 'superseded'];

/** The person of a review, whose service has come back on that port. */
export function personAt(port, { sessionId, capability }) {
  return new Person(`http://localhost:${port}/review/${sessionId}#${capability}`);
}

async function bytesOf(person, operation) {
  const response = await person.request(operation);
  expect(response.status, operation).toBe(200);
  return Buffer.from(await response.arrayBuffer());
}

async function jsonOf(person, operation) {
  return JSON.parse(await bytesOf(person, operation));
}

async function pictureOf(person, hash) {
  return hash && sha256(await bytesOf(person, `picture?hash=${hash}`));
}

/** The page's style sheet, as the earlier revision on the stage would load it. */
async function archivedStyle(session, archive) {
  const { host, port } = new URL(session.evidence.archiveOrigin.replace('ARCHIVE', archive));
  const request = get({ host: '127.0.0.1', port, path: '/style.css', headers: { host } });
  const [response] = await once(request, 'response');
  expect(response.statusCode).toBe(200);
  return text(response);
}

async function readTarget(person, session, annotation, target) {
  const { targetId } = target;
  const { before, archive, finding } =
    annotation.evidence?.find((one) => one.targetId === targetId) ?? {};
  const still = await person.request(`still?target=${targetId}`);
  // What became of an open Annotation's target is looked at afresh.
  const last = CLOSED.includes(annotation.state) && finding;
  return {
    ...pick(target, [...TARGET_FIELDS, 'sourceProvenance']),
    still: still.ok ? sha256(await still.text()) : null,
    before: await pictureOf(person, before),
    archivedStyle: archive && (await archivedStyle(session, archive)),
    finding: last && {
      ...pick(last, ['resolution', 'changes']),
      after: await pictureOf(person, last.after),
    },
  };
}

async function readAnnotation(person, session, annotation) {
  const { attachments, turn, targets } = annotation;
  for (const image of [...attachments, ...(turn?.shots ?? [])]) {
    await bytesOf(person, `image?sha256=${image.sha256}&edge=64`);
  }
  return {
    ...pick(annotation, ANNOTATION_FIELDS),
    messages: annotation.messages.map((message) => pick(message, ['agent', 'text', 'at'])),
    targets: await each(targets, (target) => readTarget(person, session, annotation, target)),
  };
}

async function readTrace(person, envelopeId) {
  const { results, contacts } = await jsonOf(person, `trace?envelope=${envelopeId}`);
  return {
    contacts,
    results: await each(results, async (result) => ({
      ...pick(result, ['kind', 'agent', 'at', 'text']),
      pictures: await each(result.pictures, ({ hash }) => pictureOf(person, hash)),
    })),
  };
}

export async function exported(sandbox, envelopeId) {
  const { code, stdout, stderr } = await sandbox.run(['export', envelopeId]);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** What the person can see of a session whose page has a `style.css`. Looking changes none of it. */
export async function seenByPerson(sandbox, person) {
  // Only a list of changes has those that were discarded.
  const { session, annotations } = await jsonOf(person, 'view?since=1');
  const envelopeIds = new Set(annotations.flatMap(({ envelopeId }) => envelopeId ?? []));
  const { keywords, engines } = await jsonOf(person, 'speech');
  const seen = {
    ...pick(session, ['path', 'revision', 'interruption', 'remoteOrigins']),
    keywords,
    agreedEngines: engines.filter(({ destination }) => destination?.agreed).map(({ id }) => id),
    annotations: await each(annotations, (one) => readAnnotation(person, session, one)),
    envelopes: await each([...envelopeIds], async (id) => ({
      envelope: await exported(sandbox, id),
      trace: await readTrace(person, id),
    })),
  };
  return JSON.parse(JSON.stringify(seen));
}

/** What became of an envelope's targets, and each picture's caption, once its file has been read. */
export async function seenByAgent(agent, envelopeId, maxImages = 6) {
  const ask = () => agent.text('get_intent_status', { envelopeId, maxImages, format: 'json' });
  await expect.poll(ask, { timeout: 60_000 }).not.toMatch(/still looking|still being drawn/);
  const status = JSON.parse(await ask());
  for (const { path } of status.pictures) {
    expect(path).toContain(sha256(readFileSync(path)));
  }
  return status.annotations.map(({ annotationId, note, targets }) => ({
    annotationId,
    note,
    targets: targets.map((target) => pick(target, ['resolution', 'selector', 'changed'])),
    pictures: status.pictures
      .filter((picture) => picture.annotationId === annotationId)
      .map(({ caption }) => caption),
  }));
}

// A fixture is a data directory, the project that it is about, and a record of what it holds.
//
// The store has absolute paths and an app's origin, which differ in each sandbox. So they are
// swapped for placeholders when a fixture is written, and for the sandbox's own when it is opened.
// Nothing else in it is touched.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { exported, personAt, seenByPerson } from './holdings.ts';
import { REPOSITORY } from './sandbox.ts';

export const DATA_FIXTURES = join(REPOSITORY, 'fixtures/data');

/** Serves the project's `app` folder, and gives each `[placeholder, value]` for this sandbox. */
export async function setUpSurroundings(sandbox, serve) {
  const read = (name) => readFileSync(join(sandbox.project, 'app', name), 'utf8');
  const { url } = await serve({
    '/': () => read('body.html'),
    '/style.css': (_, response) => {
      response.setHeader('Content-Type', 'text/css');
      response.write(read('style.css'));
    },
  });
  // No audio is sent, but the person can agree only to an engine that is configured.
  sandbox.env.VISUAL_INTENT_STT_URL = `${url}/v1`;
  const places = [
    ['/FIXTURE-FOLDER', sandbox.folder],
    ['FIXTURE-APP-HOST', new URL(url).host],
  ];
  return { appUrl: url, places };
}

export function replaceAll(text, pairs) {
  return pairs.reduce((replaced, [from, to]) => replaced.replaceAll(from, to), text);
}

/** What the person can see of each session, and the envelope that was imported. */
export async function readStored(sandbox, port, { sessions, importedId }) {
  const stored = { imported: await exported(sandbox, importedId) };
  for (const [name, session] of Object.entries(sessions)) {
    stored[name] = await seenByPerson(sandbox, personAt(port, session));
  }
  return stored;
}

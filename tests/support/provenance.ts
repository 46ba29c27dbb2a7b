import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { disarm } from './app-review.ts';
import { openApp } from './apps.ts';
import { Person } from './person.ts';
import { test as base, expect } from './surface.ts';

const MARKED_TAG = /<[\w.]+\s+data-mark="([\w-]+)"/g;

function sourceFilesIn(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name[0] !== '.' && name !== 'node_modules')
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? sourceFilesIn(path) : [path];
    });
}

/** Where each tag whose first attribute is `data-mark` starts, by the text of the files alone. */
export function markedTags(project) {
  const entries = sourceFilesIn(project).flatMap((path) => {
    const text = readFileSync(path, 'utf8');
    return [...text.matchAll(MARKED_TAG)].map(({ 1: mark, index }) => {
      const lines = text.slice(0, index).split('\n');
      const position = { line: lines.length, column: lines.at(-1).length };
      return [mark, { file: relative(project, path), ...position }];
    });
  });
  return Object.fromEntries(entries);
}

/** What an envelope says of the source of each Annotation's first target, by its note. */
export function sourcesByNote({ annotations, extensions }) {
  const entries = annotations.map(({ annotationId, note, targets: [target] }) => {
    const { sources } = extensions.visualIntent.annotations[annotationId];
    const { provenanceConfidence: confidence, sourceProvenance, label, targetId } = target;
    return [note, { confidence, label, ...sourceProvenance, ...sources?.[targetId] }];
  });
  return Object.fromEntries(entries);
}

/** Waits until the service has seen the edits that `edit` makes. */
export async function revise(person, edit) {
  const revision = async () => (await person.view()).session.revision;
  const before = await revision();
  edit();
  await expect.poll(revision).not.toBe(before);
}

/** Runs in the page: a point in an element, from its corner, that none of its children covers. */
function bareSpotOf(element) {
  element.scrollIntoView({ block: 'center', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  // The island lies over the middle of the page's foot.
  const shares = [0.33, 0.5, 0.67, 0.95, 0.05, 0.85, 0.15, 0.99];
  const spots = shares.flatMap((down) =>
    shares.map((across) => ({ x: width * across, y: height * down })),
  );
  return spots.find((spot) => document.elementFromPoint(x + spot.x, y + spot.y) === element);
}

/** A person and an agent on a running app whose elements have a `data-mark`. */
class MarkedApp {
  constructor({ sandbox, agent, surface, url }) {
    Object.assign(this, { sandbox, agent, surface, person: new Person(url) });
  }

  /** The last, so that of a list's items it is not always the first. */
  find(mark) {
    return this.surface.artifact.locator(`[data-mark="${mark}"]`).last();
  }

  /** Points at an element, and queues its mark as the note. */
  async annotate(mark) {
    const { page, note } = this.surface;
    await this.surface.arm();
    const spot = await this.find(mark).evaluate(bareSpotOf);
    const { x, y } = await this.find(mark).boundingBox();
    // With Shift, an earlier Annotation's mark does not take the click.
    await page.keyboard.down('Shift');
    await page.mouse.click(x + spot.x, y + spot.y);
    await page.keyboard.up('Shift');
    await expect(note).toBeFocused();
    await note.fill(mark);
    await this.surface.queue();
  }

  /** Sends, and gives what the agent receives of each target, by its note. */
  async receive() {
    await this.surface.send();
    const { deliveries } = await this.agent.json('check_in', { waitMs: 0 });
    const { envelope } = deliveries.at(-1);
    this.envelopeId = envelope.envelopeId;
    await this.agent.json('acknowledge_intent', { envelopeId: this.envelopeId });
    return sourcesByNote(envelope);
  }

  async ask(...marks) {
    for (const mark of marks) {
      await this.annotate(mark);
    }
    return this.receive();
  }

  /** Holds that no exact location is wrong, and that enough are exact. Gives what was received. */
  async measure(marks = Object.keys(markedTags(this.sandbox.project)), leastExact = 0.95) {
    const truth = markedTags(this.sandbox.project);
    const received = await this.ask(...marks);
    const inexact = marks.filter((mark) => received[mark].confidence !== 'exact');
    for (const mark of marks.filter((one) => !inexact.includes(one))) {
      expect(received[mark], mark).toMatchObject(truth[mark]);
    }
    const description = `${marks.length - inexact.length} of ${marks.length}`;
    base.info().annotations.push({ type: 'exact', description });
    await this.closeAll();
    const exactShare = 1 - inexact.length / marks.length;
    expect(exactShare, `Not exact: ${inexact}`).toBeGreaterThanOrEqual(leastExact);
    return received;
  }

  /** Open Annotations would all be looked for again after each edit. */
  async closeAll() {
    const { annotations } = await this.person.view();
    for (const { annotationId } of annotations.filter(({ state }) => state === 'acknowledged')) {
      await this.person.command({ type: 'obsolete', annotationId });
    }
  }

  /** Replaces text in a file, and waits until the service has seen it and the page shows `mark`. */
  async edit(file, from, to, mark) {
    const text = readFileSync(join(this.sandbox.project, file), 'utf8');
    expect(text).toContain(from);
    await revise(this.person, () => this.sandbox.write(file, text.replace(from, to)));
    if (mark) {
      await expect(this.find(mark)).toBeVisible();
    }
  }

  /** Puts a like tag, with this mark, on a line of its own before a marked one. */
  addTwin(file, tag, before, mark) {
    const start = `<${tag} data-mark="${before}"`;
    return this.edit(
      file,
      start,
      `<${tag} data-mark="${mark}">More</${tag}>\n        ${start}`,
      mark,
    );
  }

  /** Disarms, and clicks as a user of the app. */
  async use(mark) {
    await disarm(this.surface);
    await this.find(mark).click();
  }
}

export const test = base.extend({
  /** `reviewMarked(url)` opens a review of the app there, and waits until it has drawn. */
  reviewMarked: async ({ sandbox, openSurface }, use) => {
    await use(async (appUrl) => {
      const agent = await sandbox.agent();
      const url = await openApp(sandbox, appUrl);
      const surface = await openSurface(url);
      await expect(surface.artifact.locator('[data-mark]').first()).toBeVisible();
      return new MarkedApp({ sandbox, agent, surface, url });
    });
  },
});

export { expect };

// Notes outlive the file that they are about.
import { renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { notesIn, Person } from '../support/person.ts';
import { expect, test } from '../support/surface.ts';

const PAGE = '<!doctype html><h1>Title</h1>';
const GONE = 'does not exist any more. Its Annotations are kept';

test('with its folder deleted, a review can be reopened and sent, and resumes', async ({
  sandbox,
  review,
}) => {
  const path = sandbox.write('site/index.html', PAGE);
  const { agent, surface, url } = await review(path);
  await surface.annotate('h1', 'Written in time.');
  await expect.poll(() => new Person(url).states()).toEqual(['queued']);
  rmSync(dirname(path), { recursive: true });
  await sandbox.run(['stop']);

  const reopened = await sandbox.run(['open', '--html', path]);
  expect(reopened).toMatchObject({ stdout: `${url}\n`, stderr: expect.stringContaining(GONE) });
  await surface.page.reload();
  await expect(surface.rail.getByRole('status')).toContainText(GONE);
  await surface.send();
  await expect(surface.row('Written in time.')).toContainText('The page cannot be read.');
  const briefing = await agent.text('check_in');
  expect(briefing).toContain('Written in time.');
  expect(briefing).toContain(`${path} ${GONE}`);

  sandbox.write('site/index.html', PAGE);
  await expect(surface.artifact.locator('h1')).toHaveText('Title');
  await expect(surface.rail).not.toContainText(GONE);
  expect(await agent.text('check_in')).not.toContain(GONE);
});

test('opening a renamed page leads to the notes under its earlier name', async ({ sandbox }) => {
  const path = sandbox.write('site/draft.html', PAGE);
  const url = await sandbox.open(path);
  const person = new Person(url);
  const [annotationId] = await person.send('About the draft.');
  const renamed = join(sandbox.project, 'site/final.html');
  renameSync(path, renamed);

  const hint = `${path} has 1 open Annotation, but the file has gone.`;
  expect((await sandbox.run(['open', '--html', renamed])).stderr).toContain(hint);
  const agent = await sandbox.agent();
  expect(await agent.text('open_visual_review', { path: renamed, waitMs: 0 })).toContain(hint);
  const earlier = await agent.open(path);
  expect(earlier.reviewUrl).toBe(url);
  expect(notesIn(earlier)).toEqual(['About the draft.']);

  await person.command({ type: 'obsolete', annotationId });
  expect((await sandbox.run(['open', '--html', renamed])).stderr).not.toContain(path);
  expect((await sandbox.run(['open', '--html', path])).code).toBe(2);
});

/** Shots, from the gesture to their place in a turn. Only input to the shell starts one. */
import { batch, signal } from '@preact/signals';
import { newId } from '../../protocol/ids.ts';
import { withoutSecrets } from '../../protocol/secrets.ts';
import type { ShotFailure, ShotMessage, StageCopy } from '../../protocol/shots.ts';
import { MAX_SHOTS, type ShotKind, type TurnEvent } from '../../protocol/tab.ts';
import { Refusal } from '../core/client.ts';
import { type Job, runJob } from '../core/kept-jobs.ts';
import { notify } from '../core/notice.ts';
import { drawShot } from '../core/picture-posts.ts';
import { type Edit, edit, log, rowOf } from '../review/edit.ts';
import { isEarlierShown } from '../review/panels.ts';
import { announcement } from '../review/selection.ts';
import { addToTurn } from '../review/turn-log.ts';
import { removeUpload, uploads } from '../review/uploads.ts';
import { revisionOnStage, shown } from '../stage/frame.ts';
import { tellLayer } from '../stage/layer-port.ts';
import { cardForTurn } from '../stage/turn-card.ts';
import { compile } from '../turn/compile.ts';

const ANSWER_MS = 10_000;
const NO_ANSWER = 'The page did not answer.';
const FAILURES: Record<ShotFailure, string> = {
  'no-element': 'Point at an element first.',
  'out-of-view': 'The element is not in view. Scroll to it, or point at another.',
  'no-ink': 'What it was drawn on has left the page.',
  'not-copied': 'The page is too large to copy.',
};

export interface ShotSpec {
  kind: ShotKind;
  /** The strokes that a picture of ink is for. */
  strokes?: string[];
  recording?: string;
}

/** Why the card's last shot failed. */
export const shotProblem = signal<{ editId: string; text: string } | undefined>(undefined);

type Answer = Extract<ShotMessage, { type: 'shot' }>;
const asked = new Map<string, (answer?: Answer) => void>();
const coming = new Map<string, AbortController>();

/** A failure whose message is fit to show to the person. */
class NotTaken extends Error {}

/** The names of the fields that secrets were typed in. They are kept across page loads. */
export const secretNames = new Set<string>();

export function routeToKeep(route: string): string {
  return withoutSecrets(route, (name) => secretNames.has(name));
}

export function logOf(opened: Edit): TurnEvent[] {
  return opened.editId === edit.value?.editId ? log.value : (rowOf(opened)?.turn?.log ?? []);
}

/** How many more shots the Annotation can take, counting those on their way. */
export function roomForShots(opened: Edit): number {
  const events = logOf(opened);
  const onTheirWay = events.filter((event) => event.type === 'shot' && coming.has(event.id));
  return MAX_SHOTS - compile(events, []).shots.length - onTheirWay.length;
}

export function whyNoShot(opened?: Edit): string | undefined {
  if (isEarlierShown.value) {
    return 'The stage shows the earlier revision, which is for looking only.';
  }
  if (shown.value.status !== 'ready') {
    return 'There is no page on the stage just now.';
  }
  return opened && roomForShots(opened) <= 0
    ? `An Annotation takes at most ${MAX_SHOTS} shots. Remove one first.`
    : undefined;
}

export function reportShotProblem(opened: Edit | undefined, text: string): void {
  if (opened && opened.editId === edit.value?.editId) {
    shotProblem.value = { editId: opened.editId, text };
  } else {
    const unsent = opened && rowOf(opened) ? ' Its Annotation has not been sent.' : '';
    notify({ tone: 'warning', text: text + unsent });
  }
}

function fail(opened: Edit | undefined, kind: ShotKind, reason: string): void {
  const what = kind === 'ink' ? 'No picture of the ink was made.' : 'No shot was taken.';
  reportShotProblem(opened, `${what} ${reason}`);
}

function reasonOf(error: unknown): string {
  const isWorded = error instanceof Refusal || error instanceof NotTaken;
  return isWorded ? error.message : 'The service did not draw it in time.';
}

async function askLayer(id: string, { kind, strokes }: ShotSpec, opened: Edit): Promise<StageCopy> {
  const targetId = opened.subject.targets.at(-1)?.targetId;
  const answer = await new Promise<Answer | undefined>((resolve) => {
    asked.set(id, resolve);
    setTimeout(resolve, ANSWER_MS);
    tellLayer({ type: 'shoot', id, ofElement: kind === 'element', targetId, strokes });
  });
  asked.delete(id);
  if (!answer?.stageCopy) {
    throw new NotTaken(answer?.failure ? FAILURES[answer.failure] : NO_ANSWER);
  }
  return answer.stageCopy;
}

export function receiveShot(answer: Answer): void {
  asked.get(answer.id)?.(answer);
}

function forget(id: string): void {
  coming.delete(id);
  removeUpload(id);
}

/** A shot that the page has given, and the service has yet to draw. */
export interface ShotJob extends Job {
  type: 'shot';
  opened: Edit;
  kind: ShotKind;
  stageCopy: StageCopy;
  revision: string;
}

async function addPicture(job: ShotJob, unwanted: AbortSignal): Promise<boolean> {
  const { id, opened, kind, stageCopy, revision } = job;
  const sha256 = await drawShot(stageCopy, revision, unwanted);
  const of = kind === 'element' ? stageCopy.of : undefined;
  batch(() => {
    addToTurn(opened, { type: 'picture', id, sha256, route: stageCopy.route, of });
    forget(id);
  });
  return true;
}

/** Lists the shot as an upload until its picture is in the turn. Says whether it got there. */
function awaitPicture(
  { id, opened, kind }: Pick<ShotJob, 'id' | 'opened' | 'kind'>,
  captured: Promise<ShotJob>,
): Promise<boolean> {
  const removal = new AbortController();
  const stored = captured
    .then((job) => runJob(job, () => addPicture(job, removal.signal)))
    .catch((error) => {
      if (!removal.signal.aborted) {
        fail(opened, kind, reasonOf(error));
      }
      return false;
    })
    .finally(() => forget(id));
  const attached = stored.then((isStored) => isStored || removal.signal.aborted);
  coming.set(id, removal);
  uploads.value = [...uploads.value, { id, editId: opened.editId, attached }];
  return stored;
}

export function resumeShot(job: ShotJob): void {
  void awaitPicture(job, Promise.resolve(job));
}

/**
 * Logs a shot now, and adds its picture when that has been drawn. Says whether it was stored. A
 * recording's frames come with their `stageCopy`, and have had room kept for them.
 */
export function takeShot(opened: Edit, spec: ShotSpec, stageCopy?: StageCopy): Promise<boolean> {
  const objection = stageCopy ? undefined : whyNoShot(opened);
  if (objection) {
    fail(opened, spec.kind, objection);
    return Promise.resolve(false);
  }
  const id = newId('shot');
  const revision = revisionOnStage.value ?? opened.subject.revision;
  const shot = { type: 'shot', id, opened, kind: spec.kind, revision } as const;
  const capturing = stageCopy ? Promise.resolve(stageCopy) : askLayer(id, spec, opened);
  const captured = capturing.then((taken) => ({
    ...shot,
    stageCopy: { ...taken, route: routeToKeep(taken.route) },
  }));
  return batch(() => {
    if (!stageCopy) {
      shotProblem.value = undefined;
    }
    const stored = awaitPicture(shot, captured);
    addToTurn(opened, { type: 'shot', id, ...spec });
    return stored;
  });
}

export function removeShot(opened: Edit, id: string): void {
  batch(() => {
    coming.get(id)?.abort();
    forget(id);
    shotProblem.value = undefined;
    addToTurn(opened, { type: 'retract', id });
  });
}

/** Draws the viewport for some other use than the note. Gives the picture's hash. */
export async function shootAside(opened: Edit, unwanted: AbortSignal): Promise<string> {
  const objection = whyNoShot();
  if (objection) {
    throw new NotTaken(objection);
  }
  const taken = await askLayer(newId('shot'), { kind: 'viewport' }, opened);
  const revision = revisionOnStage.value ?? opened.subject.revision;
  return drawShot({ ...taken, route: routeToKeep(taken.route) }, revision, unwanted);
}

/** Takes a shot into the open card, or into a new one. */
export async function shoot(kind: 'viewport' | 'element'): Promise<void> {
  const objection = whyNoShot();
  const opened = objection ? undefined : await cardForTurn(kind === 'element' ? 'cursor' : 'page');
  if (!opened) {
    fail(edit.value, kind, objection ?? NO_ANSWER);
  } else if (await takeShot(opened, { kind })) {
    announcement.value = `A shot of the ${kind} was taken.`;
  }
}

/** The lines that the desktop does not have yet. Each stays in this browser until it has. */
import { computed, effect, signal } from '@preact/signals';
import { newId } from '../protocol/ids.ts';
import { browserSetting } from '../shell/core/browser-setting.ts';
import { isConnected, post, update } from './link.ts';

const RESEND_MS = 2000;

export interface Line {
  id: string;
  pictureId: string;
  /** As in `DeviceAct`. */
  points: number[];
  isUnfinished?: boolean;
  /** Why the desktop did not take it. It then waits for the person's choice. */
  problem?: string;
}

export const lines = signal<Line[]>([]);
/** The lines that the desktop has, shown until a later picture has them too. */
export const delivered = signal<Line[]>([]);
export const refused = computed(() => lines.value.filter(({ problem }) => problem));
export const hasPostFailed = signal(false);
export const isLive = computed(() => isConnected.value && update.value?.isDesktopThere === true);

const sessionId = computed(() => update.value?.sessionId);
/** The lines that the service has taken as they are now. */
let posted = new WeakSet<Line>();
let isPosting = false;

function storage() {
  return browserSetting(`device-lines:${sessionId.peek()}`);
}

function keep(next: Line[]): void {
  lines.value = next;
  storage().write(JSON.stringify(next.filter(({ isUnfinished }) => !isUnfinished)));
}

/** Posts one line at a time, so that they arrive in order and a slow network skips some moves. */
async function postLines(): Promise<void> {
  const line = lines.peek().find((one) => !one.problem && !posted.has(one));
  if (isPosting || !line || !isLive.peek()) {
    return;
  }
  isPosting = true;
  const isTaken = await post({ kind: 'line', ...line });
  isPosting = false;
  hasPostFailed.value = !isTaken;
  if (isTaken) {
    posted.add(line);
    void postLines();
  }
}

function postAgain(): void {
  posted = new WeakSet();
  void postLines();
}

/** Adds a line, or replaces the one that is being drawn. */
export function setLine(line: Line): void {
  const next = [...lines.peek().filter(({ id }) => id !== line.id), line];
  if (line.isUnfinished) {
    lines.value = next;
  } else {
    keep(next);
  }
  void postLines();
}

/** Takes back the last line that the desktop cannot have. Says whether there was one. */
export function undoWaiting(): boolean {
  const last = lines.value.at(-1);
  const isOnlyHere = last !== undefined && (last.problem !== undefined || !posted.has(last));
  if (isOnlyHere) {
    keep(lines.value.slice(0, -1));
  }
  return isOnlyHere;
}

/** Sends the refused lines again, as drawn on another picture. */
export function placeRefused(pictureId: string): void {
  keep(
    lines.value.map((line) =>
      line.problem ? { id: newId('ink'), pictureId, points: line.points } : line,
    ),
  );
  void postLines();
}

export function discardRefused(): void {
  keep(lines.value.filter(({ problem }) => !problem));
}

export function deliverLines(): void {
  sessionId.subscribe((id) => {
    lines.value = id ? JSON.parse(storage().read() ?? '[]') : [];
  });
  effect(() => {
    const settled = new Map(update.value?.desktop?.lines.map(({ id, problem }) => [id, problem]));
    const answered = lines.peek().filter(({ id, problem }) => settled.has(id) && !problem);
    if (answered.length > 0) {
      const taken = answered.filter(({ id }) => !settled.get(id));
      delivered.value = [...delivered.peek(), ...taken];
      const left = lines.peek().filter((line) => !taken.includes(line));
      keep(
        left.map((line) =>
          answered.includes(line) ? { ...line, problem: settled.get(line.id) } : line,
        ),
      );
    }
  });
  isLive.subscribe(postAgain);
  setInterval(postAgain, RESEND_MS);
}

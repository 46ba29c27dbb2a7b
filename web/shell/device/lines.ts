/** Takes a device's lines into the open note, and says of each whether it is kept. */
import { signal } from '@preact/signals';
import type { DeviceMessage } from '../../protocol/device.ts';
import type { DeviceAct, SettledLine, TurnEvent } from '../../protocol/tab.ts';
import { isDrawing, pencilProblem, startDrawing } from '../capture/pencil.ts';
import { whyNoShot } from '../capture/shots.ts';
import { pause, until } from '../core/stable-signal.ts';
import { log } from '../review/edit.ts';
import { rows } from '../review/rows.ts';
import { tellLayer } from '../stage/layer-port.ts';
import { cardForTurn } from '../stage/turn-card.ts';

const MAX_SETTLED = 100;
const LOAD_MS = 3000;
const OUTDATED = 'The page has changed since this was drawn.';
const NO_ANSWER = 'The page on the desktop did not answer.';

export const settledLines = signal<SettledLine[]>([]);
/** The lines that have been passed to the layer. */
const passed = new Set<string>();
let taking = Promise.resolve();

export function isDeviceLine(id: string): boolean {
  return passed.has(id);
}

/** A device sends a line until it hears of it, so a line may come again, even after a reload. */
function isKept(id: string): boolean {
  const hasLine = (events: TurnEvent[] = []) =>
    events.some((event) => event.type === 'stroke' && event.id === id);
  return hasLine(log.value) || rows.value.some(({ turn }) => hasLine(turn?.log));
}

function settle(id: string, problem?: string): void {
  const others = settledLines.value.filter((line) => line.id !== id);
  settledLines.value = [...others, { id, problem }].slice(-MAX_SETTLED);
}

async function whyNotDrawing(): Promise<string | undefined> {
  // A line may come while the desktop's page is still loading.
  await Promise.race([until(() => !whyNoShot()), pause(LOAD_MS)]);
  const opened = whyNoShot() ? undefined : await cardForTurn();
  if (opened && !isDrawing.value) {
    startDrawing(opened);
  }
  return isDrawing.value ? undefined : (whyNoShot() ?? pencilProblem.value?.text ?? NO_ANSWER);
}

async function take(act: DeviceAct): Promise<void> {
  const isNew = !isKept(act.id);
  const problem = isNew ? await whyNotDrawing() : undefined;
  if (isNew && !problem) {
    passed.add(act.id);
    tellLayer({ type: 'device-act', act });
  } else if (!act.isUnfinished) {
    settle(act.id, problem);
  }
}

export function takeLine(act: DeviceAct): void {
  taking = taking.then(() => take(act)).catch(reportError);
}

export function noteLineRead({ id, isOutdated }: Extract<DeviceMessage, { type: 'device-line' }>) {
  if (passed.has(id)) {
    const problem = isOutdated ? OUTDATED : (pencilProblem.value?.text ?? NO_ANSWER);
    settle(id, isKept(id) ? undefined : problem);
  }
}

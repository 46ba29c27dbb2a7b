/** Starts and stops dictation. Only input to the shell starts it, never a message from the page. */

import { compiled, edit } from '../review/edit.ts';
import { isTalking } from '../review/talk.ts';
import { addToTurn } from '../review/turn-log.ts';
import { microphoneTrouble } from '../speech/engine.ts';
import { cardForTurn } from '../stage/turn-card.ts';
import {
  cardAudio,
  resumeCardlessSpeech,
  SegmentRecorder,
  type Timed,
} from './segment-recorder.ts';
import { reportProblem, speechProblem } from './segments.ts';
import { askingAbout, choice, refreshSetup, setup, setupProblem } from './speech-setup.ts';
import { howToGetEngine } from './speech-wording.ts';

/** Space that is let go sooner than this was only tapped. */
export const TAP_MS = 300;

/** One try at dictating, from the key or the button to the end of the speech. */
interface Attempt {
  isHeld: boolean;
  /** The button was pressed, or Space has been held for longer than a tap. */
  isMeant: boolean;
  /** The edit that the speech is for, once a card is open. */
  editId?: string;
  recorder?: SegmentRecorder;
}

let attempt: Attempt | undefined;
/** What was pointed at in the open card before its first speech. */
let pointings: Timed[] = [];

function enterCard(): void {
  const { recorder, isMeant } = attempt ?? {};
  if (isMeant && recorder?.hasSound && !recorder.opened && edit.value) {
    recorder.enter(edit.value, pointings.splice(0));
  }
}

export function stopTalking(): void {
  const { recorder, isMeant, editId } = attempt ?? {};
  const hasLostCard = editId !== edit.value?.editId;
  attempt = undefined;
  if (recorder?.opened) {
    recorder.stop();
  } else if (recorder?.hasSound && isMeant && !hasLostCard) {
    recorder.stop();
    recorder.enterWhen(cardForTurn());
  } else {
    recorder?.cancel();
  }
}

/** If recording cannot start, gives a function that tells the person why. */
export async function whyNotRecording(): Promise<(() => void) | undefined> {
  const [isCurrent, trouble] = await Promise.all([refreshSetup(), microphoneTrouble()]);
  const engine = choice.value?.engine;
  if (!isCurrent || !setup.value) {
    return () => reportProblem(`Dictation did not start. ${setupProblem.value}`);
  }
  if (!engine) {
    const advice = howToGetEngine(setup.value);
    return () => reportProblem(advice);
  }
  if (trouble) {
    return () => reportProblem(trouble.message);
  }
  const ask = () => {
    askingAbout.value = engine;
  };
  return engine.destination?.agreed ? undefined : ask;
}

function whenMeant(mine: Attempt): Promise<void> {
  return new Promise((resolve) => {
    const mean = () => {
      mine.isMeant = true;
      enterCard();
      resolve();
    };
    mine.isHeld ? setTimeout(mean, TAP_MS) : mean();
  });
}

async function begin(isHeld: boolean, replaces?: string): Promise<void> {
  const mine: Attempt = { isHeld, isMeant: false, editId: edit.value?.editId };
  attempt = mine;
  const meant = whenMeant(mine);
  const explain = await whyNotRecording();
  if (explain) {
    await meant;
  }
  if (attempt !== mine) {
    return;
  }
  if (explain || !choice.value) {
    attempt = undefined;
    explain?.();
    return;
  }
  speechProblem.value = undefined;
  const onEnded = () => attempt === mine && stopTalking();
  mine.recorder = new SegmentRecorder(choice.value.engine, replaces, {
    onListening: enterCard,
    onEnded,
  });
}

export function holdToTalk(): void {
  if (!attempt) {
    void begin(true);
  }
}

export function releaseToStop(): void {
  if (attempt?.isHeld) {
    stopTalking();
  }
}

/** Returns true if this started dictation, and false if it stopped it. */
export function toggleTalking(): boolean {
  if (attempt) {
    stopTalking();
    return false;
  }
  void begin(false);
  return true;
}

export function sayAgain(segmentId: string): void {
  stopTalking();
  void begin(false, segmentId);
}

/** Logs that the person pointed at a target of the open card. `isAgain`: it had that target. */
export function notePointing(targetId: string, isAgain: boolean): void {
  const opened = edit.value;
  const isTarget = opened?.subject.targets.some((target) => target.targetId === targetId);
  if (!opened || !isTarget || (isAgain && !isTalking.value)) {
    return;
  }
  const pointing: Timed = { type: 'target', targetId, at: Date.now() };
  if (compiled.value.note === undefined) {
    pointings.push(pointing);
  } else {
    addToTurn(opened, pointing);
  }
}

/** Sends speech into the first card that opens, and ends it when that card closes. */
export function followCardWithSpeech(): void {
  void resumeCardlessSpeech();
  let editId: string | undefined;
  edit.subscribe((opened) => {
    if (opened?.editId === editId) {
      return;
    }
    editId = opened?.editId;
    pointings = [];
    cardAudio.clear();
    if (attempt?.editId) {
      stopTalking();
    } else if (attempt) {
      attempt.editId = editId;
      queueMicrotask(enterCard);
    }
  });
}

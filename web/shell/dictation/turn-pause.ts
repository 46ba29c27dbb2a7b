/** Pausing a turn stops whatever adds to the note, and leaves the page to the person. */
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { ToolName } from '../../protocol/port.ts';
import { isDrawing, startDrawing, stopDrawing } from '../capture/pencil.ts';
import { isRecording, startRecording, stopRecording } from '../capture/recording.ts';
import { edit } from '../review/edit.ts';
import { isSpaceDown, microphone } from '../review/talk.ts';
import { armedTool } from '../review/tool.ts';
import { stopTalking, toggleTalking } from './dictation.ts';

interface Paused {
  editId: string;
  tool: ToolName | null;
  wasDictating: boolean;
  wasRecording: boolean;
  wasDrawing: boolean;
}

const paused = signal<Paused | undefined>(undefined);
export const isTurnPaused = computed(() => paused.value !== undefined);

export function pauseTurn(): void {
  if (!edit.value || paused.value) {
    return;
  }
  const was: Paused = {
    editId: edit.value.editId,
    tool: armedTool.value,
    // Speech with a held Space does not go on after the key has been let go.
    wasDictating: microphone.value !== undefined && !isSpaceDown.value,
    wasRecording: isRecording.value,
    wasDrawing: isDrawing.value,
  };
  batch(() => {
    stopTalking();
    stopRecording();
    stopDrawing();
    armedTool.value = null;
    paused.value = was;
  });
}

/** Takes up all that was going on, as a new segment and a new recording. */
export function resumeTurn(): void {
  const was = paused.value;
  if (!was || !edit.value) {
    return;
  }
  paused.value = undefined;
  armedTool.value = was.tool;
  if (was.wasRecording) {
    startRecording();
  }
  if (was.wasDrawing) {
    startDrawing(edit.value);
  }
  if (was.wasDictating) {
    toggleTalking();
  }
}

/** A pause ends when its card closes, or when the person starts any of those things themselves. */
export function followTurnPause(): void {
  effect(() => {
    const was = paused.value;
    const goesOn = microphone.value || isRecording.value || isDrawing.value || armedTool.value;
    if (was && (goesOn || was.editId !== edit.value?.editId)) {
      untracked(() => {
        paused.value = undefined;
        armedTool.value ??= isRecording.value ? null : was.tool;
      });
    }
  });
}

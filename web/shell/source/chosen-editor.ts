/** The editor that source locations open in. */
import { signal } from '@preact/signals';
import { browserSetting } from '../core/browser-setting.ts';
import { EDITORS, type Editor, editorUrl, type FilePosition } from './editors.ts';

const setting = browserSetting('editor');

function remembered(): Editor | undefined {
  return EDITORS.find(({ scheme }) => scheme === setting.read());
}

export const editor = signal(remembered());
/** Set while the person is asked for an editor. `position` is opened once one is chosen. */
export const editorQuestion = signal<{ position?: FilePosition } | undefined>(undefined);

export function askForEditor(position?: FilePosition): void {
  editorQuestion.value = { position };
}

export function openInEditor(position: FilePosition): void {
  if (editor.value) {
    location.assign(editorUrl(editor.value, position));
  } else {
    askForEditor(position);
  }
}

export function dropEditorQuestion(): void {
  editorQuestion.value = undefined;
}

export function chooseEditor(chosen: Editor): void {
  const position = editorQuestion.value?.position;
  editor.value = chosen;
  dropEditorQuestion();
  setting.write(chosen.scheme);
  if (position) {
    location.assign(editorUrl(chosen, position));
  }
}

setting.onChangeInOtherTab(() => {
  editor.value = remembered();
});

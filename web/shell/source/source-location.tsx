import { Check } from 'lucide-preact';
import { IS_MAC } from '../review/wording.ts';
import { Dialog, type ModalProps } from '../widgets/dialog.tsx';
import { EDITORS, type Editor, editorUrl, type FilePosition } from './editors.ts';
import type { SourceLine } from './source-line.ts';

const MOST_COMPONENTS = 4;

export interface SourceLocationProps {
  source: SourceLine;
  editor?: Editor;
  /** Called when the link is followed with no editor chosen. */
  onNoEditor?(position: FilePosition): void;
}

/** A file and line. Where room is short, the file's name is cut and the line is kept. */
function Place({ text }: { text: string }) {
  const [line = ''] = /:\d+$/.exec(text) ?? [];
  return (
    <code>
      <span>{text.slice(0, text.length - line.length)}</span>
      {line}
    </code>
  );
}

/** A link, not a button, so that no file's name can be taken for one of the surface's buttons. */
export function SourceLocation({ source, editor, onNoEditor }: SourceLocationProps) {
  const { text, explanation, position } = source;
  if (!position) {
    return (
      <span class="source-location" title={explanation}>
        <Place text={text} />
      </span>
    );
  }
  const onClick = (event: MouseEvent) => {
    if (!editor) {
      event.preventDefault();
      onNoEditor?.(position);
    }
  };
  return (
    <a
      class="source-location"
      aria-label={text}
      href={editorUrl(editor ?? EDITORS[0], position)}
      title={`${explanation}\nOpens in ${editor?.name ?? 'your editor'}`}
      onClick={onClick}
    >
      <Place text={text} />
    </a>
  );
}

/** Lists the nearest component first, so that the outer ones are cut where room is short. */
export function ComponentChain({ names = [] }: { names?: string[] }) {
  const [nearest, ...above] = names;
  if (!nearest) {
    return null;
  }
  return (
    <span class="component-chain" title={names.join(' in ')}>
      <bdi>{nearest}</bdi>
      {above.slice(0, MOST_COMPONENTS - 1).map((name) => ` ‹ ${name}`)}
    </span>
  );
}

/** The other places where an edit to a target may belong. */
export function OtherPlaces({ source, ...link }: SourceLocationProps) {
  return (
    <>
      {source.others?.map(({ label, line }) => (
        <p key={line.explanation} class="other-place">
          <bdi>{label}</bdi>
          <SourceLocation source={line} {...link} />
        </p>
      ))}
    </>
  );
}

interface EditorChoiceProps extends ModalProps {
  chosen?: Editor;
  onChoose(editor: Editor): void;
}

export function EditorChoice({ chosen, inline, onChoose, onClose }: EditorChoiceProps) {
  return (
    <Dialog class="editor-choice" label="Open source in" inline={inline} onClose={onClose}>
      <section>
        {EDITORS.map((editor) => (
          <button
            key={editor.scheme}
            type="button"
            class="button outlined"
            aria-current={editor === chosen}
            autofocus={!inline && editor === (chosen ?? EDITORS[0])}
            onClick={() => onChoose(editor)}
          >
            {editor.name}
            {editor === chosen && <Check size={14} aria-hidden="true" />}
          </button>
        ))}
        <p class="remark">This browser remembers your choice. Change it under More.</p>
        {!IS_MAC && <p class="remark">A JetBrains editor needs the Toolbox App for its links.</p>}
      </section>
    </Dialog>
  );
}

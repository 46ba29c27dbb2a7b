import { CornerDownLeft, ImagePlus, Trash2 } from 'lucide-preact';
import type { ComponentChildren, Ref } from 'preact';
import { useRef } from 'preact/hooks';
import { isComposing } from '../../protocol/keys.ts';
import { IMAGE_TYPES } from '../../protocol/limits.ts';
import type { ProposedTarget } from '../../protocol/tab.ts';
import type { Remark } from '../review/wording.ts';
import {
  ComponentChain,
  OtherPlaces,
  SourceLocation,
  type SourceLocationProps,
} from '../source/source-location.tsx';
import { Button, IconButton } from '../widgets/button.tsx';
import { TargetChips, TargetIcon, TargetWords } from '../widgets/target-words.tsx';
import { type Thumbnail, Thumbnails } from '../widgets/thumbnails.tsx';

export interface CardProps {
  targets: ProposedTarget[];
  location?: SourceLocationProps;
  text: string;
  images?: Thumbnail[];
  remarks?: Remark[];
  /** An amendment is delivered at once, where a note is queued. */
  isAmendment?: boolean;
  canSubmit: boolean;
  /** Files are being dragged over the tab. */
  isDropTarget?: boolean;
  draw?: ComponentChildren;
  /** The list of what the pencil's strokes were read as. */
  strokes?: ComponentChildren;
  shotControls?: ComponentChildren;
  /** The controls for adjustments and relations, and their list. */
  requests?: ComponentChildren;
  /** The linter's remarks, and the oracle. */
  advice?: ComponentChildren;
  noteRef?: Ref<HTMLTextAreaElement>;
  /** The microphone's state and the preview of what was said. */
  speech?: ComponentChildren;
  dictate?: ComponentChildren;
  onInput(text: string): void;
  onFiles(files: File[]): void;
  onRemoveImage(id: string): void;
  onSubmit(): void;
  onDiscard(): void;
}

function ImagePicker({ onFiles }: Pick<CardProps, 'onFiles'>) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton icon={ImagePlus} label="Attach image" onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        accept={IMAGE_TYPES.join()}
        multiple
        hidden
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          // Without clearing the field, picking the same file again would fire no event.
          currentTarget.value = '';
        }}
      />
    </>
  );
}

export function Card(props: CardProps) {
  const { targets, location, text, images = [], remarks = [], onFiles, onSubmit } = props;

  const onKeyDown = (event: KeyboardEvent) => {
    const modified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
    if (event.key === 'Enter' && !modified && !isComposing(event)) {
      event.preventDefault();
      onSubmit();
    }
  };
  // Any text that comes with the files is still pasted.
  const onPaste = ({ clipboardData }: ClipboardEvent) => {
    if (clipboardData?.files.length) {
      onFiles([...clipboardData.files]);
    }
  };

  return (
    <div
      class={props.isDropTarget ? 'card drop-target' : 'card'}
      role="dialog"
      aria-label="Annotation"
      onPaste={onPaste}
    >
      <div class="card-head">
        <TargetIcon kind={targets[0]?.kind ?? 'element'} />
        <TargetWords targets={targets} />
        {location && <SourceLocation {...location} />}
      </div>
      <ComponentChain names={location?.source.components} />
      {location && <OtherPlaces {...location} />}
      <TargetChips targets={targets} />
      {props.speech}
      <textarea
        ref={props.noteRef}
        aria-label="Note"
        placeholder="What should change?"
        dir="auto"
        rows={3}
        value={text}
        onInput={(event) => props.onInput(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <Thumbnails images={images} onRemove={props.onRemoveImage} />
      {remarks.map(({ tone, text: words }) => (
        <p key={words} class={`remark ${tone}`} role={tone === 'warning' ? 'alert' : 'status'}>
          {words}
        </p>
      ))}
      {props.strokes}
      {props.requests}
      {props.advice}
      <div class="card-actions">
        <ImagePicker onFiles={onFiles} />
        {props.draw}
        {props.shotControls}
        {props.dictate}
        <IconButton icon={Trash2} label="Discard" onClick={props.onDiscard} />
        <Button
          kind="primary"
          hint={<CornerDownLeft size={12} />}
          disabled={!props.canSubmit}
          onClick={onSubmit}
        >
          {props.isAmendment ? 'Deliver now' : 'Queue'}
        </Button>
      </div>
    </div>
  );
}

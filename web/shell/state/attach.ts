/** Reference images, from the file that the person gives to its place on an Annotation. */
import { signal } from '@preact/signals';
import {
  type AttachedImage,
  IMAGE_TYPES,
  MAX_ATTACHMENTS,
  MAX_IMAGE_BYTES,
} from '../../protocol/api.ts';
import { newId } from '../../protocol/ids.ts';
import { postImage, Refusal } from '../service/client.ts';
import { cardRow, type Edit, edit, images, rowOf, setImages } from './card.ts';
import { notify } from './notice.ts';
import { rewrite } from './rewrite.ts';
import { uploads } from './uploads.ts';

const MEGABYTE = 2 ** 20;

/** Why files of the last pick, paste or drop were not attached. */
export const refusals = signal<{ editId: string; texts: string[] } | undefined>(undefined);

/** Judged without reading a byte. The service judges the content. */
function objectionTo({ type, size }: File, count: number): string | undefined {
  if (!IMAGE_TYPES.includes(type)) {
    return 'Only PNG, JPEG, WebP, GIF and AVIF images are taken.';
  }
  if (size > MAX_IMAGE_BYTES) {
    const megabytes = Math.ceil((size / MEGABYTE) * 10) / 10;
    return `It is ${megabytes} MB, and the limit is ${MAX_IMAGE_BYTES / MEGABYTE} MB.`;
  }
  return count < MAX_ATTACHMENTS
    ? undefined
    : `An Annotation takes at most ${MAX_ATTACHMENTS} images.`;
}

function refuse({ editId }: Edit, name: string, reason: string): void {
  // The isolates keep a right-to-left name from reordering the sentence.
  const text = `“\u2068${name}\u2069” was not attached. ${reason}`;
  if (edit.value?.editId === editId) {
    refusals.value = { editId, texts: [...(refusals.value?.texts ?? []), text] };
  } else {
    notify({ tone: 'warning', text: `${text} Its Annotation has not been sent.` });
  }
}

function including(others: AttachedImage[], image: AttachedImage): AttachedImage[] {
  return others.some(({ sha256 }) => sha256 === image.sha256) ? others : [...others, image];
}

/** The card may have closed, or opened again, while the image was on its way. */
function place(image: AttachedImage, opened: Edit): void {
  const row = rowOf(opened);
  if (row && row === cardRow.value) {
    setImages(including(images.value, image));
  } else if (row) {
    rewrite(row, { attachments: including(row.attachments, image) });
  }
}

function upload(file: File, opened: Edit): void {
  const id = newId('upload');
  const name = file.name || 'image';
  // One at a time, so that they keep the order that they were given in.
  const turn = uploads.value.at(-1)?.attached;
  const attach = async () => {
    try {
      await turn;
      const { sha256 } = await postImage(file);
      place({ sha256, name }, opened);
      return true;
    } catch (error) {
      const unreached = 'It did not reach the service. Attach it again when that is back.';
      refuse(opened, name, error instanceof Refusal ? error.message : unreached);
      return false;
    } finally {
      uploads.value = uploads.value.filter((other) => other.id !== id);
    }
  };
  uploads.value = [...uploads.value, { id, name, editId: opened.editId, attached: attach() }];
}

export function attachFiles(files: File[]): void {
  const opened = edit.value;
  if (!opened) {
    return;
  }
  refusals.value = undefined;
  for (const file of files) {
    const coming = uploads.value.filter(({ editId, shot }) => editId === opened.editId && !shot);
    const objection = objectionTo(file, images.value.length + coming.length);
    if (objection) {
      refuse(opened, file.name, objection);
    } else {
      // This makes the draft, so that the image has somewhere to land if the card closes.
      setImages(images.value);
      upload(file, opened);
    }
  }
}

export function removeImage(sha256: string): void {
  setImages(images.value.filter((image) => image.sha256 !== sha256));
}

import type { Row } from './projection.ts';
import { awaitedImages, awaitsShot } from './uploads.ts';
import { FOR_REQUESTS } from './wording.ts';

type Content = Pick<Row, 'note' | 'turn' | 'attachments' | 'adjustments' | 'relations'> & {
  annotationId?: string;
};

/** An Annotation needs a note to be queued, so one with only requests or pictures is given a plain one. */
export function noteToQueue(content: Content): string {
  const { annotationId, note, turn, attachments, adjustments, relations } = content;
  if (note.trim()) {
    return note;
  }
  if (adjustments?.length || relations?.length) {
    return FOR_REQUESTS;
  }
  if (turn?.strokes.length) {
    return 'See the drawing.';
  }
  if (turn?.shots.length || awaitsShot(turn?.log)) {
    return 'See the shots.';
  }
  const images = attachments.length + awaitedImages(annotationId).length;
  if (images === 0) {
    return '';
  }
  return images === 1 ? 'See the image.' : 'See the images.';
}

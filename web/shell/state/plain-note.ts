import type { Turn } from '../../protocol/turn.ts';
import { awaitsShot } from './uploads.ts';

/** An Annotation needs a note to be queued, so one with only ink or shots is given a plain one. */
export function noteToQueue({ note, turn }: { note: string; turn?: Turn }): string {
  if (note.trim()) {
    return note;
  }
  if (turn?.strokes.length) {
    return 'See the drawing.';
  }
  return turn?.shots.length || awaitsShot(turn?.log) ? 'See the shots.' : '';
}

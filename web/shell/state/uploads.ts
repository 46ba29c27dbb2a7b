/** Images on their way to the service. */
import { signal } from '@preact/signals';
import type { ShotKind, TurnEvent } from '../../protocol/turn.ts';

export interface Upload {
  id: string;
  /** A reference image has a name, and a shot has a kind. */
  name?: string;
  shot?: ShotKind;
  /** The edit that the image was given to. */
  editId: string;
  /** Whether it ended up on its Annotation. */
  attached: Promise<boolean>;
}

export const uploads = signal<readonly Upload[]>([]);

/** Whether one of a turn's shots is on its way. */
export function awaitsShot(log: TurnEvent[] = []): boolean {
  return log.some(
    (event) => event.type === 'shot' && uploads.value.some(({ id }) => id === event.id),
  );
}

/** Runs at once if nothing is on its way. An image that fails calls it off, and says why itself. */
export function afterUploads(run: () => void): void {
  if (uploads.value.length === 0) {
    run();
    return;
  }
  void Promise.all(uploads.value.map(({ attached }) => attached)).then((outcomes) => {
    if (outcomes.every(Boolean)) {
      afterUploads(run);
    }
  });
}

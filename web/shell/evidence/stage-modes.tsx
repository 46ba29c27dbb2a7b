import { Crosshair, History } from 'lucide-preact';
import { annotationName } from '../review/wording.ts';

interface RevisionSwitchProps {
  isEarlier: boolean;
  onSwitch(toEarlier: boolean): void;
}

export function RevisionSwitch({ isEarlier, onSwitch }: RevisionSwitchProps) {
  return (
    <fieldset class="revision-switch" aria-label="Revision on the stage">
      <button type="button" class="button" aria-pressed={isEarlier} onClick={() => onSwitch(true)}>
        Earlier
      </button>
      <button
        type="button"
        class="button"
        aria-pressed={!isEarlier}
        onClick={() => onSwitch(false)}
      >
        Current
      </button>
    </fieldset>
  );
}

interface EarlierLabelProps {
  number?: number;
  /** Set when the earlier revision is shown as a still, and not as a running page. */
  stillOf?: string;
}

export function EarlierLabel({ number, stillOf }: EarlierLabelProps) {
  return (
    <p class="stage-label warning" role="status">
      <History size={14} aria-hidden="true" />
      <span>
        <strong>The earlier page</strong>, as it was for {annotationName(number)}.{' '}
        {stillOf ? 'A frozen copy, for' : 'For'} looking only.
      </span>
    </p>
  );
}

export function RepointingLabel({ number }: { number?: number }) {
  return (
    <p class="stage-label" role="status">
      <Crosshair size={14} aria-hidden="true" />
      <span>Point at what {annotationName(number)} is about now. Escape cancels.</span>
    </p>
  );
}

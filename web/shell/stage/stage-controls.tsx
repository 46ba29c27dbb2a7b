import { Keyboard, Monitor, Pause, Smartphone, Tablet } from 'lucide-preact';
import { PRESET_WIDTHS, type StageWidth } from '../review/widths.ts';
import { IconButton } from '../widgets/button.tsx';

const WIDTHS = [
  { width: 'phone', icon: Smartphone, label: `Phone width, ${PRESET_WIDTHS.phone} px` },
  { width: 'tablet', icon: Tablet, label: `Tablet width, ${PRESET_WIDTHS.tablet} px` },
  { width: 'full', icon: Monitor, label: 'Full width' },
] as const;

interface StageControlsProps {
  /** Absent where the page has the width of its own tab. */
  width?: StageWidth;
  paused: boolean;
  onWidth(width: StageWidth): void;
  onTogglePause(): void;
  onKeys(): void;
}

export function StageControls(props: StageControlsProps) {
  return (
    <div class="stage-controls">
      {props.width && (
        <fieldset aria-label="Stage width">
          {WIDTHS.map(({ width, icon, label }) => (
            <IconButton
              key={width}
              icon={icon}
              label={label}
              pressed={props.width === width}
              onClick={() => props.onWidth(width)}
            />
          ))}
        </fieldset>
      )}
      <IconButton
        icon={Pause}
        label="Pause animations"
        pressed={props.paused}
        onClick={props.onTogglePause}
      />
      <IconButton icon={Keyboard} label="Keys" onClick={props.onKeys} />
    </div>
  );
}

/** Shows the page's width when it is not the stage's, and the scale if the page is shrunk. */
export function WidthCaption({ pixels, scale }: { pixels: number; scale: number }) {
  return (
    <p class="pill width-caption">
      {pixels} px{scale < 1 && `, shown at ${Math.round(scale * 100)}%`}
    </p>
  );
}

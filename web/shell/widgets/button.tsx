import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';

interface ButtonProps {
  kind?: 'primary' | 'outlined' | 'quiet';
  icon?: LucideIcon;
  /** The hint is shown after the label, and left out of the accessible name. */
  hint?: ComponentChildren;
  disabled?: boolean;
  pressed?: boolean;
  expanded?: boolean;
  /** The label is then only the name and the tooltip. */
  isIconOnly?: boolean;
  onClick(): void;
  children: ComponentChildren;
}

export function Button(props: ButtonProps) {
  const {
    kind = 'outlined',
    icon: Icon,
    hint,
    isIconOnly,
    pressed,
    expanded,
    children,
    ...rest
  } = props;
  const name = isIconOnly ? String(children) : undefined;
  return (
    <button
      type="button"
      class={`button ${kind}`}
      aria-label={name}
      aria-pressed={pressed}
      aria-expanded={expanded}
      title={name}
      {...rest}
    >
      {Icon && <Icon size={14} aria-hidden="true" />}
      {!isIconOnly && children}
      {hint && (
        <span class="hint" aria-hidden="true">
          {hint}
        </span>
      )}
    </button>
  );
}

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  /** If set, the button is a toggle. */
  pressed?: boolean;
  /** Without a handler the button is disabled, but can keep the focus that it had. */
  onClick: (() => void) | undefined;
}

export function IconButton({ icon: Icon, label, pressed, onClick }: IconButtonProps) {
  return (
    <button
      type="button"
      class="button quiet icon"
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={onClick ? undefined : true}
      title={label}
      onClick={onClick}
    >
      <Icon size={16} aria-hidden="true" />
    </button>
  );
}

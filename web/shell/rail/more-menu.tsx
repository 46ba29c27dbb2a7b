import {
  ClipboardList,
  Code,
  Copy,
  Ellipsis,
  Folder,
  LogOut,
  type LucideIcon,
  RefreshCw,
  ScanSearch,
  ShieldCheck,
  Square,
  SquareCheck,
  Tablet,
} from 'lucide-preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { PERMISSIONS, type Permission } from '../../protocol/permissions.ts';
import { PERMISSION_NAMES } from '../review/wording.ts';
import { closingOnEscape } from '../widgets/escape.ts';
import type { Theme } from './theme.ts';

export type MenuAction =
  | 'check'
  | 'reload'
  | 'copy-path'
  | 'copy-evidence'
  | 'disclosure'
  | 'editor'
  | 'project'
  | 'pair'
  | 'end';

export interface MenuProps {
  theme: Theme;
  hasQueue: boolean;
  /** Set for an app: the permissions that the person has given it. */
  app?: { allowed: Permission[]; onAllow(permission: Permission, isAllowed: boolean): void };
  /** The page is in the person's own tab. */
  isSite?: boolean;
  pageTools: Switch;
  onAction(action: MenuAction): void;
  onTheme(theme: Theme): void;
}

const THEMES: [Theme, string][] = [
  ['auto', 'Auto'],
  ['light', 'Light'],
  ['dark', 'Dark'],
];

const STEPS: Record<string, (at: number) => number> = {
  ArrowDown: (at) => at + 1,
  ArrowRight: (at) => at + 1,
  ArrowUp: (at) => at - 1,
  ArrowLeft: (at) => at - 1,
  Home: () => 0,
  End: () => -1,
};

function walk(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const step = STEPS[event.key];
  if (step) {
    event.preventDefault();
    event.stopPropagation();
    const items = [...event.currentTarget.querySelectorAll('button')];
    const at = items.findIndex((item) => item.matches(':focus'));
    items.at(step(at) % items.length)?.focus();
  }
}

interface Switch {
  isOn: boolean;
  onSet(isOn: boolean): void;
}

function SwitchItem({ label, isOn, onSet }: Switch & { label: string }) {
  const Icon = isOn ? SquareCheck : Square;
  return (
    <button
      type="button"
      role="menuitemcheckbox"
      tabIndex={-1}
      aria-checked={isOn}
      onClick={() => onSet(!isOn)}
    >
      <Icon size={16} aria-hidden="true" />
      {label}
    </button>
  );
}

/** The open menu, without the button that opens it. */
export function Menu({ theme, hasQueue, app, isSite, pageTools, onAction, onTheme }: MenuProps) {
  const item = (action: MenuAction, Icon: LucideIcon, label: string, isEnabled = true) => (
    <button
      type="button"
      role="menuitem"
      tabIndex={-1}
      aria-disabled={!isEnabled}
      onClick={() => isEnabled && onAction(action)}
    >
      <Icon size={16} aria-hidden="true" />
      {label}
    </button>
  );
  return (
    <div class="menu" role="menu" aria-label="More" tabIndex={-1} onKeyDown={walk}>
      {item(
        'reload',
        RefreshCw,
        isSite ? 'Reload the tab and look again' : `Reload ${app ? 'app' : 'artifact'}`,
      )}
      {!isSite && item('check', ScanSearch, 'Check this page')}
      {!isSite && item('copy-path', Copy, app ? 'Copy app address' : 'Copy artifact path')}
      {item('copy-evidence', ClipboardList, 'Copy evidence for the queue', hasQueue)}
      {item('disclosure', ShieldCheck, 'Open the disclosure')}
      {item('editor', Code, 'Choose editor')}
      {isSite && item('project', Folder, 'Choose another project')}
      {item('pair', Tablet, 'Pair a device')}
      <hr />
      <SwitchItem label="Allow page tools" {...pageTools} />
      {app &&
        PERMISSIONS.map((permission) => (
          <SwitchItem
            key={permission}
            label={`Allow this app ${PERMISSION_NAMES[permission]}`}
            isOn={app.allowed.includes(permission)}
            onSet={(isOn) => app.onAllow(permission, isOn)}
          />
        ))}
      <hr />
      {/* biome-ignore lint/a11y/useSemanticElements: A menu may hold groups, but no fieldset. */}
      <div class="menu-themes" role="group" aria-label="Theme">
        <span aria-hidden="true">Theme</span>
        {THEMES.map(([value, label]) => (
          <button
            key={value}
            type="button"
            role="menuitemradio"
            tabIndex={-1}
            aria-checked={theme === value}
            onClick={() => onTheme(value)}
          >
            {label}
          </button>
        ))}
      </div>
      <hr />
      {item('end', LogOut, 'End session')}
    </div>
  );
}

export function MoreMenu(props: MenuProps) {
  const [isOpen, setOpen] = useState(false);
  const whole = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const close = () => {
    button.current?.focus();
    setOpen(false);
  };
  const act = (action: MenuAction) => {
    close();
    props.onAction(action);
  };

  useLayoutEffect(() => {
    whole.current?.querySelector<HTMLElement>('[role="menuitem"]')?.focus();
  }, [isOpen]);
  useEffect(() => {
    // A press in the artifact's frame shows here only as the window losing focus.
    const closeUnlessInside = ({ target }: Event) => {
      if (!(target instanceof Node && whole.current?.contains(target))) {
        setOpen(false);
      }
    };
    const listening = new AbortController();
    for (const type of ['pointerdown', 'focusin', 'blur']) {
      addEventListener(type, closeUnlessInside, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: It hears Escape from the controls inside.
    <div class="more" ref={whole} onKeyDown={isOpen ? closingOnEscape(close) : undefined}>
      <button
        ref={button}
        type="button"
        class="button quiet icon"
        aria-label="More"
        aria-haspopup="menu"
        aria-expanded={isOpen}
        title="More"
        onClick={() => setOpen(!isOpen)}
      >
        <Ellipsis size={16} aria-hidden="true" />
      </button>
      {isOpen && <Menu {...props} onAction={act} />}
    </div>
  );
}

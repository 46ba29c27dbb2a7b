import { X } from 'lucide-preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { COMMAND_KEY } from '../review/wording.ts';
import { IconButton } from '../widgets/button.tsx';

const GROUPS: Record<string, [keys: string[], meaning: string][]> = {
  Tools: [
    [['P'], 'Point at an element or words'],
    [['B'], 'Box an Area'],
    [['V'], 'Operate the page'],
    [['Esc'], 'Back one level, keeping what you wrote'],
  ],
  Pointing: [
    [['Drag'], 'Take just those words'],
    [['Shift', 'Click'], 'Gather several targets'],
    [[COMMAND_KEY, 'Click'], 'Open its source in your editor, with no note'],
    [['↑', '↓', '←', '→'], 'Walk to a parent, a child or the next thing'],
    [['Enter'], 'Take what is outlined'],
    [['Shift', 'Enter'], 'Gather it, and keep walking'],
  ],
  Writing: [
    [['Space'], 'Hold it with a tool armed, and speak while you point'],
    [['Enter'], 'Queue the note, or deliver an amendment'],
    [['Shift', 'Enter'], 'New line'],
    [[COMMAND_KEY, 'V'], 'Attach a copied image'],
    [[COMMAND_KEY, 'Z'], 'Outside the note, undo the last stroke'],
  ],
  Deciding: [
    [['J', 'K'], 'Go to the next or the previous sent note'],
    [['C'], 'Show its before and after larger, or stop'],
    [['A'], 'Approve it, and go on'],
    [['N'], 'Ask for another pass'],
    [['R'], 'Reply'],
    [['U'], 'Undo its verdict'],
  ],
  Shots: [
    [['S'], 'Shoot the viewport. With a card open, Alt+S'],
    [['D'], 'Shoot the pointed element. With a card open, Alt+D'],
  ],
  'Outside the page’s own fields': [
    [[COMMAND_KEY, 'Enter'], 'Send the queue, with the open note. From the page, press twice'],
    [['?'], 'This list'],
  ],
};

export function KeyList({ onClose }: { onClose(): void }) {
  return (
    <div class="key-list">
      <header>
        <h2>Keys</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      {Object.entries(GROUPS).map(([title, entries]) => (
        <div key={title}>
          <h3>{title}</h3>
          <dl>
            {entries.map(([keys, meaning]) => (
              <div key={meaning}>
                <dt>
                  {keys.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
        </div>
      ))}
    </div>
  );
}

/** The list of keys as a modal dialog. No key reaches the surface behind it. */
export function KeyListDialog({ onClose }: { onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = () => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="key-dialog"
      aria-label="Keys"
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && close()}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key === '?' && !event.repeat) {
          close();
        }
      }}
    >
      <KeyList onClose={close} />
    </dialog>
  );
}

import { isInPanel } from '../core/client.ts';
import { panel } from '../stage/own-tab.ts';
import { Button } from '../widgets/button.tsx';
import { OpenCommand } from '../widgets/open-command.tsx';

/** Shows the notes that the service never got, so that the person can copy them. */
function Unstored({ notes = [] }: { notes?: string[] }) {
  return (
    <>
      {notes.length > 0 && <p>This had not been stored yet, and is only in this browser:</p>}
      {notes.map((note) => (
        <blockquote key={note} class="note" dir="auto">
          {note}
        </blockquote>
      ))}
    </>
  );
}

export function Denied({ reason, unstored }: { reason: string; unstored?: string[] }) {
  if (isInPanel) {
    return (
      <main class="full-page">
        <h1>The extension is not paired</h1>
        <p>
          Run <OpenCommand /> to pair it again. Your Annotations are kept.
        </p>
        <Unstored notes={unstored} />
      </main>
    );
  }
  return (
    <main class="full-page">
      <h1>This address does not open a review</h1>
      <p>{reason}</p>
      <p>
        Use the whole address that the agent gave you, or run <OpenCommand /> again to get it. Your
        Annotations are kept.
      </p>
      <Unstored notes={unstored} />
    </main>
  );
}

interface EndedProps {
  path?: string;
  /** Notes that the service did not get before the session ended. */
  unstored?: string[];
}

export function Ended({ path, unstored }: EndedProps) {
  return (
    <main class="full-page">
      <h1>This session has ended</h1>
      <p>
        {isInPanel
          ? 'Its Annotations are kept.'
          : 'Its address no longer works, and its Annotations are kept. To go on, run'}
      </p>
      <p>
        {isInPanel ? (
          <Button onClick={() => panel.chooseProject?.()}>Start again</Button>
        ) : (
          <OpenCommand path={path} />
        )}
      </p>
      <Unstored notes={unstored} />
    </main>
  );
}

export function Unreachable({ trouble }: { trouble?: string }) {
  return (
    <main class="full-page">
      <h1>Waiting for the service</h1>
      {trouble && <p>{trouble}</p>}
      <p>
        This tab carries on by itself when the service answers. Running <OpenCommand /> starts it.
        Your Annotations are kept.
      </p>
    </main>
  );
}

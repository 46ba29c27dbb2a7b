/** The page of a paired device: the desktop's stage as a picture, the pen's ink, and the remote bar. */
import { Camera, Circle, type LucideIcon, Mic, Pause, Pointer, Undo2 } from 'lucide-preact';
import { getStroke } from 'perfect-freehand';
import { render } from 'preact';
import { useRef } from 'preact/hooks';
import { newId } from '../protocol/ids.ts';
import { PEN } from '../protocol/pencil.ts';
import { INK_COLOUR } from '../protocol/shots.ts';
import type { DeviceActKind } from '../protocol/tab.ts';
import { Button } from '../shell/widgets/button.tsx';
import * as ink from './lines.ts';
import { isConnected, keepConnected, post, refusal, update } from './link.ts';
import { followPictures, type Picture, picture, shift } from './picture.ts';
import * as pointers from './pointers.ts';

function outlineOf({ points }: ink.Line, { width, height }: Picture): string {
  const triples = Array.from({ length: points.length / 3 }, (_, index) => {
    const [x = 0, y = 0, pressure = 0] = points.slice(index * 3, index * 3 + 3);
    return [x * width, y * height, pressure];
  });
  return `M${getStroke(triples, PEN).join(' ')}Z`;
}

function Sheet({ shown }: { shown: Picture }) {
  const sheet = useRef<HTMLDivElement>(null);
  const on = (handler: typeof pointers.onDown) => (event: PointerEvent) =>
    sheet.current && handler(event, sheet.current);
  const { x, y } = shift.value;
  return (
    <main
      class="device-stage"
      onPointerDown={on(pointers.onDown)}
      onPointerMove={on(pointers.onMove)}
      onPointerUp={on(pointers.onEnd)}
      onPointerCancel={on(pointers.onEnd)}
    >
      <div
        ref={sheet}
        style={{ '--ratio': `${shown.width / shown.height}`, translate: `${x}px ${y}px` }}
      >
        <img src={shown.url} alt="The page on the desktop" draggable={false} />
        <svg viewBox={`0 0 ${shown.width} ${shown.height}`} fill={INK_COLOUR} aria-hidden="true">
          {[...ink.delivered.value, ...ink.lines.value].map((line) => (
            <path key={line.id} d={outlineOf(line, shown)} opacity={line.problem ? 0.4 : 1} />
          ))}
        </svg>
      </div>
    </main>
  );
}

function strokes(count: number): string {
  return count === 1 ? '1 stroke is' : `${count} strokes are`;
}

function Status() {
  const waiting = ink.lines.value.filter(({ isUnfinished }) => !isUnfinished).length;
  const kept = waiting > 0 ? ` ${strokes(waiting)} kept here until it is back.` : '';
  const [first] = ink.refused.value;
  const shown = picture.value;
  if (!ink.isLive.value || (ink.hasPostFailed.value && waiting > 0)) {
    const why =
      isConnected.value && !ink.isLive.value
        ? 'No tab on the desktop shows the review.'
        : 'The desktop does not answer, or has unpaired this device.';
    return <p role="status">{why + kept}</p>;
  }
  if (first && shown) {
    return (
      <p role="status">
        {strokes(ink.refused.value.length)} not in the note. {first.problem}
        <Button onClick={() => ink.placeRefused(shown.id)}>Place as shown</Button>
        <Button onClick={ink.discardRefused}>Discard</Button>
      </p>
    );
  }
  return (
    <p role="status">{update.value?.desktop?.remark || (!shown && 'Waiting for the page.')}</p>
  );
}

function RemoteBar() {
  const desktop = update.value?.desktop;
  const canUndo = ink.lines.value.length > 0 || (ink.isLive.value && desktop?.canUndo === true);
  const press = (kind: DeviceActKind) => {
    if (kind !== 'undo' || !ink.undoWaiting()) {
      void post({ kind, id: newId('act') });
    }
  };
  const button = (kind: DeviceActKind, icon: LucideIcon, label: string, pressed?: boolean) => (
    <Button
      icon={icon}
      pressed={pressed}
      disabled={!(kind === 'undo' ? canUndo : ink.isLive.value)}
      onClick={() => press(kind)}
    >
      {label}
    </Button>
  );
  const isPalmDown = useRef(false);
  return (
    <div
      class="remote-bar"
      role="toolbar"
      aria-label="Remote"
      onPointerDownCapture={(event) => {
        isPalmDown.current = pointers.isPalm(event);
      }}
      onClickCapture={(event) => isPalmDown.current && event.detail > 0 && event.stopPropagation()}
    >
      {button('dictate', Mic, 'Dictate', desktop?.isDictating ?? false)}
      {button('record', Circle, 'Record', desktop?.isRecording ?? false)}
      {button('shot', Camera, 'Shot')}
      {button('pause', Pause, 'Pause', desktop?.isPaused ?? false)}
      {button('undo', Undo2, 'Undo')}
      {!pointers.hasSeenPen.value && (
        <Button
          icon={Pointer}
          pressed={pointers.doesFingerDraw.value}
          onClick={() => {
            pointers.doesFingerDraw.value = !pointers.doesFingerDraw.value;
          }}
        >
          Finger draws
        </Button>
      )}
    </div>
  );
}

function Pairing() {
  const waiting = ink.lines.value.length;
  if (refusal.value) {
    return (
      <main class="full-page">
        <h1>This device is not paired</h1>
        <p>{refusal.value}</p>
        {waiting > 0 && (
          <p>{strokes(waiting)} kept here until you pair it with that review again.</p>
        )}
      </main>
    );
  }
  return update.value && isConnected.value ? (
    <main class="full-page">
      <h1>Confirm this device on the desktop</h1>
      <p>Check that it shows the same number.</p>
      <p class="pairing-number">{update.value.number}</p>
    </main>
  ) : (
    <main class="full-page">
      <h1>Waiting for the desktop</h1>
      <p>If it has refused or unpaired this device, choose Pair a device there again.</p>
    </main>
  );
}

function Device() {
  if (refusal.value || !update.value?.isConfirmed) {
    return <Pairing />;
  }
  return (
    <div class="device">
      <header>
        <RemoteBar />
        <Status />
      </header>
      {picture.value && <Sheet shown={picture.value} />}
    </div>
  );
}

void keepConnected();
ink.deliverLines();
followPictures();
render(<Device />, document.body);

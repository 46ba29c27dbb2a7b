/** Records one segment. Its events are held back until there is a card for them to go into. */
import { newId } from '../../protocol/ids.ts';
import type { Happening } from '../../protocol/tab.ts';
import { notify } from '../core/notice.ts';
import { until } from '../core/stable-signal.ts';
import { tabMemory } from '../core/tab-memory.ts';
import { compiled, type Edit, text } from '../review/edit.ts';
import { level, microphone } from '../review/talk.ts';
import { addToTurn } from '../review/turn-log.ts';
import { removeUpload, uploads } from '../review/uploads.ts';
import {
  type Engine,
  hasAudio,
  listen,
  type Segment,
  type SpeechFailure,
} from '../speech/engine.ts';
import { shown } from '../stage/frame.ts';
import { cardForTurn } from '../stage/turn-card.ts';
import { START } from '../turn/pieces.ts';
import { sharedStart } from '../turn/typing.ts';
import { awaitTranscript, hasRoom, reportProblem } from './segments.ts';

/** Partial transcripts are logged at most this often, since each costs a write of the note. */
const PARTIAL_EVERY_MS = 250;

export type Timed = Happening & { at: number };

/** The open card's audio, by segment, which a linter may be asked to hear. It is in memory only. */
export const cardAudio = new Map<string, Int16Array>();
/** The segment that is in no card yet, so that it is found after a reload. */
const cardless = tabMemory<{ id: string; engine: string; at: number }>('speech');

/** Puts speech that a reload cut off before it had a card into one. The card offers a retry. */
export async function resumeCardlessSpeech(): Promise<void> {
  const cutOff = cardless.read();
  if (cutOff && (await hasAudio(cutOff.id))) {
    await until(() => shown.value.status === 'ready');
    const opened = await cardForTurn();
    if (opened) {
      addToTurn(opened, ...typedBeforeSpeech(), { type: 'talk-start', ...cutOff });
      cardless.write(undefined);
    }
  }
}

/** What was typed before the card's first speech, which its log lacks. */
function typedBeforeSpeech(): Happening[] {
  const isFirst = compiled.value.note === undefined && text.value !== '';
  return isFirst ? [{ type: 'edit', typed: { [START]: text.value } }] : [];
}

interface Listener {
  onListening(): void;
  /** The microphone was released, or could not be opened. */
  onEnded(): void;
}

export class SegmentRecorder {
  readonly #id = newId('talk');
  readonly #engine: Engine;
  readonly #segment: Segment;
  readonly #held: Timed[] = [];
  #partial = { logged: '', latest: '', at: 0, isDue: false };
  #isOver = false;
  #isHeard = false;
  hasSound = false;
  opened: Edit | undefined;

  constructor(engine: Engine, replaces: string | undefined, listener: Listener) {
    this.#engine = engine;
    microphone.value = { engine, isLive: false };
    this.#segment = listen(this.#id, engine, {
      onListening: (at) => {
        this.hasSound = true;
        cardless.write({ id: this.#id, engine: engine.name, at });
        this.#add({ type: 'talk-start', id: this.#id, engine: engine.name, replaces, at });
        this.#show({ isLive: true });
        listener.onListening();
      },
      onLevel: (heard) => {
        level.value = heard;
      },
      onPartial: (heard) => this.#hear(heard),
      onTrouble: () => this.#show({ isOffline: true }),
      onEnded: (audio) => {
        this.opened && cardAudio.set(this.#id, audio);
        listener.onEnded();
      },
    });
    const onHeard = () => {
      this.#isHeard = true;
    };
    this.#segment.transcript.then(onHeard, ({ cause, message }: SpeechFailure) => {
      if (!this.hasSound && cause !== 'cancelled') {
        listener.onEnded();
        reportProblem(message);
      }
    });
  }

  #show(change: { isLive?: boolean; isOffline?: boolean }): void {
    if (!this.#isOver && microphone.value) {
      microphone.value = { ...microphone.value, ...change };
    }
  }

  #add(event: Timed): void {
    if (this.opened) {
      addToTurn(this.opened, event);
    } else {
      this.#held.push(event);
    }
  }

  #hear(latest: string): void {
    const { isDue } = this.#partial;
    this.#partial = { ...this.#partial, latest, at: Date.now(), isDue: true };
    if (!isDue) {
      this.#logPartial();
    }
  }

  /** Logs the first partial transcript of a burst at once, and then the latest at intervals. */
  #logPartial(): void {
    const { logged, latest, at } = this.#partial;
    // Nothing is logged after the transcript, since the Annotation may have been sent by then.
    if (this.#isHeard || latest === logged || (this.opened && !hasRoom(this.opened))) {
      this.#partial.isDue = false;
      return;
    }
    const kept = sharedStart(logged, latest);
    this.#partial.logged = latest;
    this.#add({ type: 'partial', id: this.#id, kept, text: latest.slice(kept), at });
    setTimeout(() => this.#logPartial(), PARTIAL_EVERY_MS);
  }

  /** Puts the segment into the open card, with the `pointings` that the card's log lacks. */
  enter(opened: Edit, pointings: Timed[]): void {
    this.opened = opened;
    cardless.write(undefined);
    addToTurn(opened, ...typedBeforeSpeech(), ...pointings, ...this.#held.splice(0));
    awaitTranscript(opened, this.#id, this.#engine, this.#segment);
  }

  /** Puts speech that ended with no card into the card that is opening. Send waits for this. */
  enterWhen(opening: Promise<Edit | undefined>): void {
    const id = newId('upload');
    const attached = opening.then((opened) => {
      removeUpload(id);
      if (opened) {
        this.enter(opened, []);
      } else {
        this.#showInstead();
      }
      return opened !== undefined;
    });
    uploads.value = [...uploads.value, { id, editId: '', attached }];
  }

  #showInstead(): void {
    const lost = 'The page did not answer, so what you said is in no note.';
    this.#segment.transcript.then(
      (transcript) => notify({ tone: 'warning', text: lost, detail: transcript.text }),
      ({ message }: SpeechFailure) => notify({ tone: 'warning', text: `${lost} ${message}` }),
    );
  }

  #release(): void {
    this.#isOver = true;
    microphone.value = undefined;
    level.value = 0;
  }

  stop(): void {
    this.#release();
    this.#add({ type: 'talk-end', id: this.#id, at: Date.now() });
    this.#segment.stop();
  }

  cancel(): void {
    this.#release();
    cardless.write(undefined);
    this.#segment.cancel();
  }
}

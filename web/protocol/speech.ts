/** Speech engines, as the service tells of them. src/http/speech_routes.cpp is the other side. */
import type { HeardWord } from './turn.ts';

/** A segment ends by itself after this long. */
export const MAX_SEGMENT_MS = 120_000;

export type EngineId = 'elevenlabs' | 'openai' | 'openai-whisper' | 'local';

/** Where an engine's audio goes. Agreement is to this, so two engines may share one. */
export interface Destination {
  /** Such as `https://api.elevenlabs.io`. */
  origin: string;
  /** With its port, if it has one. */
  host: string;
  /** A "local" server may be on another machine, and a vendor's address on this one. */
  isThisMachine: boolean;
  agreed: boolean;
}

export interface Engine {
  id: EngineId;
  /** Fit to show, and the name for `talk-start`. */
  name: string;
  /** Present if, and only if, it is configured. */
  destination?: Destination;
  /** Whether the keywords go along with the audio. */
  takesKeywords: boolean;
  /** The environment variable that configures it. */
  variable: string;
}

export interface SpeechSetup {
  /** All of them, the best first, or the one that the settings prefer. */
  engines: Engine[];
  /** The one that the settings prefer. If it is not configured, using another is a fallback. */
  preferred?: EngineId;
  /** The project's. Until the person edits them, they are those of the settings file. */
  keywords: string[];
  /** The path of speech.json, whether it exists or not. */
  settingsFile: string;
  /** Why the settings are refused, with the remedy. No engine is configured then. */
  problem?: string;
}

export interface Transcript {
  /** Empty if nothing was said. */
  text: string;
  /** If the engine gives times or confidence. Joined by spaces they are usually, not always, `text`. */
  words?: HeardWord[];
}

/** What a tab needs for one connection to a vendor. */
export interface Ticket {
  /** Short-lived. */
  token: string;
  /** The socket's address, without a query. */
  url: string;
  model: string;
  language?: string;
  /** Only those that the engine takes. */
  keywords: string[];
  /** The field in which the model takes them. */
  keywordsAs: 'none' | 'keyterms' | 'prompt' | 'keywords';
}

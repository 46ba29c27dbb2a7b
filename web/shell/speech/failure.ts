export type Cause =
  /** Nothing was recorded, for one of these five. */
  | 'not-agreed'
  | 'insecure'
  | 'no-microphone'
  | 'denied'
  | 'microphone-busy'
  /** The engine refused, or could not be reached. The audio is kept for `retry`. */
  | 'engine'
  /** A retry found no audio. */
  | 'no-audio'
  | 'cancelled';

/** Its message is one or two whole sentences, with the remedy where there is one. */
export class SpeechFailure extends Error {
  override readonly cause: Cause;

  constructor(cause: Cause, message: string) {
    super(message);
    this.cause = cause;
  }
}

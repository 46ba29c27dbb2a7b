/** Completes a site's stills, since the service can fetch nothing that they need. */
import type { FromLayer, ToLayer } from '../protocol/port.ts';
import type { SuppliedFile } from '../protocol/tab.ts';
import { realPixels } from './pixels.ts';
import type { TabFile } from './tab/messages.ts';

/** Matches a still in which the layer could not copy what some element shows. */
const HAS_GAP = /\\"missing\\":/;
const TAKEN_AT = /"takenAt":([\d.]+)/;

/** The stills of one document. */
export class SiteStills {
  readonly #tell: (message: ToLayer) => void;
  readonly #files = new Map<string, Promise<Blob>>();
  /** The shots of ink. The layer may have scrolled for one, which the screen never showed. */
  readonly #inkShots = new Set<string>();
  #lacksFile = false;

  constructor(tell: (message: ToLayer) => void) {
    this.#tell = tell;
  }

  addFile({ path, dataUrl }: TabFile): void {
    this.#lacksFile ||= !dataUrl;
    const read = async () => (dataUrl ? (await fetch(dataUrl)).blob() : new Blob());
    this.#files.set(
      path,
      read().catch(() => new Blob()),
    );
  }

  noteRequest(message: ToLayer): void {
    if (message.type === 'shoot' && message.strokes) {
      this.#inkShots.add(message.id);
    }
  }

  /** A capture makes the marks blink, so there is one only where a picture is sure to gain. */
  #wantsPixels(message: FromLayer, still: string): boolean {
    return message.type === 'shot'
      ? !this.#inkShots.has(message.id)
      : (message.type === 'still' || message.type === 'glimpse') &&
          (this.#lacksFile || HAS_GAP.test(still));
  }

  /** The still as the service takes it: after its files, and with the real pixels if they help. */
  async complete(message: FromLayer, still: string): Promise<Blob> {
    const takenAt = Number(TAKEN_AT.exec(still)?.[1]);
    const pixels = this.#wantsPixels(message, still) && (await realPixels(this.#tell, takenAt));
    const files = await Promise.all(
      [...this.#files].map(async ([path, read]) => ({ path, blob: await read })),
    );
    const list = files.map(
      ({ path, blob }): SuppliedFile => ({ path, mediaType: blob.type, size: blob.size }),
    );
    const whole = pixels ? [`{"pixels":"${pixels}",`, still.slice(1)] : [still];
    const parts = [`${JSON.stringify(list)}\n`, ...files.map(({ blob }) => blob), ...whole];
    return new Blob(parts, { type: 'application/json' });
  }
}

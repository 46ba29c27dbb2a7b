/** A segment's sound, as mono PCM16, and the forms that engines take it in. */

/** ElevenLabs and OpenAI both take this rate. */
export const SAMPLE_RATE = 24_000;

export function samplesIn(ms: number): number {
  return Math.round((ms * SAMPLE_RATE) / 1000);
}

/** A segment's audio, which grows while the person speaks. Every reader gets it from the start. */
export class Audio {
  #samples: Int16Array;
  #length: number;
  #hasEnded = false;
  #waiting: (() => void)[] = [];

  constructor(samples: Int16Array = new Int16Array()) {
    this.#samples = samples;
    this.#length = samples.length;
  }

  get samples(): Int16Array {
    return this.#samples.subarray(0, this.#length);
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  add(more: Int16Array): void {
    const length = this.#length + more.length;
    if (length > this.#samples.length) {
      const grown = new Int16Array(2 * length);
      grown.set(this.samples);
      this.#samples = grown;
    }
    this.#samples.set(more, this.#length);
    this.#length = length;
    this.#wake();
  }

  end(): void {
    this.#hasEnded = true;
    this.#wake();
  }

  /** Waits until the audio has that many samples, or has ended. Gives whether it has them. */
  async reaches(length: number): Promise<boolean> {
    while (this.#length < length && !this.#hasEnded) {
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
    return this.#length >= length;
  }

  async whole(): Promise<Int16Array> {
    await this.reaches(Number.POSITIVE_INFINITY);
    return this.samples;
  }

  #wake(): void {
    for (const resolve of this.#waiting.splice(0)) {
      resolve();
    }
  }
}

export function joined(pieces: Int16Array[]): Int16Array {
  const audio = new Audio();
  for (const piece of pieces) {
    audio.add(piece);
  }
  return audio.samples;
}

function littleEndian(samples: Int16Array): Uint8Array<ArrayBuffer> {
  const view = new DataView(new ArrayBuffer(samples.byteLength));
  for (let index = 0; index < samples.length; index++) {
    view.setInt16(2 * index, samples[index] ?? 0, true);
  }
  return new Uint8Array(view.buffer);
}

/** Pass at most a second of audio, since each byte becomes an argument of one call. */
export function base64Of(samples: Int16Array): string {
  return btoa(String.fromCharCode(...littleEndian(samples)));
}

export function samplesOf(base64: string): Int16Array {
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  const view = new DataView(bytes.buffer);
  return Int16Array.from({ length: bytes.length >> 1 }, (_, index) =>
    view.getInt16(2 * index, true),
  );
}

export function wavOf(samples: Int16Array, rate: number): Blob {
  const u16 = (value: number) => littleEndian(Int16Array.of(value));
  const u32 = (value: number) => littleEndian(Int16Array.of(value, value >>> 16));
  const [pcm, mono, bytesEach, bitsEach] = [u16(1), u16(1), u16(2), u16(16)];
  const format = ['fmt ', u32(16), pcm, mono, u32(rate), u32(2 * rate), bytesEach, bitsEach];
  const data = ['data', u32(samples.byteLength), littleEndian(samples)];
  const head = ['RIFF', u32(36 + samples.byteLength), 'WAVE'];
  return new Blob([...head, ...format, ...data], { type: 'audio/wav' });
}

/** Input samples to each side of an output sample that go into it. */
const REACH = 16;

/**
 * Changes the rate of a stream with a windowed sinc, which also removes what would alias. The
 * browser cannot be asked to: Firefox connects a microphone only at the device's own rate.
 */
export class Resampler {
  readonly #step: number;
  readonly #cutoff: number;
  #input = new Float32Array(REACH);
  #position = REACH;

  constructor(from: number, to: number) {
    this.#step = from / to;
    this.#cutoff = 0.95 * Math.min(1, to / from);
  }

  /** Takes samples from -1 to 1. The last few wait for what follows them. */
  add(more: Float32Array): Int16Array {
    const input = new Float32Array(this.#input.length + more.length);
    input.set(this.#input);
    input.set(more, this.#input.length);
    const output: number[] = [];
    for (; this.#position + REACH < input.length; this.#position += this.#step) {
      const value = Math.max(-1, Math.min(1, this.#valueIn(input)));
      output.push(Math.round(value * 0x7fff));
    }
    const used = Math.floor(this.#position) - REACH;
    this.#input = input.slice(used);
    this.#position -= used;
    return Int16Array.from(output);
  }

  #valueIn(input: Float32Array): number {
    const first = Math.floor(this.#position) - REACH + 1;
    let sum = 0;
    for (let index = first; index < first + 2 * REACH; index++) {
      const angle = Math.PI * (index - this.#position);
      const sinc = angle === 0 ? this.#cutoff : Math.sin(angle * this.#cutoff) / angle;
      sum += (input[index] ?? 0) * sinc * (0.5 + 0.5 * Math.cos(angle / REACH));
    }
    return sum;
  }
}

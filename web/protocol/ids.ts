const ALPHABET = 'abcdefghijklmnopqrstuvwxyz0123456789';
const LENGTH = 10;

/** A random id such as `ann_k3x9q0m2ab`. Unique, not secret. */
export function newId(prefix: string): string {
  const numbers = crypto.getRandomValues(new Uint32Array(LENGTH));
  const letters = Array.from(numbers, (number) => ALPHABET[number % ALPHABET.length]);
  return `${prefix}_${letters.join('')}`;
}

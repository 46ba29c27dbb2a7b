/** Decoders for untrusted values. Each returns a fresh copy with only the named fields, or throws. */
export type Decoder<Value> = (value: unknown) => Value;

function check(condition: boolean): asserts condition {
  if (!condition) {
    throw new TypeError('The value does not have the expected shape.');
  }
}

export function text(maxLength: number, pattern?: RegExp): Decoder<string> {
  return (value) => {
    check(typeof value === 'string' && value.length <= maxLength && pattern?.test(value) !== false);
    return value;
  };
}

export const number: Decoder<number> = (value) => {
  check(typeof value === 'number' && Math.abs(value) < 2 ** 31);
  return value;
};

export const flag: Decoder<boolean> = (value) => {
  check(typeof value === 'boolean');
  return value;
};

export const jsonBlob: Decoder<Blob> = (value) => {
  check(value instanceof Blob && value.type === 'application/json');
  return value;
};

export const count: Decoder<number> = (value) => {
  check(Number.isInteger(value) && number(value) >= 0);
  return number(value);
};

export function oneOf<const Value extends string>(...values: Value[]): Decoder<Value> {
  return (value) => {
    const found = values.find((known) => known === value);
    check(found !== undefined);
    return found;
  };
}

export function optional<Value>(decode: Decoder<Value>): Decoder<Value | undefined> {
  return (value) => (value === undefined ? undefined : decode(value));
}

export function list<Item>(decode: Decoder<Item>, min: number, max: number): Decoder<Item[]> {
  return (value) => {
    check(Array.isArray(value) && value.length >= min && value.length <= max);
    return Array.from(value, decode);
  };
}

export function record<Shape>(
  fields: { [Key in keyof Shape]: Decoder<Shape[Key]> },
): Decoder<Shape> {
  return (value) => {
    check(typeof value === 'object' && value !== null);
    const decoders = Object.entries<Decoder<unknown>>(fields);
    const decoded = decoders.map(([key, decode]) => [key, decode(Reflect.get(value, key))]);
    return Object.fromEntries(decoded);
  };
}

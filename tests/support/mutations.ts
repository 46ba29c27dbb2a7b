const TIMES = [
  '2024-02-29t10:00:00.5z',
  '2026-02-29T10:00:00Z',
  '2026-03-02 10:00:00-08:00',
  '2026-03-02T10:00:00',
  '2026-03-02T10:00:00+0100',
  '2026-03-02T10:00:00+24:00',
  '2026-03-02T10:00:60Z',
  '2017-01-01T00:59:60+01:00',
];

/** Values to try in place of `value`: other types, and the edges of its own. `undefined` removes it. */
function replacementsFor(value) {
  const always = [undefined, null];
  if (typeof value === 'number') {
    return [...always, '1', 0, -1, 1.5, 2 ** 53];
  }
  if (typeof value === 'string') {
    const times = /^\d{4}-\d\d-\d\dT/.test(value) ? TIMES : [];
    return [...always, 1, '', value.toUpperCase(), `${value}\n`, ...times];
  }
  if (Array.isArray(value)) {
    return [...always, {}, [], [...value, ...value]];
  }
  return [...always, [], {}, { ...value, unheardOf: 1 }];
}

function withMember(container, key, member) {
  if (!Array.isArray(container)) {
    return { ...container, [key]: member };
  }
  const copy = [...container];
  copy.splice(Number(key), 1, ...(member === undefined ? [] : [member]));
  return copy;
}

function* mutateMembers(container, path) {
  for (const [key, member] of Object.entries(container)) {
    for (const replacement of replacementsFor(member)) {
      const change = `${path}/${key} = ${JSON.stringify(replacement)}`;
      yield { change, value: withMember(container, key, replacement) };
    }
    if (typeof member === 'object' && member !== null) {
      for (const { change, value } of mutateMembers(member, `${path}/${key}`)) {
        yield { change, value: withMember(container, key, value) };
      }
    }
  }
}

/** Copies of a JSON object that each differ from it in one place, as `{ change, value }`. */
export function* mutationsOf(object) {
  yield { change: 'an unknown field', value: { ...object, unheardOf: 1 } };
  for (const { change, value } of mutateMembers(object, '')) {
    yield { change, value: JSON.parse(JSON.stringify(value)) };
  }
}

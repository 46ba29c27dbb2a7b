// Compares a target's briefing with its labels: `edit` is the line that its note would have you
// edit, `editTag` the first line of the tag that holds it, and `tag` where its own tag starts.

const QUOTED = /"(?:[^"\\]|\\.)*"/g;
const PLACE = /\b(?:at|or) (\S+?:\d+)/g;
const OWN_PLACE = /^ {2}its own tag is.*$/m;
const SHOWN_PLACE = /, shown at .*$/m;
const FIRST_PLACE = /^Target.*$/m;

const placesIn = (text) => [...text.matchAll(PLACE)].map(([, place]) => place);

export function score(briefing, { note, edit, editTag, tag }) {
  const text = briefing.replace(note, '');
  const unquoted = text.replace(QUOTED, '');
  const places = placesIn(unquoted);
  const isToEdit = (place) => place === edit || place === editTag;
  const [own] =
    unquoted.match(OWN_PLACE) ?? unquoted.match(SHOWN_PLACE) ?? unquoted.match(FIRST_PLACE);
  const isExact = own.includes('(exact)');
  const isOwnRight = placesIn(own)[0] === tag;
  return {
    given: places.some(isToEdit),
    first: places.length > 0 && isToEdit(places[0]),
    own: isOwnRight,
    exact: isExact,
    wrongExact: isExact && !isOwnRight,
    bytes: Buffer.byteLength(text),
  };
}

/** What reads as a secret. src/annotation/published_route.cpp applies the same patterns. */
import patterns from './secret-patterns.json';

const SECRET_NAME = new RegExp(patterns.name, 'i');
/** These carry a sign-in through an address. */
const SECRET_PARAMETER = new RegExp(patterns.parameterName, 'i');
/** Most of a card's number, a long run of letters and digits, or the password in an address. */
const SECRET_VALUE = new RegExp(patterns.value, 'gi');
const FILE_NAME = new RegExp(patterns.fileName, 'i');
const PARAMETER = /([?&#;])([^?&#;=]*)=([^&#]+)/g;
/** A segment of a path, or of a fragment that a router uses as one. */
const SEGMENT = /(?<=[/#])[^/?&#;=]+(?=[/?#;]|$)/g;
/** The user name and password before the host of an address. */
const CREDENTIALS = /^([^/?#]*\/\/)[^/?#]*@/;
/** A name with its value, as in an environment file, JSON or YAML. */
const ASSIGNMENT = /([\w-]{1,64})["']?[ \t]*[=:][ \t]*(?=("[^"\n]+"|'[^'\n]+'|\S+))/g;
/** The same, where the value is in quotes, or is a bare word that ends its line. */
const LITERAL_ASSIGNMENT =
  /(([\w-]{1,64})["']?[ \t]*[=:][ \t]*)(?:"[^"\n]+"|'[^'\n]+'|[^\s"'`(){}[\]<>,;=]+$)/gm;
const HIDDEN = '***';

function wordsIn(name: string): string {
  return name.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[^a-z\d]+/gi, ' ');
}

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(wordsIn(name));
}

export function secretRunsIn(text: string): string[] {
  const assigned = [...text.matchAll(ASSIGNMENT)].flatMap(([, name = '', value = '']) =>
    isSecretName(name) ? value : [],
  );
  return [...assigned, ...(text.match(SECRET_VALUE) ?? [])];
}

/** Masks the secrets that are written out in a file. A name that is given an expression is left. */
export function maskWrittenSecrets(text: string, mask: string): string {
  return text
    .replace(LITERAL_ASSIGNMENT, (whole, start, name) =>
      isSecretName(name) ? start + mask : whole,
    )
    .replace(SECRET_VALUE, mask);
}

export function looksSecret(value: string): boolean {
  return secretRunsIn(value).length > 0;
}

function hasSecretValue(part: string): boolean {
  return part.search(SECRET_VALUE) >= 0;
}

function decoded(part: string): string {
  return new URLSearchParams(`part=${part}`).get('part') ?? part;
}

function isSecretParameter(name: string): boolean {
  return isSecretName(name) || SECRET_PARAMETER.test(wordsIn(name));
}

/** Hides the parts of a route that read as secrets, and the values that are known to be. */
export function withoutSecrets(route: string, isKnown: (name: string, value: string) => boolean) {
  return route
    .replace(CREDENTIALS, `$1${HIDDEN}@`)
    .replace(PARAMETER, (whole, start, writtenName, writtenValue) => {
      const [name, value] = [decoded(writtenName), decoded(writtenValue)];
      // A value may be an address with a query of its own.
      const innerNames = [...value.matchAll(PARAMETER)].map((match) => match[2] ?? '');
      const isSecret =
        isKnown(name, value) ||
        hasSecretValue(value) ||
        [name, ...innerNames].some(isSecretParameter);
      return isSecret ? `${start}${writtenName}=${HIDDEN}` : whole;
    })
    .replace(SEGMENT, (segment) =>
      hasSecretValue(decoded(segment)) && !FILE_NAME.test(segment) ? HIDDEN : segment,
    );
}

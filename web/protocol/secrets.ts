/** What reads as a secret: by the name that it goes under, or by its look. */

const SECRET_PARTS =
  /passw(or)?d|passcode|passphrase|secret|credential|api ?key|(card|cc) ?(num|no\b)|credit ?card|one ?time|(security|verification|auth|access|recovery|backup|sms) code/;
const SECRET_WORDS =
  /\b(pass|pwd|pw|pin|token|key|otp|totp|mfa|2fa|cvv|cvc|csc|ssn|iban|jwt)\d*\b|token\b/;
/** These carry a sign-in through an address. */
const SECRET_PARAMETERS =
  /\b(code|auth|authorization|session|sessionid|sid|sig|signature|ticket)\b/;
/** Most of a card's number, however it is grouped. */
const CARD_NUMBER = /(?:\d[ -]?){11,}\d/g;
/** A long unbroken run of letters and digits, as keys and signed tokens have. */
const RANDOM_RUN = /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{24,}/gi;
const HIDDEN = '***';

/** `apiKey`, `api_key` and `API-Key` all become `api key`. */
function wordsIn(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^a-z\d]+/gi, ' ')
    .toLowerCase();
}

export function isSecretName(name: string): boolean {
  const words = wordsIn(name);
  return SECRET_PARTS.test(words) || SECRET_WORDS.test(words);
}

export function secretRunsIn(text: string): string[] {
  return [CARD_NUMBER, RANDOM_RUN].flatMap((pattern) => text.match(pattern) ?? []);
}

export function looksSecret(value: string): boolean {
  return secretRunsIn(value).length > 0;
}

function decoded(part: string): string {
  return new URLSearchParams(`part=${part}`).get('part') ?? part;
}

const PARAMETER = /([?&#;])([^?&#;=]*)=([^&#]+)/g;

function isSecretParameter(name: string): boolean {
  return isSecretName(name) || SECRET_PARAMETERS.test(wordsIn(name));
}

/** Hides values in a route's query and fragment: those that read as secrets, or are known to be. */
export function withoutSecrets(route: string, isKnown: (name: string, value: string) => boolean) {
  return route.replace(PARAMETER, (whole, start, writtenName, writtenValue) => {
    const [name, value] = [decoded(writtenName), decoded(writtenValue)];
    // A value may be an address with a query of its own.
    const innerNames = [...value.matchAll(PARAMETER)].map((match) => match[2] ?? '');
    const isSecret =
      isKnown(name, value) || looksSecret(value) || [name, ...innerNames].some(isSecretParameter);
    return isSecret ? `${start}${writtenName}=${HIDDEN}` : whole;
  });
}

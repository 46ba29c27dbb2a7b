/** What an edit can break besides its target. src/browser/breakages.cpp is its other side. */
import { troubles } from './troubles.ts';

const MAX_LENGTH = 300;

export interface Breakage {
  kind: 'stylesheet' | 'script' | 'image' | 'error';
  /** The file's path, or the error's message. */
  what: string;
}

function kindOf(element: Element): Breakage['kind'] | undefined {
  if (element.matches('link[rel~="stylesheet" i]')) {
    return 'stylesheet';
  }
  if (element.matches('script')) {
    return 'script';
  }
  return element.matches('img') ? 'image' : undefined;
}

/** A remote file may only have been blocked, which the review discloses by itself. */
function failedFiles(): Breakage[] {
  return [...troubles.failed].flatMap(([element, url]) => {
    const kind = kindOf(element);
    const isOwn = url.startsWith(`${location.origin}/`);
    return kind && isOwn ? { kind, what: new URL(url).pathname } : [];
  });
}

/** An archive's origin is a secret, and differs from one revision to the next. */
function uncaughtErrors(): Breakage[] {
  return troubles.thrown
    .filter(({ isLogged }) => !isLogged)
    .map(({ message }) => ({ kind: 'error', what: message.replaceAll(location.origin, '') }));
}

export function breakages(): Breakage[] {
  const all = [...failedFiles(), ...uncaughtErrors()];
  return all.map(({ kind, what }) => ({ kind, what: what.slice(0, MAX_LENGTH) }));
}

/** What an edit can break besides its target. src/browser/breakages.cpp is its other side. */
import { hasErrorOverlay } from './error-overlay.ts';
import { troubles } from './troubles.ts';

const MAX_LENGTH = 300;

export interface Breakage {
  kind: 'stylesheet' | 'script' | 'image' | 'error';
  /** The file's path, or the error's message. */
  what: string;
  page: string;
  /** The path of the file that threw. */
  script?: string;
}

function cut(text: string): string {
  return text.slice(0, MAX_LENGTH);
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
function ownPathOf(url = ''): string | undefined {
  return url.startsWith(`${location.origin}/`) ? cut(new URL(url).pathname) : undefined;
}

function failedFiles(page: string): Breakage[] {
  return [...troubles.failed].flatMap(([element, url]) => {
    const kind = kindOf(element);
    const what = ownPathOf(url);
    return kind && what ? { kind, what, page } : [];
  });
}

/** With no line, since any edit above it would make an old error seem new. */
function uncaughtErrors(page: string): Breakage[] {
  return troubles.thrown
    .filter(({ isLogged }) => !isLogged)
    .map(({ message, url }) => {
      // An archive's origin is a secret, and differs from one revision to the next.
      const what = cut(message.replaceAll(location.origin, ''));
      const script = ownPathOf(url);
      return { kind: 'error', what, page, script: script === page ? undefined : script };
    });
}

export function breakages(): Breakage[] {
  const page = cut(location.pathname);
  // The report names the file that is at fault, where these would name what imports it.
  return hasErrorOverlay() ? [] : [...failedFiles(page), ...uncaughtErrors(page)];
}

/** Handles the messages that only an app's layer sends. */
import type { FromAppLayer } from '../../protocol/port.ts';
import { notify } from '../core/notice.ts';
import { session } from '../core/stored.ts';
import { isOnDownPage, noteDetour } from './detour.ts';
import { noteCalls } from './failed-calls.ts';
import { port } from './layer-port.ts';
import { offerPermission } from './permissions.ts';
import { noteEntry, reloadRoute } from './route-history.ts';
import { departureNotice } from './sign-in.ts';

export function hearFromApp(message: FromAppLayer): void {
  if (!session.value?.app) {
    return;
  }
  switch (message.type) {
    case 'entry':
      noteEntry(message);
      break;
    case 'detour':
      noteDetour(message.away);
      break;
    case 'server-answers':
      if (isOnDownPage.value) {
        reloadRoute();
      }
      break;
    case 'wants':
      offerPermission(message.permission);
      break;
    case 'calls':
      noteCalls(message.origin, message.areFailing);
      break;
  }
}

export function noteDeparture(url: string): void {
  if (session.value?.app) {
    notify(departureNotice(url));
    return;
  }
  notify({
    tone: 'neutral',
    text: 'This link opens outside the review. It has not been followed.',
    detail: url,
    action: { label: 'Open in a new tab', href: url },
  });
}

/**
 * Notices when the shell's content policy stops an app from leaving its origin. The layer cannot
 * stop a script from leaving in a browser without the Navigation API.
 */
export function watchForRefusedFrames(): void {
  addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI }) => {
    if (session.value?.app && effectiveDirective === 'frame-src' && /^https?:/.test(blockedURI)) {
      // A late message of the document that left would be taken for a page on the stage.
      port.value?.close();
      noteDetour(blockedURI);
    }
  });
}

/** Outside the review the page is the top window, so navigation of `top` goes to the stage. */

import { before } from '../../probe/dom/hooks.ts';
import { isElement } from '../../probe/dom/tree.ts';
import type { Frames, View } from '../base/frames.ts';
import type { Tell } from '../base/shell-port.ts';
import { parse, setAttributeBriefly } from './app-origin.ts';
import { afterPageListeners, asksForNewTab, linkOf, targetOf } from './departures.ts';

/** Chromium's error for a navigation that the sandbox refuses ends with the address. */
const REFUSED_ADDRESS = /navigat.* '(\S+)'\.$/s;

function aimsAtTop(target: string | undefined, view: Window | null): boolean {
  const name = target?.toLowerCase();
  return name === '_top' || (name === '_parent' && view === window);
}

export class TopNavigation {
  /** A script tried to navigate the top window with no gesture, as a guard against framing does. */
  hasTriedToLeaveFrame = false;
  readonly #tell: Tell;
  #wasClicked = false;

  constructor(frames: Frames, tell: Tell) {
    this.#tell = tell;
    frames.listen('click', (event) => this.#onClick(event));
    frames.listen('submit', (event) => {
      if (isElement(event.target)) {
        this.#keepFormOnStage(event.target, event.submitter);
      }
    });
    frames.listen('error', (event) => this.#onThrown(event, event.error));
    frames.listen('unhandledrejection', (event) => this.#onThrown(event, event.reason));
    frames.each((view) => this.#wrapMethods(view));
  }

  #wrapMethods(view: View): void {
    // A script's `submit()` fires no event, so the method is wrapped.
    before(view.HTMLFormElement.prototype, 'submit', (form) => this.#keepFormOnStage(form, null));
    view.open = new Proxy(view.open, {
      apply(open, _self, parameters: Parameters<Window['open']>) {
        const [address, target] = parameters;
        if (!aimsAtTop(target, view)) {
          return Reflect.apply(open, view, parameters);
        }
        if (address) {
          location.assign(new URL(address, view.document.baseURI));
        }
        return window;
      },
    });
  }

  #onClick(event: MouseEvent): void {
    this.#wasClicked ||= event.isTrusted;
    const { link, url } = linkOf(event) ?? {};
    const view = link?.ownerDocument.defaultView ?? null;
    if (link && url && !asksForNewTab(event) && aimsAtTop(targetOf(link), view)) {
      afterPageListeners(event, () => {
        if (!event.defaultPrevented) {
          event.preventDefault();
          location.assign(url);
        }
      });
    }
  }

  #keepFormOnStage(form: Element, submitter: Element | null): void {
    const view = form.ownerDocument.defaultView;
    const own = submitter?.getAttribute('formtarget') ?? undefined;
    if (!aimsAtTop(own ?? targetOf(form), view)) {
      return;
    }
    if (view !== window) {
      // The sandbox lets no inner frame navigate the stage's frame.
      this.#tell({ type: 'top-refused' });
    } else if (submitter && own) {
      setAttributeBriefly(submitter, 'formtarget', '_self');
    } else {
      setAttributeBriefly(form, 'target', '_self');
    }
  }

  /** `top` cannot be replaced, so a script's attempt shows only in the error that it gets. */
  #onThrown(event: Event, error: Partial<Error> | null | undefined): void {
    if (error?.name !== 'SecurityError' || !error.message?.includes("'Location'")) {
      return;
    }
    // The error is hidden, since the page would not have it outside the review.
    event.preventDefault();
    const [, address] = REFUSED_ADDRESS.exec(error.message) ?? [];
    const url = address ? parse(address) : undefined;
    // A page that is loading may still have the activation of a click in the page before it.
    const isPartOfLoad = document.readyState !== 'complete' && !this.#wasClicked;
    // A guard against framing asks for its own page, and following it would never end.
    const isGuard = isPartOfLoad || !navigator.userActivation?.isActive;
    if (url && !(isGuard && url.pathname === location.pathname)) {
      location.assign(url);
      return;
    }
    this.hasTriedToLeaveFrame ||= isGuard;
    if (!isPartOfLoad) {
      this.#tell({ type: 'top-refused' });
    }
  }
}

import { newId } from '../../protocol/ids.ts';
import { currentRoute } from '../base/place.ts';
import type { Tell } from '../base/shell-port.ts';
import { throughGateway } from '../navigation/app-origin.ts';

/** Tells the shell of each history entry that the app arrives at, this one included. */
export function reportEntries(tell: Tell, app: string): void {
  /** Stands in for the entry's key in a browser without the Navigation API. */
  let ownKey = newId('entry');
  const report = () => {
    const key = window.navigation?.currentEntry?.key ?? ownKey;
    tell({ type: 'entry', key, route: currentRoute() });
  };
  const reportUnaided = (isNewEntry: boolean) => {
    if (!window.navigation) {
      ownKey = isNewEntry ? newId('entry') : ownKey;
      report();
    }
  };

  for (const method of ['pushState', 'replaceState'] as const) {
    History.prototype[method] = new Proxy(History.prototype[method], {
      apply(change, self, parameters: Parameters<History['pushState']>) {
        const [state, title, address] = parameters;
        const inside = address && throughGateway(address, app);
        Reflect.apply(change, self, inside ? [state, title, inside] : parameters);
        reportUnaided(method === 'pushState');
      },
    });
  }
  addEventListener('popstate', () => reportUnaided(true));
  window.navigation?.addEventListener('currententrychange', report);
  report();
}

/**
 * Goes to a route through the frame's history if it is there, so that the app's router draws it and
 * the app keeps its state. A made-up `popstate` would leave some routers on the wrong page.
 */
export function goToRoute(route: string, isSite = false): void {
  const address = location.origin + route;
  const load = () => location.assign(address);
  const here = window.navigation?.currentEntry?.index ?? 0;
  const [nearest] = (window.navigation?.entries() ?? [])
    .filter(({ url, index }) => url === address && index !== here)
    // A site's earlier document would come from the cache, without the latest edit.
    .filter(({ sameDocument }) => sameDocument || !isSite)
    .sort((one, other) => Math.abs(one.index - here) - Math.abs(other.index - here));
  if (!nearest) {
    load();
    return;
  }
  const traversal = window.navigation?.traverseTo(nearest.key);
  traversal?.finished?.catch(() => {});
  traversal?.committed?.catch((error: DOMException) => {
    // An abort means that a later navigation has taken over.
    if (error.name !== 'AbortError') {
      load();
    }
  });
}

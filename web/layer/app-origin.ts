/** An app may name its own origin, where the review has it on the gateway's. */

export function parse(address: string | URL): URL | undefined {
  try {
    return new URL(address, document.baseURI);
  } catch {
    return undefined;
  }
}

/** The same address on the gateway, if it is on the app's own origin. */
export function throughGateway(address: string | URL, app: string): URL | undefined {
  const url = parse(address);
  if (url?.origin !== app || url.protocol === 'blob:') {
    return undefined;
  }
  return new URL(location.origin + url.pathname + url.search + url.hash);
}

/** Points an attribute at the gateway for as long as the browser needs to act on it. */
export function redirectAttribute(element: Element, name: string, app: string): void {
  const written = element.getAttribute(name);
  const inside = written && throughGateway(written, app)?.href;
  if (inside) {
    element.setAttribute(name, inside);
    setTimeout(() => {
      if (element.getAttribute(name) === inside) {
        element.setAttribute(name, written);
      }
    });
  }
}

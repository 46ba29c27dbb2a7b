function under(node) {
  return [node.children, node.shadowRoots, node.contentDocument]
    .flatMap((inner) => inner ?? [])
    .flatMap((inner) => [inner, ...under(inner)]);
}

/** Every node of the layer, as DevTools gives them. Its shadow root is closed to all else. */
export async function layerNodes(surface) {
  const context = surface.page.context();
  const frame = await (await surface.frame.elementHandle()).contentFrame();
  // A frame has a session of its own only when it has a process of its own.
  const session = await context
    .newCDPSession(frame)
    .catch(() => context.newCDPSession(surface.page));
  const { root } = await session.send('DOM.getDocument', { depth: -1, pierce: true });
  await session.detach();
  const host = under(root).find(({ localName }) => localName === 'visual-intent-layer');
  return host ? under(host) : [];
}
